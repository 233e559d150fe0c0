"""Learn backgammon from self-play by TD(lambda), as TD-Gammon did, with NumPy on one thread.

    python td_backgammon.py --out td-run

The same command resumes a run that was stopped. It leaves a checkpoint, a learning curve and
`weights.bin`, which `bh.agent("td", weights=...)` plays. Needs matplotlib and tqdm.
"""

import argparse
import os
import pickle
import time
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

# The matrices are too small to gain from threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from tqdm import tqdm

import boardhouse as bh

Array = NDArray[Any]

# The network reads the checkers as the seat that has just moved sees them. It gives that seat's
# chances to win, win a gammon, win a backgammon, lose a gammon and lose a backgammon.
WIDTHS = [196, 96, 32, 5]
OWN_OFF, OTHERS_BAR, OTHERS_OFF = 193, 194, 195
OTHERS_IN_OWN_HOME = slice(114, 120)
SCALE = np.array(([1] * 72 + [1 / 2] * 24) * 2 + [1 / 2, 1 / 8] * 2, np.float32)
POINTS = np.array([2, 1, 1, -1, -1], np.float32)  # chances @ POINTS - 1 is the expected score

PARALLEL_GAMES, MOVES_PER_ROUND = 256, 16
LAMBDA, LEARNING_RATE, MINIBATCH, EPOCHS = 0.6, 2e-3, 256, 2
CHECKPOINTS = 10


class Network:
    """Dense layers with rectifiers, trained by Adam on cross-entropy."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.weights = [rng.normal(0, i**-0.5, (i, o)).astype("f4") for i, o in pairwise(WIDTHS)]
        self.biases = [np.zeros(width, np.float32) for width in WIDTHS[1:]]
        self.moments = [np.zeros((2, *p.shape), np.float32) for p in self.weights + self.biases]

    def layers(self, boards: Array) -> list[Array]:
        """The input of each layer, and last the chances."""
        values = [boards[:, : WIDTHS[0]] * SCALE]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            sums = values[-1] @ weights + biases
            is_last = weights is self.weights[-1]
            values.append(0.5 + 0.5 * np.tanh(sums / 2) if is_last else np.maximum(sums, 0))
        return values

    def chances(self, boards: Array) -> Array:
        """The estimates, but the exact result where the game is won."""
        chances = self.layers(boards)[-1]
        won = boards[:, OWN_OFF] == 15
        gammon = boards[won, OTHERS_OFF] == 0
        trapped = boards[won, OTHERS_IN_OWN_HOME].any(axis=1) | (boards[won, OTHERS_BAR] > 0)
        chances[won] = [1, 0, 0, 0, 0]
        chances[won, 1], chances[won, 2] = gammon, gammon & trapped
        return chances

    def learn(self, boards: Array, targets: Array, rate: float) -> None:
        *inputs, chances = self.layers(boards)
        errors = [(chances - targets) / len(boards)]
        for values, weights in zip(inputs[:0:-1], self.weights[:0:-1], strict=True):
            errors.insert(0, errors[0] @ weights.T * (values > 0))
        gradients = [values.T @ error for values, error in zip(inputs, errors, strict=True)]
        gradients += [error.sum(axis=0) for error in errors]
        parameters = self.weights + self.biases
        for p, gradient, (mean, square) in zip(parameters, gradients, self.moments, strict=True):
            # The small constants keep an idle weight's moments from decaying into slow subnormals.
            mean += 0.1 * (gradient + 1e-20 - mean)
            square += 0.005 * (gradient**2 + 1e-14 - square)
            p -= rate * mean / np.sqrt(square)

    def to_bytes(self) -> bytes:
        """The format that the `td` agent reads. Its inputs are not scaled, so the weights are."""
        weights = [self.weights[0] * SCALE[:, None], *self.weights[1:]]
        layers = [
            np.vstack(layer).astype("<f4") for layer in zip(weights, self.biases, strict=True)
        ]
        widths = np.array([len(layers), *WIDTHS[1:]], "<u4")
        return b"BHTD0001" + b"".join(part.tobytes() for part in [widths, *layers])


def best_moves(scores: Array, offsets: Array) -> Array:
    """For each game, the index of its highest score."""
    starts = offsets[:-1]
    highest = np.repeat(np.maximum.reduceat(scores, starts), np.diff(offsets))
    candidates = np.flatnonzero(scores == highest)
    return candidates[np.searchsorted(candidates, starts)]


def for_opponent(chances: Array) -> Array:
    return np.column_stack([1 - chances[:, 0], chances[:, 3:], chances[:, 1:3]])


def self_play(network: Network, batch: bh.Batch) -> tuple[Array, Array, int]:
    """Plays a round greedily, since the dice explore. Gives boards, targets and games ended."""
    boards, chances, ended = [], [], []
    for _ in range(MOVES_PER_ROUND):
        options, offsets = batch.move_observations()
        estimates = network.chances(options)
        best = best_moves(estimates @ POINTS, offsets)
        boards.append(options[best])
        chances.append(estimates[best])
        ended.append(batch.play_listed(best - offsets[:-1]).terminated)

    # A board's target blends the estimates of the boards that followed it, up to the result.
    targets: list[Array] = []
    ahead = chances[-1]
    for move in reversed(range(MOVES_PER_ROUND - 1)):
        target = np.where(ended[move][:, None], chances[move], for_opponent(ahead))
        targets.insert(0, target)
        ahead = LAMBDA * target + (1 - LAMBDA) * chances[move]
    return np.concatenate(boards[:-1]), np.concatenate(targets), int(np.sum(ended))


def score_against_beginner(network: Network, games: int) -> float:
    """Points per game against a player who hits, makes points, avoids blots and bears off."""
    batch = bh.Batch("backgammon", games, cube=False, seed=0, threads=1)
    step, points = batch.reset(), np.zeros(games)
    while not points.all():
        options, offsets = batch.move_observations()
        held, made = options[:, :24].sum(axis=1), options[:, 24:48].sum(axis=1)
        scores = 3.0 * made - held + 3 * options[:, OTHERS_BAR] + 4 * options[:, OWN_OFF]
        networks_turn = np.repeat((step.seat == 0) & (points == 0), np.diff(offsets))
        scores[networks_turn] = network.chances(options[networks_turn]) @ POINTS
        step = batch.play_listed(best_moves(scores, offsets) - offsets[:-1])
        points = np.where(points == 0, step.rewards[:, 0], points)  # only each row's first game
    return float(points.mean())


@dataclass
class Run:
    """Everything that a checkpoint holds, so that a resumed run equals an unbroken one."""

    rng: np.random.Generator
    network: Network
    batch: bh.Batch
    games: int = 0
    curve: dict[int, float] = field(default_factory=dict)


def start(seed: int) -> Run:
    rng = np.random.default_rng(seed)
    batch = bh.Batch("backgammon", PARALLEL_GAMES, cube=False, seed=seed, threads=1)
    batch.reset()
    return Run(rng, Network(rng), batch)


def train_one_round(run: Run, rate: float) -> None:
    boards, targets, ended = self_play(run.network, run.batch)
    for _ in range(EPOCHS):
        for rows in run.rng.permutation(len(boards)).reshape(-1, MINIBATCH):
            run.network.learn(boards[rows], targets[rows], rate)
    run.games += ended


def save(run: Run, out: Path, test_games: int) -> None:
    run.curve[run.games] = score_against_beginner(run.network, test_games)
    for name, data in [("weights.bin", run.network.to_bytes()), ("checkpoint", pickle.dumps(run))]:
        (out / "unfinished").write_bytes(data)
        (out / "unfinished").replace(out / name)  # an interruption leaves the old file whole
    figure = Figure(layout="tight")
    axes = figure.subplots()
    axes.plot(list(run.curve), list(run.curve.values()), marker="o")
    axes.set(xlabel="games of self-play", ylabel="points per game against a beginner")
    axes.grid()
    figure.savefig(out / "curve.png")


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn backgammon from self-play.")
    parser.add_argument("--out", type=Path, default=Path("td-run"), help="the run's folder")
    parser.add_argument("--games", type=int, default=200_000, help="games of self-play in all")
    parser.add_argument("--minutes", type=float, default=np.inf, help="stop early, to resume later")
    parser.add_argument("--seed", type=int, default=0, help="for a new run")
    parser.add_argument("--test-games", type=int, default=500, help="per point of the curve")
    args = parser.parse_args()

    args.out.mkdir(parents=True, exist_ok=True)
    if (args.out / "checkpoint").exists():
        run = pickle.loads((args.out / "checkpoint").read_bytes())
        print(f"resuming after {run.games} games")
    else:
        run = start(args.seed)
        save(run, args.out, args.test_games)

    deadline = time.monotonic() + 60 * args.minutes
    with tqdm(total=args.games, initial=run.games, unit="game") as progress:
        while run.games < args.games:
            train_one_round(run, LEARNING_RATE * (1 - run.games / args.games))
            progress.update(min(run.games, args.games) - progress.n)
            saved = max(run.curve)  # checkpoints come often at first, where the curve is steep
            if run.games >= min(2 * saved + 500, saved + args.games / CHECKPOINTS):
                save(run, args.out, args.test_games)
                progress.set_postfix(points=run.curve[run.games])
            if time.monotonic() > deadline:
                break
    save(run, args.out, args.test_games)
    print(f"{run.games} games; {run.curve[run.games]:+.2f} points per game against a beginner")


if __name__ == "__main__":
    main()
