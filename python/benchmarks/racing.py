"""Timing rivals in turns, because a machine's speed drifts within a run."""

import statistics
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import boardhouse as bh

if TYPE_CHECKING:
    from boardhouse.grpc import RemoteBatch

Work: TypeAlias = Callable[[], int]
"""Does a little work, and says how many units that was."""

ROUNDS = 7
SECONDS_PER_TURN = 0.3


def rate(work: Work, seconds: float = SECONDS_PER_TURN) -> float:
    units, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        units += work()
    return units / elapsed


def race(label: str, ours: Work, theirs: Work) -> None:
    """Prints each side's median rate, and the median and range of the rounds' ratios."""
    for work in (ours, theirs):
        rate(work)
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    first, second = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    ratios = sorted(a / b for a, b in rounds)
    print(
        f"{label:<48} {first:>12,.0f}/s {second:>12,.0f}/s {statistics.median(ratios):>7.2f}x"
        f" ({ratios[0]:.2f} to {ratios[-1]:.2f})",
        flush=True,
    )


def check_alike(what: str, ours: float, theirs: float, tolerance: float = 0.1) -> None:
    """Stops the benchmark unless both sides do about the same work."""
    print(f"  {what}: {ours:.1f} against {theirs:.1f}")
    if abs(ours / theirs - 1) > tolerance:
        raise SystemExit(f"the two sides differ in {what} by more than {tolerance:.0%}")


def make_batch(variant: str, size: int = 1024, **settings: Any) -> bh.Batch:
    """By default on one thread, with `copy=False`."""
    # With the cube, random games of backgammon are dropped within a few moves.
    if "cube" in bh.spec(variant).options:
        settings["cube"] = False
    settings = {"seed": 0, "threads": 1, "copy": False, **settings}
    return bh.Batch(variant, size, device=None, **settings)


def stepping(batch: "bh.Batch | RemoteBatch") -> Work:
    """One random action in each game, with the observations and masks that follow."""
    # Games that begin together would all be in their openings.
    for _ in range(300):
        batch.step(batch.random_actions())

    def work() -> int:
        return len(batch.step(batch.random_actions()).seat)

    return work
