"""Reading why a call failed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

import grpc
from google.rpc import error_details_pb2, status_pb2  # type: ignore[import-untyped]


@dataclass(frozen=True)
class ErrorInfo:
    """Why the server refused a call, for programs."""

    reason: str
    """Such as "ILLEGAL_MOVE"."""
    metadata: dict[str, str]
    """Such as the "rule" that the move breaks."""


def error_info(error: grpc.RpcError) -> ErrorInfo:
    """The details of a failed call. They are empty if it never reached the server."""
    info = error_details_pb2.ErrorInfo()
    # They are pairs both with and without asyncio, whatever grpcio's stubs say.
    trailers = cast(Iterable[tuple[str, bytes]], error.trailing_metadata() or ())
    for key, value in trailers:
        if key == "grpc-status-details-bin":
            for detail in status_pb2.Status.FromString(value).details:
                detail.Unpack(info)
    return ErrorInfo(info.reason, dict(info.metadata))
