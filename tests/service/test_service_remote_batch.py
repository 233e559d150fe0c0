"""`RemoteBatch`, held to what `Batch` does."""

import copy
import gc

import grpc
import numpy as np
import pytest
from service_harness import eventually

import boardhouse as bh
from boardhouse.grpc import RemoteBatch

FIELDS = "observation action_mask seat rewards terminated truncated final_observation final_seat"
KEY = "0123456789abcdef"

on_sqlite = pytest.mark.parametrize("server", ["sqlite"], indirect=True)
own_server = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def assert_same(ours, theirs):
    for name in FIELDS.split():
        np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name), name, strict=True)
    assert ours.reason == theirs.reason


def pair(server, variant, size, **settings):
    return RemoteBatch(server.channel, variant, size, **settings), bh.Batch(
        variant, size, **settings
    )


def play_alike(remote, local, steps):
    """Each draws its own random actions. It gives the number of games that ended."""
    endings = 0
    for _ in range(steps):
        step = remote.step(remote.random_actions())
        assert_same(step, local.step(local.random_actions()))
        assert all(map(np.array_equal, remote.legal_actions(), local.legal_actions()))
        endings += sum(map(bool, step.reason))
    return endings


@on_sqlite
@pytest.mark.parametrize("variant", bh.variants())
def test_a_seed_gives_the_arrays_of_a_local_batch(server, variant):
    remote, local = pair(server, variant, 6, seed=7, max_steps=45)
    assert (remote.spec, remote.observation_shape) == (local.spec, local.observation_shape)
    assert_same(remote.reset(), local.reset())
    assert play_alike(remote, local, 50) >= len(remote) == 6


@on_sqlite
@pytest.mark.parametrize(
    ("variant", "settings"),
    [
        ("checkers", {"dtype": "float32", "history": 3, "opening_moves": 30}),
        ("kalah", {"positions": ["0,1/2/1,0/0 0", "2,1/0/1,3/0 1"]}),
        ("backgammon", {"match_length": 2, "max_steps": 30, "copy": False}),
        ("backgammon", {"opening_moves": 8, "opening_cube": False}),
    ],
)
def test_each_setting_and_method_does_as_in_a_local_batch(server, variant, settings):
    remote, local = pair(server, variant, 4, seed=2**64 - 1, **settings)
    assert remote.final_game(0) is None
    assert play_alike(remote, local, 40) > 0
    for call in [
        lambda batch: batch.step(batch.random_actions().astype(np.uint16), rows=[0, -1]),
        lambda batch: batch.reset(rows=np.array([False, True, True, False])),
        lambda batch: batch.play_listed([0] * 4),
        lambda batch: batch.observe(),
    ]:
        ours, theirs = call(remote), call(local)
        assert_same(ours, theirs)
        assert ours.observation.flags.writeable == theirs.observation.flags.writeable
    np.testing.assert_equal(remote.move_observations(), local.move_observations())
    for row in range(-1, 4):
        assert remote.game(row).history() == local.game(row).history()
        assert str(remote.final_game(row)) == str(local.final_game(row))
    assert_same(remote.reset(seed=5), local.reset(seed=5))
    play_alike(remote, local, 3)


@on_sqlite
def test_an_illegal_action_may_forfeit(server):
    remote, local = pair(server, "chess", 2, illegal="forfeit")
    step = remote.step([2426, -1])
    assert_same(step, local.step([2426, -1]))
    assert step.rewards.tolist() == [[0, 0], [-1, 1]]


@on_sqlite
@pytest.mark.parametrize(
    "call",
    [
        lambda batch: batch.step([2426, 2426, 0]),
        lambda batch: batch.step([2426, 2426, 2**40]),
        lambda batch: batch.step([2426] * 200_000),
        lambda batch: batch.step([0.5] * 3),
        lambda batch: batch.step([2426] * 3, rows=[0, 0]),
        lambda batch: batch.reset([True]),
        lambda batch: batch.reset([0], seed=1),
        lambda batch: batch.play_listed([0, 0, 20]),
        lambda batch: batch.game(3),
    ],
)
def test_a_refusal_is_that_of_a_local_batch_and_changes_no_game(server, call):
    remote, local = pair(server, "chess", 3, seed=0)
    with pytest.raises(bh.Error) as expected:
        call(local)
    with pytest.raises(expected.type) as raised:
        call(remote)
    assert str(raised.value) == str(expected.value)
    assert [remote.game(row).moves for row in range(3)] == [[]] * 3
    play_alike(remote, local, 2)


@on_sqlite
@pytest.mark.parametrize(
    ("settings", "error", "says"),
    [
        ({"variant": "go"}, bh.VariantError, "go"),
        ({"size": 0}, bh.ArgumentError, "0 rows"),
        ({"size": 65_537}, bh.LimitError, "up to 65536 rows"),
        ({"variant": "chess", "size": 2000, "history": 64}, bh.LimitError, "over 64 MiB"),
        ({"max_steps": 10_001}, bh.LimitError, "at most 10000"),
        ({"opponent": "uci:command=true"}, bh.ArgumentError, "this server has engine"),
        ({"opponent": "bot:level=9"}, bh.ArgumentError, "from 1 to 8"),
        ({"opponent": "random", "seat": 2}, bh.ArgumentError, "seat must be"),
        (
            {"opponent": "random", "seat": 1, "positions": "0,1/2/1,0/0 0"},
            bh.StateError,
            "keep ending",
        ),
    ],
)
def test_a_batch_that_cannot_start_says_why(server, settings, error, says):
    with pytest.raises(error, match=says):
        RemoteBatch(server.channel, **{"variant": "kalah", "size": 2, **settings})


@on_sqlite
@pytest.mark.parametrize(("opponent", "seat"), [("random", 1), ("bot:level=4", "random")])
def test_against_a_bot_the_client_is_always_to_act_and_gets_its_games_returns(
    server, opponent, seat
):
    def play():
        step, returns, seats = batch.reset(seed=3), [], set()
        while len(returns) < 60:
            held, step = step.seat, batch.step(batch.random_actions())
            seats |= set(enumerate(held.tolist()))
            assert (step.seat == held)[~step.terminated].all()
            for row in np.flatnonzero(step.terminated):
                assert tuple(step.rewards[row]) == batch.final_game(row).outcome.returns
                returns.append(step.rewards[row, held[row]])
        return returns, seats

    batch = RemoteBatch(server.channel, "kalah", 4, opponent=opponent, seat=seat, pits=4)
    returns, seats = play()
    assert seats == {(row, own) for row in range(4) for own in (0, 1) if seat in (own, "random")}
    assert (np.mean(returns) < -0.6) == (opponent != "random")
    assert play()[0] == returns


@own_server
def test_an_address_and_a_key_are_enough_and_closing_frees_the_games(start):
    server = start("--max-batches=1", f"--api-key={KEY}")

    def attempt():
        try:
            return RemoteBatch(server.address, "chess", 1024, api_key=KEY, dtype="float32")
        except bh.LimitError:
            return None

    with pytest.raises(grpc.RpcError, match="API key"):
        RemoteBatch(server.address, "kalah", 1)
    with attempt() as batch:
        assert batch.observe().observation.nbytes > 4 << 20, "gRPC's usual limit on a reply"
        assert attempt() is None
        with pytest.raises(TypeError, match="on the server"):
            copy.deepcopy(batch)
    with pytest.raises(bh.StateError, match="closed"):
        batch.observe()
    eventually(attempt)
    gc.collect()
    eventually(attempt)


@own_server
def test_ctrl_c_ends_a_long_step_and_the_batch(start, interrupt):
    server = start("--max-batches=1", "--bot=slow=mcts:simulations=1000000000")
    batch = RemoteBatch(server.channel, "chess", 1, opponent="slow")
    interrupt(lambda: batch.step([2426]))
    with pytest.raises(bh.StateError, match="closed"):
        batch.observe()


@on_sqlite
def test_packed_arrays_are_refused(server):
    with pytest.raises(bh.ArgumentError, match="cannot be packed"):
        RemoteBatch(server.channel, "chess", 1, packed=True)
