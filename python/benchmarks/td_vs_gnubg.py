"""Play `td` or another agent against GNU Backgammon's network at 0-ply, without the cube.

    pip install gnubg-nn tqdm
    python td_vs_gnubg.py [--games 5000] [--weights td-run/weights.bin] [--agent engine:depth=2]

Each sequence of dice is played twice, with the seats swapped.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import gnubg_nn
import numpy as np
from tqdm import trange

import boardhouse as bh

Player = Callable[[bh.Game], str]


def gnubg(game: bh.Game) -> str:
    """The move that gnubg's network likes best, without looking ahead."""
    moves = game.legal_moves()
    if len(moves) == 1:
        return moves[0]
    position_id = game.position_in("gnu").partition(":")[0]
    dice = game.position.split(":")[4]
    board = gnubg_nn.board_from_position_id(position_id)
    steps = gnubg_nn.best_move(board, int(dice[0]), int(dice[1]), n=0)
    return " ".join(f"{start}/{end}" for start, end in steps)


def points_won(player: Player, seat: int, seed: int) -> int:
    """What `player` wins in one game against gnubg."""
    game = bh.Game("backgammon", seed=seed, cube=False)
    while game.outcome is None:
        game.play(player(game) if game.seat == seat else gnubg(game))
    return int(game.outcome.returns[seat])


def report(player: Player, pairs: int) -> str:
    """The share of games won and the points per game, with 95% confidence intervals."""
    seeds = trange(pairs, unit="pair", disable=None)
    points = np.array([[points_won(player, seat, seed) for seat in (0, 1)] for seed in seeds])
    # The two games of a pair share their dice, so the pair is the independent sample.
    samples = np.array([100 * (points > 0).mean(axis=1), points.mean(axis=1)])
    (won, mean), margins = samples.mean(axis=1), 1.96 * samples.std(axis=1, ddof=1) / pairs**0.5
    return (
        f"won {won:.1f}% +- {margins[0]:.1f} of {points.size} games, "
        f"{mean:+.3f} +- {margins[1]:.3f} points per game"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Play an agent against gnubg at 0-ply.")
    parser.add_argument("--games", type=int, default=5000, help="an even number, at least 4")
    parser.add_argument("--weights", type=Path, help="in place of the built-in ones")
    parser.add_argument("--agent", default="td", metavar="SPEC")
    args = parser.parse_args()
    if args.games < 4 or args.games % 2:
        parser.error(f"--games must be even and at least 4, not {args.games}")
    agent = bh.agent(args.agent, weights=args.weights) if args.weights else bh.agent(args.agent)
    print(report(agent.choose, args.games // 2))


if __name__ == "__main__":
    main()
