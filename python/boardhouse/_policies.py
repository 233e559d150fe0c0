"""Functions from observations and action masks to actions, as players."""

import inspect
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardhouse._errors import ArgumentError
from boardhouse._native import Game, move_text

Mask: TypeAlias = NDArray[np.bool_]


class PolicyByRow(Protocol):
    def __call__(
        self, observations: NDArray[Any], masks: Mask, /, *, rows: NDArray[np.intp]
    ) -> ArrayLike: ...


Policy: TypeAlias = Callable[[NDArray[Any], Mask], ArrayLike] | PolicyByRow


def is_policy(player: Any) -> bool:
    """Whether it is a function that needs two arguments. One of a game needs only one."""
    if hasattr(player, "choose") or not callable(player):
        return False
    positional = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    needed = [it for it in parameters(player) if it.kind in positional and it.default is it.empty]
    return len([it for it in needed if it.name != "rows"]) == 2


class PolicyPlayer:
    """Calls a policy, with `rows` if it takes them, and checks its answer."""

    def __init__(self, policy: Callable[..., ArrayLike]) -> None:
        self._policy = policy
        self._wants_rows = any(it.name == "rows" for it in parameters(policy))

    def actions(
        self, observations: NDArray[Any], masks: Mask, rows: NDArray[np.intp]
    ) -> NDArray[Any]:
        told = {"rows": rows} if self._wants_rows else {}
        chosen = np.asarray(self._policy(observations, masks, **told))
        if chosen.shape != rows.shape or chosen.dtype.kind not in "iu":
            raise ArgumentError(
                f"a policy must return {len(rows)} integer actions, "
                f"not {chosen.dtype} of shape {chosen.shape}"
            )
        return chosen

    def choose_each(self, games: list[Game | None]) -> list[str]:
        """A whole move for each game that is there. A game's row is its place in the list."""
        given = {row: game for row, game in enumerate(games) if game is not None}
        waiting = {row: game.copy() for row, game in given.items()}
        taken: dict[int, list[int]] = {row: [] for row in given}
        while waiting:
            observations = np.array([game.observation() for game in waiting.values()])
            masks = np.array([game.action_mask() for game in waiting.values()])
            actions = self.actions(observations, masks, np.array(list(waiting), np.intp))
            for (row, game), action in zip(waiting.items(), actions.tolist(), strict=True):
                game.step(action)
                taken[row].append(action)
            waiting = {row: game for row, game in waiting.items() if game.is_mid_move}
        return list(map(move_text, given.values(), taken.values()))


def parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # Compiled functions need not have a signature.
        return []
