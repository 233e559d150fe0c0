"""Boards as `print(game)` draws them."""

import random
import re

import chess
import pytest

import boardhouse as bh

START_BOARD = "XGID=-b----E-C---eE---c-e----B-"


def lines(variant, position=None, *moves, **options):
    game = bh.Game(variant, position, **options)
    for move in moves:
        game.play(move)
    return str(game).splitlines()


@pytest.mark.parametrize("variant", bh.variants())
def test_every_variant_is_plain_ascii_that_fits_a_terminal(variant):
    game, choices = bh.Game(variant, seed=3), random.Random(3)
    while not game.is_over:
        game.step(choices.choice(game.legal_actions()))
        assert all(re.fullmatch(r"[ -~]{0,79}[!-~]", line) for line in str(game).split("\n"))
    assert re.search(r"wins|^Draw", str(game).splitlines()[-1])


def test_chess_has_python_chesss_diagram_with_files_and_ranks():
    game, choices = bh.Game("chess"), random.Random(4)
    while not game.is_over:
        _, *ranks, _, files, _ = str(game).splitlines()
        assert files.split() == list("abcdefgh")
        assert [rank[0] for rank in ranks] == list("87654321")
        # A pawn taken en passant leaves an x.
        drawn = [" ".join(rank[4::3][:8]).replace("x", ".") for rank in ranks]
        assert drawn == str(chess.Board(game.position)).splitlines()
        game.play(choices.choice(game.legal_moves()))


def test_the_last_move_is_in_brackets_and_its_victims_are_crossed():
    assert lines("draughts-russian", "W:Wc3,Ka1:Bd4,d6,h8", "c3xe5xc7")[1:9] == [
        "8 |    .     .     .     b |",
        "7 | .    (w)    .     .    |",
        "6 |    .     x     .     . |",
        "5 | .     .    (.)    .    |",
        "4 |    .     x     .     . |",
        "3 | .    (.)    .     .    |",
        "2 |    .     .     .     . |",
        "1 | W     .     .     .    |",
    ]


@pytest.mark.parametrize(
    ("variant", "top", "bottom"),
    [
        (
            "draughts-international",
            "    1     2     3     4     5 ",
            "46    47    48    49    50    ",
        ),
        ("draughts-english", "   32    31    30    29 ", " 4     3     2     1    "),
        ("draughts-italian", " 1     2     3     4    ", "   29    30    31    32 "),
        ("draughts-spanish", "32    31    30    29    ", "    4     3     2     1 "),
    ],
)
def test_squares_are_numbered_as_pdns_game_type_says(variant, top, bottom):
    numbers = [line.split("|")[3] for line in lines(variant)[1:-2]]
    assert (numbers[0], numbers[-1]) == (top, bottom)


def test_a_piece_stands_at_the_same_place_as_its_number():
    rows = [line.split("|") for line in lines("checkers", "B:W18,K4:B10,K29")[1:-2]]
    found = {
        int(numbers[start : start + 3]): pieces[start + 1]
        for _, pieces, _, numbers, _ in rows
        for start in range(0, 24, 3)
        if pieces[start + 1] not in " ."
    }
    assert found == {18: "w", 4: "W", 10: "b", 29: "B"}


def test_mancala_runs_anticlockwise_with_each_store_on_its_owners_right():
    assert lines("kalah", "1,2,3/40/5,0,7/60 1") == [
        "        3    2    1   <- Seat 1",
        "+----+----+----+----+----+",
        "|    |  7 |  0 |  5 |    |",
        "| 60 +----+----+----+ 40 |",
        "|    |  1 |  2 |  3 |    |",
        "+----+----+----+----+----+",
        "        1    2    3   Seat 0 ->",
        "Seat 1 to move",
    ]


def test_backgammon_shows_stacks_bar_tray_score_dice_and_cube():
    assert lines("backgammon", "XGID=aG-B--------c------k------:1:-1:1:63:2:4:0:7:10") == [
        " 13 14 15 16 17 18      19 20 21 22 23 24",
        "+------------------+---+------------------+",
        "| .  .  .  .  .  . | X | X  .  .  .  .  . |  X: Black (seat 1)",
        "|                  |   | X                |  130 pips",
        "|                  |   | X                |  score 4 of 7",
        "|                  |   | X                |",
        "|                  |   |11                |",
        "|                  |bar|                  |",
        "|                  |   |                7 |  O: White (seat 0)",
        "|                  |   |                O |  13 pips",
        "| X                |   |                O |  score 2 of 7",
        "| X                |   |          O     O |  6 off",
        "| X  .  .  .  .  . |   | .  .  .  O  .  O |",
        "+------------------+---+------------------+",
        " 12 11 10  9  8  7       6  5  4  3  2  1",
        "Dice: 6 3   Cube: 2, owned by Black (seat 1)",
        "White (seat 0) to move",
    ]


@pytest.mark.parametrize(
    ("variant", "position", "moves", "caption"),
    [
        ("checkers", None, [], "Black (seat 0) to move"),
        ("chess", None, ["f3", "e5", "g4", "Qh4"], "Black (seat 1) wins: checkmate"),
        ("chess", "7k/8/6Q1/8/8/8/8/K7 b - -", [], "Draw: stalemate"),
        ("backgammon", None, [], "The opening roll is due"),
        ("backgammon", "0:0:-1:00", [], "Black (seat 1) to roll or double"),
        ("backgammon", "0:0:-1:00", ["roll"], "Black (seat 1) to roll"),
        ("backgammon", "1:1:1:00", ["double"], "Black (seat 1) to take or drop"),
        (
            "backgammon",
            "1:1:1:00",
            ["double", "drop"],
            "White (seat 0) wins 2 points: double dropped",
        ),
    ],
)
def test_the_last_line_says_what_the_game_waits_for(variant, position, moves, caption):
    if variant == "backgammon" and position:
        position = f"{START_BOARD}:{position}:0:0:0:0:10"
    assert lines(variant, position, *moves, dice="manual")[-1] == caption


def test_a_half_made_move_is_drawn_as_far_as_it_has_gone():
    game = bh.Game("draughts-russian", "W:Wc3:Bd4,d6,h8")
    game.step(*game.legal_actions())
    assert "5 | .     .    (w)    .    |" in str(game)
    assert str(game).endswith("White (seat 0) to finish the move")


def test_pockets_and_checks_are_named_below_the_board():
    assert lines("crazyhouse", "4k3/8/8/8/8/8/8/4K3/PPQ w - -")[-3:-1] == [
        "White (seat 0) holds 2 pawns, 1 queen",
        "Black (seat 1) holds nothing",
    ]
    assert lines("three-check", None, "e4", "f5", "Qh5")[-3:-1] == [
        "White (seat 0) has given 1 check",
        "Black (seat 1) has given 0 checks",
    ]
