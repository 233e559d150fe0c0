"""OpenEnv's own clients, against our app on loopback."""

import socket
import threading

import pytest
from mock_model import listed_move

import boardhouse as bh

pytest.importorskip("openenv")
import uvicorn
from openenv.core.generic_client import GenericEnvClient
from openenv.core.mcp_client import MCPToolClient

from boardhouse.openenv import create_app


@pytest.fixture(scope="module")
def url():
    app = create_app("kalah", pits=4, legal_moves=True)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def test_two_clients_play_games_of_their_own(url):
    with GenericEnvClient(url).sync() as first, GenericEnvClient(url).sync() as second:
        clients = [first, second]
        results = [client.reset(seed=seed) for seed, client in enumerate(clients)]
        for seed, (client, result) in enumerate(zip(clients, results, strict=True)):
            env = bh.TextEnv("kalah", pits=4, legal_moves=True)
            assert result.observation["prompt"] == env.reset(seed=seed)[0]
            while not result.done:
                reply = f"Answer: {listed_move(result.observation['prompt'])}"
                result = client.step({"reply": reply})
                assert (result.observation["prompt"], result.reward) == env.step(reply)[:2]
            assert env.game.is_over


def test_a_game_is_played_by_mcps_tools(url):
    with MCPToolClient(url).sync() as client:
        assert {tool.name for tool in client.list_tools()} == {"look", "play"}
        assert "The game is mancala" in client.call_tool("look")
        result = client.call_tool("play", move="9")
        assert (result["reward"], "refused" in result["text"]) == (-1, True)
        while not result["done"]:
            result = client.call_tool("play", move=listed_move(result["text"]))
        assert "The episode is over" in result["text"]
