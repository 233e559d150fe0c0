"""Clients other than the tests' own: grpcurl, gRPC-Web, and the Python example."""

import http.client
import json
import subprocess
import sys
from pathlib import Path

import pytest
from service_harness import FOOLS_MATE, PATIENCE, program

ROOT = Path(__file__).parents[2]
GAMES = "boardhouse.v1.GameService"
PAGE = "https://play.example.com"

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def grpcurl(server, method, body):
    """It knows nothing of the service but what reflection tells."""
    return run(program("grpcurl"), "-plaintext", "-d", body, server.address, f"{GAMES}/{method}")


def grpc_web(server, method, body):
    """gRPC-Web over HTTP/1.1, from a page's origin."""
    flags = ["--protocol=grpcweb", f"--schema={ROOT}", f"--header=Origin: {PAGE}"]
    url = f"http://{server.address}/{GAMES}/{method}"
    return run(program("buf"), "curl", *flags, "--data", body, url)


@pytest.mark.parametrize("client", [grpcurl, grpc_web])
def test_a_client_plays_and_watches_a_game_and_reads_an_error(start, client):
    server = start(f"--allow-origin={PAGE}")

    def call(method, **fields):
        done = client(server, method, json.dumps(fields))
        return done.stdout + done.stderr

    created = json.loads(call("CreateGame", variant="chess"))
    game_id, tokens = created["game"]["id"], created["seatTokens"]
    refusal = call("MakeMove", game_id=game_id, seat_token=tokens[0], move="e2e5")
    assert "illegal move" in refusal
    assert "ErrorInfo" in refusal
    for move, token in zip(FOOLS_MATE, tokens * 2, strict=True):
        game = json.loads(call("MakeMove", game_id=game_id, seat_token=token, move=move))["game"]
    assert game["outcome"] == {"winner": 1, "returns": [-1, 1], "reason": "checkmate"}
    assert call("WatchGame", game_id=game_id, after_version=0).count("EVENT_KIND_MOVED") == 4


def test_only_pages_of_allowed_origins_may_call(start):
    server = start(f"--allow-origin={PAGE}/")

    def headers_for(method, origin, headers):
        connection = http.client.HTTPConnection(server.address, timeout=PATIENCE)
        empty_message = bytes(5) if method == "POST" else None
        connection.request(
            method, f"/{GAMES}/ListGames", empty_message, headers | {"origin": origin}
        )
        with connection.getresponse() as response:
            return response.headers

    asks = {"access-control-request-method": "POST", "access-control-request-headers": "x-grpc-web"}
    allowed = headers_for("OPTIONS", PAGE, asks)
    assert allowed["access-control-allow-origin"] == PAGE
    assert allowed["access-control-allow-headers"] == "x-grpc-web"
    assert "access-control-allow-origin" not in headers_for("OPTIONS", PAGE + ".org", asks)

    call = {"content-type": "application/grpc-web+proto"}
    assert (
        "grpc-status-details-bin"
        in headers_for("POST", PAGE, call)["access-control-expose-headers"]
    )
    assert "grpc-status" not in headers_for("POST", PAGE, call)
    assert headers_for("POST", PAGE + ".org", call)["grpc-status"] == "7"


def test_the_python_example_plays_a_game_and_verifies_its_dice(start):
    example = ROOT / "python/examples/grpc_client.py"
    done = run(sys.executable, example, "backgammon", "--address", start().address)
    assert done.returncode == 0, done.stderr
    assert "rolls verified\nover by " in done.stdout
