"""A call of `EnvironmentService.Run`, as questions and answers."""

import threading
import weakref
from queue import SimpleQueue
from typing import Any

import grpc

from boardhouse import _errors
from boardhouse.grpc._generated import EnvironmentServiceStub, RunRequest, RunResponse
from boardhouse.grpc._status import error_info

# What a local batch raises in the same case, by the server's reason.
_ERRORS: dict[str, type[_errors.Error]] = {
    "BAD_ARGUMENT": _errors.ArgumentError,
    "BAD_OPTION": _errors.VariantError,
    "BAD_POSITION": _errors.PositionError,
    "ILLEGAL_ACTION": _errors.IllegalMoveError,
    "NOT_NOW": _errors.StateError,
    "TOO_LARGE": _errors.LimitError,
    "TOO_MANY_BATCHES": _errors.LimitError,
    "UNKNOWN_BOT": _errors.ArgumentError,
    "UNKNOWN_VARIANT": _errors.VariantError,
}
_CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    # A stream cannot be tried again, and keeping its messages for that slows each step.
    ("grpc.enable_retries", 0),
    # So that a call fails if the server vanishes, however long a bot may think.
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.http2.max_pings_without_data", 0),
]


class Stream:
    """It ends with `close`, with a failure, or when it is collected."""

    def __init__(self, server: str | grpc.Channel, api_key: str | None) -> None:
        if isinstance(server, str):
            channel = grpc.insecure_channel(server, _CHANNEL_OPTIONS)
        else:
            channel = server
        self._lock = threading.Lock()
        self._requests: SimpleQueue[Any] = SimpleQueue()
        metadata = (("authorization", f"Bearer {api_key}"),) if api_key else None
        run = EnvironmentServiceStub(channel).Run
        self._replies = run(iter(self._requests.get, None), metadata=metadata)
        own_channel = None if channel is server else channel
        self.close = weakref.finalize(self, _end, self._requests, self._replies, own_channel)

    def ask(self, request: RunRequest) -> RunResponse:
        with self._lock:
            if not self.close.alive:
                raise _errors.StateError("the remote batch is closed, and its games are gone")
            try:
                self._requests.put(request)
                reply: RunResponse = next(self._replies)
            except BaseException as error:
                # After Ctrl-C too, or the lost reply would answer the next request.
                self.close()
                if isinstance(error, grpc.RpcError) and (
                    kind := _ERRORS.get(error_info(error).reason)
                ):
                    raise kind(error.details() or "") from error
                raise
        if reply.HasField("refusal"):
            raise _ERRORS.get(reply.refusal.reason, _errors.Error)(reply.refusal.message)
        return reply


def _end(requests: SimpleQueue[Any], call: Any, own_channel: grpc.Channel | None) -> None:
    call.cancel()
    requests.put(None)
    if own_channel:
        own_channel.close()
