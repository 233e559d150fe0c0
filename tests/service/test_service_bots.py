"""Named bots in seats."""

import io

import pytest
from mock_model import Endpoint, completion
from service_harness import control, events_of, eventually, program, refused, result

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
    # Taking what a bot alone would, the first 25 or so would leave the others no time.
    fields = {
        "players": [{"bot": "slow"}, {}],
        "time_control": control(initial=10_000, increment=500),
    }
    games = [server.create(**fields) for _ in range(40)]
    kinds = {next(events_of(hosted.watch(after_version=0))).kind for hosted in games}
    assert kinds == {pb.EVENT_KIND_MOVED}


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
