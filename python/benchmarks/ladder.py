"""Measures the steps of the ladders that `strength` uses, and writes them into the source.

It plays only the steps that are missing, whose rungs now play otherwise, or that have fewer games
than are asked for, and saves each at once. So it can be stopped and run again. Replacing a step
raises the ladder's version. Build the package again afterwards.
"""

import argparse
import math
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import boardhouse as bh
from boardhouse._native import ladder_rungs, ladder_step
from boardhouse._records import replacing

TABLE = Path(__file__).parents[2] / "crates/agents/src/ladder/steps.tsv"

Key = tuple[str, str]
"""A variant, and the upper rung of a step."""


class Wanted(NamedTuple):
    number: int
    games: int
    fingerprint: str
    """Of the play of both rungs."""


def read() -> tuple[int, dict[Key, list[str]]]:
    first, _, *rows = (line.split("\t") for line in TABLE.read_text().splitlines())
    return int(first[1]), {(variant, rung): rest for variant, rung, *rest in rows}


def write(version: int, steps: dict[Key, list[str]], order: list[Key]) -> None:
    lines = [f"version\t{version}", "variant\trung\telo\terror\tgames\tfingerprint"]
    lines += ["\t".join([*key, *steps[key]]) for key in order if key in steps]
    with replacing(TABLE) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())


def wanted_steps(variant: str) -> dict[Key, Wanted]:
    rungs = ladder_rungs(bh.spec(variant))
    return {
        (variant, rung): Wanted(number, games, f"{fingerprint ^ below >> 1:016x}")
        for number, ((*_, below), (rung, games, fingerprint)) in enumerate(pairwise(rungs), 1)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="times the usual games")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    version, old = read()
    wanted = {
        key: step._replace(games=2 * math.ceil(step.games * arguments.scale / 2))
        for variant in bh.variants()
        for key, step in wanted_steps(variant).items()
    }
    steps = {
        key: row
        for key, row in old.items()
        if key in wanted and int(row[2]) >= wanted[key].games and row[3] == wanted[key].fingerprint
    }
    version += len(steps) < len(old)
    write(version, steps, list(wanted))
    for key in sorted(wanted.keys() - steps, key=lambda key: (wanted[key].number, key)):
        number, games, fingerprint = wanted[key]
        elo, error = ladder_step(bh.spec(key[0]), number, games, arguments.threads)
        steps[key] = [f"{elo:.1f}", f"{error:.1f}", str(games), fingerprint]
        write(version, steps, list(wanted))
        print(*key, *steps[key][:3], flush=True)


if __name__ == "__main__":
    main()
