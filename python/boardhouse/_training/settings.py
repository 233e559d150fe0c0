"""A run's settings and its result."""

import math
import operator
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any, Self

from boardhouse._errors import ArgumentError
from boardhouse._native import Spec

DEFAULT_MINUTES = 10.0
FEW_SEEDS = 24


def check_count(name: str, value: int | None, least: int = 1, most: int = 1 << 20) -> None:
    if value is not None and not least <= operator.index(value) <= most:
        raise ArgumentError(f"{name} must be from {least} to {most}, not {value}")


def default_random_share(spec: Spec) -> float:
    if spec.family == "mancala":
        # On a small board, a network has the capacity for the positions of bad play too.
        return 0.9 if spec.observation_high.max() <= FEW_SEEDS else 0.25
    return 0.0 if spec.family == "backgammon" else 0.05


@dataclass(frozen=True)
class Settings:
    """What a run keeps when it is resumed."""

    convolutional: bool
    width: int
    blocks: int
    games: int
    simulations: int
    random_share: float
    opponent: str
    test_games: int
    unary_counts: bool
    dense_heads: bool = False
    value_by_stake: bool = True
    save_every: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        check_count("width", self.width, most=4096)
        check_count("blocks", self.blocks, least=0, most=100)
        check_count("simulations", self.simulations, most=100_000)
        check_count("test_games", self.test_games, most=100_000)
        check_count("games", self.games)
        check_count("save_every", self.save_every)
        check_count("seed", self.seed, least=0, most=(1 << 63) - 1)
        if not 0 <= self.random_share <= 1:
            raise ArgumentError(f"random_share must be from 0 to 1, not {self.random_share}")

    @classmethod
    def names(cls) -> list[str]:
        return [field.name for field in fields(cls)]

    @classmethod
    def with_defaults(cls, spec: Spec, has_gpu: bool, given: dict[str, Any]) -> Self:
        """The `given` settings, and for the rest what learns most in minutes on such a machine."""
        has_planes = len(spec.observation_shape) == 3
        convolutional = given.get(
            "convolutional", has_planes and (has_gpu or spec.family == "chess")
        )
        if convolutional and not has_planes:
            raise ArgumentError(
                f"{spec.variant} has no board of squares to convolve; use a dense network"
            )
        defaults = {
            "convolutional": convolutional,
            "width": (64 if has_gpu else 16) if convolutional else (512 if has_gpu else 128),
            "blocks": 6 if has_gpu and convolutional else 2,
            "games": 2048 if has_gpu else 256,
            "simulations": 16,
            "random_share": default_random_share(spec),
            "opponent": {"chess": "bot:level=1", "backgammon": "td"}.get(
                spec.family, "bot:level=4"
            ),
            "test_games": 20 if convolutional else 100,
            "unary_counts": spec.family == "mancala",
        }
        return cls(**{**defaults, **given})


@dataclass(frozen=True)
class Session:
    """What may differ each time that a run is resumed."""

    minutes: float | None
    iterations: int | None
    records: str | PathLike[str] | None
    workers: int | None
    threads: int | None
    device: str | None
    progress: bool | None

    def __post_init__(self) -> None:
        if self.minutes is not None and not 0 < self.minutes < math.inf:
            raise ArgumentError(f"minutes must be above 0, not {self.minutes}")
        check_count("iterations", self.iterations, most=1 << 40)
        check_count("workers", self.workers)
        check_count("threads", self.threads, most=1024)

    def share_done(self, iteration: int, seconds: float) -> float:
        """The share of the run that is done, by the nearer limit."""
        minutes = self.minutes or (math.inf if self.iterations else DEFAULT_MINUTES)
        return max(seconds / 60 / minutes, iteration / (self.iterations or math.inf))


@dataclass(frozen=True)
class Run:
    """A folder that `train` has written."""

    folder: Path
    model: Path
    """The latest network, for the spec `model:path=...`."""
    checkpoints: list[Path]
    """The networks along the way, from the untrained one on."""
    curve: list[dict[str, float]]
    """The rows of curve.csv: each checkpoint's result against the opponent."""
