"""What Stable-Baselines3's docs begin with, and its common wrappers, given our environments."""

import gymnasium
import pytest

import boardhouse.gymnasium  # noqa: F401

sb3_contrib = pytest.importorskip("sb3_contrib")

from sb3_contrib.common.maskable import callbacks, evaluation  # noqa: E402
from stable_baselines3 import A2C  # noqa: E402
from stable_baselines3.common import env_checker, env_util, vec_env  # noqa: E402

from boardhouse.sb3 import VecEnv  # noqa: E402

KALAH, FORFEIT = "boardhouse/mancala-kalah-v1", "boardhouse/mancala-kalah-forfeit-v1"


def learn(env, **options):
    model = sb3_contrib.MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=32, n_epochs=1)
    return model.learn(32, **options)


@pytest.mark.filterwarnings("ignore:Your observation")
def test_its_first_example_runs():
    env_checker.check_env(gymnasium.make(FORFEIT))
    model = A2C("MlpPolicy", gymnasium.make(FORFEIT, render_mode="rgb_array")).learn(50)
    env = model.get_env()
    action, _ = model.predict(env.reset(), deterministic=True)
    env.step(action)
    assert env.render().shape[2] == 3


@pytest.mark.parametrize(
    "make",
    [
        lambda: KALAH,
        lambda: env_util.make_vec_env(KALAH, n_envs=2),
        lambda: vec_env.VecCheckNan(VecEnv("kalah", 2), raise_exception=True),
        lambda: vec_env.VecFrameStack(VecEnv("kalah", 2), 3),
        lambda: vec_env.VecNormalize(vec_env.VecMonitor(VecEnv("kalah", 2))),
    ],
)
@pytest.mark.filterwarnings("ignore:Evaluation environment is not wrapped")
def test_maskable_ppo_learns_is_evaluated_and_is_saved(make, tmp_path):
    model = learn(make())
    _, lengths = evaluation.evaluate_policy(model, model.get_env(), 2, return_episode_rewards=True)
    assert min(lengths) > 1
    model.save(tmp_path / "model")
    assert sb3_contrib.MaskablePPO.load(tmp_path / "model").num_timesteps >= 32


def test_the_evaluation_callback_runs():
    training, judging = (vec_env.VecMonitor(VecEnv("kalah")) for _ in range(2))
    callback = callbacks.MaskableEvalCallback(judging, eval_freq=32)
    learn(training, callback=callback)
    assert -1 <= callback.best_mean_reward <= 1


def test_the_video_recorder_writes_a_film(tmp_path):
    pytest.importorskip("moviepy")
    env = VecEnv("kalah", 2, render_mode="rgb_array")
    env = vec_env.VecVideoRecorder(env, str(tmp_path), lambda step: step == 0, video_length=1)
    env.reset()
    env.step([0, 0])
    env.close()
    assert [film.stat().st_size > 1000 for film in tmp_path.glob("*.mp4")] == [True]
    assert len(env.get_images()) == 2


def test_a_limit_on_an_episode_is_a_truncation_unless_the_game_ends_too():
    env = VecEnv("kalah", 2, positions=["0,1/2/1,0/0 0", "1,1/0/1,1/0 0"], max_episode_steps=1)
    env.reset()
    _, _, done, infos = env.step([1, 1])
    assert (done.all(), [info["TimeLimit.truncated"] for info in infos]) == (True, [False, True])
