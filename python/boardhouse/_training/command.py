"""`boardhouse train`."""

import argparse
import logging
import sys
from pathlib import Path
from typing import Any

from boardhouse._errors import Error
from boardhouse._native import Spec, spec
from boardhouse._training import Run, train

DESCRIPTION = """Train a model from self-play, by Gumbel AlphaZero. The same command resumes a run
that was stopped, and a higher limit extends one. Settings that are not given suit the variant."""


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("boardhouse train", description=DESCRIPTION)
    add = parser.add_argument
    add("variant", metavar="VARIANT", help="as `boardhouse variants` lists them")
    add("-o", "--option", action="append", default=[], metavar="NAME=VALUE", help="of the variant")
    add("--out", type=Path, required=True, metavar="DIR", help="the run's folder")
    add("--minutes", type=float, metavar="N", help="the length of the whole run (default: 10)")
    add("--from", dest="records", metavar="RECORDS", help="start by imitating this file of games")
    add("--device", help="PyTorch's name for it (default: a GPU if there is one)")
    add("--opponent", metavar="SPEC", help="the agent that the curve is measured against")
    add("--convolutional", action=argparse.BooleanOptionalAction, help="for chess and draughts")
    add("--random-share", type=float, metavar="SHARE", help="of random actions in self-play")
    for name, meaning in [
        ("--iterations", "the length of the whole run, in rounds of playing and learning"),
        ("--seed", "fixes the first weights and the games (default: 0)"),
        ("--workers", "spread self-play over so many Ray actors, each with --games"),
        ("--threads", "default: one for each core"),
        ("--games", "that are played at once"),
        ("--simulations", "of the search, for each action"),
        ("--width", "units or channels in a layer"),
        ("--blocks", "residual blocks"),
        ("--save-every", "iterations between checkpoints (default: ten checkpoints a run)"),
        ("--test-games", "for each point of the curve"),
    ]:
        add(name, type=int, metavar="N", help=meaning)
    return parser


def train_from_arguments(given: dict[str, Any]) -> tuple[Spec, Run]:
    game = spec(given["variant"], **dict(text.partition("=")[::2] for text in given.pop("option")))
    return game, train(**given, **game.options)


def main(arguments: list[str]) -> int:
    given = vars(parser().parse_args(arguments))
    log = logging.getLogger("boardhouse.train")
    log.addHandler(logging.StreamHandler(sys.stdout))
    log.setLevel(logging.INFO)
    try:
        _, run = train_from_arguments(given)
    except (Error, ModuleNotFoundError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("stopped; the same command goes on from the last checkpoint", file=sys.stderr)
        return 130
    first, last = run.curve[0], run.curve[-1]
    print(f"score against the opponent: {first['score']:.1%} untrained, {last['score']:.1%} now")
    print(f"play it: boardhouse play {given['variant']} --agent model:path={run.model}")
    return 0
