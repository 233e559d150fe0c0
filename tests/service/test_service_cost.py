"""What a call costs must not grow with what else is stored or waiting. Nothing here is timed."""

import json
import os
import random
import re
import signal
from pathlib import Path

import pytest
from service_harness import eventually, program

import boardhouse as bh
from boardhouse import grpc as pb

STORED = Path(__file__).with_name("stored")
GAMES = 20_000
pytestmark = pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="needs Linux")


def process_figure(server, file, name):
    text = Path(f"/proc/{server.process.pid}/{file}").read_text()
    return int(re.search(rf"{name}:\s+(\d+)", text)[1])


def restore_format_1(database):
    """Fills the database in format 1, and gives its games' ids by name."""
    backup = STORED / f"format-1.{'sqlite' if database.kind == 'sqlite' else 'sql'}"
    database.restore(backup)
    told = json.loads(Path(f"{backup}.json").read_text())
    return {name: game["reply"]["game"]["id"] for name, game in told.items()}


def numbers(first, last):
    more = f"SELECT n + 1 FROM numbers WHERE n < {last}"
    return f"WITH RECURSIVE numbers (n) AS (SELECT {first} UNION ALL {more})"


def test_a_filtered_list_reads_only_its_page(start, database):
    """Ann's games of chess are all over, and Kim's of Kalah are all unfinished."""
    ids = restore_format_1(database)
    for first, name, players in [
        (100_000, "mated", "'Zoë', 'Ann'"),
        (200_000, "mancala-kalah", "'Kim', NULL"),
    ]:
        new_id, copies = f"'{'0' * 34}' || n", numbers(first, first + GAMES // 2)
        database.sql(f"""
            {copies} INSERT INTO games (id, variant, player_name_0, player_name_1, setup, version)
            SELECT {new_id}, variant, {players}, setup, version
            FROM numbers, games WHERE id = '{ids[name]}'""")
        database.sql(f"""
            {copies} INSERT INTO events
            SELECT {new_id}, version, NULL, kind, event_time, NULL, FALSE, is_over, event
            FROM numbers, events WHERE game_id = '{ids[name]}'
            AND version = (SELECT version FROM games WHERE id = '{ids[name]}')""")
    start().stop(signal.SIGTERM)

    def list_games(server):
        for filters, count in [
            ({"player_name": "Ann"}, 5),
            ({"player_name": "Kim", "variant": "kalah", "is_over": False}, 5),
            ({"player_name": "Ann", "is_over": False}, 0),
            ({"player_name": "Ann", "variant": "kalah"}, 0),
            ({"variant": "kalah", "is_over": True}, 0),
            ({"player_name": "Nobody"}, 0),
        ]:
            assert len(server.call("ListGames", page_size=5, **filters).games) == count

    if database.kind == "sqlite":
        server = start()
        before = process_figure(server, "io", "rchar")
        list_games(server)
        # The rows of either player's games take about 4 MB.
        assert process_figure(server, "io", "rchar") - before < 1_000_000
    else:
        others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
        read = """SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables)
                  + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)"""

        def rows_read():
            """A connection reports its figures when it ends."""
            eventually(lambda: database.sql(f"{others} AND usename IS NOT NULL") == "0")
            return int(database.sql(read))

        database.sql("VACUUM ANALYZE")
        before, server = rows_read(), start()
        list_games(server)
        server.stop(signal.SIGTERM)
        assert 0 < rows_read() - before < GAMES // 10


def store_moves(database, hosted, count):
    """Adds moves to a new backgammon match, much sooner than a server would."""
    game = bh.Game("backgammon", position=hosted.game.position, seed=0)
    choices, events = random.Random(0), []
    for _ in range(count):
        game.play(choices.choice([move for move in game.legal_moves() if move != "double"]))
    [(first,)] = database.sql("SELECT event FROM events")
    for entry in game.history():
        if isinstance(entry, bh.Roll):
            events[-1]["rolls"].append(entry.dice)
        else:
            moved = {"kind": "moved", "move": {"text": entry.text, "path": []}, "rolls": []}
            events.append(json.loads(first) | moved | {"version": len(events) + 1})
    rows = [
        f"('{hosted.id}', {event['version']}, NULL, 'moved', 0, NULL, 0, 0, '{json.dumps(event)}')"
        for event in events
    ]
    database.sql(f"INSERT INTO events VALUES {', '.join(rows)}")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_waiting_exports_hold_no_history(start, database):
    server = start()
    # Its moves take longer to replay than to read, so that exports wait.
    hosted = server.create("backgammon", options={"match_length": "255"})
    server.stop()
    store_moves(database, hosted, 2000)
    # More cores would rightly run more exports at once.
    core = min(os.sched_getaffinity(0))
    server.command = [program("taskset"), "--cpu-list", str(core), *server.command]
    server.start()
    idle = process_figure(server, "status", "VmHWM")
    hosted.ask("ExportGame")
    one = process_figure(server, "status", "VmHWM") - idle
    export = pb.GameServiceStub(server.channel).ExportGame
    calls = [export.future(pb.ExportGameRequest(game_id=hosted.id)) for _ in range(40)]
    assert len({call.result().text for call in calls}) == 1
    assert process_figure(server, "status", "VmHWM") - idle < 5 * one
