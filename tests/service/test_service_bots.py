"""Named bots in seats."""

import io
import os
import threading
import time

import pytest
from mock_model import Endpoint, completion
from service_harness import (
    MINUTE,
    PATIENCE,
    control,
    events_of,
    eventually,
    left,
    program,
    refused,
    result,
)

import boardhouse as bh
from boardhouse import grpc as pb

BOTS = ["--bot=dice=random", "--bot=gammon=td", "--bot=slow=alphabeta:seconds=3600"]
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def test_two_bots_play_each_other_across_a_restart(start):
    server = start(*BOTS)
    hosted = server.create(
        "backgammon", players=[{"bot": "gammon"}, {"bot_level": 1, "name": "Ann"}]
    )
    assert (hosted.tokens, hosted.game.players[0].bot) == (["", ""], "gammon")
    server.restart()
    *_, last = events_of(hosted.watch(after_version=0))
    assert pb.verify_dice(last.game.dice_secret_hash, last.game, hosted.events()) >= 1
    [record] = bh.read_records(io.BytesIO(hosted.ask("ExportGame").text.encode()))
    assert list(record.players) == ["gammon", "Ann"]


@on_sqlite
def test_a_client_chooses_among_the_names_and_only_one_that_plays_the_variant(start):
    server = start(*BOTS)
    with refused("INVALID_ARGUMENT", "UNKNOWN_BOT", "dice, engine, gammon, slow"):
        server.create(players=[{}, {"bot": "mcts:simulations=1"}])
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "cannot play chess"):
        server.create(players=[{}, {"bot": "gammon"}])
    mate_in_one = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    hosted = server.create(position=mate_in_one, players=[{"bot": "engine"}, {}])
    [event] = events_of(hosted.watch(after_version=0))
    assert (event.game.last_move.text, event.game.board.check_cell) == ("a1a8", "g8")


@on_sqlite
def test_bots_that_would_think_for_an_hour_share_their_thread_and_keep_to_their_clocks(start):
    server = start(*BOTS)
    fields = {
        "players": [{"bot": "slow"}, {}],
        "time_control": control(initial=10_000, increment=500),
    }
    games = [server.create(**fields) for _ in range(40)]
    assert {first_event(hosted).kind for hosted in games} == {pb.EVENT_KIND_MOVED}


def first_event(hosted):
    return next(events_of(hosted.watch(after_version=0)))


def occupy_the_bots(server, **fields):
    return [server.create(players=[{"bot": "slow"}, {}], **fields) for _ in range(os.cpu_count())]


@on_sqlite
def test_a_bot_waits_neither_for_another_address_nor_for_games_without_a_clock(start, elsewhere):
    server = start(*BOTS)
    flooder = elsewhere(server)
    waiting = occupy_the_bots(flooder)
    for hosted in [
        flooder.create(players=[{"bot_level": 3}, {}], time_control=control(initial=5000)),
        server.create(players=[{"bot_level": 3}, {}]),
    ]:
        assert first_event(hosted).kind == pb.EVENT_KIND_MOVED
    assert not any(hosted.read().version for hosted in waiting)


@on_sqlite
def test_a_bot_is_not_charged_while_it_waits_for_a_thread(start):
    server = start(*BOTS)
    ahead = occupy_the_bots(server, time_control=control(initial=600 * MINUTE))
    hosted = server.create(players=[{"bot": "slow"}, {}], time_control=control(initial=500))
    time.sleep(0.7)
    for blocker in ahead:
        blocker.act("Resign", 1)
    event = first_event(hosted)
    assert event.kind == pb.EVENT_KIND_MOVED
    assert left(event.game)[0] >= 500 - 500 // 25


@on_sqlite
def test_an_address_with_many_bots_to_move_gets_no_more(start, elsewhere):
    server = start(*BOTS, "--allow-anonymous")
    with refused("RESOURCE_EXHAUSTED", "BUSY"):
        for _ in range(90):
            occupy_the_bots(server)
    server.create()
    occupy_the_bots(elsewhere(server))


@on_sqlite
@pytest.mark.parametrize("is_down", [False, True])
def test_the_server_moves_for_a_chat_bot_that_would_overstep_its_clock(start, is_down):
    ended = threading.Event()
    with Endpoint(lambda _: None if is_down else ended.wait(PATIENCE) and None) as endpoint:
        server = start(f"--bot=model={endpoint.agent},attempts=1")
        hosted = server.create(players=[{"bot": "model"}, {}], time_control=control(initial=1000))
        event = first_event(hosted)
        ended.set()
        assert (event.kind, event.automatic) == (pb.EVENT_KIND_MOVED, True)
        assert left(event.game)[0] >= 500
        endpoint.answer = lambda _: completion("Answer: e4")
        hosted = server.create(players=[{"bot": "model"}, {}], time_control=control(initial=MINUTE))
        event = first_event(hosted)
        assert (event.move.text, event.automatic) == ("e2e4", False)


@on_sqlite
def test_a_game_waits_for_a_bot_that_is_not_offered_and_one_that_cannot_move_resigns(start):
    server = start(*BOTS)
    hosted = server.create(players=[{}, {"bot": "dice"}])
    server.stop()
    server = start()
    hosted.through(server).play("e4")
    eventually(lambda: f"set aside game={hosted.id}" in server.log.read_text())
    server.stop()
    # The name now stands for an agent of another game.
    server = start("--bot=dice=td")
    [event] = events_of(hosted.through(server).watch(after_version=1))
    assert result(event.game) == ("resignation", [1, -1])
    assert f"a bot cannot move, and resigns game={hosted.id}" in server.log.read_text()


@on_sqlite
def test_a_trained_model_plays_a_uci_program(start, tmp_path):
    pytest.importorskip("torch")
    tiny = {"games": 2, "simulations": 2, "width": 4, "test_games": 2, "opponent": "random"}
    model = bh.train("chess", tmp_path / "run", iterations=1, threads=1, **tiny).model
    stockfish = f"--bot=fish=uci:command={program('stockfish')},depth=4"
    server = start(f"--bot=mine=model:path={model},simulations=0", stockfish)
    hosted = server.create(players=[{"bot": "mine"}, {"bot": "fish"}])
    *_, last = events_of(hosted.watch(after_version=0))
    assert result(last.game) == ("checkmate", [-1, 1])
    assert [bot.name for bot in server.call("ListBots", variant="kalah").bots] == ["engine"]


@on_sqlite
def test_a_chat_bot_waits_for_an_endpoint_that_is_down_and_resigns_if_it_cannot_move(start):
    key = "sk-only-for-this-test"
    with Endpoint(lambda request: (500, {}, request["authorization"])) as endpoint:
        server = start(f"--bot=model={endpoint.agent},attempts=1", env={"OPENAI_API_KEY": key})
        with refused("UNAVAILABLE", "BOT_UNAVAILABLE"):
            server.call("SuggestMove", variant="chess", bot="model")
        hosted = server.create(players=[{"bot": "model"}, {}])
        eventually(lambda: f"set aside game={hosted.id}" in server.log.read_text())
        endpoint.answer = lambda _: completion("Answer: e4")
        events = events_of(hosted.watch(after_version=0))
        assert next(events).game.last_move.text == "e2e4"
        hosted.act("MakeMove", 1, move="e5")
        *_, last = events
    assert result(last.game) == ("resignation", [-1, 1])
    assert "Bearer [key]" in server.log.read_text()
    assert key not in server.log.read_text()
