"""Games that start from a record."""

import io
import random

import pytest
from service_harness import (
    KNIGHTS_OUT_AND_BACK,
    MINUTE,
    control,
    events_of,
    left,
    refused,
    result,
    secret_id,
)

import boardhouse as bh
from boardhouse import grpc as pb

SPANISH = '[White "Ann"]\n[Black "Zoë"]\n\n1. e4 e5 (1... c5) 2. Nf3 {usual} Nc6 3. Bb5 1-0\n'


def from_record(server, text, **fields):
    return server.create("", record=text, **fields)


def test_a_records_moves_become_the_first_events(replicas):
    fields = {"request_id": secret_id(), "time_control": control(initial=MINUTE, increment=1000)}
    hosted = from_record(replicas[0], "\ufeff" + SPANISH.replace("\n", "\r\n"), **fields)
    game = hosted.game
    assert game.position == "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3"
    assert (game.move_count, game.last_move.text, left(game)) == (5, "f1b5", [MINUTE] * 2)
    assert [player.name for player in game.players] == ["Ann", "Zoë"]
    with refused("FAILED_PRECONDITION", "NOT_NOW", "no move to take back"):
        hosted.act("OfferTakeback", 0)

    elsewhere = hosted.through(replicas[1])
    elsewhere.play("a6")
    elsewhere.act("AbortGame", 0)
    events = list(events_of(hosted.watch(after_version=0)))
    assert [event.from_record for event in events] == [True] * 5 + [False] * 3
    assert (events[5].kind, events[5].game) == (pb.EVENT_KIND_RESUMED, game)
    assert hosted.moves() == ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6"]
    again = from_record(replicas[1], "\ufeff" + SPANISH.replace("\n", "\r\n"), **fields)
    assert (again.game, again.tokens) == (game, hosted.tokens)


def test_every_variant_goes_on_from_its_record_even_after_a_resignation(server):
    choices = random.Random(0)
    for variant in bh.variants():
        local = bh.Game(variant, seed=1)
        for _ in range(6):
            local.play(choices.choice([move for move in local.legal_moves() if move != "drop"]))
        position, moves = local.position, local.moves
        local.resign(0)
        hosted = from_record(server, str(local.record()))
        assert (hosted.game.variant, hosted.game.position) == (variant, position)
        moves.append(hosted.play_at_random(choices))
        [record] = bh.read_records(io.BytesIO(hosted.ask("ExportGame").text.encode()))
        assert record.moves == moves


def test_a_match_goes_on_with_its_score_and_the_servers_dice(server):
    local = bh.Game("backgammon", match_length=7, seed=1)
    local.resign(1, 1)
    local.play(local.legal_moves()[0])
    hosted = from_record(server, str(local.record()), players=[{}, {"open": True}])
    assert list(hosted.join(1).game.board.score.points) == [1, 0]
    assert hosted.events()[1].finished_game.reason == "resignation"
    hosted.play("roll")
    hosted.act("Resign", 0)
    assert pb.verify_dice(hosted.game.dice_secret_hash, hosted.game, hosted.events()) == 1


def test_the_rules_end_a_game_with_its_record_and_count_its_repetitions(start):
    server = start()
    assert result(from_record(server, "1. f3 e5 2. g4 Qh4# 0-1").game) == ("checkmate", [-1, 1])
    assert len(server.call("ListGames", is_over=True).games) == 1
    hosted = from_record(server, " ".join((KNIGHTS_OUT_AND_BACK * 2)[:-1]))
    server.restart()
    assert result(hosted.play("f6g8")) == ("repetition", [0, 0])
    played_on = from_record(server, " ".join([*KNIGHTS_OUT_AND_BACK * 2, "e4"])).game
    assert (played_on.move_count, played_on.options["draws"]) == (9, "claim")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_record_must_fit_the_variant_and_the_limit(start):
    server = start("--max-moves=5")
    with refused("RESOURCE_EXHAUSTED", "TOO_LARGE", "at most 4 moves"):
        from_record(server, SPANISH)
    with refused("INVALID_ARGUMENT", "BAD_RECORD"):
        server.create("checkers", record=SPANISH)
    assert server.create("checkers", record="1. 11-15 23-19").game.move_count == 2
