"""A slow and obvious draughts generator, on coordinates, that shares nothing with the Rust one.

A board maps (column, row) to (seat, is_king). Row 0 is on seat 0's side.
"""

from dataclasses import dataclass, replace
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
    men_capture_kings: bool = True
    crowned_in_passing: bool = False
    removed_in_passing: bool = False
    huffing: bool = False
    priority: str = "free"
    first_row: int = 0
    rows: int = 3
    goal: str = "capture_all"
    longest_king_run: int | None = None


RANKS = {
    "free": lambda men, kings, by_king: 0,
    "most_pieces": lambda men, kings, by_king: men + kings,
    "most_value": lambda men, kings, by_king: (100 * men + 199 * kings, by_king),
    "king_first": lambda men, kings, by_king: by_king,
    "spanish": lambda men, kings, by_king: (men + kings, kings),
    "italian": lambda men, kings, by_king: (men + kings, by_king, kings),
}
INTERNATIONAL = Rules(size=10, rows=4, men_capture_backward=True, priority="most_pieces")
FRISIAN = replace(
    INTERNATIONAL, more_capture_ways=STRAIGHT_ON_DARK, priority="most_value", longest_king_run=3
)
RULES = {
    "playtive": Rules(huffing=True),
    "english": Rules(kings_fly=False),
    "international": INTERNATIONAL,
    "brazilian": Rules(men_capture_backward=True, priority="most_pieces"),
    "pool": Rules(men_capture_backward=True),
    "russian": Rules(men_capture_backward=True, crowned_in_passing=True),
    "italian": Rules(kings_fly=False, men_capture_kings=False, priority="italian"),
    "spanish": Rules(priority="spanish"),
    "czech": Rules(priority="king_first"),
    "frisian": FRISIAN,
    "turkish": Rules(
        ways=STRAIGHT, removed_in_passing=True, priority="most_pieces", first_row=1, rows=2
    ),
    "antidraughts": replace(INTERNATIONAL, goal="lose_all"),
    "breakthrough": replace(INTERNATIONAL, goal="first_king"),
    "frysk": replace(FRISIAN, rows=1),
}


def start_of(rules, squares):
    rows = range(rules.first_row, rules.first_row + rules.rows)
    return {
        (column, row): (seat, False)
        for column, row in squares
        for seat in (0, 1)
        if (rules.size - 1 - row if seat else row) in rows
    }


def board_of(game):
    return {
        (cell.column, cell.row): (cell.stack.seat, cell.stack.piece != "man")
        for cell in game.board.cells.values()
        if cell.stack
    }


class Generator:
    """The moves of one position. A `resting` king has made too many in a row."""

    def __init__(self, rules, board, seat, resting=None):
        self.rules, self.board, self.seat, self.resting = rules, board, seat, resting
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
            if not rules.men_capture_kings and takes_king and not is_king:
                continue
            landings, _ = self.free_run(victim, way, capture)
            lands_far = is_king and rules.kings_fly and rules.kings_land_far
            if landings:
                yield [
                    Capture(
                        capture.origin,
                        landing,
                        is_king or (rules.crowned_in_passing and landing[1] == self.far_row),
                        capture.taken | {victim},
                        (*capture.kings_in_order, takes_king)
                        if rules.priority == "italian"
                        else (),
                        way if rules.removed_in_passing else None,
                    )
                    for landing in (landings if lands_far else landings[:1])
                ]

    def can_jump(self, capture):
        return any(self.jumps(capture))

    def rank(self, capture):
        kings = sum(self.board[square][1] for square in capture.taken)
        men, by_king = len(capture.taken) - kings, self.board[capture.origin][1]
        return RANKS[self.rules.priority](men, kings, by_king), capture.kings_in_order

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

    def ending(self):
        """The winner and the reason, if somebody has won."""
        for seat, is_king in self.board.values():
            if is_king and self.rules.goal == "first_king":
                return seat, "first_king"
        bare = {0, 1} - {seat for seat, _ in self.board.values()}
        if not bare and self.results():
            return None
        stuck, reason = (bare.pop(), "no_pieces") if bare else (self.seat, "no_moves")
        return stuck if self.rules.goal == "lose_all" else 1 - stuck, reason

    def results(self):
        """The boards that the legal moves leave, each as a frozen set of its items."""
        own = [
            Capture(at, at, king) for at, (seat, king) in self.board.items() if seat == self.seat
        ]
        able = {piece for piece in own if self.can_jump(piece)}
        steps = [
            step for piece in own if piece.origin != self.resting for step in self.steps(piece)
        ]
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
