"""Random games of Lichess's variants, move by move beside python-chess's.

`BOARDHOUSE_ORACLE_POSITIONS` sets how many positions of each variant are compared.
"""

import io
import os
import random
from collections import Counter

import chess
import chess.pgn
import chess.variant
import numpy as np
import pytest

import boardhouse as bh

POSITIONS = int(os.environ.get("BOARDHOUSE_ORACLE_POSITIONS", "1500"))
BOARDS = {
    "chess-king-of-the-hill": chess.variant.KingOfTheHillBoard,
    "chess-three-check": chess.variant.ThreeCheckBoard,
    "chess-racing-kings": chess.variant.RacingKingsBoard,
    "chess-antichess": chess.variant.AntichessBoard,
    "chess-atomic": chess.variant.AtomicBoard,
    "chess-horde": chess.variant.HordeBoard,
    "chess-crazyhouse": chess.variant.CrazyhouseBoard,
}
GOALS = {"king_on_hill", "three_checks", "eighth_rank", "king_exploded", "no_pieces", "no_moves"}
REASONS = {
    chess.Termination.CHECKMATE: {"checkmate"},
    chess.Termination.STALEMATE: {"stalemate"},
    chess.Termination.INSUFFICIENT_MATERIAL: {"insufficient_material"},
    chess.Termination.SEVENTYFIVE_MOVES: {"no_progress"},
    chess.Termination.FIVEFOLD_REPETITION: {"repetition"},
    chess.Termination.VARIANT_WIN: GOALS,
    chess.Termination.VARIANT_LOSS: GOALS,
    chess.Termination.VARIANT_DRAW: {"eighth_rank"},
}
SEATS = {chess.WHITE: 0, chess.BLACK: 1}
every_variant = pytest.mark.parametrize("variant", BOARDS)


def fields(fen):
    """With the pockets sorted, since programs list them in different orders."""
    placement, *rest = fen.split()
    ranks, _, pockets = placement.partition("[")
    return [ranks, sorted(pockets), *rest]


def is_locked(board):
    """Lichess's draw with blocked pawns and bishops that meet nothing, which python-chess lacks."""
    idle = board.kings if board.uci_variant == "atomic" else 0
    if board.occupied != board.pawns | board.bishops | idle:
        return False
    for square, piece in board.piece_map(mask=board.pawns | board.bishops).items():
        prey = board.occupied_co[not piece.color]
        if piece.piece_type == chess.BISHOP:
            is_dark = chess.BB_SQUARES[square] & chess.BB_DARK_SQUARES
            if prey & ~idle & (chess.BB_DARK_SQUARES if is_dark else chess.BB_LIGHT_SQUARES):
                return False
        elif board.attacks_mask(square) & prey or (
            board.piece_type_at(square + (8 if piece.color else -8)) != chess.PAWN
        ):
            return False
    return True


def compare_game(variant, chooser, seen):
    ours, theirs = bh.Game(variant, draws="claim"), BOARDS[variant]()
    while True:
        seen["positions"] += 1
        assert fields(ours.position_in("winboard")) == fields(theirs.fen())
        assert type(theirs)(ours.position).epd() == theirs.epd()
        outcome = theirs.outcome()
        if ours.is_over or outcome:
            break
        moves = list(theirs.legal_moves)
        assert sorted(ours.legal_moves()) == sorted(move.uci() for move in moves)
        move = chooser.choice(moves)
        # Lichess names a dropped pawn, and counts its drop as a pawn's move.
        san = theirs.san(move)
        assert ("P" + san if move.drop == chess.PAWN else san) in ours.legal_moves("san")
        ours.play(san)
        theirs.push(move)
        if move.drop == chess.PAWN:
            theirs.halfmove_clock = 0
    seen[ours.outcome.reason] += 1
    if outcome is None:
        assert ours.outcome.reason == "insufficient_material"
        assert is_locked(theirs)
        seen["drawn only on Lichess"] += 1
    else:
        assert ours.outcome.reason in REASONS[outcome.termination]
        assert ours.outcome.winner == SEATS.get(outcome.winner)


@every_variant
def test_moves_positions_and_endings_agree_with_python_chess(variant):
    chooser, seen = random.Random(0), Counter()
    while seen["positions"] < POSITIONS:
        compare_game(variant, chooser, seen)
    print(variant, dict(seen))


@every_variant
def test_python_chess_reads_the_games_that_we_write(variant):
    chooser = random.Random(1)
    game = bh.Game(variant)
    for _ in range(2):
        for _ in range(60):
            if not game.is_over:
                game.play(chooser.choice(game.legal_moves()))
        read = chess.pgn.read_game(io.StringIO(str(game.record())))
        assert not read.errors
        assert type(read.board()) is BOARDS[variant]
        assert [move.uci() for move in read.mainline_moves()] == list(game.moves)
        # The second game has a FEN tag.
        game.undo()
        game = bh.Game(variant, game.position)


def test_a_flag_fall_against_a_small_horde_is_judged_as_python_chess_judges_it():
    chooser, verdicts = random.Random(2), Counter()
    while verdicts.total() < 2 * POSITIONS:
        board = chess.variant.HordeBoard(None)
        white = chooser.choices("PNNBBBRQ", k=chooser.randint(1, 3))
        pieces = ["k", *white, *chooser.choices("pnbbrq", k=chooser.randint(0, 4))]
        for symbol, square in zip(pieces, chooser.sample(range(8, 56), len(pieces)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.turn = chess.BLACK
        game = bh.Game("horde", board.fen())
        if not game.is_over:
            game.time_out(1)
            assert (game.outcome.winner is None) == board.has_insufficient_material(chess.WHITE)
            verdicts[game.outcome.winner] += 1
    assert len(verdicts) == 2


def test_planes_show_the_pockets_promoted_pieces_and_checks():
    game = bh.Game("crazyhouse", "4k3/8/8/8/8/8/8/N~3K3/PPQn b - - 0 1")
    white, black = game.observation(0)[18:], game.observation(1)[18:]
    assert (np.argwhere(white[0]).tolist(), np.argwhere(black[0]).tolist()) == ([[0, 0]], [[7, 0]])
    assert (white[1:].T == [2, 0, 0, 0, 1, 0, 1, 0, 0, 0]).all()
    assert (black[1:].T == [0, 1, 0, 0, 0, 2, 0, 0, 0, 1]).all()
    assert game.text_to_action("N@c6") == 4672 + 64 + 8 * 2 + 2
    game = bh.Game("three-check", "4k3/8/8/8/8/8/8/N3K3 b - - 0 1 +2+1")
    assert (game.observation()[18:].T == [1, 2]).all()
    game = bh.Game("antichess", "r7/1P6/8/8/8/8/8/8 w - -")
    assert game.text_to_action("bxa8=K") == 4672 + 3 * 1 + 2
