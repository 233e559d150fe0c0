import re
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "python/examples/maskable_ppo.py"


def test_a_short_run_improves_on_the_untrained_policy_from_both_seats():
    pytest.importorskip("sb3_contrib")
    command = [sys.executable, SCRIPT, "--steps", "80000", "--games", "1000"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    untrained, trained = (re.findall(r"([\d.]+)%", line) for line in output.splitlines())
    for before, after in zip(untrained, trained, strict=True):
        assert float(after) > max(float(before), 65)
