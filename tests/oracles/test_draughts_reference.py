"""Composed positions and random games, in every variant and with random options.

BOARDHOUSE_ORACLE_SCALE multiplies the positions and the games.
"""

import dataclasses
import os
import random
from collections import Counter

import pytest
from draughts_reference import RANKS, RULES, Generator, board_of, start_of

import boardhouse as bh

SCALE = int(os.environ.get("BOARDHOUSE_ORACLE_SCALE", "1"))
NAMES = [name.removeprefix("draughts-") for name in bh.variants() if name.startswith("draughts-")]
# For each option: the field of the reference's rules, and its value for each of the option's.
FLAG = {False: False, True: True}
OPTIONS = {
    "men_capture_backward": ("men_capture_backward", FLAG),
    "flying_kings": ("kings_fly", FLAG),
    "king_landing": ("kings_land_far", {"any": True, "adjacent": False}),
    "missed_capture": ("huffing", {"huff": True, "illegal": False}),
    "capture_priority": ("priority", {name: name for name in RANKS}),
    "crowned_in_passing": ("crowned_in_passing", FLAG),
    "rows": ("rows", {rows: rows for rows in range(1, 5)}),
    "goal": ("goal", {name: name for name in ["capture_all", "lose_all", "first_king"]}),
}


def makes_sense(rules):
    most_rows = 4 if rules.size == 10 else 3 - rules.first_row
    huffs_in_vain = rules.huffing and (rules.priority != "free" or rules.goal == "lose_all")
    return (
        (rules.kings_fly or rules.kings_land_far) and rules.rows <= most_rows and not huffs_in_vain
    )


def house_rules(seed):
    """A variant with random options. Those that make no sense on the way must be refused."""
    chance = random.Random(seed)
    while True:
        name, options = chance.choice(NAMES), {}
        rules = RULES[name]
        for option, (field, values) in OPTIONS.items():
            if chance.random() < 2 / 3:
                options[option] = chance.choice(list(values))
                rules = dataclasses.replace(rules, **{field: values[options[option]]})
        if makes_sense(rules):
            return name, options, rules
        with pytest.raises(bh.VariantError, match="option"):
            bh.spec(f"draughts-{name}", **options)


def composed(board, rules, chance):
    """Up to six pieces of the side to move, against three to twelve."""
    has_kings, edges = rules.goal != "first_king", (0, board.rows - 1)
    cells = [it for it in board.cells.items() if has_kings or it[1].row not in edges]
    pieces = [
        f"K{name}" if has_kings and (cell.row in edges or chance.random() < 0.4) else name
        for name, cell in chance.sample(cells, 18)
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


def compare(game, reference):
    """Moves and masked actions must leave the same boards, or else the end must be the same."""
    if ending := reference.ending():
        assert (game.outcome.winner, game.outcome.reason) == ending, game.position
    elif game.is_over:
        assert game.outcome.winner is None, game.position
    else:
        expected, listed = reference.results(), list(results_of_moves(game))
        assert (set(listed), len(listed)) == (expected, len(expected)), game.position
        assert set(results_of_actions(game)) == expected, game.position


def compare_composed(variant, options, rules, count):
    chance, start = random.Random(0), bh.Game(variant).board
    for _ in range(count):
        game = bh.Game(variant, composed(start, rules, chance), **options)
        seat = start.colours.index("light" if game.position[0] == "W" else "dark")
        compare(game, Generator(rules, board_of(game), seat))


def compare_game(game, rules, chance):
    board, seat, seen = board_of(game), 0, Counter()
    assert board == start_of(rules, [(it.column, it.row) for it in game.board.cells.values()])
    runs = [(None, 0), (None, 0)]
    while True:
        king, run = runs[seat]
        is_limited = run == rules.longest_king_run and (seat, False) in board.values()
        compare(game, Generator(rules, board, seat, king if is_limited else None))
        if game.is_over:
            break
        game.play(chance.choice(game.legal_moves()))
        before, board = board, board_of(game)
        left, reached = before.keys() - board, board.keys() - before
        if len(before) == len(board) and before[origin := left.pop()][1]:
            runs[seat] = (reached.pop(), run + 1 if origin == king else 1)
        else:
            runs[seat] = (None, 0)
        seat = 1 - seat
        seen[frozenset(board.items()), seat] += 1
    if game.outcome.winner is None and rules.goal != "capture_all":
        assert (game.outcome.reason, seen[frozenset(board.items()), seat] > 2) == (
            "repetition",
            True,
        )


@pytest.mark.parametrize("name", NAMES)
def test_each_variant_has_the_moves_and_ends_of_the_obvious_generator(name):
    compare_composed(f"draughts-{name}", {}, RULES[name], 100 * SCALE)
    for seed in range(SCALE):
        compare_game(bh.Game(f"draughts-{name}"), RULES[name], random.Random(seed))


@pytest.mark.parametrize("seed", range(200 if SCALE > 1 else 50))
def test_random_options_have_the_moves_and_ends_of_the_obvious_generator(seed):
    name, options, rules = house_rules(seed)
    compare_composed(f"draughts-{name}", options, rules, 10 * SCALE)
    for number in range(SCALE):
        compare_game(bh.Game(f"draughts-{name}", **options), rules, random.Random(number))
