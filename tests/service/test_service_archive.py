"""Listing and exporting games."""

import io
import random
from datetime import timedelta

import chess.pgn
import pytest
from service_harness import FOOLS_MATE, MINUTE, control, left, refused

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


def test_an_export_has_the_callers_tags_and_the_clock_of_each_move_that_was_played_here(server):
    hosted = server.create(
        record="1. e4 *", time_control=control(initial=62 * MINUTE, increment=5000)
    )
    clocks = [left(hosted.play("e5"))[1] // 1000]
    hosted.play("d4")
    hosted.act("OfferTakeback", 0)
    hosted.act("AcceptTakeback", 1)
    clocks.append(left(hosted.play("Nf3"))[0] // 1000)
    tags = {"Event": "Club night", "White": "Zoë", "Date": "1999.12.31"}
    exported = hosted.ask("ExportGame", tags=tags | {"FEN": "8/8/8/8/8/8/8/K1k5 w - - 0 1"})
    game = chess.pgn.read_game(io.StringIO(exported.text))
    assert [node.clock() for node in game.mainline()] == [None, *clocks]
    assert ({name: game.headers[name] for name in tags}, game.board()) == (tags, chess.Board())
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "tag"):
        hosted.ask("ExportGame", tags={'Event "x"]': "y"})


@pytest.mark.parametrize("variant", ["checkers", "kalah", "backgammon"])
def test_every_format_carries_clock_times_and_can_be_played_on(server, variant):
    hosted = server.create(variant, time_control=control(initial=62 * MINUTE, delay=MINUTE))
    hosted.play(hosted.legal_moves()[0])
    text = hosted.ask("ExportGame").text
    assert text.count("[%clk 1:02:00]") == 1
    assert server.create("", record=text).game.position == hosted.game.position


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
            assert list(record.players) == [ODD_NAME, "Ann"], text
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
