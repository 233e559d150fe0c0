"""`puzzles`."""

import operator
from dataclasses import dataclass

from boardhouse import _native
from boardhouse._data.labels import seeded
from boardhouse._native import Agent
from boardhouse._progress import progress_bar


@dataclass(frozen=True)
class Puzzle:
    """A position in which one move, and no other, forces a win in the stated number of moves."""

    variant: str
    position: str
    solution: tuple[str, ...]
    """That move, and then the play of both seats to the end, with the longest defence."""


def puzzles(
    variant: str,
    count: int = 10,
    *,
    moves: int = 2,
    player: Agent | str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **options: bool | int | str | None,
) -> list[Puzzle]:
    """Finds so many different puzzles, each in another game of `player` ("bot:level=3") against
    itself, and proves them by exhaustive search. The variant's options are keywords.

    The winner needs exactly so many `moves` of its own, extra turns included. `seed` fixes the
    puzzles, on any number of threads.
    """
    spec = _native.spec(variant, **options)
    agent = None if player is None else seeded("player", player, 0)
    with progress_bar(operator.index(count), "puzzles", progress) as report:
        found = _native.puzzles(spec, count, moves, agent, seed, threads, report)
    return [Puzzle(spec.variant, position, tuple(solution)) for position, solution in found]
