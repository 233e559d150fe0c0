"""What each framework's docs begin with, and its common wrappers, given one of our environments."""

from functools import partial

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium import wrappers
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import evaluate_bots, random_agent
from open_spiel.python.bots import uniform_random
from pettingzoo.test import render_test
from pettingzoo.utils import conversions
from pettingzoo.utils import wrappers as zoo_wrappers

import boardhouse as bh
import boardhouse.gymnasium
import boardhouse.openspiel
import boardhouse.pettingzoo
from boardhouse import _extras

FORFEIT = "boardhouse/mancala-kalah-forfeit-v1"
BACKGAMMON = "boardhouse/backgammon-forfeit-v1"


def sample_episodes(env, steps=40):
    """Random actions, whatever the mask says. It gives the number of episodes that ended."""
    is_vector, ended = isinstance(env, gymnasium.vector.VectorEnv), 0
    env.reset(seed=42)
    env.action_space.seed(0)
    for _ in range(steps):
        observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
        assert np.shape(observation) == env.observation_space.shape
        ended += np.sum(terminated | truncated)
        if not is_vector and (terminated or truncated):
            env.reset()
    env.close()
    return ended


@pytest.mark.parametrize("variant", bh.variants())
def test_gymnasiums_first_loop_runs(variant, capsys):
    env = gymnasium.make(f"boardhouse/{variant}-forfeit-v1", render_mode="human")
    assert sample_episodes(env) > 0
    assert capsys.readouterr().out


@pytest.mark.parametrize(
    "wrap",
    [
        lambda env: wrappers.ClipReward(env, 0, 1),
        lambda env: wrappers.DtypeObservation(env, np.float32),
        lambda env: wrappers.FrameStackObservation(env, 3),
        lambda env: wrappers.TimeLimit(env, 2),
        lambda env: wrappers.TransformReward(env, abs),
        wrappers.Autoreset,
        wrappers.FlattenObservation,
        wrappers.NormalizeObservation,
        wrappers.NormalizeReward,
        wrappers.RecordEpisodeStatistics,
        wrappers.TimeAwareObservation,
    ],
)
def test_gymnasiums_wrappers_run(wrap):
    assert sample_episodes(wrap(gymnasium.make(FORFEIT, max_episode_steps=9))) > 0


@pytest.mark.parametrize(
    "wrap",
    [
        lambda envs: wrappers.vector.ClipReward(envs, 0, 1),
        lambda envs: wrappers.vector.DtypeObservation(envs, np.float32),
        wrappers.vector.DictInfoToList,
        wrappers.vector.FlattenObservation,
        wrappers.vector.NormalizeObservation,
        wrappers.vector.NormalizeReward,
        wrappers.vector.RecordEpisodeStatistics,
    ],
)
def test_gymnasiums_vector_wrappers_run(wrap):
    assert sample_episodes(wrap(gymnasium.make_vec(FORFEIT, 3, max_episode_steps=9))) > 0


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_gymnasiums_own_vectors_run(mode):
    assert sample_episodes(gymnasium.make_vec(FORFEIT, 2, vectorization_mode=mode)) > 0


@pytest.mark.parametrize("variant", ["chess", "checkers", "kalah", "backgammon"])
def test_frames_keep_their_size_and_follow_the_game(variant):
    env = bh.gymnasium.Env(variant, render_mode="rgb_array")
    _, info = env.reset(seed=0)
    first = env.render()
    env.step(info["action_mask"].argmax())
    second = env.render()
    assert (first.dtype, first.shape[2], first.shape) == (np.uint8, 3, second.shape)
    assert (first != second).any()


def test_a_frame_shows_the_pictures_text():
    # Only the caption's words differ.
    frames = []
    for reason in ("resign", "time_out"):
        game = bh.Game("kalah")
        getattr(game, reason)(0)
        frames.append(_extras.render(game, "rgb_array"))
    assert (frames[0] != frames[1]).any()


def test_record_video_writes_a_film_of_one_environment_and_of_a_vector(tmp_path):
    imageio = pytest.importorskip("imageio.v3")
    env = gymnasium.make(BACKGAMMON, render_mode="rgb_array")
    sample_episodes(wrappers.RecordVideo(env, str(tmp_path / "one"), lambda it: it == 0), 2)
    envs = gymnasium.make_vec(FORFEIT, 2, render_mode="rgb_array")
    sample_episodes(wrappers.vector.RecordVideo(envs, str(tmp_path / "two")), 2)
    for folder in ("one", "two"):
        assert imageio.imread(min((tmp_path / folder).glob("*.mp4")), index=0).std() > 20


@pytest.mark.parametrize(
    "wrap",
    [
        lambda env: env,
        lambda env: zoo_wrappers.TerminateIllegalWrapper(env, illegal_reward=-1),
        zoo_wrappers.AssertOutOfBoundsWrapper,
        zoo_wrappers.CaptureStdoutWrapper,
    ],
)
def test_pettingzoos_loop_and_wrappers_run(wrap):
    env = wrap(bh.pettingzoo.env("kalah", render_mode="human"))
    env.reset(seed=42)
    for agent in env.agent_iter():
        observation, _, termination, truncation, _ = env.last()
        mask = observation["action_mask"]
        env.step(None if termination or truncation else env.action_space(agent).sample(mask))
    env.close()
    assert env.unwrapped.game.is_over


def test_pettingzoo_renders_and_converts_to_its_parallel_form():
    render_test(partial(bh.pettingzoo.env, "oware"))
    env = conversions.turn_based_aec_to_parallel(bh.pettingzoo.env("kalah"))
    observations, _ = env.reset(seed=0)
    while env.agents:
        masks = {agent: observations[agent]["action_mask"] for agent in env.agents}
        observations, *_ = env.step({agent: mask.argmax() for agent, mask in masks.items()})
    assert env.aec_env.game.is_over


@pytest.mark.parametrize("name", ["variant=kalah", "variant=backgammon,options=cube:false"])
def test_openspiels_bots_and_learning_environment_run(name):
    game, random = pyspiel.load_game(f"boardhouse({name})"), np.random.RandomState(0)
    bots = [uniform_random.UniformRandomBot(seat, random) for seat in (0, 1)]
    assert sum(evaluate_bots.evaluate_bots(game.new_initial_state(), bots, random)) == 0
    env = rl_environment.Environment(game)
    agents = [random_agent.RandomAgent(seat, game.num_distinct_actions()) for seat in (0, 1)]
    time_step = env.reset()
    while not time_step.last():
        agent = agents[time_step.observations["current_player"]]
        time_step = env.step([agent.step(time_step).action])
    assert tuple(time_step.rewards) == env.get_state.game.outcome.returns
