"""A batch on a device, against the NumPy batch."""

import copy
import pickle

import numpy as np
import pytest
from device_cases import CASES, ENDINGS, FIELDS, NAMES, assert_same, host

import boardhouse as bh

torch = pytest.importorskip("torch")


def pair(variant, size, device, **settings):
    return (bh.Batch(variant, size, seed=7, device=it, **settings) for it in (device, None))


def play(ours, theirs, steps):
    """Gives the number of games that ended."""
    ended = 0
    for _ in range(steps):
        actions = theirs.random_actions()
        step, expected = ours.step(ours.random_actions()), theirs.step(actions)
        assert_same(step, expected, FIELDS + ENDINGS)
        assert step.reason == expected.reason
        ended += expected.terminated.sum() + expected.truncated.sum()
    return ended


@pytest.mark.parametrize(("variant", "options"), CASES, ids=NAMES)
def test_a_million_steps_give_the_arrays_of_the_numpy_batch(variant, options, device):
    ours, theirs = pair(variant, 500, device, copy=False, threads=1, **options)
    assert_same(ours.observe(), theirs.observe(), FIELDS)
    ended = 0
    for _ in range(2000):
        step, expected = ours.step(ours.random_actions()), theirs.step(theirs.random_actions())
        assert_same(step, expected, FIELDS)
        ended += expected.terminated.sum()
    assert ended > 500


@pytest.mark.parametrize(
    "settings",
    [
        {"history": 5, "max_steps": 23},
        {"opening_moves": 200, "threads": 3},
        {"opening_moves": 3, "opening_cube": False, "history": 2, "max_steps": 60},
    ],
)
@pytest.mark.parametrize("variant", ["chess960", "draughts-frisian", "oware", "backgammon"])
def test_settings_mean_the_same_and_endings_are_told_alike(variant, settings, device):
    assert play(*pair(variant, 131, device, **settings), steps=70) > 0


@pytest.mark.parametrize("variant", ["chess", "draughts-turkish", "kalah", "backgammon"])
def test_games_start_from_positions_and_from_other_games(variant, device):
    source = bh.Batch(variant, 9, seed=1, opening_moves=12, opening_cube=False)
    games = [source.game(row) for row in range(9)]
    positions = [game.position for game in games]
    assert play(*pair(variant, 20, device, positions=positions, max_steps=10), steps=35) > 0
    batches = (
        bh.Batch.from_games(games, seed=0, history=3, max_steps=10, device=it)
        for it in (device, None)
    )
    assert play(*batches, steps=35) > 0


def test_rows_resets_and_seeds_do_what_they_do_without_a_device(device):
    ours, theirs = pair("backgammon", 40, device, max_steps=5)
    random = np.random.default_rng(0)

    def both(method, *arguments, **keywords):
        steps = [getattr(batch, method)(*arguments, **keywords) for batch in (ours, theirs)]
        assert_same(*steps, FIELDS + ENDINGS)

    both("reset")
    for turn in range(30):
        rows = random.random(40) < 0.6
        actions = np.where(rows, theirs.random_actions(), -5)
        assert (host(ours.random_actions())[rows] == actions[rows]).all()
        given = [torch.tensor(rows, device=device), rows.nonzero()[0].tolist(), rows][turn % 3]
        assert_same(ours.step(actions, given), theirs.step(actions, rows), FIELDS + ENDINGS)
        match turn % 5:
            case 0:
                both("observe")
            case 1:
                both("reset", [3, 1, -1])
            case 2:
                both("reset", seed=turn)


@pytest.mark.parametrize("action", [-1, 0, 4672, 2**16 + 674, 2**63 - 1, -(2**63)])
def test_an_illegal_action_is_refused_and_changes_no_game(action, device):
    ours, theirs = pair("chess", 300, device, copy=False)
    actions = torch.tensor(theirs.random_actions(), device=device)
    ours.random_actions()
    actions[[250, 17]] = action
    with pytest.raises(bh.IllegalMoveError, match=f"index 17: action {action} "):
        ours.step(actions)
    assert_same(ours.observe(), theirs.observe(), FIELDS)
    play(ours, theirs, steps=3)


@pytest.mark.parametrize("variant", ["chess", "checkers", "oware", "backgammon"])
def test_any_integer_forfeits_as_it_does_without_a_device(variant, device):
    ours, theirs = pair(variant, 200, device, illegal="forfeit")
    random = np.random.default_rng(0)
    for _ in range(40):
        wild = random.integers(-(2**63), 2**63, 200) >> random.integers(64, size=200)
        actions = np.where(random.random(200) < 0.1, wild, theirs.random_actions())
        step, expected = ours.step(torch.tensor(actions)), theirs.step(actions)
        assert_same(step, expected, FIELDS + ENDINGS)
        assert step.reason == expected.reason
    assert "forfeit" in step.reason


def test_actions_may_have_any_integer_type_and_layout(device):
    ours, theirs = pair("kalah", 8, device)
    for dtype in (torch.uint8, torch.int16, torch.int32):
        actions = theirs.random_actions()
        strided = torch.tensor(actions.repeat(2), dtype=dtype, device=device)[::2]
        assert_same(ours.step(strided), theirs.step(actions), FIELDS)
    for wrong in (torch.zeros(8), torch.ones(8, dtype=torch.bool), torch.zeros(7, dtype=int), [0]):
        with pytest.raises(bh.ArgumentError, match="actions"):
            ours.step(wrong)


def test_copies_are_the_users_and_views_are_overwritten(device):
    for copies in (True, False):
        batch = bh.Batch("kalah", 4, device=device, copy=copies)
        first = batch.reset()
        second = batch.step(batch.random_actions())
        assert first.observation.device.type == torch.device(device).type
        assert torch.equal(first.observation, second.observation) != copies


def test_a_batch_made_in_inference_mode_works_outside_it(device):
    with torch.inference_mode():
        batch = bh.Batch("kalah", 4, device=device)
    with pytest.raises(bh.IllegalMoveError):
        batch.step([9] * 4)
    assert not batch.step([0] * 4).terminated.any()


def test_a_start_beyond_a_bound_is_refused(device):
    # Eight queens more than Petrović's position can have, with 271 moves.
    crowded = "KQQQQQQQ/Q6Q/Q6Q/Q6Q/Q6Q/Q5QQ/Q5pp/QQQQQQbk w - - 0 1"
    assert bh.Batch("chess", 1, positions=crowded).observe().action_mask.sum() > 218
    with pytest.raises(bh.LimitError, match=r"index 1: .* 218 legal actions"):
        bh.Batch("chess", 1, positions=[bh.Game("chess").position, crowded], device=device)
    maze = "W:WK50:B3,7,10,12,13,14,17,20,21,23,25,30,32,36,38,39,41,43,K47"
    with pytest.raises(bh.LimitError, match="million jumps"):
        bh.Batch("draughts-frisian", 1, positions=maze, device=device)


def test_a_game_that_passes_a_bound_is_cut_short_with_an_error(device):
    game = bh.Game("chess", position="KQQQQQQQ/Q6Q/Q6Q/Q6Q/Q6Q/Q5QQ/Q5pp/QQQQQQbk b - - 0 1")
    batch = bh.Batch("chess", 2, positions=game.position, device=device)
    start = batch.observe()
    with pytest.raises(bh.LimitError, match=r"index 0: the game, which has been cut short"):
        batch.step(batch.random_actions())
    assert torch.equal(batch.observe().observation, start.observation)
    with pytest.raises(bh.LimitError, match="in the search"):
        bh.Search(lambda _, mask: (mask.float(), mask[:, 0].float())).run(batch)


def test_what_a_device_lacks_is_refused_by_name(device):
    for name, value in {"packed": True, "dtype": "float32"}.items():
        with pytest.raises(bh.ArgumentError, match=name):
            bh.Batch("kalah", 4, device=device, **{name: value})
    batch = bh.Batch("kalah", 4, device=device)
    assert isinstance(batch, bh.DeviceBatch)
    for name in ["game", "final_game", "legal_actions", "move_observations", "play_listed"]:
        with pytest.raises(bh.ArgumentError, match=name):
            getattr(batch, name)(0)
    with pytest.raises(bh.ArgumentError, match="device"):
        pytest.importorskip("boardhouse.gymnasium").VectorEnv("kalah", 4, device=device)
    for duplicate in (pickle.dumps, copy.copy, copy.deepcopy):
        with pytest.raises(bh.ArgumentError, match="pickle"):
            duplicate(batch)


@pytest.mark.parametrize("name", ["gpu", "mps", "cuda:99", 1.5])
def test_a_device_that_cannot_be_used_is_named(name):
    with pytest.raises(bh.ArgumentError, match=str(name)):
        bh.Batch("kalah", 4, device=name)


def test_too_little_memory_is_a_limit(device):
    with pytest.raises(bh.LimitError, match="too little memory"):
        bh.Batch("chess", 1 << 22, history=64, device=device)


def test_a_device_that_differs_from_the_cpu_is_not_used(device, monkeypatch):
    from boardhouse._device import self_check

    spec, trace = bh.spec("kalah", pits=9), self_check._trace
    traces = iter([trace(spec, device), trace(bh.spec("kalah", pits=9, first=1), "cpu")])
    monkeypatch.setattr(self_check, "_passed", set())
    monkeypatch.setattr(self_check, "_trace", lambda *_: next(traces))
    with pytest.raises(bh.StateError, match="differently"):
        self_check.check_once(spec, torch.device(device))
    assert not self_check._passed
