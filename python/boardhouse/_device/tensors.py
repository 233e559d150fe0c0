"""What the kernels are told of PyTorch's tensors and streams."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor

from boardhouse._errors import ArgumentError, LimitError


def find_device(name: Any) -> torch.device:
    """The device with its index, if PyTorch can use it and we have kernels for it."""
    try:
        device = torch.device(name)
    except (RuntimeError, TypeError):
        device = None
    if device is None or device.type not in ("cpu", "cuda"):
        raise ArgumentError(f'device must be "cpu", "cuda" or one like "cuda:1", not {name!r}')
    try:
        return torch.empty(1, device=device).device
    except (AssertionError, RuntimeError) as cause:
        raise ArgumentError(
            f"PyTorch cannot use the device {name!r}. It needs NVIDIA's driver and a build of "
            f"PyTorch for CUDA: {str(cause).splitlines()[0]}"
        ) from None


def stream_of(device: torch.device) -> tuple[int, bool]:
    """The current stream, and whether it is being captured in a CUDA graph."""
    if device.type == "cpu":
        return 0, False
    return torch.cuda.current_stream(device).cuda_stream, torch.cuda.is_current_stream_capturing()


def addresses(*tensors: Tensor | None) -> list[int]:
    return [0 if tensor is None else tensor.data_ptr() for tensor in tensors]


@contextmanager
def allocating(what: str, device: torch.device) -> Iterator[None]:
    """Turns a lack of memory into our error. The tensors are usable outside inference mode too."""
    try:
        with torch.inference_mode(False):
            yield
    except RuntimeError as cause:
        # On the CPU that is a plain RuntimeError.
        if "memory" not in str(cause):
            raise
        raise LimitError(f"{device} has too little memory for {what}") from cause
