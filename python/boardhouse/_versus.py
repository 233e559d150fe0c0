"""Two-player games as single-player episodes, for the Gymnasium and SB3 adapters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardhouse._errors import ArgumentError, Error, StateError
from boardhouse._native import Agent, Batch, agent

Mask: TypeAlias = NDArray[np.bool_]
Policy: TypeAlias = Callable[[NDArray[Any], Mask], ArrayLike]
Opponent: TypeAlias = str | Agent | Policy
SeatChoice: TypeAlias = Literal[0, 1, "random"]


@dataclass
class Ending:
    """An episode that has just ended, from the learner's side."""

    row: int
    seat: int
    observation: NDArray[Any]
    reason: str


@dataclass
class Transition:
    """What followed the learner's actions, up to its next turn."""

    rewards: NDArray[np.float32]
    terminated: Mask
    truncated: Mask
    endings: list[Ending]


class Versus:
    """A batch in which a learner holds one seat of each game, and an opponent the other.

    Between calls the learner is to act in every row, and `current` shows what it sees.
    """

    def __init__(
        self, variant: str, size: int, opponent: Opponent, seat: SeatChoice, **settings: Any
    ) -> None:
        if seat not in (0, 1, "random"):
            raise ArgumentError(f'seat must be 0, 1 or "random", not {seat!r}')
        self.batch = Batch(variant, size, copy=True, **settings)
        self.current = self.batch.observe()
        self.seats = np.zeros(size, np.int8)
        self._seat_choice = seat
        self._random = np.random.default_rng(settings.get("seed"))
        self._is_seeded = settings.get("seed") is not None
        self._ready = False
        self.opponent = opponent

    @property
    def opponent(self) -> Opponent:
        return self._opponent

    @opponent.setter
    def opponent(self, opponent: Opponent) -> None:
        player = agent(opponent) if isinstance(opponent, str) else opponent
        if isinstance(player, Agent) and self._is_seeded:
            self._player: Agent | Policy = player._with_seed(int(self._random.integers(2**63)))
        elif isinstance(player, Agent) or callable(player):
            self._player = player
        else:
            raise ArgumentError(
                "opponent must be an agent, an agent's name, or a function from observations "
                f"and action masks to actions, not {type(opponent).__name__}"
            )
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
            self.opponent = self._opponent
        self._deal_seats(np.arange(len(self.seats)) if rows is None else np.flatnonzero(rows))
        self._play(None, None)

    def step(self, actions: ArrayLike, rows: Mask | None = None) -> Transition:
        """Takes the learner's actions in `rows`, or in all, and then the opponent's replies."""
        if not self._ready:
            raise StateError("call reset() first, and again after Ctrl-C or an opponent's error")
        if actions is None:
            raise ArgumentError("actions must be integers, not None")
        seats = self.seats.copy()
        self._play(actions, rows)
        step = self.current
        ended = zip(step._ended_rows.tolist(), step._ended_observations, strict=True)
        endings = [
            Ending(row, int(seats[row]), seen[seats[row]].astype(step.observation.dtype), reason)
            for (row, seen), reason in zip(ended, step._ended_reasons, strict=True)
        ]
        rewards = np.where(seats == 0, step.rewards[:, 0], step.rewards[:, 1])
        return Transition(rewards, step.terminated, step.truncated, endings)

    def _play(self, actions: ArrayLike | None, rows: Mask | None) -> None:
        self._ready = False
        try:
            self.current = self.batch._step_against(
                actions, rows, (self._deal_seats, self._replies)
            )
        except (Error, TypeError):
            # A refusal of the learner's actions has changed nothing.
            self._ready = np.array_equal(self.batch.observe().seat, self.seats)
            raise
        self._ready = True

    def _replies(self, waiting: Mask) -> NDArray[np.int64]:
        if isinstance(self._player, Agent):
            return self._player.actions(self.batch, waiting)
        step = self.batch.observe()
        chosen = np.asarray(self._player(step.observation[waiting], step.action_mask[waiting]))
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
