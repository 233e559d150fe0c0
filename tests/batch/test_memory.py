"""Under a cap on memory, what does not fit raises an error, and the process lives on."""

import subprocess
import sys

import pytest

SCRIPT = """
import resource
import numpy as np
import boardhouse as bh

def zeros(_, mask):
    return np.zeros(mask.shape), np.zeros(len(mask))

resource.setrlimit(resource.RLIMIT_AS, ({megabytes} << 20,) * 2)
try:
    {call}
except (bh.LimitError, MemoryError):
    print("refused", len(bh.Batch("kalah", 8, threads=1).observe().seat))
"""


@pytest.mark.parametrize(
    ("megabytes", "call"),
    [
        (1000, 'bh.Batch("backgammon", 4194304)'),
        (1000, 'bh.Batch("backgammon", 300000).move_observations()'),
        (1000, 'bh.Batch("chess", 200000).observe()'),
        (700, 'bh.Search(zeros, 1000).run(bh.Batch("kalah", 32768))'),
    ],
)
def test_work_past_the_cap_is_refused(megabytes, call):
    script = SCRIPT.format(megabytes=megabytes, call=call)
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "refused 8\n"
