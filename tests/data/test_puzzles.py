"""Puzzles, checked by python-chess and by a plain search."""

import json
import subprocess

import chess
import pytest

import boardhouse as bh


def mating_moves(board, moves):
    """The moves after which python-chess finds no defence against a mate within so many."""
    for move in list(board.legal_moves):
        board.push(move)
        is_mating = board.is_checkmate() or (moves > 1 and is_helpless(board, moves - 1))
        board.pop()
        if is_mating:
            yield move.uci()


def is_helpless(board, moves):
    replies = list(board.legal_moves)
    for reply in replies:
        board.push(reply)
        is_mated = any(mating_moves(board, moves))
        board.pop()
        if not is_mated:
            return False
    return bool(replies)


def wins(game, seat, moves):
    if game.is_over:
        return game.outcome.winner == seat
    if game.seat == seat:
        return moves > 0 and any(
            wins(after(game, move), seat, moves - 1) for move in game.legal_moves()
        )
    return all(wins(after(game, move), seat, moves) for move in game.legal_moves())


def after(game, move):
    game = game.copy()
    game.play(move)
    return game


def check_by_plain_search(puzzle, moves, **options):
    game = bh.Game(puzzle.variant, puzzle.position, **options)
    seat, legal = game.seat, game.legal_moves()
    assert len(legal) > 1
    assert [it for it in legal if wins(after(game, it), seat, moves - 1)] == [puzzle.solution[0]]
    assert not wins(game, seat, moves - 1)
    own = 0
    for move in puzzle.solution:
        own += game.seat == seat
        game.play(move)
    assert (game.outcome.winner, own) == (seat, moves)


def test_python_chess_confirms_each_mate_in_two_and_finds_no_other():
    puzzles = bh.puzzles("chess", 300, moves=2, seed=0)
    assert len({puzzle.position for puzzle in puzzles}) == 300
    for puzzle in puzzles:
        board = chess.Board(puzzle.position)
        assert list(mating_moves(board, 2)) == [puzzle.solution[0]], puzzle
        for move in puzzle.solution:
            board.push_uci(move)
        assert (board.is_checkmate(), len(puzzle.solution)) == (True, 3)


@pytest.mark.parametrize("moves", [1, 2, 3])
@pytest.mark.parametrize("variant", ["kalah", "checkers"])
def test_a_plain_search_confirms_each_puzzle(variant, moves):
    for puzzle in bh.puzzles(variant, 20, moves=moves, seed=1):
        check_by_plain_search(puzzle, moves)


@pytest.mark.parametrize("variant", [it for it in bh.variants() if not bh.spec(it).has_dice])
def test_every_variant_without_dice_has_puzzles(variant):
    (puzzle,) = bh.puzzles(variant, 1, seed=0)
    check_by_plain_search(puzzle, 2)


def test_options_and_the_player_are_used():
    for puzzle in bh.puzzles("kalah", 5, seed=0, player="random", pits=4):
        check_by_plain_search(puzzle, 2, pits=4)


def test_the_seed_fixes_the_puzzles_on_any_threads():
    many = bh.puzzles("kalah", 40, seed=3, threads=2)
    assert bh.puzzles("kalah", 7, seed=3, threads=1) == many[:7]
    assert bh.puzzles("kalah", 7, seed=4) != many[:7]


def test_what_cannot_be_found_is_refused():
    with pytest.raises(bh.ArgumentError, match="dice"):
        bh.puzzles("backgammon")
    with pytest.raises(bh.ArgumentError, match="moves"):
        bh.puzzles("chess", moves=0)
    with pytest.raises(bh.LimitError, match="only 0 puzzles"):
        bh.puzzles("kalah", 1, pits=1, seeds_per_pit=1)


def test_ctrl_c_stops_the_search(interrupt):
    interrupt(lambda: bh.puzzles("chess", 1000, moves=6))


def test_the_command_writes_lines_of_json(binary):
    command = [binary, "puzzles", "oware", "--count", "3", "--moves", "1", "--seed", "5"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    expected = bh.puzzles("oware", 3, moves=1, seed=5)
    assert list(map(json.loads, lines)) == [
        {"variant": "mancala-oware", "position": it.position, "solution": list(it.solution)}
        for it in expected
    ]
