"""`Search` on a batch with a device, against the same on a NumPy batch."""

import numpy as np
import pytest
from device_cases import CASES, NAMES, assert_same, host, uneven

import boardhouse as bh

torch = pytest.importorskip("torch")

DECISIONS = ["actions", "value", "policy", "visits", "q_values"]


def compare(variant, device, moves, search, size=24, chosen=None, evaluate=uneven, **settings):
    ours, theirs = (bh.Batch(variant, size, seed=3, device=it, **settings) for it in (device, None))
    searches = bh.Search(evaluate, seed=5, **search), bh.Search(uneven, seed=5, **search)
    for _ in range(moves):
        found, expected = searches[0].run(ours, chosen), searches[1].run(theirs, chosen)
        assert_same(found, expected, DECISIONS)
        width = expected.legal.shape[1]
        assert (host(found.legal)[:, :width] == expected.legal).all()
        assert (host(found.legal)[:, width:] == -1).all()
        assert (host(found.legal_policy)[:, :width] == expected.legal_policy).all()
        ours.step(found.actions, chosen), theirs.step(expected.actions, chosen)


@pytest.mark.parametrize("algorithm", ["gumbel", "puct"])
@pytest.mark.parametrize(("variant", "options"), CASES, ids=NAMES)
def test_the_decisions_are_those_without_a_device(variant, options, algorithm, device):
    for opening_moves in (4, 200):
        search = {"simulations": 20, "algorithm": algorithm}
        compare(variant, device, 3, search, opening_moves=opening_moves, **options)


@pytest.mark.parametrize(
    "search",
    [
        {"simulations": 0},
        {"simulations": 150, "explore": False, "considered_actions": 3, "value_scale": 1},
        {"simulations": 40, "skip_forced": True, "share_dice": True},
        {"simulations": 30, "algorithm": "puct", "temperature": 0.5, "dirichlet_alpha": 2},
    ],
)
@pytest.mark.parametrize("variant", ["chess", "checkers", "kalah", "backgammon"])
def test_settings_history_and_rows_mean_the_same(variant, search, device):
    compare(variant, device, 3, search, 70, np.arange(70) % 5 > 0, history=3, opening_moves=30)


def test_a_position_with_long_runs_of_forced_actions_fits_its_tree(device):
    closed_out = "XGID=--N----------a-----dbbbbbA:0:0:1:00:0:0:0:0:10"
    search = {"simulations": 50, "skip_forced": True}
    compare("backgammon", device, 2, search, positions=closed_out, cube=False)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float64"])
def test_answers_may_have_any_float_type_and_layout(dtype, device):
    def evaluate(observation, action_mask):
        assert observation.shape == (24, 15)
        assert action_mask.any(1).all()
        logits, values = (
            torch.tensor(array, dtype=getattr(torch, dtype), device=device, requires_grad=True)
            for array in uneven(observation, action_mask)
        )
        return logits.where(action_mask, torch.nan).T.contiguous().T, values[:, None]

    compare("kalah", device, 40, {"simulations": 8}, evaluate=evaluate)


def test_every_half_precision_number_is_read_as_pytorch_reads_it(device):
    halves = torch.arange(1 << 16, dtype=torch.int32).to(torch.int16).view(torch.float16)
    halves = halves[halves < torch.inf].to(device)
    logits = torch.stack([halves, halves.roll(1)], 1)
    batch = bh.Batch("kalah", len(halves), pits=2, device=device)
    values = torch.zeros(len(halves), device=device)
    policies = [
        bh.Search(lambda *_, it=it: (it, values), 0).run(batch).legal_policy
        for it in (logits, logits.float())
    ]
    assert torch.equal(*policies)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda logits, values: logits[5].fill(np.nan), "logit .* index 5"),
        (lambda logits, values: logits[2:].fill(np.inf), "logit .* index 2"),
        (lambda logits, values: values[3:].fill(np.nan), "value .* index 3"),
        (lambda logits, values: logits.resize(8, 5, refcheck=False), "logits of the shape"),
        (lambda logits, values: values.resize(7, refcheck=False), "values of the shape"),
    ],
)
def test_a_bad_answer_is_refused_and_leaves_the_search_as_it_was(spoil, cause, device):
    def evaluate(*leaves):
        answer = uneven(*leaves)
        spoil(*answer)
        return answer

    batch, search = bh.Batch("kalah", 8, device=device), bh.Search(evaluate, 4, seed=0)
    with pytest.raises(bh.ArgumentError, match=cause):
        search.run(batch)
    search.evaluate = uneven
    assert_same(
        search.run(batch), bh.Search(uneven, 4, seed=0).run(bh.Batch("kalah", 8)), DECISIONS
    )


def test_an_exception_after_a_bad_answer_leaves_no_fault_behind(device):
    answers = iter([(np.full((8, 6), np.nan), np.zeros(8))])
    batch = bh.Batch("kalah", 8, device=device)
    with pytest.raises(StopIteration):
        bh.Search(lambda *_: next(answers), 4).run(batch)
    assert not batch.step(batch.random_actions()).terminated.any()


def test_what_a_device_lacks_is_refused_by_name(device):
    batch = bh.Batch("kalah", 4, device=device)
    for name, value in {"seconds": 1, "reuse": True}.items():
        with pytest.raises(bh.ArgumentError, match=name):
            bh.Search(uneven, **{name: value}).run(batch)
    with pytest.raises(bh.ArgumentError, match="lines"):
        _ = bh.Search(uneven).run(batch).lines
