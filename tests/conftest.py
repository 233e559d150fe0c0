import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpus():
    """Game files and suites that other people made. They are not part of the project."""
    place = os.environ.get("BOARDHOUSE_CORPUS")
    if not place:
        pytest.skip("needs BOARDHOUSE_CORPUS")
    return Path(place)


@pytest.fixture(scope="session")
def binary():
    """The `boardhouse` command: Cargo's build if it is named, or else the wheel's."""
    return Path(os.environ.get("BOARDHOUSE_BINARY") or Path(sys.executable).with_name("boardhouse"))


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell's background job ignores Ctrl-C, and so would the programs that it starts."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)


@pytest.fixture
def interrupt():
    """Presses Ctrl-C soon after a call begins, and expects the call to end with it."""

    def press_during(call, after=0.1):
        # From another process, since a thread could not run while the call holds the GIL.
        script = f"sleep {after}; kill -INT {os.getpid()}"
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            keyboard = subprocess.Popen(["sh", "-c", script])
            try:
                call()
            finally:
                keyboard.kill()
                keyboard.wait()

    return press_during


def fail_if_skipped(report):
    """CI installs everything, so a skip there means that a test has silently stopped running."""
    if report.skipped and os.environ.get("BOARDHOUSE_REQUIRE_ALL") == "1":
        report.outcome = "failed"
        report.longrepr = f"skipped although BOARDHOUSE_REQUIRE_ALL is set: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))
