"""Random games beside pydraughts, compared by the positions that the legal moves leave.

Texts cannot be compared, because pydraughts lists each route to a result as a move of its own.
Draws cannot either: it counts an endgame from the last capture or man's move, where the FMJD
(Annex 1, article 6) counts from when the material first stands.
"""

import os
import random

import pytest

import boardhouse as bh

draughts = pytest.importorskip("draughts")

GAMES = 2
POSITIONS = 500 * int(os.environ.get("BOARDHOUSE_ORACLE_SCALE", "1"))
THEIR_NAMES = {
    "draughts-english": "english",
    "draughts-international": "standard",
    "draughts-russian": "russian",
    "draughts-brazilian": "brazilian",
    "draughts-italian": "italian",
    "draughts-frisian": "frisian",
    "draughts-turkish": "turkish",
}


def unordered(fen):
    turn, *sides = fen.split(":")[:3]
    return turn, frozenset((side[0], at) for side in sides for at in side[1:].split(",") if at)


def our_results(game):
    results = {}
    for move in game.legal_moves():
        after = game.copy()
        after.play(move)
        results[unordered(after.position)] = move
    return results


def slides_over_a_piece(board, move):
    """pydraughts lets a Turkish king do that without capturing. The rules need an open line."""
    if board.variant != "turkish" or move.has_captures:
        return False
    low, high = sorted(square - 1 for square in move.steps_move)
    stride = 1 if low // 8 == high // 8 else 8
    passed = {f"{'abcdefgh'[at % 8]}{at // 8 + 1}" for at in range(low + stride, high, stride)}
    return any(piece.removeprefix("K") in passed for _, piece in unordered(board.fen)[1])


def their_results(board):
    results = {}
    for move in board.legal_moves():
        if not slides_over_a_piece(board, move):
            after = draughts.Board(board.variant, board.fen)
            after.push(move)
            results[unordered(after.fen)] = move
    return results


@pytest.mark.parametrize("variant", THEIR_NAMES)
def test_random_games_agree_with_pydraughts(variant):
    plies_with_kings = 0
    for seed in range(GAMES):
        chance = random.Random(seed)
        game, board = bh.Game(variant), draughts.Board(THEIR_NAMES[variant])
        while not game.is_over:
            ours, theirs = our_results(game), their_results(board)
            assert ours.keys() == theirs.keys(), game.position
            plies_with_kings += "K" in game.position
            result = chance.choice(list(ours))
            game.play(ours[result])
            board.push(theirs[result])
        if game.outcome.winner is not None:
            assert not their_results(board), game.position
    assert plies_with_kings >= 20


def ends_and_victims(game):
    """Each legal move, by its first and last square and the squares of the pieces that it takes."""
    moves, enemies = (
        {},
        {at for side, at in unordered(game.position)[1] if side != game.position[0]},
    )
    for move in game.legal_moves():
        first, *_, last = map(int, move.replace("x", "-").split("-"))
        taken = set()
        if "x" in move:
            game.play(move)
            taken = enemies - {at for _, at in unordered(game.position)[1]}
            game.undo()
        moves[first, last, frozenset(int(at.removeprefix("K")) for at in taken)] = move
    return moves


def their_ends_and_victims(board):
    # Its `legal_moves` is slow, and adds only the rules of captures and of runs.
    may_have_run = board.variant == "frysk!" and "K" in board.get_li_fen()
    if not (may_have_run or board.board.get_possible_capture_moves([])):
        return {(*step, frozenset()): [step] for step in board.get_possible_moves()}
    return {
        (hops[0][0], hops[-1][1], frozenset(taken) - {None}): hops
        for hops, taken in zip(*board.legal_moves(), strict=True)
    }


@pytest.mark.parametrize("name", ["antidraughts", "breakthrough", "frysk"])
def test_lidraughts_variants_have_the_moves_ends_and_results_of_pydraughts(name):
    chance, compared = random.Random(0), 0
    while compared < POSITIONS:
        game, board = bh.Game(f"draughts-{name}"), draughts.core.game.Game(name)
        while not game.is_over:
            assert not any(map(board.has_player_won, [draughts.WHITE, draughts.BLACK]))
            assert name == "frysk" or not board.is_draw(), game.position
            ours, theirs = ends_and_victims(game), their_ends_and_victims(board)
            assert ours.keys() == theirs.keys(), game.position
            move = chance.choice(list(ours))
            game.play(ours[move])
            board.push(theirs[move])
            assert unordered(game.position) == unordered(board.get_li_fen())
            compared += 1
        winner = {0: draughts.WHITE, 1: draughts.BLACK, None: 0}[game.outcome.winner]
        if name == "frysk" and game.outcome.reason == "no_moves":
            # Its winner overlooks that a king may be barred from moving, but its moves do not.
            assert not board.legal_moves()[0], game.position
            assert board.whose_turn() != winner, game.position
        elif winner or name != "frysk":
            assert board.get_winner() == winner, game.position
