"""These tests run on the CPU, or on the device that BOARDHOUSE_DEVICE names."""

import os

import pytest

DEVICE = os.environ.get("BOARDHOUSE_DEVICE", "cpu")
collect_ignore = ["test_device_cuda.py"] if DEVICE == "cpu" else []


@pytest.fixture
def device():
    return DEVICE
