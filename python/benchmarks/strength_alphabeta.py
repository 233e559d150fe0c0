"""Play `alphabeta` against another engine, with the same time for each move.

    python strength_alphabeta.py stockfish     needs python-chess and Stockfish
    python strength_alphabeta.py py-draughts   needs py-draughts, which clashes with pydraughts

The time is the wall clock's, so use a quiet machine.
"""

import argparse
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import boardhouse as bh

Engine = Callable[[bh.Game], str]


@contextmanager
def stockfish(seconds: float) -> Iterator[Engine]:
    """Stockfish limited to Elo 1500."""
    import chess.engine

    path = shutil.which("stockfish") or "/usr/games/stockfish"
    with chess.engine.SimpleEngine.popen_uci(path) as engine:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": 1500, "Threads": 1})

        def choose(game: bh.Game) -> str:
            board = chess.Board()
            for move in game.moves:
                board.push_uci(move)
            return str(engine.play(board, chess.engine.Limit(time=seconds)).move)

        yield choose


def position_after(game: bh.Game, move: str) -> str:
    after = game.copy()
    after.play(move)
    return after.position


@contextmanager
def py_draughts(seconds: float) -> Iterator[Engine]:
    """The stronger of py-draughts' two engines."""
    import draughts

    engine = draughts.TurboEngine(depth_limit=None, time_limit=seconds)

    def choose(game: bh.Game) -> str:
        board, replay = draughts.StandardBoard(), bh.Game(game.spec.variant)
        for move in game.moves:
            # The two may spell one capture by different routes, so moves are matched by result.
            theirs = {position_after(replay, str(each)): each for each in board.legal_moves}
            replay.play(move)
            board.push(theirs[replay.position])
        return str(engine.get_best_move(board))

    yield choose


def main() -> None:
    peers = {
        "stockfish": (stockfish, "chess"),
        "py-draughts": (py_draughts, "draughts-international"),
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("peer", choices=peers)
    parser.add_argument("--seconds", type=float, default=0.1, help="for each move")
    parser.add_argument("--games", type=int, default=20, help="for each seed")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    args = parser.parse_args()
    start, variant = peers[args.peer]
    ours = bh.agent("alphabeta", seconds=args.seconds)
    with start(args.seconds) as theirs:
        for seed in args.seeds:
            print(
                f"seed {seed}: {bh.arena(variant, ours, theirs, args.games, seed=seed)}", flush=True
            )


if __name__ == "__main__":
    main()
