"""Listing and exporting games."""

import io
import random
from datetime import timedelta

import chess.pgn
from service_harness import FOOLS_MATE, refused

import boardhouse as bh

ODD_NAME = 'Zoë "; DROP TABLE games; --] \\ %'


def listed(server, **fields):
    return [game.id for game in server.call("ListGames", **fields).games]


def test_pages_give_each_game_once_and_newest_first_while_more_are_created(start):
    server = start()
    ids = {server.create().id for _ in range(7)}
    games, token = [], ""
    for size in [3, 3, 1]:
        page = server.call("ListGames", page_size=3, page_token=token)
        assert len(page.games) == size
        games, token = [*games, *page.games], page.next_page_token
        server.create()
    assert (token, {game.id for game in games}) == ("", ids)
    times = [game.create_time.ToMilliseconds() for game in games]
    assert times == sorted(times, reverse=True)
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "page_token"):
        listed(server, page_token="2")


def test_a_game_must_pass_every_filter(start):
    server = start()
    first = server.create("checkers", players=[{"name": ODD_NAME}, {"name": "Ann"}])
    second = server.create("chess", players=[{"name": "Ann"}, {}])
    second.act("Resign", 0)
    assert listed(server, variant="CHECKERS") == listed(server, is_over=False) == [first.id]
    assert listed(server, player_name=ODD_NAME) == [first.id]
    assert set(listed(server, player_name="Ann")) == {first.id, second.id}
    assert server.call("ListGames", player_name="Ann", is_over=True).games == [second.game]
    assert listed(server, player_name="%") == listed(server, variant="chess", is_over=False) == []


def test_python_chess_reads_an_exported_game(server):
    clock = {"initial": timedelta(minutes=5), "increment": timedelta(seconds=3)}
    hosted = server.create(players=[{"name": "Zoë"}, {"name": "Ann"}], time_control=clock)
    hosted.play(*FOOLS_MATE)
    exported = hosted.ask("ExportGame")
    game = chess.pgn.read_game(io.StringIO(exported.text))
    assert (exported.format, game.errors) == ("pgn", [])
    assert [move.uci() for move in game.mainline_moves()] == FOOLS_MATE
    date = hosted.game.create_time.ToDatetime().strftime("%Y.%m.%d")
    tags = {"White": "Zoë", "Black": "Ann", "Result": "0-1", "Date": date, "TimeControl": "300+3"}
    assert {name: game.headers[name] for name in tags} == tags


def test_every_variant_is_exported_and_read_back_finished_or_not(server):
    choices = random.Random(0)
    for variant in bh.variants():
        hosted = server.create(variant, players=[{"name": ODD_NAME}, {"name": "Ann"}])
        for _ in range(4):
            hosted.play(choices.choice([move for move in hosted.legal_moves() if move != "drop"]))
        for expected in ["*", "1-0"]:
            text = hosted.ask("ExportGame").text
            [record] = bh.read_records(io.BytesIO(text.encode()))
            assert (record.moves, record.result) == (hosted.moves(), expected), text
            # A .mat file has no way to write a quotation mark in a name.
            name = ODD_NAME.replace('"', " ") if "backgammon" in variant else ODD_NAME
            assert list(record.players) == [name, "Ann"], text
            assert hosted.id not in text
            if not hosted.is_over:
                assert record.replay().position == hosted.game.position
                hosted.act("Resign", 1)


def test_a_match_with_a_resigned_game_and_a_flag_fall_is_exported(server):
    match = server.create("backgammon", options={"match_length": "7"})
    match.act("Resign", 0, value=3)
    match.play(match.legal_moves()[0])
    exported = match.ask("ExportGame")
    [record] = bh.read_records(io.BytesIO(exported.text.encode()))
    assert (exported.format, record.replay().position) == ("mat", match.game.position)

    timed = server.create(time_control={"initial": timedelta(milliseconds=1)})
    list(timed.watch())
    tags = chess.pgn.read_headers(io.StringIO(timed.ask("ExportGame").text))
    assert (tags["Result"], tags["Termination"]) == ("0-1", "time forfeit")
