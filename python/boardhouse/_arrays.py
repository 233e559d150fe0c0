"""The values that hold NumPy's arrays. The extension module fills them in, by order."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardhouse import _publish


@dataclass(eq=False)
class TrainingBatch:
    """One row for each action that was taken in the main lines of some records."""

    observation: NDArray[np.uint8]
    """[n, *shape]: what the seat to act saw."""
    action_mask: NDArray[np.bool_]
    """[n, num_actions]: which actions were legal."""
    action: NDArray[np.int64]
    """[n]: the action that it took."""
    seat: NDArray[np.int8]
    """[n]: that seat."""
    final_return: NDArray[np.float32]
    """[n]: what that seat gained in the end, or NaN if the record has no result."""
    game: NDArray[np.int64]
    """[n]: which of the records the row is from, counted from 0."""
    ply: NDArray[np.int64]
    """[n]: the index in that record's `moves` of the move that the action belongs to."""


class Packing(NamedTuple):
    """Where the entries of an observation lie among its packed bytes. Each has its shape, and
    `step.observation[:, byte] >> shift & keep` unpacks all rows, in NumPy, PyTorch or JAX."""

    byte: NDArray[np.int64]
    shift: NDArray[np.uint8]
    keep: NDArray[np.uint8]


@dataclass(eq=False)
class Step:
    """A batch's arrays, with the row as the first index.

    A game that ends restarts in the same step. `observation`, `action_mask` and `seat` then show
    the new game, and the rest tell of the old one.
    """

    observation: NDArray[Any]
    """[n, *shape]: what the seat to act sees. If the batch is packed: [n, bytes]."""
    action_mask: NDArray[Any]
    """[n, num_actions]: which actions are legal. If it is packed: their bits, lowest first."""
    seat: NDArray[np.int8]
    """[n]: the seat to act."""
    rewards: NDArray[np.float32]
    """[n, 2]: by seat, the returns of games that have just ended, and zero elsewhere."""
    terminated: NDArray[np.bool_]
    """[n]: whether a rule has just ended the game."""
    truncated: NDArray[np.bool_]
    """[n]: whether `max_steps` has just cut the game short."""
    _endings: tuple[bytes, bytes, str, bytes] = field(repr=False)
    """The rows, seats, reasons and observations of the games that have just ended, packed."""

    @cached_property
    def reason(self) -> list[str | None]:
        """[n]: why the game has just ended, "max_steps" if it was cut short, or else None."""
        reasons: list[str | None] = [None] * len(self.seat)
        for row, reason in zip(self._ended_rows, self._ended_reasons, strict=True):
            reasons[row] = reason
        return reasons

    @cached_property
    def final_observation(self) -> NDArray[Any]:
        """[n, 2, *shape]: by seat, the last observation of a game that has just ended, or zeros."""
        final = np.zeros((len(self.seat), 2, *self.observation.shape[1:]), self.observation.dtype)
        final[self._ended_rows] = self._ended_observations
        return final

    @cached_property
    def final_seat(self) -> NDArray[np.int8]:
        """[n]: who was to act in a game that has just been cut short, and -1 elsewhere."""
        seats = np.full(len(self.seat), -1, np.int8)
        seats[self._ended_rows] = np.frombuffer(self._endings[1], np.int8)
        return seats

    @property
    def _ended_rows(self) -> NDArray[np.uint32]:
        return np.frombuffer(self._endings[0], np.dtype("<u4"))

    @property
    def _ended_reasons(self) -> list[str]:
        return self._endings[2].split()

    @property
    def _ended_observations(self) -> NDArray[np.uint8]:
        return np.frombuffer(self._endings[3], np.uint8).reshape(-1, 2, *self.observation.shape[1:])


@dataclass(frozen=True, eq=False)
class Symmetry:
    """A way to turn a position into one of equal value. Doing it twice changes nothing."""

    name: str
    actions: NDArray[np.int64]
    """[num_actions]: what each action becomes. A mask or policy becomes `policy[..., actions]`."""
    _entries: NDArray[np.int64] = field(repr=False)
    _needs_zeros: tuple[int, int] = field(repr=False)

    def observation(self, observation: NDArray[Any]) -> NDArray[Any]:
        """What an observation becomes, or an array of them, with any history."""
        frames = observation.reshape(-1, self._entries.size)
        return frames[:, self._entries.ravel()].reshape(observation.shape)

    def holds(self, observation: NDArray[Any]) -> NDArray[np.bool_]:
        """For each observation, whether the symmetry is one: in chess, once nobody may castle."""
        rows = observation.reshape(*observation.shape[: -self._entries.ndim], -1)
        return np.asarray(~rows[..., slice(*self._needs_zeros)].any(-1))


_publish(globals())
