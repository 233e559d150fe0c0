"""One address floods, and another is served all the same. What counts is order, never time."""

import os
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from itertools import islice

import pytest
from service_harness import (
    PATIENCE,
    control,
    events_of,
    eventually,
    long_game,
    program,
    refused,
    result,
    secret_id,
)

from boardhouse import grpc as pb

KEY = "0123456789abcdef"
FULL = ("RESOURCE_EXHAUSTED", "STORAGE_QUOTA")

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def on_one_core(start):
    """A server whose clients each get one thread and 64 places in a queue, on any machine."""
    server = start()
    server.stop()
    core = min(os.sched_getaffinity(0))
    server.command = [program("taskset"), "--cpu-list", str(core), *server.command]
    server.start()
    return server


def flood(server, method, count, **fields):
    stub = pb.GameServiceStub if method.endswith("Game") else pb.RulesServiceStub
    send, request = getattr(stub(server.channel), method), getattr(pb, f"{method}Request")(**fields)
    return [send.future(request, timeout=PATIENCE) for _ in range(count)]


def done(calls):
    return [call for call in calls if call.done()]


@on_sqlite
def test_a_full_queue_refuses_only_the_address_that_filled_it(on_one_core, elsewhere):
    calls = flood(
        elsewhere(on_one_core), "AnalysePosition", 65, variant="chess", time={"seconds": 5}
    )
    with refused("RESOURCE_EXHAUSTED", "BUSY"):
        eventually(lambda: done(calls))[0].result()
    assert on_one_core.call("AnalysePosition", variant="chess", nodes=10).lines
    assert len(done(calls)) < 10


@on_sqlite
@pytest.mark.parametrize("method", ["InspectPosition", "ExportGame", "CreateGame"])
def test_a_quick_call_does_not_wait_for_the_slow_ones_of_another(on_one_core, elsewhere, method):
    server, record = on_one_core, str(long_game().record())
    slow, quick = {
        "InspectPosition": (
            {"variant": "chess", "moves": long_game().moves, "include_steps": True},
            {"variant": "chess"},
        ),
        "ExportGame": (
            {"game_id": server.create(record=record).id},
            {"game_id": server.create().id},
        ),
        "CreateGame": ({"record": record}, {"record": "1. e4"}),
    }[method]
    calls = flood(elsewhere(server), method, 63, **slow)
    eventually(lambda: len(done(calls)) >= 3)
    server.call(method, **quick)
    assert len(done(calls)) < 50


@on_sqlite
@pytest.mark.parametrize("sent", [b"", b"PRI", b"GET /healthz HTTP/1.1\r\nhost: a\r\n\r\n"])
def test_the_sockets_of_one_address_leave_room_for_others(start, sent):
    server = start()
    server.stop()
    server.command = [program("prlimit"), "--nofile=256", *server.command]
    server.start()
    hosted, port = server.create(), int(server.address.split(":")[1])
    watch = events_of(hosted.watch(after_version=0))
    with ExitStack() as sockets:
        for _ in range(300):
            opened = socket.create_connection(("127.0.0.1", port), 10, ("127.0.0.2", 0))
            sockets.enter_context(opened)
            with suppress(ConnectionError):
                opened.sendall(sent)
                opened.recv(1000 if sent.endswith(b"\n") else 0)
        # An address's silent sockets make room even for its own next one.
        for source in ["127.0.0.1"] if sent.endswith(b"\n") else ["127.0.0.1", "127.0.0.2"]:
            with closing(HTTPConnection("127.0.0.1", port, 10, (source, 0))) as probe:
                probe.request("GET", "/healthz")
                assert probe.getresponse().status == 200
        assert hosted.play("e4") == next(watch).game


def test_a_record_is_stored_small_and_read_whole(start, database):
    server, game = start(), long_game()
    me = server.call("CreatePlayer", name="Ann")
    before = len(database.dump())
    hosted = server.create(record=str(game.record()), players=[me.player, {}])
    # The dump has two letters for each byte.
    assert len(database.dump()) - before < 2 * 100_000
    server.restart()
    hosted.act("Resign", 1)

    events = hosted.events()
    assert [event.version for event in events] == list(range(2003))
    assert hosted.moves() == game.moves
    watched = list(islice(events_of(hosted.watch(after_version=120)), 20))
    assert [event.position for event in watched] == [event.position for event in events[121:141]]

    def told(cursor, count):
        news = server.call("WatchGames", player_key=me.key, cursor=cursor)
        return list(islice((message for message in news if message.game_id), count))

    first = told("0", 140)
    assert [message.game.position for message in first] == [it.position for it in events[:140]]
    assert told(first[129].cursor, 1)[0].event == events[130]
    assert [message.event for message in told(str(int(first[0].cursor) + 1999), 3)] == events[-3:]


@on_sqlite
def test_an_address_without_a_key_may_store_only_so_much(start, elsewhere):
    server = start("--allow-anonymous", f"--api-key={KEY}", "--max-stored-mib=0.05")
    fields = {"record": " ".join(long_game().moves[:500])}
    kept = {"request_id": secret_id()}
    hosted, me = server.create(**kept), server.call("CreatePlayer", name="Ann", **kept)
    with refused(*FULL, "0.05 MiB a day"):
        for _ in range(40):
            server.create(**fields)
    with refused(*FULL):
        server.call("CreatePlayer", name="Kim")
    assert server.create(**kept).tokens == hosted.tokens
    assert server.call("CreatePlayer", name="Ann", **kept) == me
    elsewhere(server).create(**fields)
    server.create(key=KEY, **fields)

    # A game under way goes on, but not without end.
    with refused(*FULL):
        hosted.play(*long_game().moves[:200])
    assert hosted.game.move_count > 50


def test_games_are_deleted_once_they_have_been_over_for_long(start):
    server = start()
    old, unfinished = server.create(), server.create(time_control=control(initial=600_000))
    old.act("Resign", 0)
    server.stop()
    server.command.append("--delete-after=1h")
    server.start()
    assert result(old.read()) == ("resignation", [-1, 1])
    server.stop()
    server.command[-1] = "--delete-after=1ms"
    server.start()
    eventually(lambda: [game.id for game in server.call("ListGames").games] == [unfinished.id])
    with refused("NOT_FOUND", "GAME_NOT_FOUND"):
        old.read()
