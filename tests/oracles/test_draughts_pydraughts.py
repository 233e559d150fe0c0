"""Random games beside pydraughts, compared by the positions that the legal moves leave.

Texts cannot be compared, because pydraughts lists each route to a result as a move of its own.
Draws cannot either: it counts an endgame from the last capture or man's move, where the FMJD
(Annex 1, article 6) counts from when the material first stands.
"""

import random

import pytest

import boardhouse as bh

draughts = pytest.importorskip("draughts")

GAMES = 2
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
