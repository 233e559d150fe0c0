import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import boardhouse as bh
from boardhouse.pettingzoo import env as make

every_variant = pytest.mark.parametrize("variant", bh.variants())


def started(variant, **settings):
    env = make(variant, **settings)
    env.reset(seed=0)
    return env


@every_variant
# PettingZoo excuses only its own board games, by name, for having masks in their observations.
@pytest.mark.filterwarnings("ignore:Observation .*(should be|is not a NumPy array)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_api_test_and_seed_test_pass(variant):
    api_test(make(variant), num_cycles=300)
    seed_test(lambda: make(variant), num_cycles=100)


@every_variant
def test_a_deep_copy_keeps_the_position(variant):
    env = started(variant)
    start = env.last()[0]
    env.step(start["action_mask"].argmax())
    twin = copy.deepcopy(env)
    assert (twin.game.position, twin.agent_selection) == (env.game.position, env.agent_selection)
    np.testing.assert_equal(twin.last(), env.last())
    assert (twin.last()[0]["observation"] != start["observation"]).any()


def test_the_first_chess_observation_has_all_32_pieces():
    assert started("chess").observe("player_0")["observation"][:12].sum() == 32


def test_en_passant_shows_in_the_observation():
    may, may_not = (
        started("chess", position=f"4k3/8/8/3pP3/8/8/8/4K3 w - {square} 0 2").last()[0]
        for square in ("d6", "-")
    )
    assert (may["action_mask"].sum(), may_not["action_mask"].sum()) == (7, 6)
    assert (may["observation"] != may_not["observation"]).any()


def test_a_seed_given_at_the_start_fixes_the_games():
    envs = [make("chess960", seed=seed) for seed in (3, 3, 4)]
    for env in envs:
        env.reset()
    assert envs[0].game.position == envs[1].game.position != envs[2].game.position


def test_a_step_cap_truncates_both_agents():
    env = started("oware", max_steps=1)
    env.step(0)
    assert env.truncations == {"player_0": True, "player_1": True}
    assert not any(env.terminations.values())


def test_an_illegal_action_changes_nothing():
    env = started("chess", render_mode="svg")
    with pytest.raises(bh.IllegalMoveError):
        env.step(0)
    assert (env.agent_selection, env.render()) == ("player_0", bh.Game("chess").svg())


def test_a_bad_seed_is_refused_with_the_range():
    with pytest.raises(bh.ArgumentError, match="seed"):
        make("chess960").reset(seed=-1)
