"""`label`: Rust works on the positions, and pyarrow writes the rows."""

import json
import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from boardhouse import _native
from boardhouse._errors import ArgumentError, VariantError
from boardhouse._extras import check_seed
from boardhouse._native import Agent, Batch, Game, Labeller, Record, Spec
from boardhouse._progress import progress_bar
from boardhouse._records import read_records

Source: TypeAlias = str | os.PathLike[str] | Batch | Game | Record | Iterable[Game | Record]

CHUNK = 1024
"""The positions that are worked on at once. It is fixed, so that the threads change no file."""
_GAMES_AT_ONCE = 64


def label(
    source: Source,
    agent: Agent | str = "engine:nodes=20000",
    *,
    out: str | os.PathLike[str] | None = None,
    games: int | None = None,
    player: Agent | str | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: bool | None = None,
    **options: bool | int | str | None,
) -> Any:
    """An agent's value for every legal move of many positions, as a pyarrow table. With `out` it
    streams them to that Parquet file instead, and returns its path.

    `source` is games and records, a file of records, or a batch. A record or a finished game gives
    the position before each move, and any other game its current one. It may also be a variant,
    with its options as keywords: then `player` ("bot:level=4") plays `games` (100) against itself.
    `seed` takes the place of both agents' own.
    """
    from boardhouse._data import table

    labeller, judge = Labeller(threads), seeded("agent", agent, seed)
    if spec := _spec_named(source, options):
        player = seeded("player", "bot:level=4" if player is None else player, seed)
        filling = _play(labeller, spec, player, 100 if games is None else operator.index(games))
    elif given := [*options, *["games"] * (games is not None), *["player"] * (player is not None)]:
        raise ArgumentError(f"{given[0]} is for self-play, whose source is the name of a variant")
    else:
        filling = map(labeller.add, _items(source))
    with progress_bar(None, "positions", progress) as report:
        chunks = (labeller.label(judge, CHUNK, report) for _ in _chunks(labeller, filling))
        if out is None:
            return table.to_table(chunks)
        table.write(chunks, Path(out))
        return Path(out)


def labelled_game(row: Mapping[str, Any]) -> Game:
    """The game of one row of labels, with the past that its rules and its observation use."""
    game = Game(row["variant"], row["start"], 0, dice="manual", **json.loads(row["options"]))
    for move in row["history"]:
        game.play(move)
    return game


def seeded(name: str, given: Agent | str, seed: int) -> Agent:
    made = _native.agent(given) if isinstance(given, str) else given
    if not isinstance(made, Agent):
        raise TypeError(f"{name} must be an Agent or its spec, not {type(given).__name__}")
    return made._with_seed(check_seed(seed))


def _spec_named(source: Source, options: dict[str, Any]) -> Spec | None:
    variant = None
    if isinstance(source, str):
        with suppress(VariantError):
            variant = _native.spec(source).variant
    return _native.spec(variant, **options) if variant else None


def _items(source: Any) -> Iterable[Game | Record]:
    if isinstance(source, str | os.PathLike):
        return read_records(source)
    if isinstance(source, Game | Record):
        return [source]
    return map(source.game, range(len(source))) if hasattr(source, "observe") else iter(source)


def _play(labeller: Labeller, spec: Spec, player: Agent, games: int) -> Iterator[None]:
    if games < 0:
        raise ArgumentError("games must not be negative")
    for start in range(0, games, _GAMES_AT_ONCE):
        labeller.add_self_play(spec, player, start, min(games, start + _GAMES_AT_ONCE))
        yield


def _chunks(labeller: Labeller, filling: Iterable[None]) -> Iterator[None]:
    """Fills the queue, and pauses whenever a whole chunk, or the last, is to be taken from it."""
    for _ in filling:
        while len(labeller) >= CHUNK:
            yield
    if len(labeller):
        yield
