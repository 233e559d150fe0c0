"""Servers are killed and the database fails, and clients check that nothing is lost."""

import random
import resource
import signal
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from service_harness import PATIENCE, Hosted, events_of, eventually, refused

SEED = 6
CLIENTS = 6
MOVES_PER_GAME = 25
MOVES_BETWEEN_FAULTS = 20
VARIANTS = ["chess", "draughts-international", "kalah", "backgammon"]
# CANCELLED is what a call gets when the harness closes a killed server's channel.
WORTH_RETRYING = {"UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED"}


def check_outage(server, outage):
    hosted = server.create()
    watched = events_of(hosted.watch(after_version=0))
    with outage:
        with refused("UNAVAILABLE", "DATABASE_UNAVAILABLE"):
            hosted.play("e4", request_id="a")
        with refused("UNAVAILABLE", "DATABASE_UNAVAILABLE"):
            server.create()
        eventually(lambda: not server.is_healthy())
    eventually(server.is_healthy)
    assert eventually(hosted.read, despite="UNAVAILABLE") == hosted.first
    told = eventually(lambda: hosted.play("e4", request_id="a"), despite="UNAVAILABLE")
    assert next(watched).game == told
    assert server.call("ListGames").games == [told]


def test_calls_fail_while_the_database_is_unwritable_and_recover_unaided(start, database):
    check_outage(start(), database.unwritable())


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_calls_fail_while_the_database_is_down_and_recover_unaided(start, database):
    check_outage(start(), database.down())


class FullDisk:
    """No file of this server's can be written."""

    def __init__(self, server):
        self.pid = server.process.pid

    def __enter__(self):
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        self.before = resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (0, hard))

    def __exit__(self, *_):
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, self.before)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_calls_fail_while_the_disk_is_full_and_recover_unaided(start):
    server = start()
    check_outage(server, FullDisk(server))


class Client:
    """Sends each call to any server, and repeats it until it is answered."""

    def __init__(self, servers, seed):
        self.servers, self.choices = servers, random.Random(seed)
        self.retries = 0
        self.acknowledged = {}

    def persist(self, attempt):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                return attempt(self.choices.choice(self.servers))
            except grpc.RpcError as error:
                if error.code().name not in WORTH_RETRYING:
                    raise
            except ValueError as error:
                if "closed" not in str(error).lower():
                    raise
            self.retries += 1
            time.sleep(0.02)
        pytest.fail("no server answers")

    def call(self, method, **fields):
        # Some calls are given up so early that the server may be committing them.
        timeouts = [0.002, 0.006, PATIENCE, PATIENCE, PATIENCE]
        return self.persist(lambda at: at.call(method, self.choices.choice(timeouts), **fields))

    def play(self, pool, stop):
        """Plays until told to stop, and gives each game with its watcher's future events."""
        games = []
        while not stop.is_set():
            variant = self.choices.choice(VARIANTS)
            created = self.call("CreateGame", variant=variant, request_id=str(uuid.uuid4()))
            hosted = Hosted(self, created.game, created.seat_tokens)
            watcher = Client(self.servers, self.choices.random())
            games.append((hosted, pool.submit(watcher.watch, hosted.id)))
            told = self.acknowledged[hosted.id] = []
            while not hosted.is_over and len(told) < MOVES_PER_GAME:
                move = self.choices.choice(hosted.legal_moves())
                # Without a version, only the request id keeps a retry from being played again.
                version = self.choices.choice([None, hosted.game.version])
                hosted.play(move, request_id=f"move {len(told)}", expected_version=version)
                told.append((move, hosted.game))
            if not hosted.is_over:
                told.append(("", hosted.act("Resign", 0, request_id="resign")))
        return games

    def watch(self, game_id):
        seen = []

        def resume(server):
            version = seen[-1].version if seen else 0
            for event in events_of(
                server.call("WatchGame", game_id=game_id, after_version=version)
            ):
                seen.append(event)

        self.persist(resume)
        return seen


def test_no_acknowledged_move_is_lost_or_doubled_and_watchers_see_no_gap(start, database):
    servers = [start() for _ in range(2 if database.kind == "postgres" else 1)]
    clients = [Client(servers, f"{SEED}:{number}") for number in range(CLIENTS)]
    choices, stop = random.Random(SEED), threading.Event()

    def moves_made():
        return sum(len(told) for client in clients for told in list(client.acknowledged.values()))

    def kill(victims):
        for server in victims:
            server.stop()
        for server in victims:
            server.start()

    def stop_the_database():
        with database.down():
            time.sleep(choices.uniform(1.1, 1.4))

    faults = [lambda: kill([choices.choice(servers)])] * 6 + [lambda: kill(servers)] * 2
    faults += [stop_the_database] * 2
    choices.shuffle(faults)
    with ThreadPoolExecutor(20 * CLIENTS) as pool:
        playing = [pool.submit(client.play, pool, stop) for client in clients]
        try:
            for fault in faults:
                goal = moves_made() + MOVES_BETWEEN_FAULTS
                eventually(lambda goal=goal: moves_made() >= goal or any(p.done() for p in playing))
                fault()
        finally:
            stop.set()
        games = [game for future in playing for game in future.result()]

    kill(servers)
    assert moves_made() >= len(faults) * MOVES_BETWEEN_FAULTS
    assert all(client.retries for client in clients)
    assert len(servers[0].call("ListGames", page_size=200).games) == len(games)
    for hosted, watcher in games:
        told = hosted.server.acknowledged[hosted.id]
        assert [game.version for _, game in told] == list(range(1, len(told) + 1))
        assert [(event.move.text, event.game) for event in watcher.result()] == told
        stored = hosted.through(servers[-1]).events()[1:]
        expected = [(move, game.position) for move, game in told]
        assert [(event.move.text, event.position) for event in stored] == expected
    assert not any("internal error" in server.log.read_text() for server in servers)


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_several_watches_catch_up_when_notifications_are_lost(start, database):
    writer, reader = start(), start()
    games = [writer.create() for _ in range(3)]
    watches = [game.through(reader).watch() for game in games]
    assert all(next(watch).HasField("snapshot") for watch in watches)
    reader.process.send_signal(signal.SIGSTOP)
    database.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query ~ '^LISTEN'")
    for game in games:
        game.play("e4")
    reader.process.send_signal(signal.SIGCONT)
    assert [next(iter(events_of(watch))).move.text for watch in watches] == ["e2e4"] * 3
