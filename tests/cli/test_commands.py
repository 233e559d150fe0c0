"""`variants`, `perft`, and what all commands have in common."""

import os

import chess
import pytest

import boardhouse as bh

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"


def test_the_version_is_the_packages(command):
    assert command("--version") == f"boardhouse {bh.__version__}\n"


def test_variants_lists_each_id_with_a_summary(command):
    rows = [line.split(maxsplit=1) for line in command("variants").splitlines()]
    assert [variant for variant, _summary in rows] == bh.variants()


def test_one_variant_is_shown_with_its_aliases_and_options(command):
    shown = command("variants", "KALAH")
    assert shown.startswith("mancala-kalah: ")
    assert "Also called kalah\n" in shown
    for name in bh.spec("kalah").options:
        assert f"\n  {name}: " in shown


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        (["chess", "0"], 1),
        # OEIS A048987 and A133046, and the Chess Programming Wiki.
        (["chess", "4"], 197281),
        (["checkers", "6"], 36768),
        (["chess", "3", "--position", KIWIPETE], 97862),
        (["chess960", "3", "--option", "start=518"], 8902),
        (["kalah", "1", "-o", "pits=4", "-o", "seeds_per_pit=3"], 4),
    ],
)
def test_perft_prints_the_count_alone(command, arguments, count):
    assert command("perft", *arguments) == f"{count}\n"


def test_divide_gives_python_chesss_count_after_each_move(command):
    *rows, total = command("perft", "chess", "2", "--divide", "--position", KIWIPETE).splitlines()
    board, expected = chess.Board(KIWIPETE), []
    for move in list(board.legal_moves):
        board.push(move)
        expected.append(f"{move}: {board.legal_moves.count()}")
        board.pop()
    assert (sorted(rows), total) == (sorted(expected), "2039")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("", 2, "Usage"),
        ("shuffle", 2, "shuffle"),
        ("variants go", 1, '"go"'),
        ("variants draughts", 1, "draughts-international"),
        ("perft chess", 2, "<DEPTH>"),
        ("perft chess deep", 2, "deep"),
        ("perft chess 4000", 1, "depth is at most"),
        ("perft chess 1 --position 8/8", 1, "bad position"),
        ("perft kalah 1 -o pits", 2, "NAME=VALUE"),
        ("perft kalah 1 -o pits=0", 1, "pits"),
        ("perft kalah 1 -o holes=3", 1, "holes"),
        ("perft backgammon 1 --divide", 1, "a seat is to move"),
        ("play", 2, "<VARIANT>"),
        ("play mancala", 1, "mancala-oware"),
        ("play chess --level 9", 1, "from 1 to 8"),
        ("play chess --seat 2", 2, "--seat"),
        ("play chess --two-players --level 2", 2, "cannot be used with"),
        ("play chess --resume absent.pgn", 1, "cannot read absent.pgn"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(command, arguments, status, cause):
    assert cause in command(*arguments.split(), status=status)


@pytest.mark.parametrize(
    "arguments", ["variants", "perft chess 2 --divide", "play chess", "--help"]
)
def test_a_closed_pipe_ends_a_command_quietly(command, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        command(*arguments.split(), stdout=closed)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", ["variants", "perft chess 1", "play chess"])
def test_output_that_cannot_be_written_is_an_error(command, arguments):
    with open("/dev/full", "wb") as full:
        assert "No space left" in command(*arguments.split(), stdout=full, status=1)


def test_a_binary_without_python_says_how_to_get_train(command, binary):
    if binary.read_bytes().startswith(b"#!"):
        pytest.skip("needs Cargo's build")
    assert "pip install '.[train]'" in command("train", "kalah", "--out", "run", status=1)
