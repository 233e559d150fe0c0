"""Time and memory for each game as a batch grows. It reads memory as Linux reports it."""

import multiprocessing
import os
import statistics
from pathlib import Path

from racing import make_batch, rate, stepping

SIZES = [1024, 10_240, 102_400]
VARIANTS = ["chess", "draughts-english", "mancala-kalah", "backgammon"]
ROWS = [(variant, False) for variant in VARIANTS] + [("chess", True)]


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def cost(variant: str, size: int, packed: bool) -> str:
    # The first use pages in the code, which is no game's memory.
    stepping(make_batch(variant, 4))
    before = resident_bytes()
    work = stepping(make_batch(variant, size, packed=packed))
    kilobytes = (resident_bytes() - before) / size / 1000
    nanoseconds = 1e9 / statistics.median(rate(work) for _ in range(5))
    return f"{nanoseconds:.0f} ns, {kilobytes:.1f} kB"


def main() -> None:
    print("| Variant |", " | ".join(f"{size:,} games" for size in SIZES), "|")
    # A process for each, or one batch would reuse the memory of the last.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for variant, packed in ROWS:
            costs = [pool.apply(cost, (variant, size, packed)) for size in SIZES]
            print(f"| `{variant}`{', packed' * packed} |", " | ".join(costs), "|", flush=True)


if __name__ == "__main__":
    main()
