"""Batches and searches whose games and arrays are PyTorch's, on a GPU or on the CPU."""

from boardhouse._errors import ArgumentError

try:
    import torch  # noqa: F401
except ModuleNotFoundError as error:
    raise ArgumentError("a batch on a device needs PyTorch: pip install torch") from error

from boardhouse._device.batch import DeviceBatch, DeviceStep
from boardhouse._device.search import DeviceDecisions

__all__ = ["DeviceBatch", "DeviceDecisions", "DeviceStep"]
