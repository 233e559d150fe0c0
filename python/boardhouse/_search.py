"""`Search` and `arena`: the parts that meet other people's arrays and functions."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from tqdm import tqdm

from boardhouse._errors import ArgumentError
from boardhouse._native import Agent, Batch, Game, Guided, agent, play_match

_Floats: TypeAlias = NDArray[np.float32]
_Evaluate: TypeAlias = Callable[[NDArray[Any], NDArray[np.bool_]], tuple[Any, Any]]

_BAR = "{remaining} left [{bar:30}] {n}/{total} games"


@dataclass(frozen=True, eq=False)
class Decisions:
    """What a search concluded, with the row as the first index."""

    actions: NDArray[np.int64]
    """[n]: the action to play."""
    policy: _Floats
    """[n, num_actions]: the improved policy, which is the target for the network's."""
    value: _Floats
    """[n]: the value of following `policy` for the seat to act, in the network's units."""


class Search:
    """AlphaZero's tree search over a whole `Batch`, in Rust, on the batch's threads.

    `evaluate(observation, action_mask)` is called once for each round of leaves, with at most one
    leaf for each row. It returns `(logits, values)` of the shapes [k, num_actions] and [k] or
    [k, 1], in any framework's arrays. A value is the expected return of the seat to act, divided
    by `spec.max_return`.

    `explore=False` leaves out the noise that self-play needs, for the strongest play. The other
    keywords depend on the algorithm:

    - "gumbel": `considered_actions=16`, `value_scale=0.1`
    - "puct": `exploration=1.25`, `dirichlet_alpha=0.3`, `dirichlet_fraction=0.25`, `temperature=1`
    """

    def __init__(
        self,
        evaluate: _Evaluate,
        simulations: int = 32,
        algorithm: Literal["gumbel", "puct"] = "gumbel",
        seed: int | None = None,
        *,
        explore: bool = True,
        **options: float | None,
    ) -> None:
        if not callable(evaluate):
            raise TypeError(f"evaluate must be a function, not {type(evaluate).__name__}")
        self.evaluate = evaluate
        self._algorithm = algorithm
        self._options: dict[str, Any] = {"simulations": simulations, "explore": explore, **options}
        self._guided = Guided(algorithm, {**self._options, "seed": seed})

    def run(self, batch: Batch, rows: ArrayLike | None = None) -> Decisions:
        """Searches every row, without changing the batch. After an exception, all is as it was.

        With `rows` (indices or a boolean mask), only those are searched, and the others get zeros.
        """
        return Decisions(*self._guided.run(batch, rows, self._flat_answer))

    def choose(self, game: Game) -> str:
        """A move for the seat to act in one game. Observations are uint8, without history."""
        return self._guided.choose(game, self._flat_answer)

    def _flat_answer(
        self, observation: NDArray[Any], action_mask: NDArray[np.bool_]
    ) -> tuple[_Floats, _Floats]:
        count, num_actions = action_mask.shape
        answer = self.evaluate(observation, action_mask)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise ArgumentError(
                f"evaluate must return a pair (logits, values), not this {type(answer).__name__}"
            )
        logits = _flat("logits", answer[0], (count, num_actions))
        return logits, _flat("values", answer[1], (count,), (count, 1))

    def __repr__(self) -> str:
        return f"<Search {self._algorithm} with {self._options['simulations']} simulations>"

    def __reduce__(self) -> tuple[Callable[..., "Search"], tuple[_Evaluate]]:
        settings = {"algorithm": self._algorithm, "seed": self._guided.seed, **self._options}
        return partial(Search, **settings), (self.evaluate,)


def _flat(name: str, array: Any, *shapes: tuple[int, ...]) -> _Floats:
    # NumPy cannot read a PyTorch tensor that has a gradient, lies on a GPU or is bfloat16.
    if hasattr(array, "detach"):
        array = array.detach().float().cpu().numpy()
    try:
        floats = np.require(array, np.float32, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])
    except (TypeError, ValueError) as error:
        raise ArgumentError(
            f"evaluate gave {name} that are no array of numbers: {error}"
        ) from error
    if floats.shape not in shapes:
        raise ArgumentError(f"evaluate gave {name} of the shape {floats.shape}, not {shapes[0]}")
    return floats.reshape(-1)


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

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def __str__(self) -> str:
        (low, high), (elo_low, elo_high) = self.score_interval, self.elo_interval
        return (
            f"+{self.wins} ={self.draws} -{self.losses}, "
            f"score {self.score:.1%} ({low:.1%} to {high:.1%}), "
            f"Elo {self.elo:+.0f} ({elo_low:+.0f} to {elo_high:+.0f})"
        )


class _Chooser(Protocol):
    def choose(self, game: Game, /) -> str | SupportsIndex: ...


_Player: TypeAlias = str | _Chooser | Callable[[Game], str | SupportsIndex]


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

    A player is an `Agent` or its name, a `Search`, or a function that is given a copy of the game
    and returns a move or an action. Games come in pairs, which share the dice and `opening_moves`
    random moves (4, or none where there are dice) and swap the seats. `seed` fixes those and the
    choices of the built-in agents, two of which play on `threads`. A progress bar goes to standard
    error if that is a terminal, or as `progress` says.
    """
    games = operator.index(games)
    players = (_native_player(a), _native_player(b))
    hidden = None if progress is None else not progress
    with tqdm(total=games, disable=hidden, bar_format=_BAR, ascii=" #") as bar:
        fields = play_match(
            variant, options, position, players, games, opening_moves, seed, threads, bar.update
        )
        bar.update(games - bar.n)
    return Tally(*fields)


def _native_player(player: Any) -> Agent | Callable[[Game], str]:
    if isinstance(player, str):
        return agent(player)
    if isinstance(player, Agent):
        return player
    choose = getattr(player, "choose", player)
    if not callable(choose):
        raise TypeError(
            f"a player is an agent, its name, a Search or a function, not {type(player).__name__}"
        )
    return partial(_whole_move, choose)


def _whole_move(choose: Callable[[Game], Any], game: Game) -> str:
    """Asks a player that answers with actions until they make up a move."""
    chosen = choose(game.copy())
    if isinstance(chosen, str):
        return chosen
    while True:
        if isinstance(chosen, str):
            game.play(chosen)
        elif hasattr(chosen, "__index__"):
            game.step(operator.index(chosen))
        else:
            raise TypeError(
                f"a player must return a move or an action, not {type(chosen).__name__}"
            )
        if not game.is_mid_move:
            return game.moves[-1]
        chosen = choose(game.copy())
