"""Runs a contest of eight bots, while its server is killed and restarted.

Seven bots run bot.py and one runs bot.ts, each as a process that knows only its player's key. In
the end, what each bot was told is compared with what the server has stored.

    npm ci && npm run generate
    python python/examples/contest/run.py
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from itertools import cycle, islice, permutations
from pathlib import Path

import grpc
from google.protobuf.duration_pb2 import Duration

from boardhouse import grpc as pb

HERE = Path(__file__).resolve().parent
NAMES = ["typescript", *(f"greedy-{n}" for n in range(1, 4)), *(f"random-{n}" for n in range(1, 5))]
CLOCK = pb.TimeControl(initial=Duration(seconds=300), increment=Duration(seconds=2))


class Server:
    """A server on a free port, which it keeps across restarts."""

    def __init__(self, database: str) -> None:
        self.database, self.address = database, "127.0.0.1:0"
        self.start()

    def start(self) -> None:
        command = [sys.executable, "-m", "boardhouse", "serve", "--log-level=warn"]
        command += [f"--listen={self.address}", f"--database={self.database}"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        with self.process.stdout as output:
            self.address = output.readline().split()[2]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def start_bot(name: str, key: str, address: str, log: Path) -> subprocess.Popen[bytes]:
    if name == "typescript":
        command = ["node", "--import", "tsx", "bot.ts", address]
    else:
        command = [sys.executable, "bot.py", address, name.partition("-")[0]]
    with log.open("w") as output:
        return subprocess.Popen(
            command, cwd=HERE, stdout=output, env=os.environ | {"PLAYER_KEY": key}
        )


def all_games(service: pb.GameServiceStub) -> list[pb.Game]:
    games: list[pb.Game] = []
    request = pb.ListGamesRequest(page_size=200)
    while True:
        page = service.ListGames(request, wait_for_ready=True)
        games += page.games
        if not page.next_page_token:
            return games
        request.page_token = page.next_page_token


def versions_told(log: Path) -> dict[str, list[int]]:
    told = defaultdict(list)
    # What follows the last newline is still being written.
    for line in log.read_text().split("\n")[:-1]:
        game_id, version = line.split()
        told[game_id].append(int(version))
    return told


def misinformed(games: list[pb.Game], folder: Path) -> list[str]:
    """The bots that have not been told each event of their games exactly once, and in order."""

    def stored(name: str) -> dict[str, list[int]]:
        own = [game for game in games if name in [player.name for player in game.players]]
        return {game.id: list(range(game.version + 1)) for game in own}

    return [name for name in NAMES if versions_told(folder / name) != stored(name)]


def report(games: list[pb.Game]) -> None:
    points: defaultdict[str, float] = defaultdict(float)
    for game in games:
        for player, gain in zip(game.players, game.outcome.returns, strict=True):
            points[player.name] += 0.5 if gain == 0 else gain > 0
    for name in sorted(points, key=points.__getitem__, reverse=True):
        print(f"{name:12}{points[name]:6.1f}")
    reasons = Counter(game.outcome.reason for game in games).most_common()
    print(", ".join(f"{reason}: {count}" for reason, count in reasons))


def hold_contest(arguments: argparse.Namespace, folder: Path, cleanup: ExitStack) -> None:
    server = Server(arguments.database or str(folder / "contest.db"))
    cleanup.callback(server.kill)
    channel = grpc.insecure_channel(server.address, [("grpc.max_reconnect_backoff_ms", 500)])
    service = pb.GameServiceStub(cleanup.enter_context(channel))
    entrants = [service.CreatePlayer(pb.CreatePlayerRequest(name=name)) for name in NAMES]

    pairings = cycle(permutations([entrant.player for entrant in entrants], 2))
    for variant, players in islice(zip(cycle(arguments.variants), pairings), arguments.games):
        service.CreateGame(
            pb.CreateGameRequest(
                variant=variant, players=players, time_control=CLOCK, auto_pass=True
            )
        )
    # After the games, so that all of them are under way at once.
    bots = []
    for name, entrant in zip(NAMES, entrants, strict=True):
        bots.append(
            cleanup.enter_context(start_bot(name, entrant.key, server.address, folder / name))
        )
        cleanup.callback(bots[-1].kill)

    kills, playing = 0, arguments.games
    while playing:
        time.sleep(0.5)
        if any(bot.poll() is not None for bot in bots):
            raise SystemExit("a bot has stopped")
        games = all_games(service)
        events = sum(game.version + 1 for game in games)
        playing = sum(not game.HasField("outcome") for game in games)
        if events >= (kills + 1) * arguments.kill_every:
            print(f"killing the server after {events} events, with {playing} games under way")
            server.kill()
            server.start()
            kills += 1
            # Whatever was seen before the kill is read again after it.
            playing = arguments.games

    report(games)
    deadline = time.monotonic() + 60
    while names := misinformed(games, folder):
        if time.monotonic() > deadline:
            raise SystemExit(f"events were lost or doubled for {', '.join(names)}")
        time.sleep(0.2)
    print(
        f"{len(games)} games ended through {kills} kills; both players saw all {events} events once"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument(
        "--variants", nargs="+", default=["chess", "checkers", "kalah", "oware", "backgammon"]
    )
    parser.add_argument("--kill-every", type=int, default=2500, metavar="EVENTS")
    parser.add_argument("--database", help="an empty one; by default a temporary SQLite file")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        hold_contest(parser.parse_args(), Path(folder), cleanup)


if __name__ == "__main__":
    main()
