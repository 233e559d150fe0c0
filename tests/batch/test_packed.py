import pickle

import numpy as np
import pytest

import boardhouse as bh


def unpack(batch, observation):
    byte, shift, keep = batch.packing
    return observation[..., byte] >> shift & keep


def assert_shows_the_same(batch, packed, plain):
    equal = np.testing.assert_array_equal
    equal(unpack(batch, packed.observation), plain.observation, strict=True)
    equal(unpack(batch, packed.final_observation), plain.final_observation, strict=True)
    equal(packed.action_mask, np.packbits(plain.action_mask, 1, "little"), strict=True)
    equal(packed.rewards, plain.rewards)
    assert packed.reason == plain.reason


@pytest.mark.parametrize("variant", bh.variants())
@pytest.mark.parametrize("settings", [{"copy": False}, {"history": 3}])
def test_packed_arrays_unpack_to_the_plain_ones(variant, settings):
    batch, plain = (
        bh.Batch(variant, 5, seed=0, max_steps=60, packed=packed, **settings)
        for packed in (True, False)
    )
    assert plain.packing is None
    for turn in range(100):
        actions, rows = plain.random_actions(), [0, 3] if turn % 3 == 0 else None
        assert_shows_the_same(batch, batch.step(actions, rows), plain.step(actions, rows))
    assert_shows_the_same(batch, pickle.loads(pickle.dumps(batch)).observe(), plain.observe())


def test_threads_pack_their_own_rows():
    batch, plain = (bh.Batch("chess", 999, seed=0, threads=3, packed=it) for it in (True, False))
    for _ in range(3):
        actions = plain.random_actions()
        assert_shows_the_same(batch, batch.step(actions), plain.step(actions))


def test_chess_packs_sixteen_planes_of_flags_and_keeps_two_of_numbers():
    step = bh.Batch("chess", 2, packed=True).reset()
    assert step.observation.shape == (2, 16 * 8 + 2 * 64)
    assert step.action_mask.shape == (2, 4672 // 8)


def test_the_same_line_unpacks_in_pytorch():
    torch = pytest.importorskip("torch")
    batch, plain = (bh.Batch("backgammon", 4, seed=0, packed=it) for it in (True, False))
    byte, shift, keep = map(torch.from_numpy, batch.packing)
    unpacked = torch.from_numpy(batch.reset().observation)[:, byte] >> shift & keep
    np.testing.assert_array_equal(unpacked.numpy(), plain.reset().observation, strict=True)


def test_agents_and_searches_see_a_packed_batch_as_a_plain_one():
    def evaluate(observation, mask):
        assert observation.shape[1:] == (9, 8, 8)
        return np.zeros(mask.shape, np.float32), observation[:, 0].mean((1, 2), np.float32)

    def choices(packed):
        batch = bh.Batch("draughts-english", 4, seed=0, opening_moves=6, packed=packed)
        searched = bh.Search(evaluate, 8, seed=0).run(batch).actions
        return [searched, bh.agent("alphabeta", depth=2, seed=0).actions(batch)]

    np.testing.assert_array_equal(choices(True), choices(False))


def test_packed_floats_are_refused():
    with pytest.raises(bh.ArgumentError, match="packed observations are bytes"):
        bh.Batch("chess", 1, packed=True, dtype="float32")


def test_an_environment_refuses_a_packed_batch():
    adapter = pytest.importorskip("boardhouse.gymnasium")
    with pytest.raises(bh.ArgumentError, match="not packed"):
        adapter.VectorEnv("chess", 2, packed=True)


@pytest.mark.parametrize("variant", bh.variants())
def test_lists_of_legal_actions_agree_with_the_masks(variant):
    batch = bh.Batch(variant, 6, seed=0, opening_moves=9)
    masks, (actions, offsets) = batch.reset().action_mask, batch.legal_actions()
    lists = [sorted(row) for row in np.split(actions, offsets[1:-1])]
    assert lists == [np.flatnonzero(mask).tolist() for mask in masks]
    assert (offsets[0], offsets[-1]) == (0, len(actions))
