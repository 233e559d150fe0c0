import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("extra", "library"),
    [
        ("gymnasium", "gymnasium"),
        ("grpc", "grpc"),
        ("openenv", "openenv"),
        ("openspiel", "pyspiel"),
        ("pettingzoo", "pettingzoo"),
        ("sb3", "stable_baselines3"),
    ],
)
def test_a_missing_library_is_answered_with_the_command_that_installs_it(extra, library):
    script = f"import sys; sys.modules[{library!r}] = None; import boardhouse.{extra}"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert f"pip install 'boardhouse[{extra}]'" in result.stderr.splitlines()[-1]
