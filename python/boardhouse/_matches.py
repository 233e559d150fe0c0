"""`arena` and `tournament`: the parts that meet other people's functions."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, SupportsIndex, TypeAlias

from boardhouse._errors import ArgumentError
from boardhouse._native import Agent, Game, Matches, Record, agent
from boardhouse._policies import Policy, PolicyPlayer, is_policy
from boardhouse._progress import progress_bar
from boardhouse._search import Search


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
    """For each game that a program lost by a fault, its number and the cause."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def __str__(self) -> str:
        (low, high), (elo_low, elo_high) = self.score_interval, self.elo_interval
        return (
            f"+{self.wins} ={self.draws} -{self.losses}, "
            f"score {self.score:.1%} ({low:.1%} to {high:.1%}), "
            f"Elo {self.elo:+.0f} ({elo_low:+.0f} to {elo_high:+.0f})"
        ) + "".join(f"\nforfeit in {cause}" for cause in self.forfeits)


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


class _Chooser(Protocol):
    def choose(self, game: Game, /) -> str | SupportsIndex: ...


_Player: TypeAlias = str | _Chooser | Callable[[Game], str | SupportsIndex] | Policy


def arena(
    variant: str,
    a: _Player,
    b: _Player,
    games: int = 200,
    *,
    seed: int | None = None,
    position: str | None = None,
    opening_moves: int | None = None,
    threads: int | None = None,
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
    """
    matches = Matches(variant, options, position, games, opening_moves, seed, threads)
    with progress_bar(operator.index(games), "games", progress) as report:
        return Tally(*matches.arena((_native_player(a), _native_player(b)), report))


def tournament(
    variant: str,
    players: Mapping[str, _Player] | Iterable[str],
    games: int = 200,
    *,
    gauntlet: bool = False,
    sprt: tuple[float, float] | None = None,
    anchor: Mapping[str, float] | None = None,
    seed: int | None = None,
    position: str | None = None,
    opening_moves: int | None = None,
    threads: int | None = None,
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
    sides = [_batched_player(player) for _, player in named]
    anchors = list((anchor or {}).items())
    matches = Matches(variant, options, position, games, opening_moves, seed, threads)
    others = len(names) - 1
    count = others if gauntlet else len(names) * others // 2
    with progress_bar(count * operator.index(games), "games", progress) as report:
        return _standings(matches.tournament(names, sides, gauntlet, sprt, anchors, report))


def _standings(fields: tuple[Any, ...]) -> Standings:
    ratings, pairings, *rest = fields
    return Standings(
        {name: Rating(*rating) for name, rating in ratings},
        {(ratings[a][0], ratings[b][0]): Tally(*tally) for (a, b), tally in pairings},
        *rest,
    )


def _batched_player(player: Any) -> Any:
    """`_native_player`, with a `Search` playing many games at once."""
    return (player._choose_each,) if type(player) is Search else _native_player(player)


def _native_player(player: Any) -> Any:
    if isinstance(player, str):
        return agent(player)
    if isinstance(player, Agent):
        return player
    if is_policy(player):
        return (PolicyPlayer(player).choose_each,)
    choose = getattr(player, "choose", player)
    if not callable(choose):
        raise TypeError(
            f"a player is an agent, its name, a Search or a function, not {type(player).__name__}"
        )
    return partial(_whole_move, choose)


def _whole_move(choose: Callable[[Game], Any], game: Game) -> str | list[int]:
    """Asks a player that answers with actions until they make up a move."""
    actions: list[int] = []
    while not actions or game.is_mid_move:
        chosen = choose(game.copy())
        if isinstance(chosen, str):
            return actions + game.move_to_actions(chosen) if actions else chosen
        if not hasattr(chosen, "__index__"):
            raise TypeError(
                f"a player must return a move or an action, not {type(chosen).__name__}"
            )
        actions.append(operator.index(chosen))
        game.step(actions[-1])
    return actions
