"""`boardhouse play`, as a person meets it."""

import os
import pty
import re
import signal
import subprocess
from collections import Counter

import chess
import pytest

import boardhouse as bh

FOOLS_MATE = ["f3", "e5", "g4", "Qh4"]
START_BOARD = "XGID=-b----E-C---eE---c-e----B-"


def starting_with(prefix, lines):
    return [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]


def test_the_bot_answers_each_move_with_a_legal_one_in_san(play):
    shown = play("chess --seed 1", "Nf3", "g2g3", "position")
    board = chess.Board()
    for ours, reply in zip(["Nf3", "g3"], starting_with("Black plays ", shown), strict=True):
        board.push_san(ours)
        assert board.san(board.parse_san(reply)) == reply
        board.push_san(reply)
    assert shown[-1] == board.fen()


def test_in_seat_1_the_bot_opens_and_the_board_is_turned(play):
    shown = play("chess --seat 1 --level 2")
    assert "as Black" in shown[0]
    assert len(starting_with("White plays ", shown)) == 1
    assert shown[-4:] == [
        "8 | r  n  b  k  q  b  n  r |",
        "  +------------------------+",
        "    h  g  f  e  d  c  b  a",
        "Black (seat 1) to move",
    ]


def test_seat_1_has_its_own_pits_and_home_board_at_the_bottom(play):
    shown = play("kalah --seat 1 --two-players", position="1,2,3/40/5,0,7/60 1")
    assert shown[-5:-3] == ["| 40 +----+----+----+ 60 |", "|    |  5 |  0 |  7 |    |"]
    shown = play("backgammon --seat 1", position=f"{START_BOARD}:0:0:-1:65:0:0:0:0:10")
    assert shown[-5] == "| O  .  .  .  X  . |   | X  .  .  .  .  O |"
    assert shown[-3] == " 12 11 10  9  8  7       6  5  4  3  2  1"


def test_the_top_level_finds_a_mate_that_the_lowest_may_miss(play):
    def mates(level):
        games = [
            play(f"chess --level {level} --seed {seed}", position="r5k1/8/8/8/8/8/5PPP/6K1 b - -")
            for seed in range(12)
        ]
        return sum("Black plays Ra1#" in shown for shown in games)

    assert mates(1) < mates(8) == 12


def test_the_bot_takes_every_extra_turn(play):
    shown = play("kalah --level 6", position="1,1,1/0/0,2,1/0 1")
    assert starting_with("Seat 1 plays ", shown) == ["3", "2", "3"]


def test_two_people_play_to_the_end_and_can_take_it_back(play):
    shown = play("chess --two-players", *FOOLS_MATE, "a3", "hint", "moves", "history", "undo")
    assert starting_with("Black plays", shown) == []
    end = shown.index("Black (seat 1) wins: checkmate")
    assert all("over" in line for line in shown[end + 1 : end + 5])
    assert shown[end + 5] == "f3, e5, g4, Qh4#"
    assert shown[-1] == "Black (seat 1) to move"


@pytest.mark.parametrize("variant", bh.variants())
def test_every_variant_hints_and_takes_moves_that_it_lists(play, variant):
    arguments = f"{variant} --seed 5 --level 1"
    opening = play(arguments)
    *listed, hint, line = play(arguments, "moves", "hint")[len(opening) :]
    assert max(map(len, listed)) <= 80
    moves = " ".join(listed).split(", ")
    assert hint.removeprefix("Hint: ") in moves
    assert line.startswith(hint.replace("Hint", "Line"))
    before, after = (play(arguments, *typed, "position")[-1] for typed in ([], moves[-1:]))
    assert before != after


def test_moves_lists_what_python_chess_does(play):
    listed = " ".join(play("chess", "moves")[len(play("chess")) :]).split(", ")
    board = chess.Board()
    assert sorted(listed) == sorted(map(board.san, board.legal_moves))


def test_a_hint_finds_the_mate_and_plays_nothing(play):
    shown = play("chess --level 1", "hint", "history", position="6k1/5ppp/8/8/8/8/8/R5K1 w - -")
    assert (shown[-3:-1], "No move" in shown[-1]) == (["Hint: Ra8#", "Line: Ra8# (wins)"], True)


def test_undo_takes_back_the_bots_reply_too(play):
    shown = play("chess", "e4", "undo", "position", "undo")
    assert (shown[-2], "nothing" in shown[-1]) == (chess.STARTING_FEN, True)


def test_undo_leaves_the_bots_opening_move(play):
    shown = play("chess --seat 1", "position", "undo", "position")
    assert ("nothing" in shown[-2], shown[-1]) == (True, shown[-3])


def test_neither_undo_nor_a_hint_changes_the_dice(play):
    def history(*lines):
        position = f"{START_BOARD}:0:0:1:65:0:0:0:0:10"
        return play(
            "backgammon --seed 7 --level 5", *lines, "", "history", "position", position=position
        )[-2:]

    assert history("24/13") == history("hint", "24/18 13/8", "", "undo", "undo", "24/13")


def test_doubles_come_once_in_six_rolls(play):
    position = f"{START_BOARD}:0:0:1:00:0:0:0:0:10"
    games = [play(f"backgammon --seed {seed}", "", position=position) for seed in range(360)]
    rolls = Counter(starting_with("Dice: ", shown)[0].split("   ")[0] for shown in games)
    assert len(rolls) == 21
    # 60 are expected, give or take 7. Were all 21 rolls alike, there would be 103.
    assert 39 < sum(count for dice, count in rolls.items() if len(dice.split()) == 4) < 81


def test_a_roll_that_cannot_be_played_is_passed_and_undone_with_the_move_before(play):
    closed_board = "XGID=aBBBBBB------C-----n------:0:0:1:21:0:0:0:0:0"
    shown = play("backgammon --two-players", "13/10", "undo", "position", position=closed_board)
    assert sum(bool(re.fullmatch(r"Black rolls \d\d and cannot move", line)) for line in shown) == 1
    assert shown[-1] == closed_board


def test_the_bot_answers_a_double(play):
    lost_race = "XGID=-A-----------------o------:0:0:1:00:0:0:0:0:10"
    shown = play("backgammon --level 5", "double", position=lost_race)
    assert "Black chooses to drop" in shown
    assert shown[-2] == "White (seat 0) wins: double dropped"


def test_resigning_one_game_of_a_match_starts_the_next(play):
    shown = play("backgammon -o match_length=5", "resign 4", "resign 2", "resign")
    assert len(starting_with("A resignation has the value 1 ", shown)) == 1
    assert "The score is now White 0, Black 2." in shown
    assert shown[-2] == "Black (seat 1) wins: resignation"


def test_a_draw_against_the_bot_needs_a_ground(play):
    assert play("chess", "draw")[-1].startswith("No draw can be claimed")
    assert "no draws" in play("backgammon", "draw")[-1]
    assert play("chess --two-players", "draw")[-2] == "Draw: agreement"
    shown = play("chess -o draws=claim", "draw", position="7k/8/8/8/8/8/8/KR6 w - - 100 90")
    assert any("claimed" in line for line in shown)
    assert shown[-2] == "Draw: no progress"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        (b"e2e5", 'Illegal move "e2e5"'),
        (b"castle", "legal ones"),
        (b"undo 3", 'Cannot read the move "undo 3"'),
        (b"resign now", "Type resign"),
        (b"\xff\x00\x1b[2J", "Cannot read the move"),
        pytest.param(b"e4 " * 100_000, "8192 bytes", id="endless"),
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(command, line, answer):
    shown = command("play", "chess", typed=line + b"\nposition\n")
    assert answer in shown
    assert "\x1b" not in shown
    assert shown.endswith(f"\n{chess.STARTING_FEN}\n")


def test_typing_may_be_untidy_and_end_without_a_newline(command):
    shown = command("play", "chess", "--two-players", typed="\ufeff e4 \r\n\r\n\te5\r\nHISTORY")
    assert shown.endswith("\ne4, e5\n")


def test_quit_and_the_end_of_input_both_leave(play):
    assert play("kalah", "quit", "1") == play("kalah")


def test_help_names_every_command_and_board_draws_again(play):
    opening = play("kalah")
    named = re.findall(r"^  (\w+)", "\n".join(play("kalah", "help")[len(opening) :]), re.MULTILINE)
    assert " ".join(named) == "moves hint undo board history position save draw resign help quit"
    assert play("kalah", "board")[len(opening) :] == opening[2:]


@pytest.mark.parametrize(("ending", "status"), [("Ctrl-D", 0), ("Ctrl-C", -signal.SIGINT)])
def test_a_terminal_gets_a_prompt_and_can_leave(binary, ending, status):
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(
        [binary, "play", "kalah"], stdin=terminal, stdout=subprocess.PIPE
    ) as game:
        try:
            shown = b""
            while not shown.endswith(b"to move\n> "):
                shown += game.stdout.read1() or pytest.fail(f"it left after {shown}")
            if ending == "Ctrl-D":
                os.write(keyboard, b"\x04")
            else:
                game.send_signal(signal.SIGINT)
            assert game.wait() == status
        finally:
            game.kill()
            os.close(keyboard)
            os.close(terminal)
