"""Chess, draughts, mancala and backgammon: exact rules, fast batches and search."""

from importlib import import_module

from boardhouse._errors import (
    ArgumentError,
    EndpointError,
    Error,
    ForfeitError,
    GameOverError,
    IllegalMoveError,
    LimitError,
    PositionError,
    RecordError,
    RestoreError,
    StateError,
    VariantError,
)
from boardhouse._native import (
    Agent,
    Batch,
    Game,
    Record,
    Spec,
    __version__,
    agent,
    exact_value,
    solve,
    spec,
    variants,
)

# Importing `typing` for this would take longer than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from boardhouse._arrays import Packing, Step, Symmetry, TrainingBatch
    from boardhouse._data.labels import label, labelled_game
    from boardhouse._data.puzzles import Puzzle, puzzles
    from boardhouse._data.regret import Regret, regret
    from boardhouse._device import DeviceBatch as DeviceBatch
    from boardhouse._device import DeviceDecisions as DeviceDecisions
    from boardhouse._device import DeviceStep as DeviceStep
    from boardhouse._matches import Rating, Standings, Tally, Usage, arena, tournament
    from boardhouse._ratings import Strength, rate, strength
    from boardhouse._records import read_records, training_batches, write_records
    from boardhouse._review import Review, ReviewedMove, review
    from boardhouse._search import Decisions, Search
    from boardhouse._text_env import TextEnv
    from boardhouse._training import Iteration, Run, export_model, train
    from boardhouse._training.samples import Samples as Samples
    from boardhouse._training.self_play import SelfPlay as SelfPlay
    from boardhouse._values import (
        Analysis,
        AnnotatedMove,
        Board,
        Cell,
        Cube,
        Line,
        Move,
        Outcome,
        Resignation,
        Roll,
        Score,
        Stack,
    )

__all__ = [
    "Agent",
    "Analysis",
    "AnnotatedMove",
    "ArgumentError",
    "Batch",
    "Board",
    "Cell",
    "Cube",
    "Decisions",
    "EndpointError",
    "Error",
    "ForfeitError",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "Iteration",
    "LimitError",
    "Line",
    "Move",
    "Outcome",
    "Packing",
    "PositionError",
    "Puzzle",
    "Rating",
    "Record",
    "RecordError",
    "Regret",
    "Resignation",
    "RestoreError",
    "Review",
    "ReviewedMove",
    "Roll",
    "Run",
    "Score",
    "Search",
    "Spec",
    "Stack",
    "Standings",
    "StateError",
    "Step",
    "Strength",
    "Symmetry",
    "Tally",
    "TextEnv",
    "TrainingBatch",
    "Usage",
    "VariantError",
    "__version__",
    "agent",
    "arena",
    "exact_value",
    "export_model",
    "label",
    "labelled_game",
    "puzzles",
    "rate",
    "read_records",
    "regret",
    "review",
    "solve",
    "spec",
    "strength",
    "tournament",
    "train",
    "training_batches",
    "variants",
    "write_records",
]

# The modules with the other public names, quickest to import first. Each ends with `_publish`.
_LAZY_MODULES = [
    "_values",
    "_arrays",
    "_search",
    "_records",
    "_review",
    "_training",
    "_matches",
    "_ratings",
    "_data",
    "_text_env",
]


def _publish(names: dict[str, "Any"]) -> None:
    """Makes the public ones among a module's `globals()` attributes of the package."""
    for name in names.keys() & __all__:
        # Tracebacks and pickles name a class by its module, and only this one is public.
        if getattr(names[name], "__module__", "").startswith("boardhouse._"):
            names[name].__module__ = __name__
        globals()[name] = names[name]


def __getattr__(name: str) -> "Any":
    if name in __all__:
        for module in _LAZY_MODULES:
            import_module(f"boardhouse.{module}")
            if name in globals():
                return globals()[name]
    # These import PyTorch, which takes seconds and may be absent.
    if name in ("DeviceBatch", "DeviceDecisions", "DeviceStep"):
        return getattr(import_module("boardhouse._device"), name)
    if name in ("Samples", "SelfPlay"):
        with import_module("boardhouse._extras").needs_extra("train"):
            return getattr(import_module("boardhouse._training.self_play"), name)
    raise AttributeError(f"module 'boardhouse' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(globals().keys() | __all__)


_publish(globals())
