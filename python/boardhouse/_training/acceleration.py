"""Half precision, compilation, streams and CUDA graphs, where a device has them."""

import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Generic, TypeVar

import torch

from boardhouse._errors import ArgumentError

T = TypeVar("T")
log = logging.getLogger("boardhouse.train")


def find_device(name: str | torch.device | None) -> torch.device:
    """By default a GPU, if there is one."""
    default = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        return torch.zeros(1, device=name or default).device
    except (AssertionError, RuntimeError) as cause:
        raise ArgumentError(f"PyTorch cannot use the device {name!r}: {cause}") from None


def is_nvidia(device: torch.device) -> bool:
    """PyTorch calls AMD's GPUs "cuda" too."""
    return device.type == "cuda" and torch.version.hip is None


def has_bfloat16(device: torch.device) -> bool:
    """Whether it has instructions for that type. Without them, it is slower than float32."""
    if device.type == "cpu":
        return bool(torch.cpu._is_avx512_bf16_supported())
    return is_nvidia(device) and torch.cuda.get_device_capability(device) >= (8, 0)


def half_precision(device: torch.device) -> AbstractContextManager[Any]:
    """A CUDA graph must convert the weights at each replay, so there they are not cached."""
    kind = "cuda" if device.type == "cuda" else "cpu"
    return torch.autocast(kind, torch.bfloat16, has_bfloat16(device), cache_enabled=kind == "cpu")


def compiled(function: Callable[..., T]) -> Callable[..., T]:
    """`torch.compile`, which gives way to the function itself if the machine lacks a compiler."""
    chosen = torch.compile(function, dynamic=False)

    def call(*arguments: Any) -> T:
        nonlocal chosen
        try:
            return chosen(*arguments)
        except torch._dynamo.exc.TorchDynamoException as cause:
            log.info("not compiled: %s", str(cause).splitlines()[0])
            chosen = function
            return function(*arguments)

    return call


class Repeated(Generic[T]):
    """Work on tensors that stay where they are. On an NVIDIA GPU it has a stream of its own, and
    can be captured in a CUDA graph."""

    def __init__(self, work: Callable[[], T], device: torch.device) -> None:
        self._work = work
        self._stream = torch.cuda.Stream(device) if is_nvidia(device) else None

    @contextmanager
    def stream(self) -> Iterator[None]:
        """Calls belong inside. It begins after the current stream's work, and waits at its end."""
        if self._stream is None:
            yield
            return
        self._stream.wait_stream(torch.cuda.current_stream(self._stream.device))
        try:
            with torch.cuda.stream(self._stream):
                yield
        finally:
            self._stream.synchronize()

    def __call__(self) -> T:
        """The result may be overwritten by the next call."""
        return self._work()

    def capture(self, probe: Callable[[], object]) -> None:
        """Makes the graph, unless the user's part of the work, `probe`, waits for the GPU.

        The work must have run before, and no other thread may use the GPU meanwhile.
        """
        if self._stream is None or _waits(probe):
            return
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=self._stream):
            result = self._work()

        def replay() -> T:
            graph.replay()
            return result

        # The graph uses the tensors that the work refers to.
        self._captured, self._work = self._work, replay


def _waits(work: Callable[[], object]) -> bool:
    with warnings.catch_warnings(action="ignore"):
        torch.cuda.set_sync_debug_mode("error")
    try:
        work()
    except RuntimeError as cause:
        log.info("not captured in a CUDA graph: %s", str(cause).splitlines()[0])
        return True
    finally:
        torch.cuda.set_sync_debug_mode("default")
    return False
