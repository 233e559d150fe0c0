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
from boardhouse._native import Agent, Batch, Game, Spec, __version__, agent, solve, spec, variants
from boardhouse._search import Decisions, Search, Tally, arena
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
    "Agent",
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
    "VariantError",
    "__version__",
    "agent",
    "arena",
    "solve",
    "spec",
    "variants",
]

# Tracebacks and pickles name a class by its module, and only this one is public.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith("boardhouse._"):
        globals()[_name].__module__ = __name__
del _name
