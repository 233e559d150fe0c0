"""`game.board`, whose cells are shared among all boards."""

import dataclasses
import pickle
import random

import chess
import pytest

import boardhouse as bh


def test_boards_keep_the_pieces_that_python_chess_has_at_their_time():
    chance, game, theirs, seen = random.Random(0), bh.Game("chess"), chess.Board(), []
    while not game.is_over:
        game.play(move := chance.choice(game.legal_moves()))
        theirs.push_uci(move)
        seen.append((game.board, theirs.piece_map()))
    for board, pieces in seen:
        assert list(board.cells) == list(chess.SQUARE_NAMES)
        assert {name: cell.stack for name, cell in board.cells.items() if cell.stack} == {
            chess.square_name(square): bh.Stack(1 - it.color, chess.piece_name(it.piece_type), 1)
            for square, it in pieces.items()
        }


@pytest.mark.parametrize("variant", bh.variants())
def test_a_board_is_a_whole_dataclass_that_shares_nothing_that_can_change(variant):
    game = bh.Game(variant, seed=0)
    board, saved = game.board, pickle.dumps(game.board)
    assert vars(dataclasses.replace(board)) == vars(board)
    with pytest.raises(dataclasses.FrozenInstanceError):
        next(iter(board.cells.values())).stack = None
    board.cells.clear()
    (board.pockets or {}).clear()
    assert game.board == pickle.loads(saved) != board


def test_each_rule_set_has_its_own_board_however_many_are_in_use():
    for pits, seeds in [(pits, seeds) for pits in range(2, 10) for seeds in range(1, 11)] * 2:
        cells = bh.Game("kalah", pits=pits, seeds_per_pit=seeds).board.cells.values()
        assert [cell.stack.count for cell in cells if cell.stack] == [seeds] * 2 * pits
