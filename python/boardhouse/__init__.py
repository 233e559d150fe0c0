"""Chess, draughts, mancala and backgammon: exact rules, fast batches and search."""

from boardhouse._errors import (
    ArgumentError,
    Error,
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
    solve,
    spec,
    variants,
)
from boardhouse._records import read_records, training_batches, write_records
from boardhouse._search import Decisions, Search, Tally, arena
from boardhouse._values import (
    AnnotatedMove,
    Board,
    Cell,
    Cube,
    Move,
    Outcome,
    Resignation,
    Roll,
    Score,
    Stack,
    Step,
    TrainingBatch,
)

__all__ = [
    "Agent",
    "AnnotatedMove",
    "ArgumentError",
    "Batch",
    "Board",
    "Cell",
    "Cube",
    "Decisions",
    "Error",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "LimitError",
    "Move",
    "Outcome",
    "PositionError",
    "Record",
    "RecordError",
    "Resignation",
    "RestoreError",
    "Roll",
    "Score",
    "Search",
    "Spec",
    "Stack",
    "StateError",
    "Step",
    "Tally",
    "TrainingBatch",
    "VariantError",
    "__version__",
    "agent",
    "arena",
    "read_records",
    "solve",
    "spec",
    "training_batches",
    "variants",
    "write_records",
]

# Tracebacks and pickles name a class by its module, and only this one is public.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith("boardhouse._"):
        globals()[_name].__module__ = __name__
del _name
