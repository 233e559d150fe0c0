import subprocess

import pytest


@pytest.fixture
def command(binary, tmp_path):
    """Runs the real command in an empty directory, and checks its exit status."""

    def run(*arguments, typed=b"", status=0, **more):
        done = subprocess.run(
            [binary.resolve(), *arguments],
            input=typed if isinstance(typed, bytes) else typed.encode(),
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": tmp_path, **more},
        )
        complaint = done.stderr.decode()
        assert done.returncode == status, complaint
        if status != 0:
            assert not done.stdout
            return complaint
        assert complaint == ""
        return (done.stdout or b"").decode()

    return run


@pytest.fixture
def play(command):
    """Types lines into `boardhouse play`, and gives the lines that it printed."""

    def run(arguments, *lines, position=None, **more):
        start = ["--position", position] if position else []
        typed = "".join(f"{line}\n" for line in lines)
        return command("play", *arguments.split(), *start, typed=typed, **more).splitlines()

    return run
