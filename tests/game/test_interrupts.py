"""Ctrl-C stops every long call of a game, a batch or a record, and memory has its limits.

Left alone, each interrupted call would outlast the test's timeout.
"""

import io
import itertools
import json
import pickle
import signal
import subprocess
import sys

import numpy as np
import pytest

import boardhouse as bh

pytestmark = pytest.mark.timeout(60, method="thread")

FRISIAN = "draughts-frisian"
PIECES = "WK50:B3,7,10,12,13,14,17,20,21,23,25,30,32,36,38,39,41,43,K47"
# The routes of White's capture run into the millions.
SLOW = {"variant": FRISIAN, "positions": f"W:{PIECES}"}
# With Black to move, that is one move away.
SLOW_NEXT = {"variant": FRISIAN, "positions": f"B:{PIECES}"}
SLOW_VARIATIONS = f'[GameType "40"]\n[FEN "W:{PIECES}"]\n\n1. 50x46 {"(1. 50x46) " * 50_000}*'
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
    interrupt(lambda: bh.Batch(FRISIAN, 1, positions=[SLOW["positions"]] * 100_000))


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


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("copy", [True, False])
def test_ctrl_c_stops_a_step_between_two_rows(threads, copy, interrupt):
    batch = bh.Batch(size=30_000, threads=threads, copy=copy, **SLOW_NEXT)
    batch.observe()
    interrupt(lambda: batch.step(batch.random_actions()))
    step = batch.observe()
    moved = np.flatnonzero(step.seat == 0)
    assert 0 < len(moved) < len(batch)
    for row, moves in [(moved[-1], 1), (len(batch) - 1, 0)]:
        game = batch.game(row)
        assert len(game.moves) == moves
        assert np.array_equal(step.action_mask[row], game.action_mask())


def test_ctrl_c_stops_the_playing_of_listed_moves(interrupt):
    batch = bh.Batch(size=30_000, **SLOW_NEXT)
    interrupt(lambda: batch.play_listed([0] * len(batch)))


def test_ctrl_c_stops_a_reset_and_one_with_a_seed_changes_nothing(interrupt):
    batch = resized(bh.Batch(size=1, **SLOW_NEXT), 30_000, opening_moves=1)()
    before = pickle.dumps(batch)
    interrupt(lambda: batch.reset(seed=1))
    assert pickle.dumps(batch) == before
    interrupt(batch.reset)


def test_ctrl_c_may_come_while_a_process_makes_its_first_array():
    script = """if True:
        import signal, time, boardhouse as bh
        batch = bh.Batch("chess", 60_000, threads=1)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        batch.reset()
        time.sleep(30)
    """
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ended.stderr.splitlines()[-1] == "KeyboardInterrupt"


def on_ctrl_c(*calls):
    """Has Ctrl-C make these calls in the middle of the work. Gives the list of their errors."""
    errors = []

    def handler(*_):
        for call in calls:
            try:
                call()
            except Exception as error:
                errors.append(type(error))
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, handler)
    return errors


def test_a_batch_in_mid_step_says_that_it_is_in_use(interrupt):
    batch = bh.Batch(size=30_000, **SLOW_NEXT)
    looks = [batch.__len__, batch.__repr__, batch.__reduce__, batch.move_observations]
    looks += [lambda: batch.spec, lambda: batch.game(0), lambda: batch.final_game(0)]
    errors = on_ctrl_c(*looks)
    interrupt(lambda: batch.play_listed([0] * 30_000))
    assert errors == [bh.StateError] * len(looks)


def test_a_thinking_agent_is_in_use_but_leaves_its_game_free(interrupt):
    game, agent = bh.Game("chess"), bh.agent("alphabeta", depth=30)
    errors = on_ctrl_c(agent.__repr__, agent.__reduce__, lambda: game.play("e4"))
    interrupt(lambda: agent.choose(game))
    assert errors == [bh.StateError] * 2
    assert len(game.moves) == 1


def test_an_interrupted_environment_asks_for_a_reset(interrupt):
    from boardhouse.gymnasium import VectorEnv

    env = VectorEnv(num_envs=30_000, seat=1, **SLOW_NEXT)
    actions = env.reset()[1]["action_mask"].argmax(axis=1)
    interrupt(lambda: env.step(actions))
    with pytest.raises(bh.StateError, match="reset"):
        env.step(actions)


def test_ctrl_c_stops_a_search_within_one_round(interrupt):
    batch = bh.Batch(size=30_000, **SLOW_NEXT)
    search = bh.Search(lambda _, mask: (mask, np.zeros(len(mask))), 1)
    interrupt(lambda: search.run(batch), after=2)


def test_ctrl_c_stops_the_reading_of_one_record(interrupt):
    records = bh.read_records(io.StringIO(SLOW_VARIATIONS * 2), on_error=pytest.fail)
    interrupt(lambda: next(records))
    assert list(records) == []


def test_ctrl_c_stops_the_loading_of_a_record(interrupt):
    record = bh.Game(FRISIAN).record()
    interrupt(edited(record, lambda content: content.update(text=SLOW_VARIATIONS)))


@pytest.mark.parametrize(
    "call",
    [
        lambda: bh.Batch("kalah", 4, positions=itertools.repeat(bh.Game("kalah").position)),
        lambda: bh.Batch("kalah", 4).step(np.broadcast_to(np.int8(0), 2**40)),
        lambda: bh.Batch("kalah", 4).reset(np.broadcast_to(True, 2**40)),
        lambda: bh.Game("kalah").record(dict.fromkeys(map("T{}".format, range(999)), "x" * 2**26)),
    ],
    ids=["positions", "actions", "rows", "tags"],
)
def test_an_argument_that_is_endless_or_repeats_itself_is_refused(call):
    with pytest.raises(bh.LimitError, match="must fit in 256 MiB"):
        call()


def test_a_pickle_cannot_claim_a_huge_list_of_options():
    restore, (name, _, *rest) = bh.agent("mcts").__reduce__()
    with pytest.raises(TypeError, match="list"):
        restore(name, range(2**62), *rest)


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
        (1, {"history": 2**40}, "1 to 64"),
        (1, {"threads": 2**40}, "threads must be from 1"),
        (1, {"opening_moves": 2**30}, "0 to 200"),
        (2**14, {"history": 64, "dtype": "float32"}, "over 4 GiB"),
    ],
)
def test_a_small_pickle_cannot_claim_a_huge_batch(rows, settings, message):
    with pytest.raises(bh.RestoreError, match=message):
        resized(bh.Batch("chess", 1), rows, **settings)()
