"""Labelling on two threads against one, and its memory for ten times the positions."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyarrow.parquet as pq


def run(path: Path, *arguments: str) -> tuple[int, float, float]:
    """The rows, seconds and megabytes of one command."""
    command = [sys.executable, "-m", "boardhouse", "label", *arguments, "--out", str(path)]
    started = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    seconds = time.perf_counter() - started
    assert status == 0
    return pq.read_metadata(path).num_rows, seconds, usage.ru_maxrss / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        one, two = Path(folder, "one.parquet"), Path(folder, "two.parquet")
        if "--memory" not in sys.argv:
            rows, slow, _ = run(one, "chess", "--games", "16", "--threads", "1")
            _, fast, _ = run(two, "chess", "--games", "16", "--threads", "2")
            print(f"{rows / slow:.0f} positions a second on one thread, {slow / fast:.2f}x on two")
            print("the files are equal:", one.read_bytes() == two.read_bytes())
        for games in (400, 4000):
            quick = ["--agent", "alphabeta:depth=1", "--player", "random", "--games", str(games)]
            rows, _, megabytes = run(one, "checkers", *quick)
            print(f"{rows} positions in {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
