"""What `Search` asks of a network, what it gives back, and what it refuses."""

import copy
import pickle

import numpy as np
import pytest

import boardhouse as bh

ALGORITHMS = ["gumbel", "puct"]


def uneven(observation, action_mask):
    """A stand-in for a network, whose answer depends on the position alone."""
    flat = observation.reshape(len(observation), -1)
    key = (flat * np.arange(1, flat.shape[1] + 1)).sum(1)
    return np.sin(key[:, None] + np.arange(action_mask.shape[1])), np.cos(key)


class Recorder:
    def __init__(self):
        self.calls = []

    def __call__(self, observation, action_mask):
        self.calls.append((observation, action_mask))
        return uneven(observation, action_mask)


def assert_same(first, second):
    for field in ("actions", "policy", "value"):
        np.testing.assert_array_equal(getattr(first, field), getattr(second, field))


def kalah(size=8, **settings):
    return bh.Batch("kalah", size, seed=0, opening_moves=6, **settings)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("variant", bh.variants())
def test_every_variant_gets_legal_actions_and_a_policy_over_them(variant, algorithm):
    batch = bh.Batch(variant, 4, seed=0, opening_moves=20)
    search, step = bh.Search(uneven, 6, algorithm, seed=0), batch.observe()
    for _ in range(12):
        found = search.run(batch)
        assert not found.policy[~step.action_mask].any()
        np.testing.assert_allclose(found.policy.sum(1), 1, atol=1e-5)
        assert (np.abs(found.value) <= 1 + 1e-5).all()
        for row, (legal, shares) in enumerate(zip(found.legal, found.legal_policy, strict=True)):
            assert sorted(legal[legal >= 0]) == step.action_mask[row].nonzero()[0].tolist()
            assert (shares == np.where(legal >= 0, found.policy[row, legal], 0)).all()
        step = batch.step(found.actions)
    game = batch.game(0)
    assert search.choose(game) in game.legal_moves()


# mctx 0.0.71 gave these `action_weights` for 40 simulations of Kalah with `uneven`, a discount of
# -1 when the turn passes and 1 when it stays, and `gumbel_scale` or `dirichlet_fraction` at 0.
MCTX_POLICIES = {
    "4,4,4,4,4,4/0/4,4,4,4,4,4/0 0": {
        "gumbel": [0.0909, 0.0757, 0.0012, 0.6555, 0.0686, 0.1081],
        "puct": [0, 0.15, 0.05, 0.8, 0, 0],
    },
    "0,6,4,3,0,0/8/0,2,6,3,0,0/16 0": {
        "gumbel": [0, 0.1343, 0.8647, 0.001, 0, 0],
        "puct": [0, 0.375, 0.6, 0.025, 0, 0],
    },
    "0,2,4,0,1,13/10/1,1,4,1,3,0/8 1": {
        "gumbel": [0.5061, 0.0013, 0.0435, 0.3955, 0.0536, 0],
        "puct": [0.025, 0.725, 0.25, 0, 0, 0],
    },
    "0,0,1,0,1,1/9/3,2,7,0,4,0/20 1": {
        "gumbel": [0.0051, 0.2474, 0.7472, 0, 0.0003, 0],
        "puct": [0.025, 0.2, 0.775, 0, 0, 0],
    },
}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_policy_is_that_of_mctx(algorithm):
    batch = bh.Batch("kalah", len(MCTX_POLICIES), positions=list(MCTX_POLICIES))
    found = bh.Search(uneven, 40, algorithm, explore=False).run(batch)
    expected = [policies[algorithm] for policies in MCTX_POLICIES.values()]
    np.testing.assert_allclose(found.policy, expected, atol=2e-4)


def test_the_network_is_called_once_for_the_roots_and_once_for_each_simulation():
    network = Recorder()
    bh.Search(network, 10).run(bh.Batch("chess", 7))
    assert [len(observation) for observation, _ in network.calls] == [7] * 11


def test_the_network_is_not_asked_about_a_finished_game():
    network = Recorder()
    last_move, running = "0,0,1/9/2,0,0/0 0", "2,2,2/0/2,2,2/0 0"
    found = bh.Search(network, 3).run(bh.Batch("kalah", 2, positions=[last_move, running]))
    assert [len(observation) for observation, _ in network.calls] == [2, 1, 1, 1]
    assert found.value[0] == 1


@pytest.mark.parametrize("settings", [{}, {"history": 3, "dtype": "float32"}])
@pytest.mark.parametrize("variant", ["chess", "checkers", "kalah"])
def test_leaves_look_as_the_batch_would_show_them(variant, settings):
    network, batch = Recorder(), bh.Batch(variant, 16, seed=0, opening_moves=5, **settings)
    found = bh.Search(network, 1).run(batch)
    steps = [batch.observe(), batch.step(found.actions)]
    for (observation, action_mask), step in zip(network.calls, steps, strict=True):
        np.testing.assert_array_equal(observation, step.observation, strict=True)
        np.testing.assert_array_equal(action_mask, step.action_mask, strict=True)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("variant", ["chess", "backgammon"])
def test_a_seed_fixes_the_result_on_any_number_of_threads(variant, algorithm):
    def run(threads, seed):
        batch = bh.Batch(variant, 300, seed=0, threads=threads, opening_moves=3)
        return bh.Search(uneven, 4, algorithm, seed).run(batch)

    assert_same(run(1, 5), run(3, 5))
    assert (run(1, 5).actions != run(1, 6).actions).any()


def test_rows_that_are_left_out_get_zeros_and_change_no_other():
    network, rows = Recorder(), np.arange(8) % 3 == 0
    whole = bh.Search(uneven, seed=0).run(kalah())
    part = bh.Search(network, seed=0).run(kalah(), rows)
    assert len(network.calls[0][0]) == 3
    for field in ("actions", "policy", "value"):
        np.testing.assert_array_equal(getattr(part, field).T, getattr(whole, field).T * rows)
    assert (part.legal[~rows] == -1).all()
    assert not bh.Search(pytest.fail).run(kalah(), []).policy.any()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_noise_varies_the_play_unless_it_is_turned_off(algorithm):
    def actions(explore):
        search = bh.Search(uneven, 8, algorithm, seed=0, explore=explore)
        return set(search.run(bh.Batch("chess", 64)).actions)

    assert len(actions(True)) > 3
    assert len(actions(False)) == 1


def test_without_simulations_gumbel_samples_from_the_prior():
    prior = np.array([0.5, 0.25, 0.125, 0.125, 0, 0])
    logits = np.log(prior, where=prior > 0, out=np.full(6, -np.inf))
    search = bh.Search(lambda _, mask: (mask * 0 + logits, np.zeros(len(mask))), 0, seed=0)
    actions = search.run(bh.Batch("kalah", 20_000)).actions
    np.testing.assert_allclose(np.bincount(actions, minlength=6) / 20_000, prior, atol=0.015)


def test_dirichlet_noise_has_the_mean_and_variance_of_its_definition():
    def flat(_, mask):
        return np.zeros(mask.shape), np.zeros(len(mask))

    search = bh.Search(flat, 0, "puct", seed=0, dirichlet_alpha=0.5, dirichlet_fraction=0.4)
    noise = (search.run(bh.Batch("kalah", 20_000)).policy - 0.6 / 6) / 0.4
    np.testing.assert_allclose(noise.mean(0), 1 / 6, atol=0.01)
    np.testing.assert_allclose(noise.var(0), (1 / 6) * (5 / 6) / (6 * 0.5 + 1), rtol=0.06)


def test_a_pickle_or_copy_goes_on_as_the_original_would():
    search = bh.Search(uneven, 8, "puct", temperature=2)
    first = search.run(kalah(64))
    twins = [pickle.loads(pickle.dumps(search)), copy.deepcopy(search)]
    second = search.run(kalah(64))
    assert (first.actions != second.actions).any()
    for twin in twins:
        assert_same(twin.run(kalah(64)), second)


def assert_reads_alike(convert):
    def rounded(observation, action_mask):
        return [np.round(array * 8) / 8 for array in uneven(observation, action_mask)]

    converted = bh.Search(lambda *leaves: tuple(map(convert, rounded(*leaves))), seed=0)
    assert_same(converted.run(kalah()), bh.Search(rounded, seed=0).run(kalah()))


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        lambda array: np.asfortranarray(array, np.float32),
        lambda array: array.astype(np.float16),
        lambda array: array.astype(">f4"),
        lambda array: array.astype(np.float32).repeat(2, 0)[::2],
        lambda array: array.reshape(len(array), -1),
        memoryview,
    ],
)
def test_arrays_of_any_type_and_layout_are_read_alike(convert):
    assert_reads_alike(convert)


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_torch_tensors_are_read_even_with_a_gradient(dtype):
    torch = pytest.importorskip("torch")
    assert_reads_alike(lambda a: torch.tensor(a, dtype=getattr(torch, dtype), requires_grad=True))


def with_last(array, entry):
    array.flat[-1] = entry
    return array


@pytest.mark.parametrize(
    ("spoil", "error", "cause"),
    [
        (lambda logits, values: logits, bh.ArgumentError, "a pair"),
        (lambda logits, values: (values, logits), bh.ArgumentError, r"logits of the shape \(8,\)"),
        (lambda logits, values: (logits.T, values), bh.ArgumentError, r"\(6, 8\), not \(8, 6\)"),
        (lambda logits, values: (logits, values[1:]), bh.ArgumentError, "values of the shape"),
        (lambda logits, values: (logits, "high"), bh.ArgumentError, "no array of numbers"),
        (lambda logits, values: (with_last(logits, np.nan), values), bh.ArgumentError, "NaN"),
        (lambda logits, values: (with_last(logits, np.inf), values), bh.ArgumentError, "index 7"),
        (lambda logits, values: (logits, with_last(values, np.nan)), bh.ArgumentError, "NaN"),
        (lambda logits, values: (logits, with_last(values, -np.inf)), bh.ArgumentError, "-inf"),
        (lambda logits, values: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_a_bad_answer_in_mid_search_is_refused_and_changes_nothing(spoil, error, cause):
    network, batch = Recorder(), kalah()

    def fails_once(*leaves):
        answer = network(*leaves)
        return spoil(*answer) if len(network.calls) == 3 else answer

    search, before = bh.Search(fails_once, seed=0), pickle.dumps(batch)
    with pytest.raises(error, match=cause):
        search.run(batch)
    assert pickle.dumps(batch) == before
    assert_same(search.run(batch), bh.Search(uneven, seed=0).run(kalah()))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("extreme", [-np.inf, -3e38, 3e38])
def test_extreme_logits_still_give_a_policy(extreme, algorithm):
    def network(_, mask):
        return np.where(mask, extreme, 0), np.zeros(len(mask))

    batch = kalah()
    found = bh.Search(network, 8, algorithm).run(batch)
    np.testing.assert_allclose(found.policy.sum(1), 1, atol=1e-5)
    batch.step(found.actions)


def test_a_network_cannot_step_the_batch_or_restart_the_search_under_it():
    batch = kalah()
    search = bh.Search(uneven)
    for meddle in (batch.reset, lambda: search.run(batch)):
        search.evaluate = lambda *_, meddle=meddle: meddle()
        with pytest.raises(bh.StateError, match="in use"):
            search.run(batch)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"algorithm": "uct"}, "gumbel or puct"),
        ({"simulations": -1}, "simulations must"),
        ({"simulations": 2.5}, "simulations must be a whole number"),
        ({"temperature": 1}, "gumbel has no option .temperature"),
        ({"algorithm": "puct", "dirichlet_alpha": 0}, "dirichlet_alpha must be"),
        ({"value_scale": float("nan")}, "value_scale must be"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_a_bad_setting_is_refused_by_name(settings, cause):
    with pytest.raises(bh.ArgumentError, match=cause):
        bh.Search(uneven, **settings)


def test_trees_too_large_for_memory_are_refused_before_they_grow():
    with pytest.raises(bh.LimitError, match="smaller batch"):
        bh.Search(pytest.fail, 100_000).run(bh.Batch("chess", 1000))
