"""Two-player games as single-player episodes, for the Gymnasium and SB3 adapters."""

import operator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardhouse._arrays import Step
from boardhouse._errors import ArgumentError
from boardhouse._native import Agent, Batch, Episodes, Game, agent
from boardhouse._policies import Mask, Policy, PolicyPlayer
from boardhouse._search import Search

if TYPE_CHECKING:
    from boardhouse.grpc import RemoteBatch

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
        endings = []
        if reasons := step._ended_reasons:
            rows = step._ended_rows
            held = seats[rows]
            seen = step._ended_observations[np.arange(len(rows)), held]
            seen = seen.astype(step.observation.dtype, copy=False)
            endings = list(map(Ending, rows.tolist(), held.tolist(), seen, reasons))
        rewards = np.where(seats, step.rewards[:, 1], step.rewards[:, 0])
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
    if settings.pop("device", None) or hasattr(games, "device"):
        raise ArgumentError("an environment needs a batch without a device")
    if isinstance(games, str):
        games = Batch(games, size, copy=True, device=None, **settings)
    elif not hasattr(games, "observe"):
        raise TypeError(f"give a variant's name or a batch, not {type(games).__name__}")
    elif settings or size not in (1, len(games)):
        name = next(iter(settings), "num_envs")
        raise ArgumentError(f"the batch that is given has its own settings, so leave out {name}")
    elif not games.observe().observation.flags.writeable:
        raise ArgumentError("an environment needs a batch with copy=True")
    if isinstance(games, Batch):
        if games.packing:
            raise ArgumentError("an environment needs a batch that is not packed")
    elif games._has_opponent:
        raise ArgumentError("give the opponent and the seat to the environment, not to its batch")
    return Versus(games, opponent, seat, max_episode_steps, settings.get("seed"))


class Versus:
    """A batch in which a learner holds one seat of each game, and an opponent the other.

    Between calls the learner is to act in every row, and `current` shows what it sees.
    """

    def __init__(
        self,
        batch: "Batch | RemoteBatch",
        opponent: Opponent,
        seat: SeatChoice,
        max_episode_steps: int | None,
        seed: int | None,
    ) -> None:
        check_seat(seat)
        # To Gymnasium, -1 is no limit.
        self._max_episode_steps = None if max_episode_steps == -1 else max_episode_steps
        if self._max_episode_steps is not None and operator.index(self._max_episode_steps) < 1:
            raise ArgumentError(f"max_episode_steps must be positive, not {max_episode_steps}")
        self.batch, self.current = batch, batch.observe()
        self._episodes = Episodes(batch, None if seat == "random" else seat)
        self._episode_steps = np.zeros(len(batch), int)
        self._seat_choice = seat
        self._agent_seeds = None if seed is None else np.random.default_rng(seed)
        self.opponent = opponent

    @property
    def opponent(self) -> Opponent:
        return self._opponent

    @opponent.setter
    def opponent(self, opponent: Opponent) -> None:
        if not isinstance(self.batch, Batch):
            self._tell_server(self.batch, opponent)
        self._engage(opponent)
        self._opponent = opponent

    def observation_high(self) -> NDArray[Any]:
        """The upper bound of one observation. It is never 0, which spaces take for a mistake."""
        frame = np.maximum(self.batch.spec.observation_high, 1)
        frames = self.batch.observation_shape[0] // len(frame)
        return np.concatenate([frame] * frames).astype(self.current.observation.dtype)

    def reset(self, seed: int | None = None, rows: Mask | None = None) -> None:
        if not self._episodes.is_learners_turn():
            rows = None
        if seed is not None and rows is None:
            self._agent_seeds = np.random.default_rng(seed)
            self._engage(self._opponent)
        self._play(None, rows, seed)
        self._episode_steps[... if rows is None else rows] = 0

    def step(self, actions: ArrayLike, rows: Mask | None = None) -> Transition:
        """Takes the learner's actions in `rows`, or in all, and then the opponent's replies."""
        if actions is None:
            raise ArgumentError("actions must be integers, not None")
        transition = self._play(actions, rows, None)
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
        if not isinstance(self.batch, Batch):
            self.batch.close()

    def _tell_server(self, batch: "RemoteBatch", opponent: Opponent) -> None:
        """A named opponent plays on the server. A function plays here, through ordinary steps."""
        if not (isinstance(opponent, str) or callable(opponent)):
            raise ArgumentError(
                "the opponent in a remote batch is the name of one of the server's bots or a "
                f"function, not this {type(opponent).__name__}, which needs the games at hand"
            )
        name = opponent if isinstance(opponent, str) else None
        self._episodes.take_seats(batch._set_opponent(name, self._seat_choice).seat)

    def _engage(self, opponent: Opponent) -> None:
        player: Any = opponent
        if isinstance(opponent, str):
            player = agent(opponent) if isinstance(self.batch, Batch) else None
        elif not (isinstance(opponent, Agent | Search) or callable(opponent)):
            raise ArgumentError(
                "opponent must be an agent, an agent's name, a Search, or a function from "
                f"observations and action masks to actions, not {type(opponent).__name__}"
            )
        if isinstance(player, Agent) and self._agent_seeds:
            player = player._with_seed(int(self._agent_seeds.integers(2**63)))
        is_function = callable(player) and not isinstance(player, Search)
        self._player: Any = PolicyPlayer(player) if is_function else player

    def _truncate(self, transition: Transition, due: Mask) -> None:
        """As Gymnasium's `TimeLimit` does, which also flags an episode that ends just then."""
        ended = transition.terminated | transition.truncated
        self._episode_steps[ended] = 0
        transition.truncated |= due
        if (cut := due & ~ended).any():
            for row in np.flatnonzero(cut).tolist():
                seat, seen = int(self.current.seat[row]), self.current.observation[row]
                transition.endings.append(Ending(row, seat, seen, "max_steps", self.game(row)))
            self.reset(rows=cut)

    def _play(self, actions: ArrayLike | None, rows: Mask | None, seed: int | None) -> Transition:
        seats, replies = self.current.seat, None if self._player is None else self._replies
        steps = self._episodes.play(self.batch, replies, actions, rows, seed)
        self.current, transition = steps[-1][0], Transition.of(steps[0][0], seats)
        for step, in_episode in steps[1:]:
            transition.add(Transition.of(step, seats), in_episode)
        return transition

    def _replies(self, waiting: Mask) -> NDArray[np.int64]:
        player, batch = self._player, self.batch
        if isinstance(batch, Batch) and isinstance(player, Agent):
            return player.actions(batch, waiting)
        if isinstance(batch, Batch) and isinstance(player, Search):
            return player.run(batch, waiting).actions
        step, actions = batch.observe(), np.zeros(len(waiting), np.int64)
        seen = step.observation[waiting], step.action_mask[waiting]
        actions[waiting] = player.actions(*seen, np.flatnonzero(waiting))
        return actions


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
