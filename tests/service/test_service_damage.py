"""A damaged game harms no other."""

import sqlite3
from contextlib import closing

import pytest
from service_harness import at_once, control, events_of, eventually, refused, result

DAMAGES = [
    "UPDATE events SET event = '{{' WHERE game_id = '{}'",
    "UPDATE games SET setup = 'null' WHERE id = '{}'",
    "UPDATE events SET event = replace(event, 'rnbqkbnr', 'x') WHERE game_id = '{}'",
    """UPDATE events SET event = replace(event, 'sion":0', 'sion":7') WHERE game_id = '{}'""",
    "DELETE FROM events WHERE game_id = '{}'",
]


def flag_falls(server):
    [event] = events_of(server.create(time_control=control(initial=1)).watch(after_version=0))
    return result(event.game)[0] == "timeout"


def all_listed(server):
    """The games that can be read, and the ids of those that cannot."""
    games, damaged, token = [], [], ""
    while True:
        page = server.call("ListGames", page_size=25, page_token=token)
        games, damaged = [*games, *page.games], [*damaged, *page.damaged_game_ids]
        if not (token := page.next_page_token):
            return games, damaged


def test_damaged_rows_are_named_skipped_and_deleted(start, database):
    server = start()
    *bad, good = [server.create() for _ in range(len(DAMAGES) + 1)]
    server.stop()
    for hosted, damage in zip(bad, DAMAGES, strict=True):
        database.sql(damage.format(hosted.id))
        database.sql(f"UPDATE games SET flag_time = 1, bot_to_move = TRUE WHERE id = '{hosted.id}'")
    server.start()

    assert flag_falls(server)
    games, damaged = all_listed(server)
    assert (games[1:], set(damaged)) == ([good.game], {hosted.id for hosted in bad})
    for hosted in bad:
        with refused("DATA_LOSS", "GAME_DAMAGED"):
            hosted.read()
        assert f"a game is damaged game={hosted.id}" in server.log.read_text()
        hosted.ask("DeleteGame")
    assert all_listed(server) == (games, [])
    assert server.is_healthy()


def test_a_players_watch_passes_over_a_damaged_game(start, database):
    server = start()
    ann = server.call("CreatePlayer", name="Ann")
    bad, good = [server.create(players=[ann.player, {}]) for _ in range(2)]
    server.stop()
    database.sql(DAMAGES[0].format(bad.id))
    server.start()
    for cursor in ["", "0"]:
        watch = server.call("WatchGames", player_key=ann.key, cursor=cursor)
        assert next(news.game for news in watch if news.game_id) == good.game


def zero_page_of_first_row(database, table, marker):
    """Overwrites the SQLite page that holds the start of a table."""
    with closing(sqlite3.connect(database.url)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(size,)] = connection.execute("PRAGMA page_size")
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", [table])
    with open(database.url, "r+b") as file:
        # https://sqlite.org/fileformat.html: an interior page has type 5, and its first cell
        # begins with the number of its first child.
        while (content := file.read()[(page - 1) * size :][:size])[0] == 5:
            page = int.from_bytes(content[int.from_bytes(content[12:14]) :][:4])
            file.seek(0)
        assert marker.encode() in content
        file.seek((page - 1) * size)
        file.write(bytes(size))


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.parametrize("table", ["events", "games"])
def test_flags_fall_in_the_other_games_when_a_page_is_zeroed(start, database, table):
    server = start()
    created = [server.create(time_control=control(initial=600_000)) for _ in range(60)]
    server.stop()
    # As if the server had been down for their whole time.
    database.sql("""UPDATE events SET event = replace(event, '[600000,600000]', '[1,1]')""")
    database.sql("UPDATE games SET flag_time = flag_time - 599999")
    zero_page_of_first_row(database, table, created[0].id)
    server.start()

    assert flag_falls(server)
    eventually(lambda: all(game.HasField("outcome") for game in all_listed(server)[0]))
    games, damaged = all_listed(server)
    assert created[0].id in damaged
    assert len(damaged) < 20
    assert len(games + damaged) == 61
    assert all(f"game={game_id}" in server.log.read_text() for game_id in damaged)
    assert server.is_healthy()
    if table == "events":
        for game_id in damaged:
            server.call("DeleteGame", game_id=game_id)
        assert all_listed(server) == (games, [])
        # Deleting still takes a sound game's events along.
        created[-1].ask("DeleteGame")
        assert not database.sql(f"SELECT 1 FROM events WHERE game_id = '{created[-1].id}'")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_move_in_a_damaged_game_does_not_fail_those_that_share_its_commit(start, database):
    server = start()
    created = [server.create() for _ in range(60)]
    # The games are in memory, so only the write meets the damage. This makes SQLite read afresh.
    zero_page_of_first_row(database, "games", created[0].id)
    database.sql("UPDATE probe SET probe_time = 1")
    results = at_once([lambda hosted=hosted: hosted.play("e4").version for hosted in created[::-1]])
    assert (results[-1], results[:40]) == ("GAME_DAMAGED", [1] * 40)
