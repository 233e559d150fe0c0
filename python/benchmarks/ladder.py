"""Measures the steps of the ladders that `strength` uses, and writes them into the source.

It plays only the steps that are missing, whose rungs now play otherwise, or that have fewer games
than are asked for, and saves each at once. So it can be stopped and run again. Replacing a step
raises the ladder's version. Build the package again afterwards.
"""

import argparse
from pathlib import Path

import boardhouse as bh
from boardhouse._native import ladder_rungs, ladder_step
from boardhouse._records import replacing

TABLE = Path(__file__).parents[2] / "crates/agents/src/ladder/steps.tsv"

Key = tuple[str, str]


def read() -> tuple[int, dict[Key, list[str]]]:
    first, _, *rows = (line.split("\t") for line in TABLE.read_text().splitlines())
    return int(first[1]), {(variant, rung): rest for variant, rung, *rest in rows}


def write(version: int, steps: dict[Key, list[str]], order: list[Key]) -> None:
    lines = [f"version\t{version}", "variant\trung\telo\terror\tgames\tfingerprint"]
    lines += ["\t".join([*key, *steps[key]]) for key in order if key in steps]
    with replacing(TABLE) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())


def wanted_steps() -> dict[Key, tuple[int, int, str]]:
    """For each step: its number, its usual games, and the fingerprint of its two rungs."""
    wanted = {}
    for variant in bh.variants():
        rungs = ladder_rungs(bh.spec(variant))
        for number, (rung, games, fingerprint) in enumerate(rungs[1:], 1):
            wanted[variant, rung] = number, games, f"{fingerprint ^ rungs[number - 1][2] >> 1:016x}"
    return wanted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="times the usual games")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    wanted = {
        key: (number, 2 * round(games * arguments.scale / 2), fingerprint)
        for key, (number, games, fingerprint) in wanted_steps().items()
    }
    version, old = read()
    steps = {
        key: row
        for key, row in old.items()
        if key in wanted and int(row[2]) >= wanted[key][1] and row[3] == wanted[key][2]
    }
    version += len(steps) < len(old)
    write(version, steps, list(wanted))
    for key in sorted(wanted.keys() - steps, key=lambda key: (wanted[key][0], key)):
        number, games, fingerprint = wanted[key]
        elo, error = ladder_step(bh.spec(key[0]), number, games, arguments.threads)
        steps[key] = [f"{elo:.1f}", f"{error:.1f}", str(games), fingerprint]
        write(version, steps, list(wanted))
        print(*key, f"{elo:+.0f} ± {1.96 * error:.0f}", flush=True)


if __name__ == "__main__":
    main()
