"""Takebacks, and the guard on the move count."""

import io
import random
import time
from itertools import pairwise

import chess
import chess.pgn
import pytest
from service_harness import (
    KNIGHTS_OUT_AND_BACK,
    MINUTE,
    control,
    events_of,
    eventually,
    flag_time,
    left,
    now,
    refused,
    result,
    when,
)

from boardhouse import grpc as pb


def take_back(hosted, seat):
    hosted.act("OfferTakeback", seat)
    return hosted.act("AcceptTakeback", 1 - seat)


def test_a_takeback_undoes_the_reply_too_and_the_log_keeps_both(server):
    hosted = server.create()
    before = hosted.play("e4", "e5")
    hosted.play("Qh5", "g6")
    assert hosted.act("OfferTakeback", 0).takeback_offer == 0
    with refused("FAILED_PRECONDITION", "NOT_NOW", "no offer"):
        hosted.act("AcceptTakeback", 0)
    game = hosted.act("AcceptTakeback", 1, request_id="yes")
    assert (game.position, game.seat, game.move_count) == (before.position, 0, 2)
    assert (game.last_move.text, game.HasField("takeback_offer")) == ("e7e5", False)
    hosted.play("Nf3")
    assert hosted.act("AcceptTakeback", 1, request_id="yes") == game

    assert [event.move_count for event in hosted.events()] == [0, 1, 2, 3, 4, 4, 2, 3]
    exported = chess.pgn.read_game(io.StringIO(hosted.ask("ExportGame").text))
    moves = [move.uci() for move in exported.mainline_moves()]
    assert hosted.moves() == moves == ["e2e4", "e7e5", "g1f3"]


def test_an_offer_can_be_declined_lapses_with_a_move_and_is_made_once_between_moves(server):
    hosted = server.create()
    hosted.play("e4")
    with refused("FAILED_PRECONDITION", "NOT_NOW", "no move to take back"):
        hosted.act("OfferTakeback", 1)
    hosted.act("OfferTakeback", 0)
    assert hosted.act("DeclineTakeback", 1).last_move.text == "e2e4"
    with refused("FAILED_PRECONDITION", "NOT_NOW", "only once"):
        hosted.act("OfferTakeback", 0)
    hosted.play("e5")
    hosted.act("OfferTakeback", 1)
    hosted.play("d4")
    with refused("FAILED_PRECONDITION", "NOT_NOW", "no offer"):
        hosted.act("AcceptTakeback", 0)

    strict = server.create(forbid_takebacks=True)
    strict.play("e4")
    with refused("FAILED_PRECONDITION", "NOT_NOW", "without takebacks"):
        strict.act("OfferTakeback", 0)


def test_moves_and_takebacks_at_random_agree_with_python_chess(server):
    hosted, board, choices = server.create(), chess.Board(), random.Random(0)
    for _ in range(50):
        if len(board.move_stack) >= 2 and choices.random() < 0.3:
            seat = choices.randrange(2)
            take_back(hosted, seat)
            board.pop()
            if board.turn != (seat == 0):
                board.pop()
        else:
            board.push_uci(hosted.play_at_random(choices))
        assert chess.Board(hosted.game.position).fen() == board.fen()
    assert hosted.moves() == [move.uci() for move in board.move_stack]


def test_the_clocks_go_back_and_still_fall(server):
    hosted = server.create(time_control=control(initial=MINUTE, increment=2000))
    before = hosted.play("e4")
    time.sleep(0.02)
    hosted.act("OfferDraw", 1)
    hosted.play("e5", "d4")
    game = take_back(hosted, 1)
    assert left(game) == left(before)
    assert when(game) <= flag_time(game) - MINUTE <= now()

    # The bot's opponent has all the time of the delay, and none after it.
    brief = server.create(players=[{}, {"bot_level": 1}], time_control=control(delay=2000))
    brief.play("e4")
    taken_back = brief.act("OfferTakeback", 0)
    [event] = events_of(brief.watch(after_version=taken_back.version))
    assert (event.seat, result(event.game)) == (0, ("timeout", [-1, 1]))
    assert when(event.game) >= when(taken_back) + 2000


@pytest.mark.parametrize("moves_before_restart", [0, 2])
def test_only_the_positions_that_stand_count_for_repetition(start, moves_before_restart):
    server = start()
    hosted = server.create()
    hosted.play(*KNIGHTS_OUT_AND_BACK, *KNIGHTS_OUT_AND_BACK[:3])
    take_back(hosted, 0)
    take_back(hosted, 0)
    hosted.play(*KNIGHTS_OUT_AND_BACK[:moves_before_restart])
    server.restart()
    hosted.play(*KNIGHTS_OUT_AND_BACK[moves_before_restart:3])
    assert not hosted.is_over
    assert result(hosted.play("f6g8")) == ("repetition", [0, 0])


def test_no_takeback_goes_past_a_roll(server):
    hosted = server.create("backgammon")
    opener = hosted.game.seat
    hosted.play(hosted.legal_moves()[0])
    assert take_back(hosted, opener).position == hosted.first.position
    hosted.play(hosted.legal_moves()[1], "roll")
    for seat in [0, 1]:
        with refused("FAILED_PRECONDITION", "NOT_NOW", "dice have been rolled"):
            hosted.act("OfferTakeback", seat)
    hosted.act("Resign", 0)
    assert pb.verify_dice(hosted.game.dice_secret_hash, hosted.game, hosted.events()) == 2


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_moves_that_were_taken_back_count_towards_the_limit(start):
    hosted = start("--max-moves=3").create()
    for _ in range(2):
        hosted.play("e4")
        take_back(hosted, 0)
    assert result(hosted.play("e4")) == ("aborted", [0, 0])


def test_a_bot_agrees_and_its_answer_to_the_old_position_never_lands(replicas):
    first, second = replicas
    hosted = first.create(players=[{}, {"bot_level": 5}])
    for _ in range(5):
        hosted.play("e4")
        hosted.game = hosted.through(second).act("OfferTakeback", 0)
        assert (hosted.game.position, hosted.game.seat) == (hosted.first.position, 0)
    hosted.play("d4")
    eventually(lambda: hosted.read().move_count == 2)
    events = hosted.events()
    answered = [
        before for before, event in pairwise(events) if event.seat == 1 and event.HasField("move")
    ]
    assert all(before.HasField("move") and before.seat == 0 for before in answered)
    assert hosted.moves()[0] == "d2d4"


def test_a_move_guarded_by_the_count_survives_the_other_seats_offers(server):
    hosted = server.create()
    seen = hosted.play("e4", "e5")
    hosted.act("OfferDraw", 1)
    hosted.act("OfferTakeback", 1)
    guarded = {"move": "d4", "expected_move_count": seen.move_count}
    moved = hosted.act("MakeMove", 0, request_id="d4", **guarded)
    hosted.play("d5")
    assert hosted.act("MakeMove", 0, request_id="d4", **guarded) == moved
    with refused("ABORTED", "STALE_MOVE_COUNT", move_count="4"):
        hosted.act("MakeMove", 0, move="a3", expected_move_count=seen.move_count)
