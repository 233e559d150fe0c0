"""Two-player games as single-player episodes, for the Gymnasium and SB3 adapters."""

import inspect
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardhouse._errors import ArgumentError, Error, StateError
from boardhouse._native import Agent, Batch, Game, agent
from boardhouse._search import Search
from boardhouse._values import Step

if TYPE_CHECKING:
    from boardhouse.grpc import RemoteBatch

Mask: TypeAlias = NDArray[np.bool_]


class PolicyByRow(Protocol):
    def __call__(
        self, observations: NDArray[Any], masks: Mask, /, *, rows: NDArray[np.intp]
    ) -> ArrayLike: ...


Policy: TypeAlias = Callable[[NDArray[Any], Mask], ArrayLike] | PolicyByRow
Opponent: TypeAlias = str | Agent | Search | Policy
SeatChoice: TypeAlias = Literal[0, 1, "random"]
Games: TypeAlias = "str | Batch | RemoteBatch"


@dataclass
class Ending:
    """An episode that has just ended, from the learner's side."""

    row: int
    seat: int
    observation: NDArray[Any]
    reason: str
    cut_game: Game | None = None
    """Set if `max_episode_steps` ended it. Otherwise the batch has it as its `final_game`."""


@dataclass
class Transition:
    """What followed the learner's actions, up to its next turn."""

    rewards: NDArray[np.float32]
    terminated: Mask
    truncated: Mask
    endings: list[Ending]

    @staticmethod
    def of(step: Step, seats: NDArray[np.int8]) -> "Transition":
        """What a step means to a learner that held `seats` before it."""
        ended = zip(step._ended_rows.tolist(), step._ended_observations, strict=True)
        endings = [
            Ending(row, int(seats[row]), seen[seats[row]].astype(step.observation.dtype), reason)
            for (row, seen), reason in zip(ended, step._ended_reasons, strict=True)
        ]
        rewards = np.where(seats == 0, step.rewards[:, 0], step.rewards[:, 1])
        return Transition(rewards, step.terminated, step.truncated, endings)

    def add(self, later: "Transition", rows: Mask) -> None:
        self.rewards[rows] = later.rewards[rows]
        self.terminated[rows], self.truncated[rows] = later.terminated[rows], later.truncated[rows]
        self.endings += [ending for ending in later.endings if rows[ending.row]]


def check_seat(seat: SeatChoice) -> None:
    if seat not in (0, 1, "random"):
        raise ArgumentError(f'seat must be 0, 1 or "random", not {seat!r}')


def make_versus(
    games: Games,
    size: int,
    opponent: Opponent,
    seat: SeatChoice,
    max_episode_steps: int | None = None,
    **settings: Any,
) -> "Versus":
    """Episodes in a new batch of a variant, or in the batch that is given."""
    if isinstance(games, str):
        batch = Batch(games, size, copy=True, **settings)
        return Versus(batch, opponent, seat, max_episode_steps, settings.get("seed"))
    if not hasattr(games, "observe"):
        raise TypeError(f"give a variant's name or a batch, not {type(games).__name__}")
    if settings or size not in (1, len(games)):
        name = next(iter(settings), "num_envs")
        raise ArgumentError(f"the batch that is given has its own settings, so leave out {name}")
    if not games.observe().observation.flags.writeable:
        raise ArgumentError("an environment needs a batch with copy=True")
    if isinstance(games, Batch):
        return Versus(games, opponent, seat, max_episode_steps)
    if games._has_opponent:
        raise ArgumentError("give the opponent and the seat to the environment, not to its batch")
    from boardhouse.grpc._versus import RemoteVersus

    return RemoteVersus(games, opponent, seat, max_episode_steps)


class Versus:
    """A batch in which a learner holds one seat of each game, and an opponent the other.

    Between calls the learner is to act in every row, and `current` shows what it sees.
    """

    # Environments that release 0.1 pickled lack these two.
    _max_episode_steps: int | None = None
    _wants_rows = False

    def __init__(
        self,
        batch: "Batch | RemoteBatch",
        opponent: Opponent,
        seat: SeatChoice,
        max_episode_steps: int | None,
        seed: int | None = None,
    ) -> None:
        check_seat(seat)
        if isinstance(batch, Batch) and batch.packing:
            raise ArgumentError("an environment needs a batch that is not packed")
        # To Gymnasium, -1 is no limit.
        if max_episode_steps is not None and max_episode_steps != -1:
            if operator.index(max_episode_steps) < 1:
                raise ArgumentError(f"max_episode_steps must be positive, not {max_episode_steps}")
            self._max_episode_steps = max_episode_steps
        self.batch = batch
        self.current = self.batch.observe()
        self.seats = np.zeros(len(batch), np.int8)
        self._episode_steps = np.zeros(len(batch), int)
        self._seat_choice = seat
        self._random = np.random.default_rng(seed)
        self._is_seeded = seed is not None
        self._ready = False
        self.opponent = opponent

    @property
    def opponent(self) -> Opponent:
        return self._opponent

    @opponent.setter
    def opponent(self, opponent: Opponent) -> None:
        self._engage(opponent)
        self._opponent = opponent

    def observation_high(self) -> NDArray[Any]:
        """The upper bound of one observation. It is never 0, which spaces take for a mistake."""
        frame = np.maximum(self.batch.spec.observation_high, 1)
        frames = self.batch.observation_shape[0] // len(frame)
        return np.concatenate([frame] * frames).astype(self.current.observation.dtype)

    def reset(self, seed: int | None = None, rows: Mask | None = None) -> None:
        if not self._ready:
            rows = None
        self.batch.reset(rows, seed=seed)
        if seed is not None:
            self._random, self._is_seeded = np.random.default_rng(seed), True
            self._engage(self._opponent)
        restarted = np.arange(len(self.seats)) if rows is None else np.flatnonzero(rows)
        self._deal_seats(restarted)
        if self._max_episode_steps:
            self._episode_steps[restarted] = 0
        self._play(None, None)

    def step(self, actions: ArrayLike, rows: Mask | None = None) -> Transition:
        """Takes the learner's actions in `rows`, or in all, and then the opponent's replies."""
        if not self._ready:
            raise StateError("call reset() first, and again after Ctrl-C or an opponent's error")
        if actions is None:
            raise ArgumentError("actions must be integers, not None")
        transition = self._play(actions, rows)
        if self._max_episode_steps:
            self._episode_steps += 1 if rows is None else rows
            self._truncate(transition, self._episode_steps >= self._max_episode_steps)
        return transition

    def game(self, row: int, has_ended: bool = False, cut_game: Game | None = None) -> Game:
        """A copy of a row's game, or of the one that has ended there."""
        if cut_game:
            return cut_game.copy()
        return (self.batch.final_game(row) if has_ended else None) or self.batch.game(row)

    def close(self) -> None:
        pass

    def _engage(self, opponent: Opponent) -> None:
        player = agent(opponent) if isinstance(opponent, str) else opponent
        if not (isinstance(player, Agent | Search) or callable(player)):
            raise ArgumentError(
                "opponent must be an agent, an agent's name, a Search, or a function from "
                f"observations and action masks to actions, not {type(opponent).__name__}"
            )
        if isinstance(player, Agent) and self._is_seeded:
            player = player._with_seed(int(self._random.integers(2**63)))
        self._player: Any = player
        self._wants_rows = callable(player) and _has_parameter(player, "rows")

    def _truncate(self, transition: Transition, due: Mask) -> None:
        """As Gymnasium's `TimeLimit` does, which also flags an episode that ends just then."""
        ended = transition.terminated | transition.truncated
        self._episode_steps[ended] = 0
        transition.truncated |= due
        if (cut := due & ~ended).any():
            for row in np.flatnonzero(cut).tolist():
                seat, seen = int(self.seats[row]), self.current.observation[row]
                transition.endings.append(Ending(row, seat, seen, "max_steps", self.game(row)))
            self.reset(rows=cut)

    def _play(self, actions: ArrayLike | None, rows: Mask | None) -> Transition:
        self._ready = False
        try:
            transition = self._round(actions, rows)
        except (Error, TypeError):
            # A refusal of the learner's actions has changed nothing.
            self._ready = np.array_equal(self.batch.observe().seat, self.seats)
            raise
        self._ready = True
        return transition

    def _round(self, actions: ArrayLike | None, rows: Mask | None) -> Transition:
        assert isinstance(self.batch, Batch)
        seats = self.seats.copy()
        self.current = self.batch._step_against(actions, rows, (self._deal_seats, self._replies))
        return Transition.of(self.current, seats)

    def _replies(self, waiting: Mask) -> NDArray[np.int64]:
        player, batch = self._player, self.batch
        if isinstance(batch, Batch) and isinstance(player, Agent):
            return player.actions(batch, waiting)
        if isinstance(batch, Batch) and isinstance(player, Search):
            return player.run(batch, waiting).actions
        step = batch.observe()
        told = {"rows": np.flatnonzero(waiting)} if self._wants_rows else {}
        chosen = np.asarray(player(step.observation[waiting], step.action_mask[waiting], **told))
        if chosen.shape != (waiting.sum(),) or chosen.dtype.kind not in "iu":
            raise ArgumentError(
                f"the opponent must return {waiting.sum()} integer actions, "
                f"not {chosen.dtype} of shape {chosen.shape}"
            )
        actions = np.zeros(len(waiting), np.int64)
        actions[waiting] = chosen
        return actions

    def _deal_seats(self, rows: NDArray[np.integer]) -> NDArray[np.int8]:
        is_random = self._seat_choice == "random"
        self.seats[rows] = (
            self._random.integers(2, size=len(rows)) if is_random else self._seat_choice
        )
        return self.seats


def _has_parameter(function: Callable[..., Any], name: str) -> bool:
    try:
        return name in inspect.signature(function).parameters
    except ValueError:  # Compiled functions need not have a signature.
        return False


class AgainstOpponent:
    """What the environments built on `Versus` have in common."""

    _versus: Versus

    @property
    def opponent(self) -> Opponent:
        """Who plays the other seat. It may be replaced at any time."""
        return self._versus.opponent

    @opponent.setter
    def opponent(self, opponent: Opponent) -> None:
        self._versus.opponent = opponent
