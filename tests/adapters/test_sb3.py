import copy

import numpy as np
import pytest

import boardhouse as bh

sb3_contrib = pytest.importorskip("sb3_contrib")

from boardhouse.sb3 import VecEnv  # noqa: E402


@pytest.mark.parametrize("variant", ["chess", "draughts-international", "oware", "backgammon"])
def test_maskable_ppo_takes_the_env_as_it_is(variant):
    env = VecEnv(variant, 4, seat="random")
    model = sb3_contrib.MaskablePPO("MlpPolicy", env, n_steps=16, n_epochs=1, seed=0).learn(128)
    assert model.num_timesteps == 128


def test_an_ended_episode_leaves_its_last_observation_in_the_info():
    env = VecEnv("kalah", 2, positions=["0,1/2/1,0/0 0", "1,1/0/1,1/0 0"], max_steps=1)
    first = env.reset()
    observations, rewards, done, infos = env.step(np.array([1, 1]))
    assert (rewards.tolist(), done.tolist()) == ([1, 0], [True, True])
    assert [info["TimeLimit.truncated"] for info in infos] == [False, True]
    assert infos[1]["terminal_observation"].tolist() == [1, 0, 1, 1, 1, 0, 1]
    assert (observations == first).all()


def test_a_seed_and_a_deep_copy_repeat_the_games():
    def play(env):
        return [env.step(env.action_masks().argmax(axis=1))[0] for _ in range(20)]

    env, other = VecEnv("backgammon", 3), VecEnv("backgammon", 3)
    for each in (env, other):
        each.seed(5)
        each.reset()
    np.testing.assert_equal(play(env), play(other))
    np.testing.assert_equal(play(copy.deepcopy(env)), play(env))


def test_the_opponent_is_replaced_through_wrappers():
    from stable_baselines3.common.vec_env import VecMonitor

    env = VecMonitor(VecEnv("oware", 2))
    env.reset()
    env.set_attr("opponent", lambda _, masks: np.full(len(masks), 3))
    env.step(np.array([0, 1]))
    assert env.unwrapped.game(1).moves == ["2", "4"]
    with pytest.raises(bh.ArgumentError, match="all rows share"):
        env.set_attr("opponent", "random", indices=0)
