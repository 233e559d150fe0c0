"""Plays random moves against the server's bot, and follows the game by watching it.

Start `boardhouse serve`, and then:

    python python/examples/grpc_client.py backgammon
"""

import argparse
import json
import random
import uuid

import grpc

from boardhouse import grpc as pb

# A call that carries a request_id can be repeated safely, so gRPC may retry it by itself.
RETRY = {
    "name": [{"service": "boardhouse.v1.GameService"}],
    "retryPolicy": {
        "maxAttempts": 5,
        "initialBackoff": "0.2s",
        "maxBackoff": "3s",
        "backoffMultiplier": 3,
        "retryableStatusCodes": ["UNAVAILABLE"],
    },
}


def play(games: pb.GameServiceStub, variant: str) -> None:
    players = [pb.Player(name="Random"), pb.Player(bot_level=2)]
    created = games.CreateGame(
        pb.CreateGameRequest(variant=variant, players=players, request_id=str(uuid.uuid4()))
    )
    game = created.game
    for message in games.WatchGame(pb.WatchGameRequest(game_id=game.id)):
        if message.HasField("heartbeat"):
            continue
        game = message.snapshot if message.HasField("snapshot") else message.event.game
        if message.event.HasField("move"):
            print(f"seat {message.event.seat} plays {message.event.move.text}")
        if game.HasField("seat") and game.seat == 0:
            moves = games.ListLegalMoves(pb.ListLegalMovesRequest(game_id=game.id)).moves
            request = pb.MakeMoveRequest(
                game_id=game.id,
                seat_token=created.seat_tokens[0],
                move=random.choice(moves).text,
                expected_version=game.version,
                request_id=str(uuid.uuid4()),
            )
            games.MakeMove(request)

    if game.dice_secret:
        events = games.GetGame(pb.GetGameRequest(game_id=game.id, include_events=True)).events
        print(f"{pb.verify_dice(created.game.dice_secret_hash, game, events)} rolls verified")
    print(f"over by {game.outcome.reason}, with returns {list(game.outcome.returns)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("variant", nargs="?", default="chess")
    parser.add_argument("--address", default="127.0.0.1:50051")
    arguments = parser.parse_args()
    options = [("grpc.service_config", json.dumps({"methodConfig": [RETRY]}))]
    with grpc.insecure_channel(arguments.address, options) as channel:
        try:
            play(pb.GameServiceStub(channel), arguments.variant)
        except grpc.RpcError as error:
            raise SystemExit(f"{error.code().name}: {error.details()}") from None


if __name__ == "__main__":
    main()
