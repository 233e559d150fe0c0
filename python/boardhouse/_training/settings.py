"""A run's settings and its result."""

import math
import operator
import time
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

import numpy as np

from boardhouse._errors import ArgumentError
from boardhouse._native import Batch, Spec
from boardhouse._native import spec as default_spec

if TYPE_CHECKING:
    from torch import Tensor, nn

    from boardhouse._training.samples import Samples

Loss: TypeAlias = "Callable[[Any, Samples], Tensor]"
OwnNetwork: TypeAlias = "Callable[[Spec], nn.Module] | nn.Module"

STEPS = 32  # searched actions in each game for one iteration
DEFAULT_MINUTES = 10.0
FEW_SEEDS = 24
# On a CPU, a run of more minutes gets a larger network: its width and its blocks.
LONGER_RUNS = 5, 30
DENSE_SIZES = (128, 2), (160, 3), (256, 3)
CONVOLUTIONAL_SIZES = (16, 2), (16, 2), (32, 3)


def check_count(name: str, value: int | None, least: int = 1, most: int = 1 << 20) -> None:
    if value is not None and not least <= operator.index(value) <= most:
        raise ArgumentError(f"{name} must be from {least} to {most}, not {value}")


def check_share(name: str, value: float) -> None:
    if not 0 <= value <= 1:
        raise ArgumentError(f"{name} must be from 0 to 1, not {value}")


def check_positive(name: str, value: float | None) -> None:
    if value is not None and not 0 < value < math.inf:
        raise ArgumentError(f"{name} must be above 0, not {value}")


class Machine(NamedTuple):
    has_gpu: bool
    has_bfloat16: bool


def default_random_share(spec: Spec) -> float:
    if spec.family == "mancala":
        # On a small board, a network has the capacity for the positions of bad play too.
        return 0.9 if spec.observation_high.max() <= FEW_SEEDS else 0.25
    return 0.0 if spec.family == "backgammon" else 0.05


def default_opponent(spec: Spec) -> str | None:
    """Other options have no ladder yet, and measuring one would take minutes of the run."""
    if spec.options == default_spec(spec.variant).options:
        return None
    return "bot:level=1" if spec.family == "chess" else "bot:level=4"


def uniform_planes(spec: Spec) -> list[int]:
    """The planes that random play shows to hold one number all over."""
    batch, seen = Batch(spec.variant, 32, seed=0, threads=1, device=None, **spec.options), []
    for _ in range(200):
        seen.append(batch.step(batch.random_actions()).observation)
    least, most = np.min(seen, axis=(3, 4)), np.max(seen, axis=(3, 4))
    return [int(it) for it in np.flatnonzero((least == most).all((0, 1)) & most.any((0, 1)))]


@dataclass(frozen=True)
class Settings:
    """What a run keeps when it is resumed."""

    convolutional: bool
    width: int
    blocks: int
    games: int
    simulations: int
    random_share: float
    test_games: int
    learning_rate: float
    batch_size: int
    reuse: float
    unary_counts: bool
    uniform_planes: list[int] | None
    opponent: str | None = None
    window: int | None = None
    history: int = 1
    positions: list[str] = field(default_factory=list)
    own_network: bool = False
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
        check_count("batch_size", self.batch_size)
        check_count("window", self.window, most=1 << 32)
        check_count("history", self.history, most=64)
        check_share("random_share", self.random_share)
        check_positive("learning_rate", self.learning_rate)
        check_positive("reuse", self.reuse)

    @classmethod
    def names(cls) -> list[str]:
        """Those that users may give."""
        derived = ("unary_counts", "uniform_planes", "dense_heads", "value_by_stake", "own_network")
        return [it.name for it in fields(cls) if it.name not in derived]

    @classmethod
    def with_defaults(
        cls, spec: Spec, machine: Machine, minutes: float | None, given: dict[str, Any]
    ) -> Self:
        """The `given` settings, and for the rest what learns most in such a run."""
        has_gpu = machine.has_gpu
        has_planes = len(spec.observation_shape) == 3
        convolutional = given.get(
            "convolutional", has_planes and (has_gpu or spec.family == "chess")
        )
        if convolutional and not has_planes:
            raise ArgumentError(
                f"{spec.variant} has no board of squares to convolve; use a dense network"
            )
        # Without bfloat16, a network takes about twice as long.
        length = (minutes or DEFAULT_MINUTES) / (1 if machine.has_bfloat16 else 2)
        size = bisect(LONGER_RUNS, length)
        if convolutional:
            width, blocks = (64, 6) if has_gpu else CONVOLUTIONAL_SIZES[size]
        else:
            width, blocks = (512, 2) if has_gpu else DENSE_SIZES[size]
        defaults = {
            "convolutional": convolutional,
            "width": width,
            "blocks": blocks,
            # Backgammon takes off only after about a hundred iterations, so they must be short.
            "games": 4096 if has_gpu else 128 if spec.has_dice else 256,
            "simulations": 16,
            "random_share": default_random_share(spec),
            "opponent": default_opponent(spec),
            "test_games": 20 if convolutional else 100,
            "learning_rate": 2e-3,
            "batch_size": 2048 if has_gpu else 256 if spec.has_dice else 512,
            "reuse": 2,
            "unary_counts": spec.family == "mancala",
            "uniform_planes": uniform_planes(spec) if has_planes and not convolutional else None,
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
    network: "OwnNetwork | None"
    loss: "Loss | None"
    on_iteration: "Callable[[Iteration], object] | None"
    tensorboard: bool
    compile: bool | None
    began: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        check_positive("minutes", self.minutes)
        for name in ("network", "loss", "on_iteration"):
            if (given := getattr(self, name)) is not None and not callable(given):
                raise TypeError(f"{name} must be a function, not {type(given).__name__}")
        check_count("iterations", self.iterations, most=1 << 40)
        check_count("workers", self.workers)
        check_count("threads", self.threads, most=1024)

    @property
    def seconds(self) -> float:
        """The length of the whole run."""
        return 60 * (self.minutes or (math.inf if self.iterations else DEFAULT_MINUTES))


@dataclass(frozen=True)
class Iteration:
    """A round of playing and learning that has just ended."""

    number: int
    """Counted from 1, over the whole run."""
    minutes: float
    """Of the whole run so far."""
    samples: int
    """How many were new."""
    loss: float
    """The mean of its minibatches."""
    network: "nn.Module" = field(repr=False)
    """The moving average of the weights, which plays and is saved."""


@dataclass(frozen=True)
class Run:
    """A folder that `train` has written."""

    folder: Path
    model: Path
    """The latest network, for the spec `model:path=...`."""
    checkpoints: list[Path]
    """The networks along the way, from the untrained one on."""
    curve: list[dict[str, float]]
    """The rows of curve.csv: each checkpoint's result rating."""
