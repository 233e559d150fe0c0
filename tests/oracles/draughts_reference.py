"""A slow and obvious draughts generator, on coordinates, that shares nothing with the Rust one.

A board maps (column, row) to (seat, is_king). Row 0 is on seat 0's side.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

DIAGONAL = ((-1, 1), (1, 1), (-1, -1), (1, -1))
STRAIGHT = ((-1, 0), (1, 0), (0, 1), (0, -1))
STRAIGHT_ON_DARK = tuple((2 * x, 2 * y) for x, y in STRAIGHT)


class Capture(NamedTuple):
    """A capture so far. Routes that agree in all of this have the same future."""

    origin: tuple
    square: tuple
    is_king: bool
    taken: frozenset = frozenset()
    kings_in_order: tuple = ()
    last_way: tuple | None = None


@dataclass(frozen=True)
class Rules:
    size: int = 8
    ways: tuple = DIAGONAL
    more_capture_ways: tuple = ()
    kings_fly: bool = True
    kings_land_far: bool = True
    men_capture_backward: bool = False
    italian: bool = False
    crowned_in_passing: bool = False
    removed_in_passing: bool = False
    huffing: bool = False
    rank: Callable = lambda men, kings, by_king: 0


def most(men, kings, by_king):
    return men + kings


SHORT_KINGS = {"kings_fly": False, "kings_land_far": False}
RULES = {
    "playtive": Rules(huffing=True),
    "english": Rules(**SHORT_KINGS),
    "international": Rules(size=10, men_capture_backward=True, rank=most),
    "brazilian": Rules(men_capture_backward=True, rank=most),
    "pool": Rules(men_capture_backward=True),
    "russian": Rules(men_capture_backward=True, crowned_in_passing=True),
    "italian": Rules(
        **SHORT_KINGS, italian=True, rank=lambda men, kings, by_king: (men + kings, by_king, kings)
    ),
    "spanish": Rules(rank=lambda men, kings, by_king: (men + kings, kings)),
    "czech": Rules(rank=lambda men, kings, by_king: by_king),
    "frisian": Rules(
        size=10,
        more_capture_ways=STRAIGHT_ON_DARK,
        men_capture_backward=True,
        rank=lambda men, kings, by_king: (100 * men + 199 * kings, by_king),
    ),
    "turkish": Rules(ways=STRAIGHT, removed_in_passing=True, rank=most),
}


def board_of(game):
    return {
        (cell.column, cell.row): (cell.stack.seat, cell.stack.piece != "man")
        for cell in game.board.cells.values()
        if cell.stack
    }


class Generator:
    """The moves of one position."""

    def __init__(self, rules, board, seat):
        self.rules, self.board, self.seat = rules, board, seat
        self.backward, self.far_row = (-1, rules.size - 1) if seat == 0 else (1, 0)

    def line(self, square, way):
        x, y = square[0] + way[0], square[1] + way[1]
        while 0 <= x < self.rules.size and 0 <= y < self.rules.size:
            yield x, y
            x, y = x + way[0], y + way[1]

    def is_free(self, square, capture):
        has_left = self.rules.removed_in_passing and square in capture.taken
        return square not in self.board or square == capture.origin or has_left

    def free_run(self, square, way, capture):
        """The free squares that follow `square`, and the one that ends them."""
        run = []
        for ahead in self.line(square, way):
            if not self.is_free(ahead, capture):
                return run, ahead
            run.append(ahead)
        return run, None

    def jumps(self, capture):
        """For each piece that can be jumped next, the capture after each possible landing."""
        rules, is_king = self.rules, capture.is_king
        for way in rules.ways + rules.more_capture_ways:
            if way[1] * self.backward > 0 and not (is_king or rules.men_capture_backward):
                continue
            gap, victim = self.free_run(capture.square, way, capture)
            if victim is None or victim in capture.taken or (-way[0], -way[1]) == capture.last_way:
                continue
            owner, takes_king = self.board[victim]
            if owner == self.seat or (gap and not (is_king and rules.kings_fly)):
                continue
            if rules.italian and takes_king and not is_king:
                continue
            landings, _ = self.free_run(victim, way, capture)
            if landings:
                yield [
                    Capture(
                        capture.origin,
                        landing,
                        is_king or (rules.crowned_in_passing and landing[1] == self.far_row),
                        capture.taken | {victim},
                        (*capture.kings_in_order, takes_king) if rules.italian else (),
                        way if rules.removed_in_passing else None,
                    )
                    for landing in (landings if is_king and rules.kings_land_far else landings[:1])
                ]

    def can_jump(self, capture):
        return any(self.jumps(capture))

    def rank(self, capture):
        kings = sum(self.board[square][1] for square in capture.taken)
        men, by_king = len(capture.taken) - kings, self.board[capture.origin][1]
        return self.rules.rank(men, kings, by_king), capture.kings_in_order

    def after(self, capture, huffed=None):
        board = {at: piece for at, piece in self.board.items() if at not in capture.taken}
        del board[capture.origin]
        board[capture.square] = (self.seat, capture.is_king or capture.square[1] == self.far_row)
        board.pop(huffed, None)
        return frozenset(board.items())

    def steps(self, piece):
        for way in self.rules.ways:
            if piece.is_king or way[1] != self.backward:
                run, _ = self.free_run(piece.square, way, piece)
                for square in run if piece.is_king and self.rules.kings_fly else run[:1]:
                    yield piece._replace(square=square)

    def results(self):
        """The boards that the legal moves leave, each as a frozen set of its items."""
        own = [
            Capture(at, at, king) for at, (seat, king) in self.board.items() if seat == self.seat
        ]
        able = {piece for piece in own if self.can_jump(piece)}
        steps = [step for piece in own for step in self.steps(piece)]
        if not able:
            return {self.after(step) for step in steps}

        finished, results, going_on = set(), set(), able
        while going_on:
            choices = [choice for capture in going_on for choice in self.jumps(capture)]
            going_on = set()
            for landings in choices:
                onward = [capture for capture in landings if self.can_jump(capture)]
                going_on.update(onward)
                finished.update([] if onward else landings)
            if self.rules.huffing:
                results.update(self.after(capture, capture.square) for capture in going_on)
        best = max(map(self.rank, finished))
        results.update(self.after(capture) for capture in finished if self.rank(capture) == best)
        if self.rules.huffing:
            results.update(
                self.after(step, step.square if piece.origin == step.origin else piece.origin)
                for step in steps
                for piece in able
            )
        return results
