"""A bot that plays all of one player's games, and prints each event that it is told of.

PLAYER_KEY=... python python/examples/contest/bot.py 127.0.0.1:50051 greedy
"""

import os
import random
import sys
import time
from collections.abc import Callable, Sequence

import grpc

from boardhouse import grpc as pb

Strategy = Callable[[Sequence[pb.Move]], pb.Move]
STRATEGIES: dict[str, Strategy] = {
    "random": random.choice,
    "greedy": lambda moves: max(moves, key=lambda move: (len(move.captures), random.random())),
}
# The game went on without this move: its flag fell, or the move has been made already.
TOO_LATE = {"GAME_OVER", "STALE_MOVE_COUNT"}


def play(games: pb.GameServiceStub, key: str, choose: Strategy) -> None:
    cursor = "0"
    while True:
        try:
            for news in games.WatchGames(pb.WatchGamesRequest(player_key=key, cursor=cursor)):
                if news.legal_moves:
                    move(games, key, news.game, choose(news.legal_moves))
                if news.HasField("event"):
                    print(news.game_id, news.event.version, flush=True)
                # Only now, so that a move which fails is asked for again.
                cursor = news.cursor
        except grpc.RpcError as error:
            # A broken connection gives no reason.
            if pb.error_info(error).reason and error.code() != grpc.StatusCode.UNAVAILABLE:
                raise
            time.sleep(0.2)


def move(games: pb.GameServiceStub, key: str, game: pb.Game, chosen: pb.Move) -> None:
    """The count lets at most one move land, however often the bot is asked for it."""
    request = pb.MakeMoveRequest(
        game_id=game.id, seat_token=key, move=chosen.text, expected_move_count=game.move_count
    )
    try:
        games.MakeMove(request)
    except grpc.RpcError as error:
        if pb.error_info(error).reason not in TOO_LATE:
            raise


if __name__ == "__main__":
    address, strategy = sys.argv[1:]
    with grpc.insecure_channel(address, [("grpc.max_reconnect_backoff_ms", 500)]) as channel:
        play(pb.GameServiceStub(channel), os.environ["PLAYER_KEY"], STRATEGIES[strategy])
