"""Open seats, and the operator's ways to help a game."""

import io
import time
from datetime import timedelta

import chess.pgn
from service_harness import (
    MINUTE,
    at_once,
    control,
    events_of,
    flag_time,
    left,
    now,
    refused,
    result,
    secret_id,
    when,
)

from boardhouse import grpc as pb

ANN_INVITES = [{"name": "Ann"}, {"open": True}]


def test_play_and_the_clock_begin_when_the_guest_joins(replicas):
    first, second = replicas
    hosted = first.create(players=ANN_INVITES, time_control=control(initial=MINUTE))
    assert [bool(token) for token in hosted.tokens] == [True, False]
    assert [bool(invitation) for invitation in hosted.invitations] == [False, True]
    assert not hosted.game.HasField("seat")
    assert not hosted.game.clock.HasField("flag_time")
    assert hosted.legal_moves() == []
    for method, fields in [("MakeMove", {"move": "e4"}), ("Resign", {}), ("OfferDraw", {})]:
        with refused("FAILED_PRECONDITION", "NOT_NOW", "still open"):
            hosted.act(method, 0, **fields)
    with refused("PERMISSION_DENIED", "BAD_SEAT_TOKEN"):
        hosted.ask("AbortGame", seat_token=hosted.invitations[1])

    time.sleep(0.02)
    guest = hosted.through(second)
    joined = guest.join(1, name="Zoë")
    game = joined.game
    assert (joined.seat, list(game.players)) == (1, [pb.Player(name="Ann"), pb.Player(name="Zoë")])
    assert left(game) == [MINUTE] * 2
    assert when(game) <= flag_time(game) - MINUTE <= now()
    assert not game.HasField("expire_time")
    # The first replica has not heard of the guest's token.
    guest.through(first).act("OfferDraw", 1)
    assert guest.play("e4", "e5").move_count == 2
    assert first.call("ListGames", player_name="Zoë").games == [guest.game]


def test_an_invitation_works_once_however_many_race_for_it(replicas):
    hosted = replicas[0].create(players=ANN_INVITES)
    guests = [hosted.through(replicas[number % 2]) for number in range(8)]
    results = at_once([lambda guest=guest: guest.join(1).seat for guest in guests])
    assert sorted(results, key=str) == [1] + ["SEAT_TAKEN"] * 7
    for wrong in ["", hosted.tokens[0], replicas[0].create(players=ANN_INVITES).invitations[1]]:
        with refused("PERMISSION_DENIED", "BAD_INVITATION"):
            hosted.ask("JoinGame", invitation=wrong)


def test_a_retried_join_gets_the_same_token_after_a_restart(start, database):
    server, creation, join = start("--log-level=debug"), secret_id(), secret_id()
    hosted = server.create(players=ANN_INVITES, request_id=creation)
    first = hosted.join(1, name="Zoë", request_id=join)
    hosted.play("e4")
    server.restart()
    assert server.create(players=ANN_INVITES, request_id=creation).invitations == hosted.invitations
    assert hosted.join(1, name="Zoë", request_id=join) == first
    with refused("INVALID_ARGUMENT", "REQUEST_ID_REUSED"):
        hosted.join(1, name="Kim", request_id=join)
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "UUID"):
        hosted.join(1, request_id="1")
    kept = database.dump() + server.log.read_text()
    assert not any(secret in kept for secret in [join, hosted.invitations[1], first.seat_token])


def test_no_dice_are_rolled_until_the_last_seat_is_taken(server):
    hosted = server.create("backgammon", players=[{"open": True, "name": "Kept"}, {"open": True}])
    assert not hosted.join(1).game.board.dice
    game = hosted.join(0).game
    assert (len(game.board.dice), game.players[0].name) == (2, "Kept")
    hosted.act("Resign", 0)
    assert pb.verify_dice(game.dice_secret_hash, hosted.game, hosted.events()) == 1


def test_a_bot_waits_for_its_opponent(server):
    hosted = server.create(players=[{"bot_level": 1}, {"open": True}])
    hosted.join(1)
    events = events_of(hosted.watch(after_version=0))
    assert [next(events).kind, next(events).kind] == [pb.EVENT_KIND_JOINED, pb.EVENT_KIND_MOVED]


def test_a_game_that_nobody_joins_expires(server):
    usual = server.create(players=ANN_INVITES).game
    assert usual.expire_time.ToDatetime() - usual.create_time.ToDatetime() == timedelta(days=1)
    hosted = server.create(
        "backgammon",
        players=ANN_INVITES,
        time_control=control(initial=1),
        join_within=timedelta(milliseconds=100),
    )
    [event] = events_of(hosted.watch(after_version=0))
    assert (event.kind, result(event.game)) == (pb.EVENT_KIND_EXPIRED, ("expired", [0, 0]))
    assert when(event.game) >= when(hosted.first) + 100
    with refused("FAILED_PRECONDITION", "GAME_OVER", "expired"):
        hosted.join(1)
    assert pb.verify_dice(event.game.dice_secret_hash, event.game, hosted.events()) == 0


def test_a_replaced_token_stops_working_on_every_replica(replicas):
    first, second = replicas
    hosted, request_id = first.create(), secret_id()
    replace = {"game_id": hosted.id, "seat": 0, "request_id": request_id}
    replaced = second.call("ReplaceSeatToken", **replace)
    with refused("PERMISSION_DENIED", "BAD_SEAT_TOKEN"):
        hosted.play("e4")
    hosted.tokens[0] = hosted.ask("ReplaceSeatToken", seat=0).seat_token
    # A late retry gets its first answer, and does not bring that token back.
    assert first.call("ReplaceSeatToken", **replace) == replaced
    with refused("PERMISSION_DENIED", "BAD_SEAT_TOKEN"):
        hosted.ask("Resign", seat_token=replaced.seat_token)
    assert hosted.through(second).play("e4", "e5").move_count == 2

    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "seat must be 0 or 1"):
        hosted.ask("ReplaceSeatToken")
    with refused("FAILED_PRECONDITION", "NOT_NOW", "no token"):
        first.create(players=[{}, {"bot_level": 1}]).ask("ReplaceSeatToken", seat=1)


def test_the_operator_adjudicates(server):
    hosted = server.create()
    with refused("ABORTED", "STALE_VERSION"):
        hosted.ask("AdjudicateGame", winner=0, expected_version=1)
    for decision in [{}, {"winner": 2}, {"winner": 0, "points": 2}, {"draw": False}]:
        with refused("INVALID_ARGUMENT", "BAD_ARGUMENT"):
            hosted.ask("AdjudicateGame", **decision)
    decided = hosted.ask("AdjudicateGame", winner=0, request_id="a")
    assert result(decided.game) == ("adjudication", [1, -1])
    assert hosted.ask("AdjudicateGame", winner=0, request_id="a") == decided
    with refused("FAILED_PRECONDITION", "GAME_OVER"):
        hosted.ask("AdjudicateGame", winner=1)
    tags = chess.pgn.read_headers(io.StringIO(hosted.ask("ExportGame").text))
    assert (tags["Result"], tags["Termination"]) == ("1-0", "adjudication")

    assert result(server.create().ask("AdjudicateGame", draw=True).game) == ("adjudication", [0, 0])
    assert result(server.create().ask("AdjudicateGame", abort=True).game) == ("aborted", [0, 0])
    money = server.create("backgammon")
    with refused("FAILED_PRECONDITION", "NOT_NOW", "no draws"):
        money.ask("AdjudicateGame", draw=True)
    assert result(money.ask("AdjudicateGame", winner=1, points=4).game) == ("adjudication", [-4, 4])
