"""Backgammon: the end of one game within a match, and passes that the server makes."""

import pytest
from service_harness import CLOSED_OUT, MINUTE, control, events_of, left, result

from boardhouse import grpc as pb

LAST_CHECKER = "XGID=-A-----------------eee----:0:0:1:21:0:0:0:5:10"


def checkers(board, name):
    return next(cell.stack.count for cell in board.cells if cell.name == name)


def told(finished):
    return finished.winner, finished.points, finished.reason, list(finished.board.score.points)


@pytest.mark.parametrize(
    ("position", "move", "expected"),
    [
        # Seat 1 has borne off nothing, so it is a gammon.
        (LAST_CHECKER, "1/off", (0, 2, "gammon", [2, 0])),
        (
            "XGID=-A-----------------eed----:1:1:1:21:1:2:0:5:10",
            "1/off",
            (0, 2, "borne_off", [3, 2]),
        ),
        # The Crawford game, with a checker of seat 1 still in seat 0's home.
        (
            "XGID=-A--a--------------eed----:0:0:1:21:0:4:1:5:10",
            "1/off",
            (0, 3, "backgammon", [3, 4]),
        ),
        ("XGID=-A-----------------eee----:0:0:-1:D:0:0:0:5:10", "drop", (1, 1, "dropped", [0, 1])),
        ("XGID=-A-----------------eee----:0:0:1:21:3:0:0:5:10", "1/off", (0, 2, "gammon", [5, 0])),
    ],
)
def test_the_end_of_a_game_in_a_match_is_told_with_its_last_board(server, position, move, expected):
    hosted = server.create("backgammon", position=position)
    finished = hosted.play(move).finished_game
    assert told(finished) == expected
    assert checkers(finished.board, "0/off") == (14 if move == "drop" else 15)
    assert checkers(finished.board, "19") == 5
    assert hosted.events()[-1].finished_game == hosted.read().finished_game == finished


def test_a_resigned_game_is_told_until_the_next_move(server):
    hosted = server.create("backgammon", position=LAST_CHECKER)
    finished = hosted.act("Resign", 1, value=2).finished_game
    assert (told(finished), checkers(finished.board, "1")) == ((0, 2, "resignation", [2, 0]), 1)
    assert not hosted.play(hosted.legal_moves()[0]).HasField("finished_game")
    money = server.create("backgammon", position=LAST_CHECKER.replace(":5:", ":0:"))
    assert not money.play("1/off").HasField("finished_game")


def test_a_seat_that_cannot_play_is_passed_for_and_loses_no_time(server):
    fields = {"position": CLOSED_OUT, "time_control": control(initial=1)}
    hosted = server.create("backgammon", auto_pass=True, **fields)
    passed, fell = events_of(hosted.watch(after_version=0))
    assert (passed.seat, passed.move.text, passed.automatic) == (0, "no move", True)
    assert (left(passed.game), fell.kind, fell.seat) == ([1, 1], pb.EVENT_KIND_TIMED_OUT, 1)

    [fell] = events_of(server.create("backgammon", **fields).watch(after_version=0))
    assert (fell.kind, fell.seat) == (pb.EVENT_KIND_TIMED_OUT, 0)


def test_only_a_real_cube_decision_is_left_to_a_seat_that_cannot_play(server):
    # Seat 1 owns the cube, and can move a spare checker without opening its board.
    position = "XGID=-c----E------------bbbbbbA:1:-1:-1:21:0:0:0:0:10"
    hosted = server.create(
        "backgammon", position=position, auto_pass=True, time_control=control(initial=MINUTE)
    )
    hosted.play("24/21")
    passed = next(events_of(hosted.watch(after_version=1)))
    assert (passed.automatic, passed.game.seat) == (True, 1)
    assert sorted(hosted.legal_moves()) == ["double", "roll"]
    assert result(hosted.act("Resign", 0))[0] == "resignation"
    assert pb.verify_dice(hosted.game.dice_secret_hash, hosted.game, hosted.events()) == 1
