"""EnvironmentService on the wire: its messages, its limits, and clients that misbehave."""

import re
import struct
import subprocess
import sys
from contextlib import closing
from itertools import chain, repeat
from queue import SimpleQueue
from signal import SIGTERM
from urllib.request import ProxyHandler, build_opener

import numpy as np
import pytest
from service_harness import FOOLS_MATE, PATIENCE, ROOT, eventually, program, refused, typescript
from service_proxy import Proxy

import boardhouse as bh
from boardhouse import grpc as pb

KEY = "0123456789abcdef"
METRICS = "--metrics-listen=127.0.0.1:0"
OBSERVE = pb.RunRequest(observe={})
TOO_MANY = ("RESOURCE_EXHAUSTED", "TOO_MANY_BATCHES")

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


class Run:
    def __init__(self, server, key=None, **settings):
        self.requests = SimpleQueue()
        self.call = pb.EnvironmentServiceStub(server.channel).Run(
            iter(self.requests.get, None),
            timeout=PATIENCE,
            metadata=[("authorization", f"Bearer {key}")] if key else None,
        )
        self.first = self.ask(start={"variant": "kalah", "size": 2, **settings})

    def ask(self, **command):
        self.requests.put(pb.RunRequest(**command))
        return next(self.call)

    def end(self):
        self.requests.put(None)
        assert list(self.call) == []


def small(*actions):
    return {"type": pb.ELEMENT_TYPE_UINT8, "data": bytes(actions)}


def counter_of_batches(server):
    address, opener = server.announced("metrics"), build_opener(ProxyHandler({}))

    def count():
        with opener.open(f"http://{address}/metrics", timeout=PATIENCE) as page:
            return int(re.search(rb"(?m)^boardhouse_batches (\d+)", page.read())[1])

    return count


def try_run(server, **settings):
    return eventually(lambda: Run(server, **settings), despite="RESOURCE_EXHAUSTED")


def test_arrays_come_with_type_and_shape_and_masks_in_either_form(start):
    server, spec = start(), bh.spec("chess")
    dense = Run(server, variant="chess").first
    lists = Run(server, variant="chess", mask_format=pb.MASK_FORMAT_LISTS).first
    assert (dense.spec.variant, dense.spec.num_actions) == ("chess", 4672)
    assert dense.spec.observation_high.data == spec.observation_high.tobytes()
    for array, kind, shape in [
        (dense.spec.observation_high, "UINT8", [18, 8, 8]),
        (dense.step.observation, "UINT8", [2, 18, 8, 8]),
        (dense.step.action_mask, "BOOL", [2, 4672]),
        (dense.step.rewards, "FLOAT32", [2, 2]),
        (dense.step.endings.observations, "UINT8", [0, 2, 18, 8, 8]),
        (lists.step.legal_actions.actions, "UINT16", [40]),
    ]:
        assert (pb.ElementType.Name(array.type), array.shape) == (f"ELEMENT_TYPE_{kind}", shape)
    assert dense.step.action_mask.data == bh.Game("chess").action_mask().tobytes() * 2
    legal = lists.step.legal_actions
    assert struct.unpack("<3i", legal.offsets.data) == (0, 20, 40)
    assert sorted(np.frombuffer(legal.actions.data, "<u2")[20:]) == bh.Game("chess").legal_actions()


def test_a_bad_request_is_refused_and_the_stream_goes_on(start):
    run = Run(start())
    for command, reason, says in [
        ({"step": {"actions": small(0, 6)}}, "ILLEGAL_ACTION", "at index 1"),
        ({"step": {"actions": small(0)}}, "BAD_ARGUMENT", "needs 2 actions"),
        ({"step": {}}, "BAD_ARGUMENT", "integer type"),
        ({"step": {"actions": {**small(0, 0), "shape": [1, 2]}}}, "BAD_ARGUMENT", "one dimension"),
        ({"step": {"actions": {"type": 5, "data": bytes(9)}}}, "BAD_ARGUMENT", "9 bytes"),
        ({"reset": {"rows": small(1, 1)}}, "BAD_ARGUMENT", "BOOL"),
        ({"set_opponent": {"opponent": {}}}, "BAD_ARGUMENT", "a bot or a bot_level"),
        ({"set_opponent": {"opponent": {"bot": "mcts"}}}, "UNKNOWN_BOT", "has engine"),
        ({"get_game": {"row": 2}}, "BAD_ARGUMENT", "no row 2"),
        ({"start": {}}, "NOT_NOW", "already"),
        ({}, "BAD_ARGUMENT", "no known command"),
    ]:
        refusal = run.ask(**command).refusal
        assert (refusal.reason, says in refusal.message) == (reason, True), refusal
    assert run.ask(observe={}).step == run.first.step
    run.ask(step={"actions": {"type": pb.ELEMENT_TYPE_INT32, "data": struct.pack("<2i", 0, 2)}})
    game = run.ask(get_game={"row": 1}).game
    assert (game.moves, game.position) == (["3"], "4,4,0,5,5,5/1/4,4,4,4,4,4/0 0")
    run.end()


def test_a_bad_start_or_an_oversized_request_ends_the_stream(start):
    server = start("--bot=dice=td")
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "must be start"):
        next(pb.EnvironmentServiceStub(server.channel).Run(iter([OBSERVE])))
    for settings, reason, says in [
        ({"variant": "go"}, "UNKNOWN_VARIANT", "go"),
        ({"size": 0}, "BAD_ARGUMENT", "size"),
        ({"mask_format": 9}, "BAD_ARGUMENT", "mask_format"),
        ({"observation_type": pb.ELEMENT_TYPE_INT8}, "BAD_ARGUMENT", "observation_type"),
        ({"opponent": {"bot_level": 1, "client_seat": 2}}, "BAD_ARGUMENT", "client_seat"),
        ({"opponent": {"bot": "dice"}}, "BAD_ARGUMENT", "the bot dice cannot play"),
    ]:
        with refused("INVALID_ARGUMENT", reason, says):
            Run(server, **settings)
    with refused("RESOURCE_EXHAUSTED", "TOO_LARGE"):
        Run(server).ask(step={"actions": small(*bytes(1 << 20))})


def test_a_connect_client_streams_over_http_2(start):
    command = [program("buf"), "curl", "--http2-prior-knowledge", f"--schema={ROOT / 'proto'}"]
    command += ["--data", '{"start": {"variant": "kalah", "size": 1}} {"getGame": {}}']
    command += [f"http://{start().address}/boardhouse.v1.EnvironmentService/Run"]
    printed = subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert bh.Game("kalah").position in printed


def test_the_servers_move_limit_cuts_games_short(start):
    step = Run(start("--max-moves=1")).ask(step={"actions": small(0, 0)}).step
    assert (step.truncated.data, step.endings.reasons) == (b"\1\1", ["max_steps"] * 2)


@pytest.mark.parametrize(
    ("flag", "settings", "unit"),
    [
        ("--max-batches=16", {}, "batches"),
        ("--max-batch-rows=160", {"size": 10}, "rows"),
        ("--max-batch-mib=8", {"variant": "chess", "size": 10}, "KiB"),
    ],
)
def test_the_server_and_each_address_without_a_key_have_limits(start, flag, settings, unit):
    server = start(flag, "--rate-limit=100000", "--allow-anonymous", f"--api-key={KEY}")
    own = [Run(server, **settings) for _ in range(2)]
    with refused(*TOO_MANY, "an address without a key may hold"):
        Run(server, **settings)
    with refused(*TOO_MANY, "the server may hold"):
        own.extend(Run(server, KEY, **settings) for _ in range(20))
    assert len(own) >= 16
    with refused(*TOO_MANY, unit):
        Run(server, KEY, **settings)
    own[0].end()
    try_run(server, **settings)


def test_callers_without_a_key_leave_batches_for_each_other_and_the_operator(start, elsewhere):
    server, held = start("--max-batches=8", "--allow-anonymous", f"--api-key={KEY}"), []
    for caller, count in [(server, 6), (elsewhere(server), 7)]:
        with refused(*TOO_MANY, "without a key may hold"):
            held.extend(Run(caller) for _ in range(9))
        assert len(held) == count
    Run(server, KEY)


def test_the_logs_of_long_games_count_against_the_memory(start):
    server = start("--max-batch-mib=4")
    options = {"match_length": 63, "cube": False}

    def play(batch):
        # By then the logs alone would hold more: two bytes for each action and roll.
        for _ in range(4000):
            batch.step(batch.random_actions())

    with (
        pb.RemoteBatch(server.address, "backgammon", 512, seed=0, **options) as batch,
        pytest.raises(Exception, match="4096 KiB for batches"),
    ):
        play(batch)


def test_what_could_never_fit_is_too_large(start):
    server = start("--max-batch-mib=1")
    with refused("RESOURCE_EXHAUSTED", "TOO_LARGE", "1024 KiB"):
        Run(server, variant="chess", size=100)
    run = Run(server, variant="chess", size=20)
    assert run.ask(observe_moves={}).refusal.reason == "TOO_LARGE"
    assert run.ask(observe={}).step == run.first.step


def test_a_client_that_stops_reading_is_no_longer_heard_and_loses_its_batch(start):
    server = start(METRICS, "--batch-timeout=1s")
    batches = counter_of_batches(server)
    first = pb.RunRequest(start={"variant": "chess", "size": 200})
    channel = server.connect(options=[("grpc.http2.bdp_probe", 0)])
    call = pb.EnvironmentServiceStub(channel).Run(chain([first], repeat(OBSERVE, 1000)))
    next(call)
    eventually(lambda: batches() == 0)
    unread = []
    with refused("DEADLINE_EXCEEDED", "BATCH_IDLE"):
        unread.extend(call)
    assert 0 < len(unread) < 12


def test_unread_replies_count_against_the_memory_until_their_client_goes(start):
    server = start(METRICS, "--max-batch-mib=10")
    batches, large = counter_of_batches(server), {"variant": "chess", "size": 200}
    channel = server.connect(options=[("grpc.http2.bdp_probe", 0)])
    run = pb.EnvironmentServiceStub(channel).Run
    call = run(iter([pb.RunRequest(start=large), OBSERVE]))
    next(call)
    eventually(lambda: batches() == 0)
    with refused(*TOO_MANY, "KiB"):
        Run(server, **large)
    call.cancel()
    try_run(server, **large)


VANISHING = """
import sys
from boardhouse.grpc import RemoteBatch
batch = RemoteBatch(sys.argv[1], "chess", 1, opponent="slow")
print(flush=True)
batch.step([2426])
"""


def test_games_and_other_batches_go_on_beside_endless_steps_which_end_with_their_clients(start):
    server = start(METRICS, "--bot=slow=mcts:simulations=1000000000")
    batches = counter_of_batches(server)
    command = [sys.executable, "-c", VANISHING, server.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as client:
        try:
            client.stdout.readline()
            busy = [Run(server, opponent={"bot": "slow", "client_seat": 0}) for _ in range(4)]
            for run in busy:
                run.requests.put(pb.RunRequest(step={"actions": small(0, 0)}))
            assert server.create().play(*FOOLS_MATE).outcome.reason == "checkmate"
            hosted = server.create(players=[{"bot_level": 1}, {}])
            eventually(lambda: hosted.read().seat == 1)
            Run(server, opponent={"bot_level": 1}).end()
            assert batches() == 5
        finally:
            client.kill()
    for run in busy:
        run.call.cancel()
    eventually(lambda: batches() == 0)


def test_a_client_that_vanishes_without_a_word_loses_its_batch(start):
    server = start(METRICS, "--batch-timeout=1s")
    batches, proxy = counter_of_batches(server), Proxy(int(server.address.split(":")[1]))
    with closing(proxy), pb.RemoteBatch(f"127.0.0.1:{proxy.port}", "kalah", 1):
        proxy.go_silent()
        eventually(lambda: batches() == 0)


def test_stopping_ends_a_stream_as_unavailable(start):
    server = start()
    run = Run(server)
    server.process.send_signal(SIGTERM)
    with refused("UNAVAILABLE", "SHUTTING_DOWN"):
        next(run.call)
    assert server.process.wait(PATIENCE) == 0


def test_the_typescript_example_learns_to_beat_random_play(start):
    command = [*typescript("python/examples/learn_kalah.ts"), f"http://{start().address}"]
    printed = subprocess.check_output(command, text=True, timeout=5 * PATIENCE)
    untrained, trained = map(float, re.findall(r"won ([\d.]+)% of 2048 games", printed))
    assert untrained < 60 < 80 < trained
