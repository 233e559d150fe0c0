"""The real binary as a process, and short ways to call it."""

import os
import shutil
import signal
import subprocess
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from pathlib import Path
from random import Random

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

import boardhouse as bh
from boardhouse import grpc as pb

ROOT = Path(__file__).parents[2]
# Seconds. Only a failing test waits this long.
PATIENCE = 60
MINUTE = 60_000
FOOLS_MATE = ["f2f3", "e7e5", "g2g4", "d8h4"]
# Backgammon: seat 0 is on the bar against a closed board, and has rolled.
CLOSED_OUT = "XGID=------E------------bbbbbbA:0:0:1:66:0:0:0:0:10"
KNIGHTS_OUT_AND_BACK = ["g1f3", "g8f6", "f3g1", "f6g8"]


def environment(**settings):
    """Ours, without any setting of the server's that the person running the tests may have."""
    return {k: v for k, v in os.environ.items() if not k.startswith("BOARDHOUSE_")} | settings


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name}")


def typescript(file):
    """The command that runs a TypeScript file of the project."""
    loader = ROOT / "node_modules/tsx/dist/loader.mjs"
    if not (loader.exists() and (ROOT / "target/typescript").exists()):
        pytest.skip("needs `npm ci` and `npm run generate`")
    return [program("node"), "--import", loader, ROOT / file]


def self_signed(folder):
    """The files of a new certificate for loopback, and of its key."""
    cert, key = folder / "cert.pem", folder / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    request += " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    command = [program("openssl"), *request.split(), "-out", cert, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return cert, key


def serve_command(binary, database, *flags):
    return [binary, "serve", "--listen=127.0.0.1:0", "--database", database.url, *flags]


class Server:
    """`boardhouse serve` on a free port of loopback, which is a new one after each restart."""

    def __init__(self, command, log, env=None, credentials=None):
        self.command = command
        self.log, self.env, self.credentials = log, environment(**env or {}), credentials
        self.metadata = ()
        self.start()

    def start(self):
        with self.log.open("a") as log:
            # SIGXFSZ stays ignored, so that a limit on file size acts like a full disk.
            self.process = subprocess.Popen(
                self.command,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=self.env,
                restore_signals=False,
            )
        self.address = self.announced("listening")
        self.channel = self.connect(self.credentials)

    def announced(self, what):
        line = self.process.stdout.readline()
        assert line.startswith(f"{what} on 127.0.0.1:"), self.log.read_text()
        return line.split()[-1]

    def connect(self, credentials=None, options=()):
        options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1), *options]
        if credentials:
            return grpc.secure_channel(self.address, credentials, options)
        return grpc.insecure_channel(self.address, options)

    def stop(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        status = self.process.wait(PATIENCE)
        self.channel.close()
        self.process.stdout.close()
        return status

    def restart(self):
        """`kill -9`, then a new process on the same database."""
        self.stop()
        self.start()

    def call(self, method, timeout=PATIENCE, key=None, **fields):
        stubs = [pb.GameServiceStub(self.channel), pb.RulesServiceStub(self.channel)]
        send = next(getattr(stub, method) for stub in stubs if hasattr(stub, method))
        metadata = [("authorization", f"Bearer {key}")] if key else self.metadata
        return send(getattr(pb, f"{method}Request")(**fields), timeout=timeout, metadata=metadata)

    def create(self, variant="chess", **fields):
        created = self.call("CreateGame", variant=variant, **fields)
        return Hosted(self, created.game, created.seat_tokens, created.invitations)

    def is_healthy(self):
        check = health_pb2_grpc.HealthStub(self.channel).Check
        reply = check(health_pb2.HealthCheckRequest(), timeout=PATIENCE)
        return reply.status == reply.SERVING


class Hosted:
    """A game on a server. `game` is the last that the client was told of it."""

    def __init__(self, server, game, tokens, invitations=()):
        self.server, self.game, self.tokens = server, game, list(tokens)
        self.invitations = list(invitations)
        self.id, self.first = game.id, game

    def through(self, server):
        return Hosted(server, self.game, self.tokens, self.invitations)

    def ask(self, method, **fields):
        return self.server.call(method, game_id=self.id, **fields)

    def act(self, method, seat, **fields):
        self.game = self.ask(method, seat_token=self.tokens[seat], **fields).game
        return self.game

    def join(self, seat, **fields):
        joined = self.ask("JoinGame", invitation=self.invitations[seat], **fields)
        self.game, self.tokens[joined.seat] = joined.game, joined.seat_token
        return joined

    def play(self, *moves, **fields):
        for move in moves:
            self.act("MakeMove", self.game.seat, move=move, **fields)
        return self.game

    def play_at_random(self, random):
        move = random.choice(self.legal_moves())
        self.play(move)
        return move

    def read(self):
        self.game = self.ask("GetGame").game
        return self.game

    def legal_moves(self, **fields):
        return [move.text for move in self.ask("ListLegalMoves", **fields).moves]

    def moves(self):
        return list(self.ask("GetGame", include_moves=True).moves)

    def events(self):
        return list(self.ask("GetGame", include_events=True).events)

    def watch(self, **fields):
        return self.ask("WatchGame", **fields)

    @property
    def is_over(self):
        return self.game.HasField("outcome")


def refusal_to_start(binary, folder, *flags, **settings):
    command = [binary, "serve", *flags]
    env = environment(BOARDHOUSE_LISTEN="127.0.0.1:0", **settings)
    with subprocess.Popen(
        command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        if announcement := server.stdout.readline():
            server.kill()
        says = server.communicate(timeout=PATIENCE)[1]
    assert (server.returncode in (1, 2), announcement) == (True, ""), says
    return says


def secret_id():
    return str(uuid.uuid4())


def control(**milliseconds):
    return {name: timedelta(milliseconds=length) for name, length in milliseconds.items()}


def left(game):
    """The milliseconds on each seat's clock."""
    return [duration.ToMilliseconds() for duration in game.clock.remaining]


def when(game):
    return game.update_time.ToMilliseconds()


def flag_time(game):
    return game.clock.flag_time.ToMilliseconds()


def now():
    return time.time_ns() // 1_000_000


@cache
def long_game():
    """2,000 moves of chess. Pawn moves and captures are saved for when a draw is near."""
    game, choices = bh.Game("chess"), Random(0)

    def rank(move):
        was_urgent = int(game.position.split()[4]) > 90
        game.play(move)
        is_over, is_reset = game.is_over, game.position.split()[4] == "0"
        game.undo()
        return is_over, is_reset != was_urgent, choices.random()

    for _ in range(2000):
        game.play(min(game.legal_moves(), key=rank))
    return game


def at_once(attempts):
    """The result of each attempt, or the reason why it was refused."""

    def outcome(attempt):
        try:
            return attempt()
        except grpc.RpcError as error:
            return pb.error_info(error).reason

    with ThreadPoolExecutor(len(attempts)) as pool:
        return list(pool.map(outcome, attempts))


def events_of(messages):
    return (message.event for message in messages if message.HasField("event"))


def result(game):
    """The reason for which a game ended, and what each seat gained."""
    return game.outcome.reason, list(game.outcome.returns)


@contextmanager
def refused(code, reason, says="", **metadata):
    with pytest.raises(grpc.RpcError) as raised:
        yield
    error, info = raised.value, pb.error_info(raised.value)
    assert (error.code().name, info.reason) == (code, reason), error.details()
    assert says in error.details(), error.details()
    assert metadata.items() <= info.metadata.items(), info


def eventually(attempt, despite=None):
    """The first true result of `attempt`, which may meanwhile be refused with this code."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            if found := attempt():
                return found
        except grpc.RpcError as error:
            if error.code().name != despite:
                raise
        time.sleep(0.02)
    pytest.fail(f"still not so after {PATIENCE} s")
