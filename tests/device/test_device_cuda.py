"""What only a GPU has: streams and CUDA graphs."""

import pytest
import torch
from device_cases import ENDINGS, FIELDS, assert_same

import boardhouse as bh


def captured(work):
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = work()
    return graph.replay, result


@pytest.mark.parametrize("copy", [True, False])
@pytest.mark.parametrize("variant", ["chess", "draughts-russian", "oware", "backgammon"])
def test_a_replayed_step_goes_on_as_the_numpy_batch_does(variant, copy, device):
    ours = bh.Batch(variant, 777, seed=0, device=device, copy=copy, max_steps=40)
    theirs = bh.Batch(variant, 777, seed=0, max_steps=40)
    replay, step = captured(lambda: ours.step(ours.random_actions()))
    for turn in range(100):
        if turn == 50:
            ours.reset(seed=1), theirs.reset(seed=1)
        replay()
        assert_same(step, theirs.step(theirs.random_actions()), FIELDS + ENDINGS)
    ours.check()


def test_an_illegal_action_in_a_graph_stops_the_games_and_is_raised(device):
    batch = bh.Batch("kalah", 64, device=device)
    actions, start = batch.random_actions(), batch.observe()
    replay, step = captured(lambda: batch.step(actions))
    actions[9] = 6
    replay()
    actions[9] = 0
    replay()
    assert step.rewards.isnan().all()
    assert torch.equal(step.observation, start.observation)
    with pytest.raises(bh.IllegalMoveError, match="index 9"):
        batch.check()
    replay()
    assert not step.rewards.any()
    assert not torch.equal(step.observation, start.observation)


def test_a_whole_move_is_one_graph_with_new_noise_at_each_replay(device):
    batch, value = bh.Batch("chess", 256, device=device), torch.zeros(256, device=device)
    search = bh.Search(lambda _, mask: (mask.half(), value), 8, seed=0)
    replay, found = captured(lambda: search.run(batch))
    replay()
    first = found.actions.clone()
    assert torch.equal(first, bh.Search(search.evaluate, 8, seed=0).run(batch).actions)
    replay()
    assert (found.actions != first).sum() > 128
    assert batch.observe().action_mask.gather(1, found.actions[:, None]).all()
    value[7] = torch.nan
    replay()
    assert found.actions[7] == -1
    with pytest.raises(bh.ArgumentError, match="index 7"):
        batch.check()


def test_steps_follow_the_work_on_the_current_stream(device):
    ours, theirs = (bh.Batch("checkers", 64, seed=0, device=it) for it in (device, None))
    legal = torch.tensor(theirs.random_actions(), device=device)
    actions = torch.full_like(legal, -1)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(100_000_000)
        actions.copy_(legal)
        assert_same(ours.step(actions), theirs.step(legal.cpu()), FIELDS)
