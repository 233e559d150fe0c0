"""What a network learns from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import torch
from torch import Tensor


@dataclass(frozen=True, eq=False)
class Samples:
    """Positions with their targets, as tensors with the sample as the first index.

    Values and results belong to the seat to act, and are divided by `spec.max_return`.
    """

    observation: Tensor
    """[n, *shape], as floats."""
    legal: Tensor
    """[n, k]: the legal actions, and then -1."""
    policy: Tensor
    """[n, k]: the search's improved policy at those actions."""
    value: Tensor
    """[n]: the search's estimate, blended with what happened later by TD(lambda)."""
    finished: Tensor
    """[n]: whether the game is known to have ended."""
    result: Tensor
    """[n]: the game's result if it has `finished`, and otherwise `value`."""
    moves_left: Tensor
    """[n]: the actions to the game's end if it has `finished`, and otherwise those known so far."""
    seat: Tensor
    """[n]: the seat to act."""
    game: Tensor
    """[n]: a number that the samples of one game share; negative for a game from a record."""
    ply: Tensor
    """[n]: the actions that the game had had before."""

    def __len__(self) -> int:
        return len(self.value)

    def __getitem__(self, rows: Any) -> Self:
        return self._map(lambda array: array[rows])

    def to(self, device: str | torch.device) -> Self:
        return self._map(lambda array: array.to(device))

    @classmethod
    def cat(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(torch.cat, zip(*(part._arrays() for part in parts), strict=True)))

    def policy_loss(self, logits: Tensor) -> Tensor:
        """The mean cross-entropy of [n, num_actions] logits, over the legal actions alone."""
        of_legal = logits.gather(1, self.legal.clamp(min=0)).float()
        return torch.nn.functional.cross_entropy(
            of_legal.masked_fill(self.legal < 0, -1e9), self.policy
        )

    def complete(self, later: "Samples") -> None:
        """Fills in the ends of those of its games that have finished in `later` samples."""
        ended = later.finished.nonzero()[:, 0]
        if len(ended) == 0:
            return
        games, order = later.game[ended].sort()
        rows = (~self.finished).nonzero()[:, 0]
        places = torch.searchsorted(games, self.game[rows]).clamp(max=len(games) - 1)
        is_found = games[places] == self.game[rows]
        rows, ends = rows[is_found], ended[order[places[is_found]]]
        self.finished[rows] = True
        self.result[rows] = later.result[ends] * (1 - 2 * (later.seat[ends] != self.seat[rows]))
        self.moves_left[rows] = later.moves_left[ends] + later.ply[ends] - self.ply[rows]

    def _arrays(self) -> list[Tensor]:
        return [getattr(self, field.name) for field in fields(self)]

    def _map(self, change: Callable[[Tensor], Tensor]) -> Self:
        return type(self)(*map(change, self._arrays()))

    def _compact(self) -> Self:
        """In the types in which samples are stored and sent."""
        observation, legal = self.observation.byte(), self.legal.short()
        return replace(self, observation=observation, legal=legal, policy=self.policy.half())

    def _expanded(self) -> Self:
        observation, legal = self.observation.float(), self.legal.long()
        return replace(self, observation=observation, legal=legal, policy=self.policy.float())
