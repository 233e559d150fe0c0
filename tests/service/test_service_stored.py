"""Databases that earlier releases wrote must open, show the same games, and play on.

stored/ has a backup of each kind for each format, beside the replies that its server gave. They
are never edited. After adding a migration, add the new format by running these tests once with
BOARDHOUSE_WRITE_FORMAT set to its number.
"""

import io
import json
import os
from datetime import timedelta
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict
from service_databases import Postgres, Sqlite
from service_harness import CLOSED_OUT, FOOLS_MATE, KNIGHTS_OUT_AND_BACK, Hosted, eventually, result

import boardhouse as bh
from boardhouse import grpc as pb

STORED = Path(__file__).with_name("stored")
MIGRATIONS = Path(__file__).parents[2] / "crates/server/migrations"
FORMATS = sorted(int(path.stem) for path in (MIGRATIONS / "sqlite").glob("*.sql"))
SUFFIXES = {"sqlite": ".sqlite", "postgres": ".sql"}
CREATION = {"variant": "chess", "request_id": "a request id that is no secret"}


def fill(server):
    """Plays games with every kind of event, and gives them by name."""
    games = {variant: server.create(variant) for variant in bh.variants()}
    for hosted in games.values():
        hosted.play(hosted.legal_moves()[0])

    def add(name, moves=(), **fields):
        games[name] = server.create(**fields)
        games[name].play(*moves)
        return games[name]

    add("retried", **CREATION).play("e4", request_id="e4", expected_version=0)
    add("repeating", (KNIGHTS_OUT_AND_BACK * 2)[:-1]).act("OfferDraw", 0)
    add("claimed", KNIGHTS_OUT_AND_BACK * 2, options={"draws": "claim"}).act("ClaimDraw", 1)
    add("promoted", ["a8=N"], position="7k/P7/8/8/8/8/1P6/K7 w - - 0 1").act("AbortGame", 1)
    clock = {name: timedelta(seconds=30) for name in ["initial", "increment", "delay"]}
    add("mated", FOOLS_MATE, time_control=clock, players=[{"name": "Zoë"}, {"name": "Ann"}])
    list(add("timed out", time_control={"initial": timedelta(milliseconds=1)}).watch())
    add("match", variant="backgammon", options={"match_length": "5"}).act("Resign", 0, value=3)
    add("against a bot", players=[{}, {"bot_level": 1}])
    agreed = add("agreed")
    for method, seat in [("OfferDraw", 0), ("DeclineDraw", 1), ("OfferDraw", 1), ("AcceptDraw", 0)]:
        agreed.act(method, seat)

    add("taken back", [*KNIGHTS_OUT_AND_BACK, *KNIGHTS_OUT_AND_BACK[:3], "e5"])
    games["taken back"].act("OfferTakeback", 1)
    games["taken back"].act("AcceptTakeback", 0)
    add("joined", players=[{"name": "Ann"}, {"open": True}]).join(1, name="Zoë")
    invited = add("invited", players=[{}, {"open": True}], join_within=timedelta(days=366))
    invited.act("AbortGame", 0)
    add("from a record", ["Nc6"], record="1. e4 e5 2. Nf3 *")
    add("adjudicated").ask("AdjudicateGame", winner=1)
    replaced = add("replaced")
    replaced.tokens[0] = replaced.ask("ReplaceSeatToken", seat=0).seat_token
    add("against the engine", players=[{}, {"bot": "engine"}], forbid_takebacks=True)
    blocked = add("passed", variant="backgammon", position=CLOSED_OUT, auto_pass=True)
    eventually(lambda: blocked.read().move_count)
    player = server.call("CreatePlayer", name="Kim")
    add("of a player", players=[player.player, {}]).tokens[0] = player.key
    return games


def shown(hosted):
    reply = hosted.ask("GetGame", include_events=True)
    reply.ClearField("server_time")
    reply.game.ClearField("board")
    return MessageToDict(reply)


def includes(new, old):
    """Whether `new` has all of `old`. Later releases may add fields and options."""
    if isinstance(old, dict):
        return all(name in new and includes(new[name], old[name]) for name in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == old


def write(server, database, backup):
    games = fill(server)
    told = {name: {"tokens": game.tokens, "reply": shown(game)} for name, game in games.items()}
    lines = [f"{json.dumps(name)}: {json.dumps(game)}" for name, game in told.items()]
    with Path(f"{backup}.json").open("x") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")
    database.back_up(backup)


@pytest.mark.parametrize("number", FORMATS)
def test_a_stored_database_opens_and_its_games_go_on(start, database, number, tmp_path):
    backup = STORED / f"format-{number}{SUFFIXES[database.kind]}"
    if os.environ.get("BOARDHOUSE_WRITE_FORMAT") == str(number):
        (tmp_path / "new").mkdir()
        new = Sqlite(tmp_path / "new") if database.kind == "sqlite" else Postgres(database.cluster)
        write(start(on=new), new, backup)
    database.restore(backup)
    server, games = start(), {}
    for name, told in json.loads(Path(f"{backup}.json").read_text()).items():
        games[name] = Hosted(server, pb.Game(id=told["reply"]["game"]["id"]), told["tokens"])
        assert includes(shown(games[name]), told["reply"]), name
        assert games[name].ask("ExportGame").text
        games[name].read()

    retried = games["retried"]
    assert server.create(**CREATION).tokens == retried.tokens
    assert retried.act("MakeMove", 0, move="e4", request_id="e4", expected_version=0).version == 1
    assert result(games["repeating"].play("f6g8")) == ("repetition", [0, 0])
    listed = server.call("ListGames", player_name="Zoë", variant="chess", is_over=True).games
    assert [game.id for game in listed] == [games["mated"].id]
    assert len(server.call("ListGames", page_size=200).games) == len(games)
    if number >= 2:
        assert result(games["taken back"].play("f6g8")) == ("repetition", [0, 0])
        watch = server.call("WatchGames", player_key=games["of a player"].tokens[0])
        assert len(next(watch).legal_moves) == 20
    against_bot = games.pop("against a bot")
    against_bot.play("e4")
    eventually(lambda: against_bot.read().version == 2)
    for hosted in games.values():
        if not hosted.is_over:
            hosted.play(hosted.legal_moves()[0])
    match = games["match"]
    match.act("Resign", 0)
    assert pb.verify_dice(match.game.dice_secret_hash, match.game, match.events()) >= 2


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_game_goes_on_past_repetitions_that_its_release_overlooked(start, database):
    database.restore(STORED / "format-1-repeated.sqlite")
    server = start()
    hosted = Hosted(server, server.call("ListGames").games[0], [])
    assert not hosted.read().HasField("outcome")
    (record,) = bh.read_records(io.StringIO(hosted.ask("ExportGame").text))
    assert (len(record.moves), record.result) == (12, "*")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_sqlite_syncs_every_commit_and_keeps_the_file_private(start, database):
    assert 'journal_mode="wal" synchronous=2' in start().log.read_text()
    assert Path(database.url).stat().st_mode & 0o077 == 0
