"""The vector adapters over a batch that is on a server."""

import numpy as np
import pytest

import boardhouse as bh
from boardhouse.grpc import RemoteBatch
from boardhouse.gymnasium import VectorEnv

SMALL = {"pits": 3, "seeds_per_pit": 2}

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


def by_row(_, masks, rows):
    return [np.flatnonzero(mask)[-(row % 2)] for mask, row in zip(masks, rows, strict=True)]


def plain(value):
    """With lists for the arrays of objects, which NumPy cannot compare."""
    if isinstance(value, dict):
        return {key: plain(entry) for key, entry in value.items()}
    return list(value) if value.dtype == object else value


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("limit", [None, 3])
def test_with_a_function_as_opponent_it_plays_as_on_a_local_batch(server, mode, limit):
    settings = {"seat": "random", "autoreset_mode": mode, "max_episode_steps": limit}
    games = {"opening_moves": 4, "max_steps": 7, **SMALL}
    envs = [
        VectorEnv(RemoteBatch(server.channel, "kalah", 6, **games), opponent=by_row, **settings),
        VectorEnv("kalah", 6, by_row, **settings, **games),
    ]
    results, endings = [env.reset(seed=1) for env in envs], np.zeros(2)
    for _ in range(30):
        np.testing.assert_equal(*([plain(part) for part in result] for result in results))
        actions = results[1][-1]["action_mask"].argmax(axis=1)
        results = [env.step(actions) for env in envs]
        endings += results[1][2].sum(), results[1][3].sum()
        assert envs[0].game(0).moves == envs[1].game(0).moves
    assert endings.min() > 0


def test_the_servers_bots_and_functions_replace_each_other_in_mid_game(server):
    env = VectorEnv(RemoteBatch(server.channel, "oware", 8), seat="random")
    _, infos = env.reset(seed=0)
    seats = infos["seat"]
    assert set(seats) == {0, 1}
    for turn, opponent in enumerate([by_row, "bot:level=2", "random", by_row], 1):
        env.opponent = opponent
        *_, infos = env.step(infos["action_mask"].argmax(axis=1))
        assert (infos["seat"] == seats).all()
        assert [len(env.game(row).moves) for row in range(8)] == list(2 * turn + seats)
    for unfit, says in [("mcts", "this server has"), (bh.agent("mcts"), "the server's bots")]:
        with pytest.raises(bh.ArgumentError, match=says):
            env.opponent = unfit
    with pytest.raises(bh.IllegalMoveError):
        env.step([9] * 8)
    env.step(infos["action_mask"].argmax(axis=1))
    assert env.opponent is by_row
    env.close()
    with pytest.raises(bh.StateError, match="closed"):
        env.reset()


def test_rewards_against_the_servers_bot_are_the_learners(server):
    env = VectorEnv(RemoteBatch(server.channel, "kalah", 8, **SMALL), seat="random")
    (_, infos), checked = env.reset(seed=0), set()
    env.action_space.seed(0)
    for _ in range(30):
        actions = env.action_space.sample(tuple(infos["action_mask"]))
        _, rewards, terminated, _, infos = env.step(actions)
        for row in np.flatnonzero(terminated):
            assert rewards[row] == env.game(row).outcome.returns[infos["seat"][row]]
            checked.add((infos["seat"][row], rewards[row]))
    assert checked >= {(0, 1), (0, -1), (1, 1), (1, -1)}


def test_a_batch_with_its_own_opponent_or_games_without_a_turn_are_refused(server):
    with pytest.raises(bh.ArgumentError, match="to the environment"):
        VectorEnv(RemoteBatch(server.channel, "kalah", 1, opponent="random"))
    batch = RemoteBatch(server.channel, "kalah", 1, positions="0,1/2/1,0/0 0")
    with pytest.raises(bh.StateError, match="keep ending"):
        VectorEnv(batch, opponent=by_row, seat=1).reset()


def test_maskable_ppo_learns_through_it(server):
    sb3_contrib = pytest.importorskip("sb3_contrib")
    from boardhouse.sb3 import VecEnv

    env = VecEnv(RemoteBatch(server.channel, "kalah", 4, **SMALL), seat="random")
    model = sb3_contrib.MaskablePPO("MlpPolicy", env, n_steps=16, n_epochs=1).learn(64)
    assert (env.num_envs, model.num_timesteps) == (4, 64)
