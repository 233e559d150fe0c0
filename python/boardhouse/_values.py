"""The plain values that games and agents return. The extension module fills them in, by order."""

from dataclasses import dataclass, field

from boardhouse import _publish


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is None in a draw; `returns` are by seat."""

    winner: int | None
    returns: tuple[int, int]
    reason: str


@dataclass(frozen=True)
class Move:
    """A move in a game's history. A null move is written "--" and has no actions."""

    seat: int
    text: str
    actions: tuple[int, ...]


@dataclass(frozen=True)
class AnnotatedMove:
    """A move of a record, with what its annotator added."""

    seat: int
    text: str
    comment_before: str
    """Only the first move of a line has one."""
    comment: str
    clock: float | None
    """The seconds left to the mover, if the comment says."""
    nags: tuple[int, ...]
    """Numeric annotation glyphs: 1 for "!", 2 for "?", and so on as in the PGN standard."""
    variations: list[list["AnnotatedMove"]]
    """The lines that might have been played instead."""


@dataclass(frozen=True)
class Roll:
    """A roll in a game's history. An opening roll has seat 0's die first."""

    dice: tuple[int, ...]


@dataclass(frozen=True)
class Resignation:
    """A resignation in a game's history, with the value conceded if one was named."""

    seat: int
    value: int | None


@dataclass(frozen=True)
class Stack:
    """One or more like pieces. Seeds belong to no seat."""

    seat: int | None
    piece: str
    count: int


@dataclass(frozen=True)
class Cell:
    """A square, pit, store, point, bar, tray or pocket. Row 0 is on seat 0's side."""

    kind: str
    column: int
    row: int
    owner: int | None
    stack: Stack | None


@dataclass(frozen=True)
class Cube:
    """The doubling cube. `value` is the stake before any double on offer."""

    value: int
    owner: int | None
    offered: bool


@dataclass(frozen=True)
class Score:
    """The state of a match. `points` are by seat."""

    points: tuple[int, int]
    match_length: int
    crawford: bool


@dataclass(frozen=True)
class Board:
    """A position as cells, by name. `dice` are those left to play; pairs are by seat."""

    layout: str
    columns: int
    rows: int
    cells: dict[str, Cell] = field(repr=False)
    colours: tuple[str, str]
    dice: tuple[int, ...]
    cube: Cube | None
    score: Score | None
    pips: tuple[int, int] | None
    pockets: dict[str, Cell] | None = field(default=None, repr=False)
    """In crazyhouse, the cells from "0/pawn" to "1/queen"."""
    checks: tuple[int, int] | None = None
    """In three-check, those that each seat has given."""


@dataclass(frozen=True)
class Line:
    """One move, and what is expected to follow it."""

    moves: tuple[str, ...]
    """The move, and then the best play of both seats, up to any roll of the dice."""
    value: float
    """The expected return of the seat to act, divided by `spec.max_return`."""
    score: float | None
    """That seat's lead in pawns, men, seeds or points of equity, where the agent has one."""
    proven: bool
    """Whether `value` is certain."""
    visits: int
    """The nodes that were spent on the move."""
    loss: float = 0.0
    """How much less the move is worth than the best, in expected return (points, for money)."""
    moves_to_end: int | None = None
    """For a proven line, how many moves of both seats end the game, this one included."""


@dataclass(frozen=True)
class Analysis:
    """What an agent found."""

    lines: tuple[Line, ...]
    """The best moves, best first."""
    nodes: int
    """The positions that it visited, or its simulations."""
    depth: int
    """How many whole moves it looked ahead; 0 for a search by simulations."""


_publish(globals())
