"""Bad input is refused by name, and changes nothing."""

import random
from datetime import timedelta

import grpc
import pytest
from service_harness import refused

from boardhouse import grpc as pb

BAD_GAMES = [
    ({"variant": ""}, "UNKNOWN_VARIANT", ""),
    ({"variant": "draughts"}, "UNKNOWN_VARIANT", "draughts-english"),
    ({"options": {"pits": "6"}}, "BAD_OPTION", "pits"),
    ({"variant": "kalah", "options": {"pits": "900"}}, "BAD_OPTION", "pits"),
    ({"position": "8/8/8/8/8/8/8/8 w - - 0 1"}, "BAD_POSITION", "king"),
    (
        {
            "variant": "backgammon",
            "position": "XGID=-b----F-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10",
        },
        "BAD_POSITION",
        "15",
    ),
    ({"request_id": "1"}, "BAD_ARGUMENT", "UUID"),
    ({"request_id": "x" * 129}, "BAD_ARGUMENT", "128 bytes"),
    ({"players": [{}]}, "BAD_ARGUMENT", "one for each seat"),
    ({"players": [{}, {"bot_level": 1, "open": True}]}, "BAD_ARGUMENT", "at most one"),
    ({"players": [{}, {"bot": "random"}]}, "UNKNOWN_BOT", "this server has engine"),
    ({"players": [{}, {"open": True}], "join_within": {}}, "BAD_ARGUMENT", "join_within"),
    ({"record": "1. e4 *", "position": "4k3/8/8/8/8/8/8/R3K3 w"}, "BAD_ARGUMENT", "not both"),
    ({"record": "1. e4 e5\n2. Ke3 *"}, "BAD_RECORD", "record:2: ply 3"),
    ({"record": "1. e4 -- 2. d4 *"}, "BAD_RECORD", "null move"),
    ({"players": [{}, {"bot_level": 9}]}, "BAD_ARGUMENT", "from 1 to 8"),
    ({"players": [{}, {"name": "a\0b"}]}, "BAD_ARGUMENT", "control characters"),
    ({"players": [{}, {"name": "é" * 51}]}, "BAD_ARGUMENT", "100 bytes"),
    ({"time_control": {}}, "BAD_ARGUMENT", "initial time"),
    ({"time_control": {"initial": timedelta(seconds=-1)}}, "BAD_ARGUMENT", "initial"),
    ({"time_control": {"delay": {"seconds": 2**63 - 1}}}, "BAD_ARGUMENT", "366 days"),
]


def test_a_bad_game_is_refused_by_name_and_not_stored(server):
    before = server.call("ListGames").games
    for fields, reason, says in BAD_GAMES:
        with refused("INVALID_ARGUMENT", reason, says):
            server.create(**fields)
    assert server.call("ListGames").games == before


@pytest.mark.parametrize(
    ("variant", "position", "move", "rule", "says"),
    [
        ("checkers", "B:W18,32:B1,14", "1-5", "capture_is_compulsory", "capture is compulsory"),
        ("chess", "4r2k/8/8/8/8/8/4B3/4K3 w - - 0 1", "e2d3", "king_would_be_in_check", "check"),
        (
            "backgammon",
            "XGID=-N-----------b----------A-:0:0:1:65:0:0:0:0:10",
            "24/19",
            "higher_die_must_be_played",
            "higher die",
        ),
        ("kalah", "0,1,1,1,1,1/0/1,1,1,1,1,1/0 0", "1", "pit_is_empty", "empty"),
    ],
)
def test_an_illegal_move_names_its_rule(server, variant, position, move, rule, says):
    hosted = server.create(variant, position=position)
    with refused("FAILED_PRECONDITION", "ILLEGAL_MOVE", says, rule=rule):
        hosted.play(move)
    assert hosted.read() == hosted.first


def test_an_ambiguous_move_lists_its_candidates(server):
    hosted = server.create(position="4k3/8/8/8/8/8/4K3/R6R w - - 0 1")
    with refused("INVALID_ARGUMENT", "AMBIGUOUS_MOVE", "Rad1 or Rhd1", candidates="Rad1,Rhd1"):
        hosted.play("Rd1")


def test_checks_run_in_the_order_token_request_id_version_turn_move(server):
    hosted = server.create()
    hosted.play("e4", request_id="used")
    wrong = {"seat_token": "wrong", "request_id": "used", "expected_version": 9, "move": "??"}
    for refusal, mended in [
        (refused("PERMISSION_DENIED", "BAD_SEAT_TOKEN"), {"seat_token": hosted.tokens[0]}),
        (refused("INVALID_ARGUMENT", "REQUEST_ID_REUSED"), {"request_id": "new"}),
        (refused("ABORTED", "STALE_VERSION", version="1"), {"expected_version": 1}),
        (refused("FAILED_PRECONDITION", "NOT_YOUR_TURN"), {"seat_token": hosted.tokens[1]}),
        (refused("INVALID_ARGUMENT", "UNREADABLE_MOVE"), {"move": "e5"}),
    ]:
        with refusal:
            hosted.ask("MakeMove", **wrong)
        wrong |= mended
    assert hosted.ask("MakeMove", **wrong).game.version == 2


def test_a_token_works_only_in_its_own_game(server):
    with refused("PERMISSION_DENIED", "BAD_SEAT_TOKEN"):
        server.create().ask("Resign", seat_token=server.create().tokens[0])


@pytest.mark.parametrize("method", ["GetGame", "MakeMove", "ExportGame", "DeleteGame"])
def test_an_unknown_game_is_not_found(server, method):
    for game_id in ["0" * 40, "' OR 1=1 --", "\0"]:
        with refused("NOT_FOUND", "GAME_NOT_FOUND"):
            server.call(method, game_id=game_id)
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "game_id is required"):
        server.call(method)


def test_a_message_above_64_kib_is_refused(server):
    hosted = server.create()
    with refused("RESOURCE_EXHAUSTED", "TOO_LARGE", "65536"):
        hosted.play("e" * 70_000)
    assert hosted.play("e4").version == 1


def test_odd_text_in_any_field_gets_a_reason_and_never_an_internal_error(server):
    texts = ["", " ", "\0", "-1", "9" * 30, "é\N{BLACK CHESS PAWN}" * 9, "'\"%\\\r\n", "é" * 20_000]
    texts = [*texts, "chess", "backgammon", "e4"]
    numbers = [0, 1, 2, -1, 2**31 - 1, -(2**31)]
    choices = random.Random(0)
    for service in [pb.CreateGameRequest, pb.InspectPositionRequest]:
        for method in next(iter(service.DESCRIPTOR.file.services_by_name.values())).methods:
            hosted = server.create(choices.choice(["chess", "backgammon"]))
            valid = {"game_id": hosted.id, "seat_token": hosted.tokens[0], "variant": "chess"}
            fields = method.input_type.fields
            valid = {field.name: valid[field.name] for field in fields if field.name in valid}
            for field in fields:
                values = {field.TYPE_STRING: texts, field.TYPE_INT32: numbers}.get(field.type, [])
                for value in values:
                    odd = {field.name: [value] if field.is_repeated else value}
                    error = error_of(server, method, valid | odd)
                    assert not error or pb.error_info(error).reason not in ("", "INTERNAL"), odd


def error_of(server, method, fields):
    try:
        reply = server.call(method.name, **fields)
        if method.server_streaming:
            next(reply)
            reply.cancel()
    except grpc.RpcError as error:
        return error
