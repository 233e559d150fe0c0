"""The built-in agents and the solver, from Python."""

import copy
import pickle
import struct

import numpy as np
import pytest

import boardhouse as bh


@pytest.mark.parametrize("name", ["random", "mcts:simulations=5", "alphabeta:depth=1", "bot"])
def test_a_pickle_or_copy_of_an_agent_goes_on_as_the_original_would(name):
    agent, batch = bh.agent(name), bh.Batch("chess", 8, opening_moves=4)
    agent.actions(batch)
    twins = [pickle.loads(pickle.dumps(agent)), copy.deepcopy(agent), copy.copy(agent)]
    expected = agent.actions(batch).tolist()
    assert [twin.actions(batch).tolist() for twin in twins] == [expected] * 3


def test_rows_are_indices_or_a_mask():
    batch = bh.Batch("chess", 4)
    by_index = bh.agent("random", seed=0).actions(batch, [1, -1])
    by_mask = bh.agent("random", seed=0).actions(batch, [False, True, False, True])
    assert by_index.tolist() == by_mask.tolist()
    assert by_index[[0, 2]].tolist() == [0, 0]
    batch.step(by_index, [1, 3])
    with pytest.raises(bh.ArgumentError, match="needs 4 entries"):
        bh.agent("random").actions(batch, [True])


@pytest.mark.parametrize("variant", ["checkers", "kalah", "oware"])
@pytest.mark.parametrize("name", ["mcts:simulations=60", "alphabeta:depth=3", "bot:level=4"])
def test_a_searching_agent_beats_random_play(name, variant):
    assert bh.arena(variant, name, "random", games=12, seed=0).score >= 0.75


def test_alphabeta_mates_a_random_chess_player_every_time():
    assert bh.arena("chess", "alphabeta:depth=3", "random", games=6, seed=0).wins == 6


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_a_bot_beats_the_level_below_it(level):
    higher, lower = (bh.agent("bot", level=each) for each in (level, level - 1))
    assert bh.arena("checkers", higher, lower, games=200, seed=0).score_interval[0] > 0.5


def test_td_beats_random_play_and_refuses_other_games():
    assert bh.arena("backgammon", "td", "random", games=40, seed=0, cube=False).score >= 0.9
    with pytest.raises(bh.ArgumentError, match="only backgammon"):
        bh.agent("td").choose(bh.Game("chess"))


def test_td_plays_given_weights_and_its_pickle_outlives_the_file(tmp_path):
    # One layer, which likes nothing but own checkers on the 23 point.
    layer = np.zeros((196 + 1, 5), "<f4")
    layer[22, 0] = 1
    path = tmp_path / "odd name, with=signs.bin"
    path.write_bytes(b"BHTD0001" + struct.pack("<2I", 1, 5) + layer.tobytes())
    stored = pickle.dumps(bh.agent("td", weights=path))
    path.unlink()
    game = bh.Game("backgammon", dice="manual", cube=False)
    game.roll(3, 1)
    assert "24/23" in pickle.loads(stored).choose(game)
    assert "24/23" not in bh.agent("td").choose(game)


def test_weights_that_cannot_be_read_are_refused_with_the_cause(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    for name, cause in [("absent", "absent"), (".", "not a file"), ("notes.txt", "must begin")]:
        with pytest.raises(bh.ArgumentError, match=cause):
            bh.agent("td", weights=tmp_path / name)


def test_an_agent_needs_a_seat_to_act():
    with pytest.raises(bh.StateError, match="rolled"):
        bh.agent("random").choose(bh.Game("backgammon", dice="manual"))


def test_solve_finds_irvings_margins_for_kalah_within_its_default_budget():
    # Irving, Donkers and Uiterwijk, "Solving Kalah", 2000.
    game = bh.Game("kalah", seeds_per_pit=3, empty_capture=True)
    assert bh.solve(game) == 2
    with pytest.raises(bh.LimitError):
        bh.solve(game, nodes=1000)
    assert bh.solve(bh.Game("kalah", empty_capture=True)) == 10
