"""`boardhouse train`."""

import argparse
import logging
import sys
from pathlib import Path
from typing import Any

from boardhouse._errors import Error
from boardhouse._native import Batch, Spec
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
    add("--opponent", metavar="SPEC", help="measure the curve against it, not on the ladder")
    add("--convolutional", action=argparse.BooleanOptionalAction, help="for chess and draughts")
    add("--random-share", type=float, metavar="SHARE", help="of random actions in self-play")
    add("--learning-rate", type=float, metavar="RATE", help="AdamW's, at its highest")
    add("--reuse", type=float, metavar="N", help="how often a sample is learned from, on average")
    add("--positions", nargs="+", metavar="POSITION", help="from which self-play starts")
    add("--tensorboard", action="store_true", help="log to the folder tensorboard in --out")
    add("--compile", action=argparse.BooleanOptionalAction, help="default: in long runs on a GPU")
    for name, meaning in [
        ("--iterations", "the length of the whole run, in rounds of playing and learning"),
        ("--seed", "fixes the first weights and the games (default: 0)"),
        ("--workers", "spread self-play over so many Ray actors, each with --games"),
        ("--threads", "default: one for each core"),
        ("--games", "that are played at once"),
        ("--simulations", "of the search, for each action"),
        ("--batch-size", "samples in a minibatch"),
        ("--window", "the most samples that minibatches are drawn from"),
        ("--history", "positions that an observation stacks"),
        ("--width", "units or channels in a layer"),
        ("--blocks", "residual blocks"),
        ("--save-every", "iterations between checkpoints (default: ten checkpoints a run)"),
        ("--test-games", "for each point of the curve"),
    ]:
        add(name, type=int, metavar="N", help=meaning)
    return parser


def train_from_arguments(given: dict[str, Any]) -> tuple[Spec, Run]:
    options: dict[str, Any] = dict(text.partition("=")[::2] for text in given.pop("option"))
    game = Batch(given["variant"], 1, positions=given["positions"], device=None, **options).spec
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
    print(f"Elo: {first['elo']:+.0f} untrained, {last['elo']:+.0f} now")
    print(f"play it: boardhouse play {given['variant']} --agent model:path={run.model}")
    return 0
