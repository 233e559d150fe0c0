"""A run's settings and its result."""

import math
import operator
import time
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

from boardhouse._errors import ArgumentError
from boardhouse._native import Spec

if TYPE_CHECKING:
    from torch import Tensor, nn

    from boardhouse._training.samples import Samples

Loss: TypeAlias = "Callable[[Any, Samples], Tensor]"
OwnNetwork: TypeAlias = "Callable[[Spec], nn.Module] | nn.Module"

STEPS = 32  # searched actions in each game for one iteration
DEFAULT_MINUTES = 10.0
FEW_SEEDS = 24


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
        derived = ("unary_counts", "dense_heads", "value_by_stake", "own_network")
        return [it.name for it in fields(cls) if it.name not in derived]

    @classmethod
    def with_defaults(cls, spec: Spec, machine: Machine, given: dict[str, Any]) -> Self:
        """The `given` settings, and for the rest what learns most in minutes on such a machine."""
        has_gpu = machine.has_gpu
        has_planes = len(spec.observation_shape) == 3
        convolutional = given.get(
            "convolutional", has_planes and (has_gpu or spec.family == "chess")
        )
        if convolutional and not has_planes:
            raise ArgumentError(
                f"{spec.variant} has no board of squares to convolve; use a dense network"
            )
        # Backgammon takes off only after about a hundred iterations, so they must be short.
        has_dice = spec.family == "backgammon"
        is_wide = spec.family == "draughts" or (machine.has_bfloat16 and not has_dice)
        cpu_games = 128 if has_dice else 256 if convolutional else 512
        dense_width = 512 if has_gpu else 256 if is_wide else 128
        defaults = {
            "convolutional": convolutional,
            "width": (64 if has_gpu else 16) if convolutional else dense_width,
            "blocks": 6 if has_gpu and convolutional else 2,
            "games": 4096 if has_gpu else cpu_games,
            "simulations": 16,
            "random_share": default_random_share(spec),
            "test_games": 20 if convolutional else 100,
            "learning_rate": 2e-3,
            "batch_size": 2048 if has_gpu else 256 if has_dice else 512,
            "reuse": 2 if has_gpu else 4,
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
