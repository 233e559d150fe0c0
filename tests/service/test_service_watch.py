"""WatchGame."""

import random
import signal
from itertools import islice

import pytest
from service_harness import FOOLS_MATE, PATIENCE, events_of, eventually, refused

from boardhouse import grpc as pb


def test_a_watch_gives_a_snapshot_then_every_event_and_ends_with_the_game(server):
    hosted = server.create()
    hosted.play(FOOLS_MATE[0])
    watch = hosted.watch()
    assert next(watch).snapshot == hosted.game
    told = [hosted.play(move) for move in FOOLS_MATE[1:]]
    events = list(events_of(watch))
    assert [event.game for event in events] == told
    assert [event.move.text for event in events] == FOOLS_MATE[1:]
    assert [(event.version, event.seat) for event in events] == [(2, 1), (3, 0), (4, 1)]


def test_a_watch_resumes_after_any_version(server):
    hosted, choices, told = server.create("backgammon"), random.Random(0), []
    for _ in range(40):
        moves = [move for move in hosted.legal_moves() if move != "double"]
        told.append(hosted.play(choices.choice(moves)))
    told.append(hosted.act("Resign", 0))
    server.restart()
    for version in [0, 1, 24, 25, 40]:
        resumed = events_of(hosted.watch(after_version=version))
        assert [event.game for event in resumed] == told[version:]


@pytest.mark.parametrize("fields", [{}, {"after_version": 4}])
def test_a_watch_of_a_finished_game_still_shows_the_end(server, fields):
    hosted = server.create()
    hosted.play(*FOOLS_MATE)
    assert [message.snapshot for message in hosted.watch(**fields)] == [hosted.game]


@pytest.mark.parametrize("version", [-1, 1])
def test_a_watch_cannot_resume_from_a_version_that_never_was(server, version):
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "after_version"):
        next(server.create().watch(after_version=version))


def test_a_quiet_watch_gets_heartbeats(start):
    hosted = start("--heartbeat=30ms").create()
    hosted.play("e4")
    assert [message.heartbeat.version for message in islice(hosted.watch(), 1, 4)] == [1, 1, 1]


def test_a_watcher_that_does_not_read_holds_nobody_up_and_misses_nothing(server):
    hosted, choices = server.create(), random.Random(2)
    # A small fixed window, so that the server cannot hand the events over to the client's buffers.
    options = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    with server.connect(options=options) as channel:
        request = pb.WatchGameRequest(game_id=hosted.id)
        watch = pb.GameServiceStub(channel).WatchGame(request, timeout=PATIENCE)
        next(watch)
        played = [hosted.play_at_random(choices) for _ in range(120)]
        hosted.act("Resign", 0)
        assert [event.move.text for event in events_of(watch)] == [*played, ""]


def test_watches_are_limited_and_a_closed_one_frees_its_place(start):
    hosted = start("--max-watches=2").create()
    watches = [hosted.watch(), hosted.watch()]
    assert all(next(watch).HasField("snapshot") for watch in watches)
    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_WATCHES"):
        next(hosted.watch())
    assert hosted.play("e4").version == 1
    watches[0].cancel()
    assert (
        eventually(lambda: next(hosted.watch()), despite="RESOURCE_EXHAUSTED").snapshot.version == 1
    )


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_shutdown_ends_open_watches_and_does_not_wait_for_them(start, how):
    # Waiting out this deadline would exceed the test's patience.
    server = start("--shutdown-timeout=1h")
    watch = server.create().watch()
    next(watch)
    server.process.send_signal(how)
    with refused("UNAVAILABLE", "SHUTTING_DOWN"):
        next(watch)
    server.channel.close()
    assert server.process.wait(PATIENCE) == 0


def test_shutdown_drops_a_stream_that_outlasts_the_deadline(start):
    server = start("--shutdown-timeout=200ms")
    health = server.channel.unary_stream("/grpc.health.v1.Health/Watch")(b"", timeout=2 * PATIENCE)
    next(health)
    assert server.stop(signal.SIGTERM) == 0
