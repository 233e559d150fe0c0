"""Typed messages and clients for the gRPC service, a remote batch, and a checker for its dice.

Every name of the proto is here. With `from boardhouse import grpc as pb`:

    games = pb.GameServiceStub(grpc.insecure_channel("127.0.0.1:50051"))
    created = games.CreateGame(pb.CreateGameRequest(variant="chess"))
"""

from boardhouse import _extras

with _extras.needs_extra("grpc"):
    from boardhouse.grpc import _generated
    from boardhouse.grpc._batch import RemoteBatch
    from boardhouse.grpc._dice import DiceError, verify_dice
    from boardhouse.grpc._generated import *  # noqa: F403
    from boardhouse.grpc._status import ErrorInfo, error_info

__all__ = ["DiceError", "ErrorInfo", "RemoteBatch", "error_info", "verify_dice"]
__all__ += _generated.__all__

DiceError.__module__ = ErrorInfo.__module__ = RemoteBatch.__module__ = __name__
