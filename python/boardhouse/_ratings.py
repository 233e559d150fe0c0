"""`strength` and `rate`."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from operator import index
from threading import Event
from typing import Any, Literal

from boardhouse import _native, _publish
from boardhouse._errors import ArgumentError
from boardhouse._matches import Standings, Tally, _arranged, _standings, _tally, _whole
from boardhouse._native import Matches, Record
from boardhouse._players import Player, prepare
from boardhouse._progress import progress_bar

_RETURNS = {1.0: 1, 0.5: 0, 0.0: -1}


@dataclass(frozen=True)
class Strength:
    """A player's place on the ladder of a variant, where `random` has the rating 0."""

    elo: float
    """It is infinite if the player won or lost every game."""
    interval: tuple[float, float]
    """With 95% confidence. It includes the error of the rungs' own ratings."""
    own_interval: tuple[float, float]
    """The same with the rungs' ratings taken as exact, to compare players of like strength."""
    ladder: int
    """The ladder's version. Ratings of different versions cannot be compared."""
    rungs: dict[str, float] = field(repr=False)
    """The rating of each rung that the player met, by its spec, from the weakest up."""
    tallies: dict[str, Tally] = field(repr=False)
    """The player's result against each of those."""
    _text: str = field(repr=False)

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.tallies.values())

    def __str__(self) -> str:
        return self._text


def strength(
    variant: str,
    player: Player,
    games: int = 200,
    *,
    seed: int | None = None,
    threads: int | None = None,
    illegal: Literal["raise", "forfeit"] = "raise",
    retries: int = 0,
    concurrency: int | None = None,
    progress: bool | None = None,
    stop: Event | None = None,
    **options: bool | int | str | None,
) -> Strength:
    """Rates a player of `arena` on the variant's fixed scale, by so many `games` against the rungs
    of its ladder, which are chosen as results come in.

    The other keywords are those of `arena`. With other options than the defaults, the rungs that
    are needed are first rated by matches, once in a process. Setting `stop`, from any thread, ends
    the call with `concurrent.futures.CancelledError`.
    """
    matches = Matches(variant, options, None, games, None, seed, threads)
    matches, (side,) = _arranged(matches, [prepare(player)], illegal, retries, concurrency)
    with progress_bar(index(games), "games", progress) as advance:

        def report(more: int) -> None:
            if stop and stop.is_set():
                raise CancelledError
            advance(more)

        return _whole(_strength, _native.strength(matches, side, report))


def _strength(found: tuple[Any, ...]) -> Strength:
    elo, interval, own_interval, ladder, met, text = found
    rungs = {name: rating for name, rating, _ in met}
    tallies = {name: _tally(fields) for name, _, fields in met}
    return Strength(elo, interval, own_interval, ladder, rungs, tallies, text)


def rate(
    games: Iterable[tuple[str, str, float] | Record], *, anchor: Mapping[str, float] | None = None
) -> Standings:
    """Rates the players of games that were played elsewhere, as `tournament` does.

    A game is a `Record`, or two names and the first one's score: 1, 0.5 or 0. Records without a
    result are left out. `anchor={"name": 1500}` fixes a player's rating, or the mean of several.
    """
    return _standings(_native.rate(list(_results(games)), list((anchor or {}).items())))


def _results(games: Iterable[tuple[str, str, float] | Record]) -> Iterator[tuple[str, str, int]]:
    for game in games:
        if not isinstance(game, Record):
            yield _result(game)
        elif game.returns is not None:
            first, second = game.players
            if first is None or second is None:
                raise ArgumentError(f"the record on line {game.line} does not name both players")
            yield first, second, game.returns[0]


def _result(game: tuple[str, str, float]) -> tuple[str, str, int]:
    try:
        first, second, score = game
        return first, second, _RETURNS[score]
    except (KeyError, TypeError, ValueError):
        raise ArgumentError(
            f"a game is a Record, or two names and a score of 1, 0.5 or 0, not {game!r:.100}"
        ) from None


_publish(globals())
