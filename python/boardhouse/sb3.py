"""A Stable-Baselines3 vector environment, which MaskablePPO takes as it is."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardhouse import _extras
from boardhouse._errors import ArgumentError
from boardhouse._native import Game
from boardhouse._policies import Mask
from boardhouse._versus import AgainstOpponent, Games, Opponent, SeatChoice, make_versus

with _extras.needs_extra("sb3"):
    from stable_baselines3.common.vec_env import base_vec_env

    from boardhouse.gymnasium import _spaces

__all__ = ["VecEnv"]


class VecEnv(AgainstOpponent, base_vec_env.VecEnv):
    """Many episodes in one `Batch`, with the arguments of `boardhouse.gymnasium.VectorEnv`."""

    def __init__(
        self,
        variant: Games,
        num_envs: int = 1,
        opponent: Opponent = "random",
        *,
        seat: SeatChoice = 0,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.render_mode = _extras.check_render_mode(render_mode)
        self._versus = make_versus(variant, num_envs, opponent, seat, **settings)
        super().__init__(len(self._versus.batch), *_spaces(self._versus))
        self.metadata: dict[str, Any] = {**self.metadata, "render_fps": _extras.RENDER_FPS}

    def game(self, row: int) -> Game:
        """A copy of one episode's game."""
        return self._versus.game(row)

    def action_masks(self) -> Mask:
        """Which actions are legal in each row."""
        return self._versus.current.action_mask

    def reset(self) -> NDArray[Any]:
        self._versus.reset(self._seeds[0])
        self._reset_seeds()
        return self._versus.current.observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[np.float32], Mask, list[dict[str, Any]]]:
        transition = self._versus.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for ending in transition.endings:
            infos[ending.row] = {
                "terminal_observation": ending.observation,
                "TimeLimit.truncated": not transition.terminated[ending.row],
                "seat": ending.seat,
                "reason": ending.reason,
            }
        done = transition.terminated | transition.truncated
        return self._versus.current.observation, transition.rewards, done, infos

    def render(self, mode: str | None = None) -> Any:
        """Draws the first row's game."""
        return _extras.render(self.game(0), _extras.check_render_mode(mode or self.render_mode))

    def get_images(self) -> list[NDArray[np.uint8]]:
        """A picture of each row's game."""
        return [_extras.render(self.game(row), "rgb_array") for row in range(self.num_envs)]

    def close(self) -> None:
        self._versus.close()

    def get_attr(self, attr_name: str, indices: base_vec_env.VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(
        self, attr_name: str, value: Any, indices: base_vec_env.VecEnvIndices = None
    ) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ArgumentError(f"all rows share {attr_name}, so it cannot be set for only some")
        setattr(self, attr_name, value)

    def env_method(
        self,
        method_name: str,
        *method_args: Any,
        indices: base_vec_env.VecEnvIndices = None,
        **method_kwargs: Any,
    ) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the rows of a batch have action_masks, but no {method_name}")
        masks = self.action_masks()
        return list(masks if indices is None else masks[list(self._get_indices(indices))])

    def env_is_wrapped(
        self, wrapper_class: type, indices: base_vec_env.VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
