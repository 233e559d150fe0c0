"""`review`."""

from dataclasses import dataclass, field
from typing import SupportsIndex

from boardhouse import _native, _publish
from boardhouse._native import Agent, Game, Record


@dataclass(frozen=True)
class ReviewedMove:
    """What an agent makes of one move. Values are expected returns: points, in a money game."""

    seat: int
    played: str
    """The move, as players write it."""
    best: str
    """The agent's choice, likewise."""
    loss: float
    """How much less the played move is worth to its seat than that one."""
    value: float
    """Seat 0's value after the played move."""
    mark: str
    """One of "??", "?" and "?!" if it loses much, and otherwise empty."""


@dataclass(frozen=True)
class Review:
    """An agent's judgement of a game. Jupyter shows it as its plot."""

    moves: list[ReviewedMove]
    record: Record
    """The record, with a glyph and the better line after each move that loses much."""
    _svg: str = field(repr=False)

    def svg(self) -> str:
        """A plot of seat 0's value through the game, as an SVG document."""
        return self._svg

    _repr_svg_ = svg


def review(
    record: Record | Game, agent: Agent | str = "engine", *, threads: SupportsIndex | None = None
) -> Review:
    """Has an agent analyse the position before each move of a game's main line.

    The positions are shared among `threads`, by default one for each core.
    """
    judge = _native.agent(agent) if isinstance(agent, str) else agent
    if not isinstance(judge, Agent):
        raise TypeError(f"agent must be an Agent or its spec, not {type(agent).__name__}")
    moves, *rest = judge._review(record.record() if isinstance(record, Game) else record, threads)
    return Review([ReviewedMove(*fields) for fields in moves], *rest)


_publish(globals())
