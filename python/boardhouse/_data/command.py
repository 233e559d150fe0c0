"""`boardhouse label`."""

import argparse
import signal
import sys
from pathlib import Path

from boardhouse._data.labels import label
from boardhouse._errors import Error
from boardhouse._native import spec
from boardhouse._records import read_records

DESCRIPTION = """Write an agent's value for every legal move of many positions to a Parquet file.
They are those of a file of games, or of self-play in a variant."""


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "boardhouse label", description=DESCRIPTION, argument_default=argparse.SUPPRESS
    )
    add = parser.add_argument
    add("source", metavar="FILE|VARIANT")
    add("--out", type=Path, required=True, metavar="FILE", help="it appears only once it is whole")
    add("--agent", metavar="SPEC", help="who judges (default: engine:nodes=20000)")
    add("--variant", help="of a file's games whose tags name none")
    add("--games", type=int, metavar="N", help="of self-play (default: 100)")
    add("--player", metavar="SPEC", help="who plays them (default: bot:level=4)")
    add("-o", "--option", action="append", metavar="NAME=VALUE", help="of their variant")
    add("--seed", type=int, metavar="N", help="of both agents (default: 0)")
    add("--threads", type=int, metavar="N", help="default: one for each core")
    return parser


def main(arguments: list[str]) -> int:
    given = vars(parser().parse_args(arguments))
    # So that the draft of the file is removed, as it is after Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if options := dict(text.partition("=")[::2] for text in given.pop("option", [])):
            given |= spec(given["source"], **options).options
        if "variant" in given:
            given["source"] = read_records(given["source"], given.pop("variant"))
        label(**given)
    except (Error, ModuleNotFoundError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("stopped; nothing was written", file=sys.stderr)
        return 130
    return 0
