"""Chess, draughts, mancala and backgammon: exact rules, fast batches and search."""

from boardhouse._errors import (
    ArgumentError,
    Error,
    GameOverError,
    IllegalMoveError,
    LimitError,
    PositionError,
    RestoreError,
    StateError,
    VariantError,
)
from boardhouse._native import Batch, Game, Spec, __version__, spec, variants
from boardhouse._values import (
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
)

__all__ = [
    "ArgumentError",
    "Batch",
    "Board",
    "Cell",
    "Cube",
    "Error",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "LimitError",
    "Move",
    "Outcome",
    "PositionError",
    "Resignation",
    "RestoreError",
    "Roll",
    "Score",
    "Spec",
    "Stack",
    "StateError",
    "Step",
    "VariantError",
    "__version__",
    "spec",
    "variants",
]

# Tracebacks and pickles name a class by its module, and only this one is public.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith("boardhouse._"):
        globals()[_name].__module__ = __name__
del _name
