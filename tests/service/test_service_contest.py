"""The example contest, cut short."""

import re
import subprocess
import sys

from service_harness import ROOT, environment, typescript


def test_eight_bots_finish_their_games_through_kills_and_miss_no_event():
    typescript("python/examples/contest/bot.ts")
    command = [sys.executable, ROOT / "python/examples/contest/run.py", "--games=16"]
    command += ["--kill-every=250", "--variants", "checkers", "kalah"]
    report = subprocess.check_output(command, env=environment(), text=True)
    assert re.search(r"(?m)^16 games ended through [1-9] kills; both players saw all", report)
    assert len(re.findall(r"(?m)^\S+ +\d+\.\d$", report)) == 8
    assert "timeout" not in report
