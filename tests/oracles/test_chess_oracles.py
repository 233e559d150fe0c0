"""Random games of chess, move by move beside python-chess's and Pgx's."""

import random

import chess
import numpy as np
import pytest

import boardhouse as bh

REASONS = {
    chess.Termination.CHECKMATE: "checkmate",
    chess.Termination.STALEMATE: "stalemate",
    chess.Termination.INSUFFICIENT_MATERIAL: "insufficient_material",
    chess.Termination.SEVENTYFIVE_MOVES: "no_progress",
    chess.Termination.FIVEFOLD_REPETITION: "repetition",
}


def piece_planes(board, colour):
    """One colour's and then the other's pieces, with that colour's back rank as row 0."""
    planes = np.zeros((12, 8, 8), np.uint8)
    for square, piece in board.piece_map().items():
        rank = chess.square_rank(square)
        plane = piece.piece_type - 1 + 6 * (piece.color != colour)
        planes[plane, rank if colour == chess.WHITE else 7 - rank, chess.square_file(square)] = 1
    return planes


@pytest.mark.parametrize("seed", range(24))
def test_moves_positions_planes_and_endings_agree_with_python_chess(seed):
    chooser = random.Random(seed)
    if seed % 2:
        start = chooser.randrange(960)
        ours = bh.Game("chess960", start=start, draws="claim")
        theirs = chess.Board.from_chess960_pos(start)
    else:
        ours, theirs = bh.Game("chess", draws="claim"), chess.Board()
    while not theirs.is_game_over():
        assert ours.position == theirs.fen()
        assert sorted(ours.legal_moves()) == sorted(move.uci() for move in theirs.legal_moves)
        assert bool(ours.claimable_draw) == (theirs.is_repetition() or theirs.is_fifty_moves())
        for seat, colour in enumerate([chess.WHITE, chess.BLACK]):
            assert (ours.observation(seat)[:12] == piece_planes(theirs, colour)).all()
        move = chooser.choice(list(theirs.legal_moves))
        assert theirs.san(move) in ours.legal_moves("san")
        ours.play(theirs.san(move))
        theirs.push(move)
    assert ours.outcome.reason == REASONS[theirs.outcome().termination]
    assert ours.outcome.winner == {chess.WHITE: 0, chess.BLACK: 1}.get(theirs.outcome().winner)


def test_action_ids_equal_those_of_pgx():
    jax, pgx = pytest.importorskip("jax"), pytest.importorskip("pgx")
    from pgx.experimental.chess import to_fen

    environment, chooser, played = pgx.make("chess"), random.Random(0), set()
    initial, step = jax.jit(environment.init)(jax.random.key(0)), jax.jit(environment.step)
    for _ in range(12):
        ours, theirs = bh.Game("chess"), initial
        while not (ours.is_over or theirs.terminated):
            assert ours.legal_actions() == np.flatnonzero(theirs.legal_action_mask).tolist()
            moves = ours.legal_moves("san")
            castlings = [move for move in moves if move.startswith("O-O")]
            move = chooser.choice(castlings or moves)
            played.add((ours.seat, "O-O" if castlings else move.partition("=")[2][:1]))
            action = ours.text_to_action(move)
            ours.step(action)
            theirs = step(theirs, np.int32(action))
        assert ours.position.split()[:3] == to_fen(theirs).split()[:3]
    assert played == {(seat, kind) for seat in (0, 1) for kind in ["", "O-O", *"QRBN"]}
