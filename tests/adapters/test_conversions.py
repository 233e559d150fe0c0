"""Gymnasium's `NumpyToTorch`, whose conversion of arrays its other converters share."""

import gymnasium
import pytest

import boardhouse.gymnasium  # noqa: F401

pytest.importorskip("array_api_compat")
torch = pytest.importorskip("torch")

KALAH = "boardhouse/mancala-kalah-v1"
# In the first, the action 1 ends the game.
POSITIONS = ["0,1/2/1,0/0 0", "1,1/0/1,1/0 0"]


def test_one_environment_keeps_its_reason():
    env = gymnasium.wrappers.NumpyToTorch(gymnasium.make(KALAH, positions=POSITIONS))
    env.reset()
    *_, info = env.step(torch.tensor(1))
    assert (info["reason"], info["action_mask"].dtype) == ("empty_side", torch.int8)


@pytest.mark.parametrize(
    ("options", "reasons"),
    [({}, ["empty_side", None]), ({"vectorization_mode": "sync"}, ["empty_side"] * 2)],
)
def test_a_vector_keeps_its_reasons(options, reasons):
    envs = gymnasium.make_vec(KALAH, 2, positions=POSITIONS, **options)
    envs = gymnasium.wrappers.vector.NumpyToTorch(envs)
    envs.reset()
    observations, *_, infos = envs.step(torch.tensor([1, 1]))
    assert (observations.dtype, infos["reason"].tolist()) == (torch.uint8, reasons)


def test_final_observations_become_tensors():
    envs = gymnasium.make_vec(KALAH, 2, positions=POSITIONS, autoreset_mode="SameStep")
    envs = gymnasium.wrappers.vector.NumpyToTorch(envs)
    envs.reset()
    *_, infos = envs.step(torch.tensor([1, 1]))
    assert infos["final_obs"][0].equal(torch.tensor([0, 0, 3, 0, 0, 1, 1]))
    assert infos["final_info"]["reason"].tolist() == ["empty_side", None]
