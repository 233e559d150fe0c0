"""Ctrl-C stops every long call of a game or a batch, and a call that it cannot stop is bounded.

Left alone, each interrupted call would outlast the test's timeout.
"""

import json

import pytest

import boardhouse as bh

pytestmark = pytest.mark.timeout(60, method="thread")

# The routes of this capture run into the millions.
SLOW = {
    "variant": "draughts-frisian",
    "positions": "W:WK50:B3,7,10,12,13,14,17,20,21,23,25,30,32,36,38,39,41,43,K47",
}
NEW_ROW = {"game_number": 0, "steps": 0, "log": [], "finished": None}


def edited(original, edit):
    """A call that loads the pickle of `original`, after `edit` has changed its content."""
    restore, (saved, *rest) = original.__reduce__()
    data = json.loads(saved)
    edit(data["content"])
    saved = json.dumps(data).encode()
    return lambda: restore(saved, *rest)


def resized(batch, rows, **settings):
    def edit(content):
        content["rows"] = [NEW_ROW] * rows
        content["settings"] |= {"size": rows} | settings

    return edited(batch, edit)


@pytest.mark.parametrize("variant", ["chess", "draughts-frisian", "kalah", "backgammon"])
def test_ctrl_c_stops_perft(variant, interrupt):
    game = bh.Game(variant, seed=0)
    interrupt(lambda: game.perft(30))
    game.play(game.legal_moves()[0])


def test_ctrl_c_stops_the_building_of_a_batch(interrupt):
    interrupt(lambda: bh.Batch(size=500_000, **SLOW))


def test_ctrl_c_stops_the_reading_of_a_batchs_positions(interrupt):
    interrupt(lambda: bh.Batch(SLOW["variant"], 1, positions=[SLOW["positions"]] * 100_000))


def test_ctrl_c_stops_the_loading_of_a_batch(interrupt):
    interrupt(resized(bh.Batch(size=1, **SLOW), 100_000))


def test_ctrl_c_stops_the_loading_of_a_game(interrupt):
    game = bh.Game("chess")
    shuffle = []
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"]:
        shuffle += game.move_to_actions(move)
        game.play(move)
    # Each position is compared with all before it. The fifth repetition comes with move 16.
    calls = [[action] for action in shuffle * 4]
    calls += [["play_on", action] for action in shuffle] * 250_000
    interrupt(edited(game, lambda content: content.update(calls=calls)))


def test_a_step_has_a_bounded_number_of_opening_moves_to_play():
    with pytest.raises(
        bh.ArgumentError, match="size times opening_moves must be from 0 to 4194304"
    ):
        bh.Batch("chess", 2**15, opening_moves=129, max_steps=1)


def test_a_batch_whose_arrays_are_over_four_gibibytes_is_refused():
    with pytest.raises(bh.LimitError, match="over 4 GiB"):
        bh.Batch("chess", 2**14, history=64, dtype="float32")


def test_over_four_gibibytes_of_move_observations_are_refused():
    # 218 moves, each with 18 * 64 floats, in each row.
    most_moves = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1"
    batch = bh.Batch("chess", 5000, positions=most_moves, dtype="float32")
    with pytest.raises(bh.LimitError, match="over 4 GiB"):
        batch.move_observations()


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        (1, {"size": 2**22}, "wrong number of rows"),
        (1, {"history": 2**40}, "history must be from 1 to 64"),
        (1, {"threads": 2**40}, "threads must be from 1"),
        (1, {"opening_moves": 2**40}, "opening_moves must be from 0 to 200"),
        (2**14, {"history": 64, "dtype": "float32"}, "over 4 GiB"),
    ],
)
def test_a_small_pickle_cannot_claim_a_huge_batch(rows, settings, message):
    with pytest.raises(bh.RestoreError, match=message):
        resized(bh.Batch("chess", 1), rows, **settings)()
