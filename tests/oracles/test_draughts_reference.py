"""Composed positions, full of kings and captures, in every variant and with every option."""

import dataclasses
import itertools
import random

import pytest
from draughts_reference import RULES, Generator, board_of

import boardhouse as bh

CASES = [pytest.param(name, {}, rules, id=name) for name, rules in RULES.items()] + [
    pytest.param(
        "playtive",
        {"men_capture_backward": backward, "king_landing": landing, "missed_capture": missed},
        dataclasses.replace(
            RULES["playtive"],
            men_capture_backward=backward,
            kings_land_far=landing == "any",
            huffing=missed == "huff",
        ),
        id=f"playtive-{backward}-{landing}-{missed}",
    )
    for backward, landing, missed in itertools.product(
        [False, True], ["any", "adjacent"], ["huff", "illegal"]
    )
]


def composed(board, chance):
    """Up to six pieces of the side to move, against three to twelve."""
    cells = chance.sample(list(board.cells.items()), 18)
    pieces = [
        f"K{name}" if cell.row in (0, board.rows - 1) or chance.random() < 0.4 else name
        for name, cell in cells
    ]
    mover, other = chance.sample("WB", 2)
    few, many = pieces[: chance.randint(1, 6)], pieces[-chance.randint(3, 12) :]
    return f"{mover}:{mover}{','.join(few)}:{other}{','.join(many)}"


def results_of_moves(game):
    for move in game.legal_moves():
        game.play(move)
        yield frozenset(board_of(game).items())
        game.undo()


def results_of_actions(game):
    for action in game.legal_actions():
        game.step(action)
        if game.is_mid_move:
            yield from results_of_actions(game)
        else:
            yield frozenset(board_of(game).items())
        game.undo()


@pytest.mark.parametrize(("name", "options", "rules"), CASES)
def test_moves_and_masked_actions_leave_the_boards_that_the_obvious_generator_finds(
    name, options, rules
):
    chance, variant = random.Random(0), f"draughts-{name}"
    start = bh.Game(variant).board
    for _ in range(100):
        game = bh.Game(variant, composed(start, chance), **options)
        seat = start.colours.index("light" if game.position[0] == "W" else "dark")
        expected = Generator(rules, board_of(game), seat).results()
        listed = list(results_of_moves(game))
        assert (set(listed), len(listed)) == (expected, len(expected)), game.position
        assert set(results_of_actions(game)) == expected, game.position
