"""Forced mates and book endgames, against python-chess and Stockfish."""

import random

import chess
import chess.engine
import pytest

import boardhouse as bh

QUIET_KEY = chess.Board("7k/4pR1P/7B/4bpK1/8/8/8/8 w - - 0 1")


@pytest.fixture(scope="module")
def stockfish():
    with chess.engine.SimpleEngine.popen_uci("stockfish") as engine:
        # Its classical evaluation has the bitbase, and knows the book endings.
        engine.configure({"Use NNUE": False})
        yield engine


def random_boards(pieces):
    """Legal positions with these pieces, either side to move."""
    rng = random.Random(0)
    while True:
        board = chess.Board(None)
        board.turn = rng.choice(chess.COLORS)
        for letter, square in zip(pieces, rng.sample(chess.SQUARES, len(pieces)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid() and not board.is_game_over():
            yield board


def forces_mate(board, move, moves):
    """Whether `move` is the first of so many that mate against every defence."""
    board = board.copy(stack=False)
    board.push(move)
    if moves == 1 or not any(board.legal_moves):
        return board.is_checkmate()
    for reply in list(board.legal_moves):
        board.push(reply)
        checks = filter(board.gives_check, board.legal_moves) if moves == 2 else board.legal_moves
        if not any(forces_mate(board, it, moves - 1) for it in checks):
            return False
        board.pop()
    return True


def random_mates(pieces, moves, count):
    """Positions in which a search without pruning finds a mate in exactly so many moves."""
    exact, found = bh.agent("alphabeta", depth=2 * moves - 1), []
    for board in random_boards(pieces):
        line = exact.analyse(bh.Game("chess", board.fen())).lines[0]
        if line.value == 1 and line.proven and len(line.moves) == 2 * moves - 1:
            found.append(board)
        if len(found) == count:
            return found


def test_the_default_engine_finds_the_key_of_500_mates_in_two():
    for board in [QUIET_KEY.copy(), *random_mates("KQRBNPkbpp", 2, 500)]:
        line = bh.agent("engine", seed=0).analyse(bh.Game("chess", board.fen())).lines[0]
        assert forces_mate(board, chess.Move.from_uci(line.moves[0]), 2), board.fen()
        for move in line.moves:
            board.push_uci(move)
        assert (line.proven, len(line.moves), board.is_checkmate()) == (True, 3, True)


def test_all_keys_of_a_mate_in_two_come_before_the_other_lines():
    for board in random_mates("KQRkp", 2, 10):
        keys = {move.uci() for move in board.legal_moves if forces_mate(board, move, 2)}
        engine, game = bh.agent("engine", nodes=30_000), bh.Game("chess", board.fen())
        *mates, other = engine.analyse(game, len(keys) + 1).lines
        assert {line.moves[0] for line in mates} == keys
        assert other.visits > 0


@pytest.mark.parametrize("depth", [None, 1])
def test_go_mate_overlooks_nothing_even_where_the_selective_search_does(depth, binary):
    with chess.engine.SimpleEngine.popen_uci([str(binary), "uci"]) as engine:
        for moves, board in [(2, QUIET_KEY), *((3, it) for it in random_mates("KRBPkp", 3, 10))]:
            found = engine.analyse(board, chess.engine.Limit(mate=moves, depth=depth), game=board)
            assert found["score"].relative == chess.engine.Mate(moves)
            assert forces_mate(board, found["pv"][0], moves), board.fen()
        # Where there is no mate, it still gives a move.
        assert engine.play(chess.Board(), chess.engine.Limit(mate=2, depth=depth)).move


@pytest.mark.parametrize(
    ("fen", "value"),
    [
        ("k7/8/8/P7/8/4B3/2K5/8 w", 0),  # The wrong bishop.
        ("k7/8/8/P7/8/3B4/2K5/8 w", 1),
        ("8/5k2/8/8/7p/3b3p/8/6K1 b", 1),
        ("8/5k2/8/8/3b3p/7p/8/7K b", 0),
        ("8/8/4k3/8/8/2NN4/4K3/8 w", 0),  # Two knights.
        ("k7/P7/1K6/8/8/8/8/8 w", 0),
        ("1k6/8/8/P7/P7/P7/8/K7 w", 0),  # Rook's pawns alone.
        ("8/8/4k3/8/4K3/4P3/8/8 w", 0),  # The opposition.
        ("8/8/4k3/8/4K3/4P3/8/8 b", -1),
        ("4k3/7R/r7/3KP3/8/8/8/8 b", 0),  # Philidor's position.
        ("1K1k4/1P6/8/8/8/8/r7/2R5 w", 1),  # Lucena's.
        ("8/8/3k4/3n4/8/8/3K4/7R w", 0),  # A rook against a minor piece.
        ("8/8/3k4/3b4/8/8/3K4/R7 w", 0),
        ("7r/8/3k4/8/8/8/3KB3/R7 w", 0),  # Rook and bishop against a rook.
        ("8/8/3k4/3n4/8/8/3KB3/N7 w", 0),  # Two minor pieces against one.
        ("K7/8/8/4Q3/8/8/2p5/1k6 w", 0),  # A bishop's pawn holds against a queen.
        ("K7/8/8/6Q1/8/8/p7/1k6 w", 0),
        ("K7/8/8/6Q1/8/8/4p3/3k4 w", 1),
        ("8/2k1b3/8/3P4/2K1B3/8/8/8 w", 0),  # Opposite bishops.
        ("r7/8/3k4/8/8/8/3K4/6Q1 w", 1),
    ],
)
def test_a_book_ending_has_its_value(fen, value, stockfish):
    board = chess.Board(fen)
    theirs = stockfish.analyse(board, chess.engine.Limit(nodes=100_000), game=fen)["score"]
    assert round(max(-1, min(theirs.relative.score(mate_score=9999) / 150, 1))) == value
    ours = bh.agent("engine", seed=0).analyse(bh.Game("chess", board.fen())).lines[0].value
    assert ours * value > 0.5 if value else abs(ours) < 0.1


def test_king_and_pawn_against_king_is_judged_as_by_stockfishs_bitbase(stockfish):
    engine, results = bh.agent("engine", depth=1), set()
    for board, _ in zip(random_boards("KPk"), range(400), strict=False):
        score = stockfish.analyse(board, chess.engine.Limit(depth=4))["score"].white()
        results.add(wins := score.score(mate_score=9999) > 100)
        value = engine.analyse(bh.Game("chess", board.fen())).lines[0].value
        assert abs(value) > 0.9 if wins else value == 0, board.fen()
    assert results == {False, True}


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/4k3/8/8/8/1N2KB2 w",
        "k7/8/8/8/8/8/8/2B1K1N1 w",
        "8/8/8/4k3/8/8/8/2B1KB2 w",
        "8/8/8/4k3/8/8/8/R3K3 w",
    ],
)
def test_a_bare_king_is_mated_within_fifty_moves(fen, stockfish):
    board, engine = chess.Board(fen), bh.agent("engine", nodes=50_000, seed=0)
    game = bh.Game("chess", board.fen())
    while not game.is_over:
        limit = chess.engine.Limit(nodes=20_000)
        move = engine.choose(game) if board.turn else stockfish.play(board, limit, game=fen).move
        game.play(str(move))
        board.push_uci(str(move))
    assert board.is_checkmate()
