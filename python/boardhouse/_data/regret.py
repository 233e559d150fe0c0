"""`regret`: how much a player's moves lose, by a table of labels."""

import math
import operator
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardhouse._data.labels import CHUNK, labelled_game, seeded
from boardhouse._errors import ArgumentError, ForfeitError
from boardhouse._native import Agent, Game, Labeller, move_index
from boardhouse._players import BatchedPlayer, FunctionPlayer, Player, prepare
from boardhouse._progress import progress_bar

_COLUMNS = ["variant", "options", "start", "history", "moves", "losses", "game"]
_Z = 1.96


@dataclass(frozen=True)
class Regret:
    """How far a player's moves are from the best. Intervals have 95% confidence."""

    loss: float
    """The mean loss of a move, in expected return: points, in a money game."""
    loss_interval: tuple[float, float]
    best_share: float
    """The share of its moves that lose nothing."""
    best_share_interval: tuple[float, float]
    positions: int
    exact: int
    """How many of them were judged by `solve`, in place of their labels."""

    def __str__(self) -> str:
        (low, high), (least, most) = self.loss_interval, self.best_share_interval
        return (
            f"loss {self.loss:.4f} ({low:.4f} to {high:.4f}), "
            f"best moves {self.best_share:.1%} ({least:.1%} to {most:.1%}), "
            f"in {self.positions} positions, {self.exact} of them solved"
        )


def regret(
    player: Player,
    labels: Any,
    *,
    solve_nodes: int = 200_000,
    seed: int = 0,
    threads: int | None = None,
    progress: bool | None = None,
) -> Regret:
    """Asks a player of `arena` for a move in each position of `labels`, which is a table or a
    Parquet file that `label` made. A forfeit counts as the worst move.

    Where `solve` has the result of every move within `solve_nodes` each, those results take the
    place of the labels. `seed` takes the place of an agent's own.
    """
    from boardhouse._data import table

    labeller = Labeller(threads)
    chooser = seeded("player", player, seed) if isinstance(player, str | Agent) else player
    total, chunks = table.read(labels, _COLUMNS, CHUNK)
    if not total:
        raise ArgumentError("the labels hold no position")
    # For each game: its positions, and the sums of their losses, squared losses and best moves.
    sums: defaultdict[int, NDArray[np.float64]] = defaultdict(lambda: np.zeros(4))
    done = exact = 0
    with progress_bar(total, "positions", progress) as report:
        for rows in chunks:
            games = [_checked_game(row) for row in rows]
            moves = _choices(labeller, chooser, games, done)
            solved = labeller.solve(games, solve_nodes) if solve_nodes else [None] * len(games)
            for row, game, move, values in zip(rows, games, moves, solved, strict=True):
                losses = [max(values) - value for value in values] if values else row["losses"]
                loss = max(losses) if move is None else losses[move_index(game, move)]
                sums[row["game"]] += (1, loss, loss**2, loss == 0)
                exact += values is not None
            done += len(rows)
            report(len(rows))
    counts, losses, squares, bests = np.array(list(sums.values())).T
    loss, share = float(losses.sum() / total), float(bests.sum() / total)
    margin = _Z * math.sqrt(_variance(counts, losses, squares.sum())) if total > 1 else math.inf
    interval = max(loss - margin, 0.0), loss + margin
    variance = _variance(counts, bests, bests.sum())
    # Without any spread, only the games are known to be independent.
    samples = share * (1 - share) / variance if variance > 0 else len(counts)
    return Regret(loss, interval, share, _wilson(share, samples), total, exact)


def _checked_game(row: dict[str, Any]) -> Game:
    game = labelled_game(row)
    legal = game.legal_moves()
    if sorted(legal) != sorted(row["moves"]) or len(legal) != len(row["losses"]):
        raise ArgumentError(f"the labels of {game.position!r} are not those of its legal moves")
    # A stored table need not list the moves in the order that this release does.
    row["losses"] = list(map(dict(zip(row["moves"], row["losses"], strict=True)).get, legal))
    return game


def _choices(labeller: Labeller, player: Any, games: list[Game], first: int) -> list[str | None]:
    ask = prepare(player)
    if isinstance(ask, Agent):
        return labeller.choose(ask, games, first)
    if isinstance(ask, BatchedPlayer):
        alike = groupby(games, operator.attrgetter("spec"))
        return [move for _, group in alike for move in ask.choose_each(list(group))]
    return list(_one_by_one(ask, games))


def _one_by_one(ask: FunctionPlayer, games: list[Game]) -> Iterator[str | None]:
    for game in games:
        try:
            yield ask.choose(game)
        except ForfeitError:
            yield None


def _variance(counts: NDArray[np.float64], sums: NDArray[np.float64], squares: float) -> float:
    """Of a mean over positions. Those of one game are alike, so each game is one cluster. A few
    clusters could understate it, so it is at least that of independent positions."""
    total, games = counts.sum(), len(counts)
    mean = sums.sum() / total
    independent = (squares - total * mean**2) / max(total - 1, 1) / total
    clustered = ((sums - mean * counts) ** 2).sum() / total**2 * games / max(games - 1, 1)
    return float(max(independent, clustered))


def _wilson(share: float, samples: float) -> tuple[float, float]:
    middle = (share * samples + _Z**2 / 2) / (samples + _Z**2)
    margin = _Z * math.sqrt(share * (1 - share) * samples + _Z**2 / 4) / (samples + _Z**2)
    return max(min(middle - margin, share), 0.0), min(max(middle + margin, share), 1.0)
