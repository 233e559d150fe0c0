"""Keys, TLS, secrets, limits and settings."""

import json
import signal
import threading
import urllib.request
import uuid
from pathlib import Path

import grpc
import pytest
from service_harness import (
    KNIGHTS_OUT_AND_BACK,
    PATIENCE,
    eventually,
    refusal_to_start,
    refused,
    result,
    self_signed,
)

KEY, OTHER_KEY = "0123456789abcdef", "fedcba9876543210"

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--api-key=short"], "at least 16"),
        (["--listen=50051"], "write it like"),
        (["--database=missing/games.db"], "cannot open the database"),
        (["--database=:memory:"], "path of a SQLite file"),
        (["--database=notes.txt"], "not a database"),
        (["--tls-cert=notes.txt"], "--tls-key"),
        (["--tls-cert=notes.txt", "--tls-key=notes.txt"], "TLS"),
        (["--allow-origin=example.com"], "write it like"),
        (["--trusted-proxy=nginx"], "an address or a network"),
        (["--expire-after=5"], "with its unit"),
    ],
)
def test_a_bad_setting_is_refused_by_name(binary, tmp_path, flags, says):
    notes = "Not a database, and not a certificate.\n" * 20
    (tmp_path / "notes.txt").write_text(notes)
    assert says in refusal_to_start(binary, tmp_path, *flags)
    assert (tmp_path / "notes.txt").read_text() == notes


@on_sqlite
def test_a_second_server_can_take_neither_the_file_nor_the_port(binary, tmp_path, start, database):
    server = start()
    assert "another server" in refusal_to_start(binary, tmp_path, "--database", database.url)
    assert "cannot listen" in refusal_to_start(binary, tmp_path, "--listen", server.address)


def test_a_database_from_a_later_release_is_refused(binary, tmp_path, start, database):
    start().stop()
    database.sql("UPDATE formats SET version = 99 WHERE version = 1")
    says = refusal_to_start(binary, tmp_path, "--database", database.url)
    assert "format 99" in says


@on_sqlite
def test_with_keys_every_call_but_the_health_check_needs_one(start):
    server = start(env={"BOARDHOUSE_API_KEY": f"{KEY},{OTHER_KEY}"})
    for method in ["ListVariants", "CreateGame", "ListGames"]:
        for key in [None, KEY[:-1]]:
            with refused("UNAUTHENTICATED", "BAD_API_KEY"):
                server.call(method, key=key)
    assert server.is_healthy()
    game = server.create(key=KEY).game
    assert server.call("ListGames", key=OTHER_KEY).games == [game]


@on_sqlite
def test_anonymous_callers_may_play_and_watch_but_not_list_or_delete(start):
    server = start("--allow-anonymous", f"--api-key={KEY}")
    hosted = server.create()
    assert hosted.play("e4") == next(hosted.watch()).snapshot
    for attempt in [lambda: server.call("ListGames"), lambda: hosted.ask("DeleteGame")]:
        with refused("PERMISSION_DENIED", "OPERATOR_ONLY"):
            attempt()
    hosted.ask("DeleteGame", key=KEY)
    assert server.call("ListGames", key=KEY).games == []


@on_sqlite
def test_only_callers_without_a_key_are_limited_in_rate_and_watches(start):
    flags = ["--allow-anonymous", f"--api-key={KEY}", "--max-watches-per-address=1"]
    server = start(*flags, "--rate-limit=4")
    hosted = server.create()
    watch = hosted.watch()
    next(watch)
    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_WATCHES"):
        next(hosted.watch())
    with refused("RESOURCE_EXHAUSTED", "RATE_LIMITED"):
        for _ in range(200):
            hosted.read()
    for _ in range(20):
        next(hosted.watch(key=KEY))
    assert eventually(hosted.read, despite="RESOURCE_EXHAUSTED") == hosted.first


@on_sqlite
def test_one_address_cannot_take_every_place_with_unfinished_calls(start):
    server = start("--allow-anonymous", f"--api-key={KEY}", "--rate-limit=100000")
    finish = threading.Event()

    def late_request():
        finish.wait(PATIENCE)
        yield b""

    send = server.channel.stream_unary("/boardhouse.v1.RulesService/ListVariants")
    calls = [send.future(late_request(), timeout=PATIENCE) for _ in range(129)]
    try:
        [last] = eventually(lambda: [call for call in calls if call.done()])
        with refused("RESOURCE_EXHAUSTED", "BUSY"):
            last.result()
        assert server.call("ListVariants", key=KEY).variants
    finally:
        finish.set()
    assert all(call.result() for call in calls if call is not last)


@on_sqlite
def test_a_game_is_aborted_at_the_limit_on_moves(start):
    game = start("--max-moves=4").create().play(*KNIGHTS_OUT_AND_BACK)
    assert result(game) == ("aborted", [0, 0])


@on_sqlite
def test_with_a_certificate_only_tls_is_served(start, tmp_path):
    cert, key = self_signed(tmp_path)
    trust = grpc.ssl_channel_credentials(cert.read_bytes())
    server = start("--tls-cert", cert, "--tls-key", key, "--rate-limit=5", credentials=trust)
    hosted = server.create()
    assert hosted.play("e4").version == 1
    with refused("RESOURCE_EXHAUSTED", "RATE_LIMITED"):
        for _ in range(200):
            hosted.read()
    server.channel = server.connect()
    with refused("UNAVAILABLE", ""):
        hosted.read()


def test_no_secret_is_stored_logged_or_shown_to_watchers(start, database):
    server = start("--log-level=trace", "--log-format=json", f"--api-key={KEY}")
    server.metadata = [("authorization", f"Bearer {KEY}")]
    request_id = str(uuid.uuid4())
    hosted = server.create("backgammon", request_id=request_id)
    watch = hosted.watch()
    shown = [next(watch)]
    hosted.play(hosted.legal_moves()[0], request_id="a move")
    shown += [hosted.ask("GetGame", include_events=True), hosted.ask("ExportGame"), next(watch)]
    dice_secret = hosted.act("Resign", 0).dice_secret

    log, stored = server.log.read_text(), database.dump()
    assert hosted.id in stored
    for secret in [*hosted.tokens, request_id, KEY]:
        assert secret not in log + stored + str(shown)
    assert dice_secret not in log + str(shown)
    assert database.kind == "sqlite" or database.cluster.password not in log
    lines = [json.loads(line) for line in log.splitlines()]
    assert [line["kind"] for line in lines if "kind" in line] == ["created", "moved", "resigned"]


@on_sqlite
def test_metrics_count_calls_events_and_watches(start):
    server = start("--metrics-listen=127.0.0.1:0")
    url = f"http://{server.announced('metrics')}/metrics"
    hosted = server.create()
    watch = hosted.watch()
    next(watch)
    hosted.play("e4", "e5")
    with refused("INVALID_ARGUMENT", "UNREADABLE_MOVE"):
        hosted.play("?")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert set(direct.open(url).read().decode().splitlines()) >= {
        'boardhouse_calls_total{method="MakeMove",code="Ok"} 2',
        'boardhouse_calls_total{method="MakeMove",code="InvalidArgument"} 1',
        'boardhouse_call_duration_seconds_count{method="MakeMove"} 3',
        'boardhouse_events_total{kind="moved"} 2',
        "boardhouse_watches 1",
        "boardhouse_database_up 1",
    }


@on_sqlite
def test_a_deleted_games_names_leave_the_file(start, database):
    server = start()
    kept, deleted = (server.create(players=[{"name": name}, {}]) for name in ("Kept", "Forgotten"))
    kept.play("e4")
    deleted.play("e4")
    deleted.ask("DeleteGame")
    server.stop(signal.SIGTERM)
    stored = Path(database.url).read_bytes()
    assert (b"Kept" in stored, b"Forgotten" in stored) == (True, False)
