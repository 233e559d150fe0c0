"""What an operator sees of locks, a full disk, logs and metrics."""

import json
import os
import resource
import signal
import sys
import time
import urllib.request
from pathlib import Path

import pytest
from service_harness import eventually, program, refusal_to_start, refused

# The example of https://www.w3.org/TR/trace-context/.
TRACEPARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@on_linux
@on_sqlite
def test_a_second_server_is_kept_off_a_hard_link_and_off_a_file_without_its_lock(
    binary, tmp_path, start, database
):
    server = start()
    hosted = server.create()
    os.link(database.url, tmp_path / "link.db")
    Path(f"{database.url}-lock").unlink()
    for name in ["link.db", database.url]:
        assert "another server" in refusal_to_start(binary, tmp_path, "--database", name)
    hosted.play("e4")
    server.restart()
    assert hosted.moves() == ["e2e4"]
    assert "has a hard link" in server.log.read_text()


@on_linux
@on_sqlite
def test_the_lock_file_is_not_open_for_appending_which_windows_cannot_lock(start):
    process = Path(f"/proc/{start().process.pid}")
    [lock] = [file for file in process.glob("fd/*") if file.resolve().name.endswith("-lock")]
    flags = (process / "fdinfo" / lock.name).read_text().split("flags:")[1].split()[0]
    assert int(flags, 8) & (os.O_APPEND | os.O_RDWR) == os.O_RDWR


@on_linux
@on_sqlite
def test_health_fails_while_the_disk_has_room_for_a_page_but_not_for_a_game(start, database):
    server = start()
    hosted = server.create()
    room = Path(f"{database.url}-wal").stat().st_size + 3 * 4096
    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, hard))
    with refused("UNAVAILABLE", "DATABASE_UNAVAILABLE"):
        server.create()
    eventually(lambda: not server.is_healthy())
    time.sleep(1.5)
    assert not server.is_healthy()
    assert hosted.read() == hosted.first

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    eventually(server.is_healthy)
    assert hosted.play("e4").version == 1


@on_linux
@on_sqlite
def test_a_server_that_starts_on_a_full_disk_is_not_healthy(start):
    server = start()
    hosted = server.create()
    server.stop(signal.SIGTERM)
    server.command = [program("prlimit"), "--fsize=65536:", *server.command]
    server.start()
    assert (server.is_healthy(), hosted.read()) == (False, hosted.first)
    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (hard, hard))
    eventually(server.is_healthy)


def test_metrics_count_active_games_and_the_bots_queue(start):
    server = start("--metrics-listen=127.0.0.1:0", "--bot=slow=alphabeta:seconds=600")
    url = f"http://{server.announced('metrics')}/metrics"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def shows(games, queue):
        wanted = {f"boardhouse_active_games {games}", f"boardhouse_bot_queue {queue}"}
        return wanted <= set(direct.open(url).read().decode().splitlines())

    server.create()
    against_bots = [server.create(players=[{"bot": "slow"}, {}]) for _ in range(3)]
    eventually(lambda: shows(games=4, queue=3))
    for hosted in against_bots:
        hosted.act("Resign", 1)
    eventually(lambda: shows(games=1, queue=0))


def test_a_calls_lines_in_the_log_carry_its_ids(start, database):
    server = start("--log-format=json", "--log-level=debug")
    hosted = server.create()
    server.metadata = [("traceparent", TRACEPARENT), ("x-request-id", "from a proxy")]
    hosted.play("e4", request_id="first")
    with database.unwritable(), refused("UNAVAILABLE", "DATABASE_UNAVAILABLE"):
        hosted.play("e5", request_id='second"\n')

    ids = {"method": "MakeMove", "traceparent": TRACEPARENT, "x_request_id": "from a proxy"}
    lines = [json.loads(line) for line in server.log.read_text().splitlines()]
    told = {
        (line["span"].get("request_id"), line["level"], line["message"])
        for line in lines
        if ids.items() <= line.get("span", {}).items()
    }
    assert told >= {
        ("first", "DEBUG", "event committed"),
        ("first", "DEBUG", "call answered"),
        ('second"\n', "WARN", "call failed"),
    }


@on_sqlite
def test_a_request_id_cannot_forge_a_line_of_the_log(start):
    server = start("--log-level=debug")
    server.create().play("e4", request_id="a\nforged")
    assert r'request_id="a\nforged"' in server.log.read_text()
