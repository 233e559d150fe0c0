"""Servers are killed and the database fails, and clients check that nothing is lost."""

import random
import resource
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import grpc
import pytest
from service_harness import PATIENCE, Hosted, events_of, eventually, refused, secret_id

SEED = 6
CLIENTS = 6
EVENTS_PER_GAME = 25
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
        self.expected = None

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
        host = self.call("CreatePlayer", name="host", request_id=secret_id())
        guest = self.call("CreatePlayer", name="guest", request_id=secret_id()).player
        follower = Client(self.servers, self.choices.random())
        followed = pool.submit(follower.follow, host.key)
        games = []
        try:
            for kind in cycle(["tokens", "invitation", "players"]):
                hosted = self.create(kind, host)
                watcher = Client(self.servers, self.choices.random())
                games.append((hosted, pool.submit(watcher.watch, hosted.id, hosted.game.version)))
                told = self.acknowledged[hosted.id] = []
                if kind == "invitation":
                    told.append(("", hosted.join(1, request_id=secret_id()).game))
                elif kind == "players":
                    key = self.call(
                        "ReplacePlayerKey", player_id=guest.id, request_id=secret_id()
                    ).key
                    told.append(("", hosted.join(1, player_key=key, request_id=secret_id()).game))
                    hosted.tokens = [host.key, key]
                self.play_out(hosted, told)
                if stop.is_set() and len(games) >= 3:
                    break
        finally:
            own = [hosted.game for hosted, _ in games if hosted.game.players[0].id]
            follower.expected = sum(game.version + 1 for game in own)
        stored = [(game.id, version) for game in own for version in range(game.version + 1)]
        assert followed.result() == stored
        return games

    def create(self, kind, host):
        fields = {"variant": self.choices.choice(VARIANTS), "request_id": secret_id()}
        if kind != "tokens":
            fields["players"] = [host.player if kind == "players" else {}, {"open": True}]
        if fields["variant"] == "chess":
            fields["record"] = self.choices.choice(["", "1. e4 e5 2. Nf3 *"])
        created = self.call("CreateGame", **fields)
        return Hosted(self, created.game, created.seat_tokens, created.invitations)

    def play_out(self, hosted, told):
        def act(method, seat):
            told.append(("", hosted.act(method, seat, request_id=f"call {len(told)}")))

        while not hosted.is_over and len(told) < EVENTS_PER_GAME:
            seat, move = hosted.game.seat, self.choices.choice(hosted.legal_moves())
            # Without a guard, only the request id keeps a retry from being played again.
            guards = [{}, {"expected_version": hosted.game.version}]
            guard = self.choices.choice([*guards, {"expected_move_count": hosted.game.move_count}])
            told.append((move, hosted.play(move, request_id=f"call {len(told)}", **guard)))
            chance = 1 if hosted.is_over else self.choices.random()
            if chance < 0.2 and not hosted.game.dice_secret_hash:
                act("OfferTakeback", seat)
                act(self.choices.choice(["AcceptTakeback", "DeclineTakeback"]), 1 - seat)
            elif chance < 0.3 and not hosted.game.players[seat].id:
                replaced = hosted.ask("ReplaceSeatToken", seat=seat, request_id=secret_id())
                hosted.game, hosted.tokens[seat] = replaced.game, replaced.seat_token
                told.append(("", hosted.game))
        if not hosted.is_over and self.choices.random() < 0.5:
            act("Resign", 0)
        elif not hosted.is_over:
            hosted.game = hosted.ask("AdjudicateGame", winner=0, request_id="decision").game
            told.append(("", hosted.game))

    def follow(self, key):
        """Every event of a player's games, until as many as are `expected` have come."""
        seen, cursor = [], "0"

        def resume(server):
            nonlocal cursor
            for news in islice(server.call("WatchGames", player_key=key, cursor=cursor), 20):
                cursor = news.cursor
                if news.game_id:
                    seen.append((news.game_id, news.event.version))
                elif self.expected is not None and len(seen) >= self.expected:
                    return True

        while self.expected is None:
            self.persist(resume)
        eventually(lambda: self.persist(resume))
        return seen

    def watch(self, game_id, first_version):
        seen = []

        def resume(server):
            version = seen[-1].version if seen else first_version
            for event in events_of(
                server.call("WatchGame", game_id=game_id, after_version=version)
            ):
                seen.append(event)

        self.persist(resume)
        return seen


def test_no_acknowledged_move_is_lost_or_doubled_and_watchers_see_no_gap(start, database):
    servers = [start("--heartbeat=200ms") for _ in range(2 if database.kind == "postgres" else 1)]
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
        first = hosted.first.version + 1
        assert [game.version for _, game in told] == list(range(first, first + len(told)))
        assert [(event.move.text, event.game) for event in watcher.result()] == told
        stored = hosted.through(servers[-1]).events()[first:]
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
