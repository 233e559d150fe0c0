"""Reading why a call failed."""

import grpc
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status


def error_info(error: grpc.RpcError) -> ErrorInfo:
    """The `reason` and `metadata` of a failed call, such as "ILLEGAL_MOVE" and the rule.

    Both are empty if the error is not the server's own, as when it could not be reached.
    """
    info = ErrorInfo()
    for key, value in error.trailing_metadata() or ():
        if key == "grpc-status-details-bin" and isinstance(value, bytes):
            for detail in Status.FromString(value).details:
                detail.Unpack(info)
    return info
