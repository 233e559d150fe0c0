"""`arena` and `tournament`."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from boardhouse import _publish
from boardhouse._errors import ArgumentError
from boardhouse._native import Matches, Record
from boardhouse._players import Player, Prepared, for_matches, prepare
from boardhouse._progress import progress_bar

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Usage:
    """The answers of a language model or a function in a match. Every try counts."""

    answers: int = 0
    illegal_answers: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    _text: str = field(default="", repr=False, compare=False)

    @property
    def illegal_share(self) -> float:
        return self.illegal_answers / max(self.answers, 1)


@dataclass(frozen=True)
class Tally:
    """The result of a match, from the first player's view. Intervals have 95% confidence."""

    wins: int
    draws: int
    losses: int
    score: float
    """The share of the games won, with a draw as half a win."""
    score_interval: tuple[float, float]
    score_by_seat: tuple[float, float]
    elo: float
    """The difference in rating that predicts the score. It is infinite at a score of 0 or 1."""
    elo_interval: tuple[float, float]
    mean_return: float
    """A backgammon money game counts its points here."""
    distinct_games: int
    """How many of the games differ from each other. Repeats make the intervals no narrower."""
    forfeits: tuple[str, ...]
    """For each game that a player lost by a fault, its number and the cause."""
    usage: tuple[Usage, Usage] = field(default=(Usage(), Usage()), compare=False)
    """The answers and tokens of the first player and of the second."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def __str__(self) -> str:
        (low, high), (elo_low, elo_high) = self.score_interval, self.elo_interval
        usage = zip(("first", "second"), self.usage, strict=True)
        lines = [f"{side} player: {it._text}" for side, it in usage if it._text]
        lines += [f"forfeit in {cause}" for cause in self.forfeits]
        return (
            f"+{self.wins} ={self.draws} -{self.losses}, "
            f"score {self.score:.1%} ({low:.1%} to {high:.1%}), "
            f"Elo {self.elo:+.0f} ({elo_low:+.0f} to {elo_high:+.0f})"
        ) + "".join(f"\n{line}" for line in lines)


@dataclass(frozen=True)
class Rating:
    """A player's strength. Without an anchor, the finite ratings average zero."""

    elo: float
    """In the logistic model, where a lead of 400 predicts a score of 10 in 11. It is infinite if
    the player is parted from those at zero by nothing but sweeps."""
    interval: tuple[float, float]
    """With 95% confidence. An end that the games do not bound is infinite."""
    score: float
    games: int


@dataclass(frozen=True)
class Standings:
    """The result of a tournament. It prints as a cross table."""

    ratings: dict[str, Rating]
    tallies: dict[tuple[str, str], Tally] = field(repr=False)
    """Each match, by the names of its players, from the view of the one that was given first."""
    records: list[Record] = field(repr=False)
    verdict: bool | None
    """Whether a sequential test found the higher of its two differences; None if undecided."""
    _table: str = field(repr=False)

    def __str__(self) -> str:
        return self._table


def arena(
    variant: str,
    a: Player,
    b: Player,
    games: int = 200,
    *,
    seed: int | None = None,
    position: str | None = None,
    opening_moves: int | None = None,
    threads: int | None = None,
    illegal: Literal["raise", "forfeit"] = "raise",
    retries: int = 0,
    concurrency: int | None = None,
    progress: bool | None = None,
    **options: bool | int | str | None,
) -> Tally:
    """Plays a match, and sums it up from the view of `a`. The variant's options are keywords.

    A player is an `Agent` or its name, a `Search`, a function that is given a copy of the game
    and returns a move or an action, or a function from observations and action masks to actions.
    Games come in pairs, which share the dice and `opening_moves`
    random moves (4, or none where there are dice) and swap the seats. `seed` fixes those and the
    choices of the built-in agents, two of which play on `threads`. A progress bar goes to standard
    error if that is a terminal, or as `progress` says.

    A function of a game may be `async`, return a model's whole reply or "resign", or raise
    `ForfeitError`. After an illegal answer it is asked again up to `retries` times, with the reason
    as `feedback` if it has that parameter; then the match raises or the game is forfeited, as
    `illegal` says. `concurrency` games are in progress at once: by default 8 with a `chat` agent or
    an `async` function, and 1 with any plain function. If the match is stopped, the exception's
    `finished` has the result of the games that had ended.
    """
    matches = Matches(variant, options, position, games, opening_moves, seed, threads)
    players = [prepare(player, batches_search=concurrency not in (None, 1)) for player in (a, b)]
    matches, sides = _arranged(matches, players, illegal, retries, concurrency)
    with progress_bar(operator.index(games), "games", progress) as report:
        return _whole(_tally, matches.arena(sides, report))


def tournament(
    variant: str,
    players: Mapping[str, Player] | Iterable[str],
    games: int = 200,
    *,
    gauntlet: bool = False,
    sprt: tuple[float, float] | None = None,
    anchor: Mapping[str, float] | None = None,
    seed: int | None = None,
    position: str | None = None,
    opening_moves: int | None = None,
    threads: int | None = None,
    illegal: Literal["raise", "forfeit"] = "raise",
    retries: int = 0,
    concurrency: int | None = None,
    progress: bool | None = None,
    **options: bool | int | str | None,
) -> Standings:
    """Has every player meet every other in a match of so many `games`, and rates them together.

    `players` are those of `arena`, by name, or a list of agents' specs; the other keywords are its
    too. A `Search` plays many games at once. With `gauntlet`, only the first player's matches are
    played. `sprt=(low, high)` ends a match of two once it is settled whether the first leads by
    `low` or by `high` Elo. `anchor={"name": 1500}` fixes a player's rating, or the mean of several.
    """
    if isinstance(players, str):
        raise ArgumentError("players must be a dict of players by name, or a list of specs")
    named = list(players.items()) if isinstance(players, Mapping) else [(p, p) for p in players]
    names = [name for name, _ in named]
    prepared = [prepare(player) for _, player in named]
    anchors = list((anchor or {}).items())
    matches = Matches(variant, options, position, games, opening_moves, seed, threads)
    matches, sides = _arranged(matches, prepared, illegal, retries, concurrency)
    others = len(names) - 1
    count = others if gauntlet else len(names) * others // 2
    with progress_bar(count * operator.index(games), "games", progress) as report:
        return _whole(_standings, matches.tournament(names, sides, gauntlet, sprt, anchors, report))


def _standings(fields: tuple[Any, ...]) -> Standings:
    ratings, pairings, *rest = fields
    return Standings(
        {name: Rating(*rating) for name, rating in ratings},
        {(ratings[a][0], ratings[b][0]): _tally(tally) for (a, b), tally in pairings},
        *rest,
    )


def _tally(fields: tuple[Any, ...]) -> Tally:
    *rest, (first, second) = fields
    return replace(Tally(*rest), usage=(Usage(*first), Usage(*second)))


def _arranged(
    matches: Matches, players: list[Prepared], illegal: str, retries: int, concurrency: int | None
) -> tuple[Matches, list[Any]]:
    sides, concurrency = for_matches(players, concurrency, illegal == "raise" and retries == 0)
    return matches.allowing(illegal, retries, concurrency), sides


def _whole(make: Callable[[tuple[Any, ...]], _Result], played: Any) -> _Result:
    """The result of all games. An error that stopped them carries that of the finished ones."""
    fields, error = played
    if error is None:
        return make(fields)
    error.finished = None if fields is None else make(fields)
    if fields is not None:
        error.add_note("The result of the finished games is this error's attribute `finished`.")
    raise error


_publish(globals())
