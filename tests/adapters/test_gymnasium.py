import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import boardhouse as bh
from boardhouse.gymnasium import Env, VectorEnv

# One move ends this game: seat 0's last seed goes to its store, and it wins by 3 to 1.
LAST_MOVE = "0,1/2/1,0/0 0"
ITS_START, ITS_END = [0, 1, 2, 1, 0, 0, 1], [0, 0, 3, 0, 0, 1, 1]


def first_legal(_, masks):
    return masks.argmax(axis=1)


@pytest.mark.parametrize("variant", bh.variants())
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.filterwarnings("error")
def test_check_env_passes(variant, seat):
    # The checker ignores masks.
    check_env(gymnasium.make(f"boardhouse/{variant}-v1", illegal="forfeit", seat=seat).unwrapped)


@pytest.mark.parametrize("variant", bh.variants())
def test_a_deep_copy_keeps_the_position_and_the_future(variant):
    env = Env(variant, **({"cube": False} if variant.startswith("backgammon") else {}))
    _, info = env.reset()
    *_, info = env.step(env.action_space.sample(info["action_mask"]))
    twin = copy.deepcopy(env)
    assert twin.game.position == env.game.position
    assert twin.game.history() == env.game.history() != []
    action = env.action_space.sample(info["action_mask"])
    assert (twin.step(action)[0] == env.step(action)[0]).all()


@pytest.mark.parametrize("opponent", [bh.agent("random", seed=3), "mcts:simulations=9,seed=3"])
def test_a_seed_also_fixes_an_agent_that_has_its_own(opponent):
    env = VectorEnv("oware", 32, opponent, seat=1)
    first, again, other = (env.reset(seed=seed)[0] for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


def test_an_illegal_action_raises_and_the_episode_goes_on():
    env = Env("chess")
    env.reset(seed=0)
    with pytest.raises(bh.IllegalMoveError, match="not legal here"):
        env.step(0)
    env.step(2426)
    assert env.game.moves[0] == "e2e4"


def test_an_ended_episode_shows_its_last_position_until_the_reset():
    env = Env("kalah", positions=LAST_MOVE, render_mode="ansi")
    env.reset()
    observation, reward, terminated, _, info = env.step(1)
    assert (observation.tolist(), reward, terminated) == (ITS_END, 1, True)
    assert (info["reason"], info["action_mask"].any()) == ("empty_side", False)
    assert env.game.is_over
    assert env.render() == str(env.game)
    with pytest.raises(bh.GameOverError, match="reset"):
        env.step(1)
    assert env.reset()[0].tolist() == ITS_START


def test_a_step_cap_truncates():
    env = Env("chess", max_steps=2)
    env.reset()
    _, reward, terminated, truncated, info = env.step(2426)
    assert (reward, terminated, truncated, info["reason"]) == (0, False, True, "max_steps")


def test_the_opponent_can_be_replaced_in_mid_game():
    env = Env("oware", first_legal)
    env.reset()
    env.step(0)
    env.opponent = lambda _, masks: [np.flatnonzero(mask)[-1] for mask in masks]
    env.step(1)
    assert env.game.moves == ["1", "1", "2", "6"]


def test_a_built_in_agent_beats_a_random_learner():
    env = VectorEnv("kalah", 64, bh.agent("alphabeta", depth=4), seat="random")
    env.action_space.seed(0)
    _, infos = env.reset(seed=0)
    assert set(infos["seat"]) == {0, 1}
    returns = []
    while len(returns) < 100:
        _, rewards, terminated, _, infos = env.step(
            env.action_space.sample(tuple(infos["action_mask"]))
        )
        returns += rewards[terminated].tolist()
    assert np.mean(returns) < -0.8


@pytest.mark.parametrize(
    ("opponent", "cause"),
    [(lambda *_: [0.5], "1 integer actions"), (lambda *_: [99], "out of range")],
)
def test_a_faulty_opponent_is_named_and_a_reset_recovers(opponent, cause):
    env = Env("oware", opponent)
    env.reset()
    with pytest.raises(bh.Error, match=cause):
        env.step(0)
    with pytest.raises(bh.StateError, match="reset"):
        env.step(1)
    env.opponent = first_legal
    env.reset()
    env.step(0)
    assert env.game.moves == ["1", "1"]


def test_after_an_opponents_error_any_reset_starts_every_episode_anew():
    env = VectorEnv("oware", 2, first_legal, max_episode_steps=2)
    env.reset()
    env.step([0, 0])
    env.opponent = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        env.step([1, 1])
    env.opponent = first_legal
    env.reset(options={"reset_mask": np.array([True, False])})
    assert (env.game(1).moves, env.step([0, 0])[3].any()) == ([], False)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_autoreset_mode_behaves_as_gymnasiums_own_vector_env(mode):
    settings = {"opponent": first_legal, "pits": 3, "seeds_per_pit": 2, "seat": 1}
    ours = VectorEnv("kalah", 5, autoreset_mode=mode, **settings)
    singles = [lambda: Env("kalah", **settings)] * 5
    theirs = gymnasium.vector.SyncVectorEnv(singles, autoreset_mode=mode)
    ours.action_space.seed(0)
    results, episodes = [ours.reset(), theirs.reset()], 0
    for _ in range(60):
        np.testing.assert_equal(*(comparable(result) for result in results))
        actions = ours.action_space.sample(tuple(results[0][-1]["action_mask"]))
        results = [env.step(actions) for env in (ours, theirs)]
        ended = results[0][2]
        episodes += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            np.testing.assert_equal(*(comparable(result) for result in results))
            results = [env.reset(options={"reset_mask": ended}) for env in (ours, theirs)]
            # After a partial reset, Gymnasium's infos leave out the rows that play on.
            results[1] = (results[1][0], results[0][1])
    assert episodes > 20


def comparable(result):
    *arrays, infos = result
    final = infos.get("final_obs", [])
    return arrays, {**infos, "final_obs": [None if it is None else it.tolist() for it in final]}


def test_without_autoreset_an_ended_row_must_be_reset():
    env = VectorEnv("kalah", 2, positions=LAST_MOVE, autoreset_mode="Disabled")
    env.reset()
    env.step([1, 1])
    observations, _ = env.reset(options={"reset_mask": np.array([True, False])})
    assert observations.tolist() == [ITS_START, ITS_END]
    with pytest.raises(bh.StateError, match="row 1"):
        env.step([1, 1])


def test_make_vec_gives_the_native_env_and_wrappers_take_it():
    env = gymnasium.make_vec("boardhouse/mancala-kalah-v1", 3, positions=LAST_MOVE)
    assert isinstance(env, VectorEnv)
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(env)
    env.reset()
    assert env.step([1, 1, 1])[-1]["episode"]["r"].tolist() == [1, 1, 1]


@pytest.mark.parametrize("mode", AutoresetMode)
def test_max_episode_steps_counts_as_gymnasiums_own_time_limit(mode):
    settings = {"opponent": first_legal, "pits": 3, "seeds_per_pit": 2, "max_episode_steps": 4}
    name, modes = "boardhouse/mancala-kalah-v1", {"autoreset_mode": mode}
    ours = gymnasium.make_vec(name, 5, **modes, **settings)
    theirs = gymnasium.make_vec(name, 5, "sync", vector_kwargs=modes, **settings)
    ours.action_space.seed(0)
    results, flags = [ours.reset(), theirs.reset()], set()
    for _ in range(60):
        actions = ours.action_space.sample(tuple(ours.action_masks().view(np.int8)))
        results = [env.step(actions) for env in (ours, theirs)]
        np.testing.assert_equal(*(result[:4] for result in results))
        np.testing.assert_equal(*(comparable(result)[1]["final_obs"] for result in results))
        assert ours.game(0).moves == theirs.get_attr("game")[0].moves
        flags |= set(zip(*results[0][2:4], strict=True))
        if mode == AutoresetMode.DISABLED and (ended := results[0][2] | results[0][3]).any():
            for env in (ours, theirs):
                env.reset(options={"reset_mask": ended})
    assert len(flags) == 4


def test_a_vector_takes_a_list_of_seeds():
    env = VectorEnv("chess960", 3)

    def first(seed, **options):
        return env.reset(seed=seed, options=options)[0].tobytes()

    assert first(5) == first([5, 6, 7]) == first(np.arange(5, 8)) == first(np.int64(5))
    assert first(5) == first(5, reset_mask=np.ones(3, bool))
    assert first([9, 1, 4]) == first((9, 1, 4)) != first([9, 1, 5])
    assert first([None, 1, 4]) == first([None, 1, 4]) != first([None] * 3)
    for seed, says in [([1, 2], "need 3 seeds"), ([1, 2, -1], "not -1"), (0.5, "not 0.5")]:
        with pytest.raises(bh.ArgumentError, match=says):
            first(seed)


def test_a_function_with_a_parameter_for_them_is_told_the_rows():
    def by_row(observations, masks, rows):
        assert len(observations) == len(masks) == len(rows)
        return np.where(rows == 3, 3, 0)

    # The action 2 earns another turn, so that the opponent waits in row 1.
    env = VectorEnv("kalah", 4, by_row)
    env.reset()
    env.step([0, 2, 0, 0])
    assert [env.game(row).moves[1:2] for row in range(4)] == [["1"], [], ["1"], ["4"]]
    env.opponent = lambda *arguments, **keywords: first_legal(*arguments, **keywords)
    env.step([1] * 4)


def test_a_search_as_the_opponent_finds_the_mate():
    def knows_nothing(observations, masks):
        return np.zeros(masks.shape), np.zeros(len(masks))

    env = VectorEnv("chess", 2, positions="r3k3/8/8/8/8/8/1P3PPP/6K1 w - - 0 1")
    env.opponent = bh.Search(knows_nothing, 200, explore=False)
    env.reset()
    _, rewards, *_ = env.step([env.game(0).text_to_action(move) for move in ("b3", "h3")])
    assert (rewards.tolist(), env.game(0).moves) == ([-1, 0], ["b2b3", "a8a1"])


def test_a_vector_takes_a_batch_in_place_of_a_variant():
    env = VectorEnv(bh.Batch("kalah", 3, positions=LAST_MOVE))
    env.reset()
    assert (env.num_envs, env.step([1] * 3)[1].tolist()) == (3, [1] * 3)
    for options, settings, says in [({}, {"pits": 3}, "pits"), ({"copy": False}, {}, "copy=True")]:
        with pytest.raises(bh.ArgumentError, match=says):
            VectorEnv(bh.Batch("kalah", 3, **options), **settings)
