"""Labelled positions, regret against them, and puzzles. pyarrow is imported only when needed."""

from boardhouse import _publish
from boardhouse._data.labels import label, labelled_game
from boardhouse._data.puzzles import Puzzle, puzzles
from boardhouse._data.regret import Regret, regret

__all__ = ["Puzzle", "Regret", "label", "labelled_game", "puzzles", "regret"]


_publish(globals())
