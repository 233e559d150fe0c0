import re
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("torch")


def test_ppo_learns_to_beat_random_play(tmp_path):
    script = Path(__file__).parents[2] / "python/examples/ppo_self_play.py"
    command = [sys.executable, script, "kalah", "--iterations=20", "--games=256"]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, cwd=tmp_path)
    assert float(re.search(r"score ([\d.]+)%", done.stdout)[1]) > 70
