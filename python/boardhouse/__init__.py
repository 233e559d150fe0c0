"""Chess, draughts, mancala and backgammon: exact rules, fast batches and search."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from boardhouse._data import Puzzle, Regret, label, labelled_game, puzzles, regret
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
from boardhouse._extras import needs_extra
from boardhouse._matches import Rating, Standings, Tally, Usage, arena, tournament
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
from boardhouse._ratings import Strength, rate, strength
from boardhouse._records import read_records, training_batches, write_records
from boardhouse._review import Review, ReviewedMove, review
from boardhouse._search import Decisions, Search
from boardhouse._text_env import TextEnv
from boardhouse._training import Iteration, Run, export_model, train
from boardhouse._values import (
    Analysis,
    AnnotatedMove,
    Board,
    Cell,
    Cube,
    Line,
    Move,
    Outcome,
    Packing,
    Resignation,
    Roll,
    Score,
    Stack,
    Step,
    Symmetry,
    TrainingBatch,
)

if TYPE_CHECKING:
    from boardhouse._device import DeviceBatch as DeviceBatch
    from boardhouse._device import DeviceDecisions as DeviceDecisions
    from boardhouse._device import DeviceStep as DeviceStep
    from boardhouse._training.samples import Samples as Samples
    from boardhouse._training.self_play import SelfPlay as SelfPlay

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


def __getattr__(name: str) -> Any:
    # These import PyTorch, which takes seconds and may be absent.
    if name in ("DeviceBatch", "DeviceDecisions", "DeviceStep"):
        return getattr(import_module("boardhouse._device"), name)
    if name in ("Samples", "SelfPlay"):
        with needs_extra("train"):
            return getattr(import_module("boardhouse._training.self_play"), name)
    raise AttributeError(f"module 'boardhouse' has no attribute {name!r}")


# Tracebacks and pickles name a class by its module, and only this one is public.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith("boardhouse._"):
        globals()[_name].__module__ = __name__
del _name
