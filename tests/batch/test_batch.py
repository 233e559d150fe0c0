import copy
import multiprocessing
import pickle

import numpy as np
import pytest

import boardhouse as bh

FIELDS = ["observation", "action_mask", "seat", "rewards", "terminated", "truncated"]
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
ONE_OF_EACH_FAMILY = ["chess960", "draughts-russian", "oware", "backgammon"]


def run(batch, steps):
    """All that the batch shows in so many random steps."""
    shown = []
    for _ in range(steps):
        step = batch.step(batch.random_actions())
        shown += [hash(getattr(step, name).tobytes()) for name in FIELDS]
        shown += [hash(step.final_observation.tobytes()), step.reason]
    return shown


@pytest.mark.parametrize("variant", bh.variants())
@pytest.mark.parametrize("copies", [True, False])
def test_each_row_plays_as_its_own_game_would(variant, copies):
    batch = bh.Batch(variant, 3, seed=0, copy=copies)
    step, ended = batch.reset(), 0
    games = [batch.game(row) for row in range(3)]
    while ended < 3:
        actions = batch.random_actions()
        step = batch.step(actions)
        for row, game in enumerate(games):
            game.step(actions[row])
            assert step.terminated[row] == game.is_over
            assert tuple(step.rewards[row]) == (game.outcome.returns if game.is_over else (0, 0))
            if game.is_over:
                assert step.reason[row] == game.outcome.reason
                assert batch.final_game(row).history() == game.history()
                for seat in (0, 1):
                    assert (step.final_observation[row, seat] == game.observation(seat)).all()
                games[row], ended = batch.game(row), ended + 1
                assert games[row].moves == []
        assert step.seat.tolist() == [game.seat for game in games]
        assert (step.observation == [game.observation() for game in games]).all()
        assert (step.action_mask == [game.action_mask() for game in games]).all()


@pytest.mark.parametrize("variant", ONE_OF_EACH_FAMILY)
def test_a_seed_gives_the_same_games_on_any_number_of_threads(variant):
    def games(seed, threads):
        return run(bh.Batch(variant, 4099, seed=seed, threads=threads, max_steps=5), 12)

    assert games(1, threads=1) == games(1, threads=2) == games(1, threads=5)
    assert games(1, threads=1) != games(2, threads=1)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_goes_on_with_its_parents_batch():
    batch = bh.Batch("chess", 2048, seed=0, threads=3)
    run(batch, 2)
    forking = multiprocessing.get_context("fork")
    receiver, sender = forking.Pipe(duplex=False)
    child = forking.Process(target=lambda: sender.send(run(batch, 3)), daemon=True)
    child.start()
    assert receiver.poll(60)
    assert receiver.recv() == run(batch, 3)
    child.join()


@pytest.mark.parametrize("variant", ONE_OF_EACH_FAMILY)
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_keeps_history_and_generators(variant, duplicate):
    batch = bh.Batch(variant, 16, history=3, max_steps=40, opening_moves=2, dtype="float32")
    run(batch, 55)
    twin = duplicate(batch)
    assert (twin.observe().observation == batch.observe().observation).all()
    assert twin.game(3).history() == batch.game(3).history()
    assert run(twin, 60) == run(batch, 60)


def test_a_pickle_remembers_repetitions():
    batch = bh.Batch("chess", 1)
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        batch = pickle.loads(pickle.dumps(batch))
        step = batch.step([batch.game(0).text_to_action(move)])
    assert step.reason == ["repetition"]


def test_a_step_cap_truncates_unless_a_rule_ends_the_game():
    batch = bh.Batch("chess", 2, positions=MATE_IN_ONE, max_steps=1)
    game = batch.game(1)
    step = batch.step([game.text_to_action("Ra8#"), game.text_to_action("Ra2")])
    assert (step.terminated.tolist(), step.truncated.tolist()) == ([True, False], [False, True])
    assert step.rewards.tolist() == [[1, -1], [0, 0]]
    assert (step.reason, step.final_seat.tolist()) == (["checkmate", "max_steps"], [-1, 1])
    game.play("Ra2")
    assert (step.final_observation[1, 1] == game.observation()).all()


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([0, 1, 6], bh.IllegalMoveError, "index 2"),
        ([0, -1, 0], bh.IllegalMoveError, "at index 1: action -1"),
        (np.array([0, 0, 2**64 - 1], np.uint64), bh.IllegalMoveError, "at index 2"),
        ([0, 2**16, 0], bh.IllegalMoveError, "at index 1"),
        ([0, 1], bh.ArgumentError, "needs 3 actions, not 2"),
        ([[0, 1, 2]], bh.ArgumentError, "one dimension"),
        ([[0], [1, 2], 3], bh.ArgumentError, "actions"),
        ([0.0, 1.0, 2.0], bh.ArgumentError, "integers, not float64"),
        ([True, False, True], bh.ArgumentError, "integers, not bool"),
    ],
)
def test_all_actions_are_checked_before_any_game_changes(actions, error, cause):
    batch = bh.Batch("kalah", 3, seed=0)
    before = pickle.dumps(batch)
    with pytest.raises(error, match=cause):
        batch.step(actions)
    assert pickle.dumps(batch) == before
    assert batch.observe().observation[:, :6].tolist() == [[4] * 6] * 3


def test_an_illegal_action_can_forfeit_its_game():
    batch = bh.Batch("kalah", 3, illegal="forfeit")
    batch.step([0, 2, 0])
    step = batch.step([-5, 2, 0])
    assert step.rewards.tolist() == [[1, -1], [-1, 1], [0, 0]]
    assert step.reason == ["forfeit", "forfeit", None]
    assert batch.final_game(0).outcome == bh.Outcome(0, (1, -1), "forfeit")


@pytest.mark.parametrize(
    "actions",
    [
        *(np.array([5, 0, 3], dtype) for dtype in ["i1", "u1", "i2", "u4", "u8", ">i8", ">u2"]),
        [5, 0, 3],
        (np.int8(5), 0, 3),
        np.array([3, 0, 5])[::-1],
        np.array([[5, 1], [0, 1], [3, 1]])[:, 0],
        np.frombuffer(b"\0" + np.array([5, 0, 3]).tobytes(), np.int64, offset=1),
    ],
)
def test_any_integer_array_is_read_rightly(actions):
    batch = bh.Batch("kalah", 3)
    batch.step(actions)
    assert [batch.game(row).moves for row in range(3)] == [["6"], ["1"], ["4"]]


def test_games_start_from_the_given_positions_in_turn():
    positions = [f"{seeds},1/0/1,1/0 0" for seeds in (1, 2, 3)]
    batch = bh.Batch("kalah", 2, positions=positions)
    assert batch.reset().observation[:, 0].tolist() == [1, 2]
    assert batch.reset().observation[:, 0].tolist() == [3, 1]


def test_opening_moves_vary_the_starts():
    batch = bh.Batch("chess", 32, seed=0, opening_moves=4)
    games = [batch.game(row) for row in range(32)]
    assert {len(game.moves) for game in games} == {4}
    assert len({game.position for game in games}) == 32


@pytest.mark.parametrize("rows", [[0, -1], np.array([True, False, True])])
@pytest.mark.parametrize("copies", [True, False])
def test_chosen_rows_are_reset_or_stepped_alone(rows, copies):
    batch = bh.Batch("chess", 3, copy=copies)
    batch.step(batch.random_actions())
    assert batch.reset(rows).seat.tolist() == [0, 1, 0]
    step = batch.step([2426, -1, 2426], rows)
    assert [len(batch.game(row).moves) for row in range(3)] == [1, 1, 1]
    assert (step.action_mask == [batch.game(row).action_mask() for row in range(3)]).all()


def test_a_mask_of_integers_is_not_taken_for_indices():
    with pytest.raises(bh.ArgumentError, match="row 0 twice"):
        bh.Batch("kalah", 4).step([0] * 4, rows=np.array([0, 0, 1, 1], np.int8))


def test_a_seed_starts_everything_over():
    batch = bh.Batch("backgammon", 8)
    run(batch, 30)
    batch.reset(seed=7)
    assert run(batch, 30) == run(bh.Batch("backgammon", 8, seed=7), 30)


def test_arrays_are_the_callers_own_by_default():
    batch = bh.Batch("chess", 4, seed=0)
    kept = batch.reset().observation[1:]
    expected = kept.copy()
    for _ in range(5):
        step = batch.step(batch.random_actions())
        assert (step.action_mask[0] == batch.game(0).action_mask()).all()
        assert (step.observation[0] == batch.game(0).observation()).all()
        step.action_mask[:], step.observation[:] = True, 9
    assert (kept == expected).all()


def test_views_are_read_only_overwritten_and_outlive_the_batch():
    batch = bh.Batch("kalah", 4, copy=False)
    view = batch.reset().observation
    with pytest.raises(ValueError, match="read-only"):
        view[0] = 0
    batch.step([0] * 4)
    del batch
    assert view[0].tolist() == [4, 4, 4, 4, 4, 4, 0, 0, 5, 5, 5, 5, 4, 0, 1]


def test_float_observations_have_the_same_values():
    small, wide = (bh.Batch("chess", 4, seed=0, dtype=dtype) for dtype in ("uint8", np.float32))
    small, wide = (batch.step(batch.random_actions()).observation for batch in (small, wide))
    assert (small.dtype, wide.dtype) == (np.uint8, np.float32)
    assert (small == wide).all()


def test_history_stacks_earlier_positions_from_the_current_seats_view():
    batch = bh.Batch("chess", 1, seed=0, history=3)
    games = []
    for _ in range(5):
        games.insert(0, batch.game(0))
        frames = [game.observation(games[0].seat) for game in games[:3]]
        frames += [np.zeros_like(frames[0])] * (3 - len(frames))
        assert (batch.observe().observation[0] == np.concatenate(frames)).all()
        batch.step(batch.random_actions())


def test_whole_moves_are_observed_and_played_by_their_place():
    batch = bh.Batch("backgammon", 4, seed=0, cube=False)
    games = [batch.game(row) for row in range(4)]
    observations, offsets = batch.move_observations()
    batch.play_listed([2] * 4)
    for row, game in enumerate(games):
        assert (observations[offsets[row] : offsets[row + 1]] == game.move_observations()).all()
        game.play(game.legal_moves()[2])
        assert batch.game(row).position == game.position


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_the_observations_of_moves_are_the_callers_while_a_view_of_them_lives(dtype):
    batch = bh.Batch("checkers", 1, seed=0, dtype=dtype)
    kept, first = batch.move_observations()[0][1:], batch.game(0).move_observations()
    for _ in range(8):
        batch.play_listed([0])
        observations, _ = batch.move_observations()
        assert observations.dtype == dtype
        assert np.array_equal(observations, batch.game(0).move_observations())
    assert np.array_equal(kept, first[1:])


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_torch_shares_the_arrays_memory(dtype):
    torch = pytest.importorskip("torch")
    batch = bh.Batch("chess", 4, dtype=dtype)
    step = batch.step(torch.full((4,), 2426))
    for array in (getattr(step, name) for name in FIELDS):
        assert torch.from_numpy(array).data_ptr() == array.ctypes.data


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"size": 0}, bh.ArgumentError, "size must be from 1"),
        ({"size": 10**12}, bh.ArgumentError, "size must be from 1"),
        ({"threads": 0}, bh.ArgumentError, "threads must be from 1"),
        ({"history": 0}, bh.ArgumentError, "history must be from 1"),
        ({"max_steps": 0}, bh.ArgumentError, "max_steps must be from 1"),
        ({"dtype": "float64"}, bh.ArgumentError, "dtype must be"),
        ({"illegal": "ignore"}, bh.ArgumentError, "illegal must be"),
        ({"positions": []}, bh.ArgumentError, "positions is empty"),
        ({"positions": [MATE_IN_ONE, "?"]}, bh.PositionError, "at index 1"),
        ({"positions": "k7/8/K7/8/8/8/8/8 w - -"}, bh.PositionError, "already over"),
        ({"position": MATE_IN_ONE}, bh.ArgumentError, "use positions="),
        ({"pits": 4}, bh.VariantError, 'no option "pits"'),
    ],
)
def test_bad_settings_are_refused_by_name(settings, error, cause):
    with pytest.raises(error, match=cause):
        bh.Batch("chess", **{"size": 2, **settings})
