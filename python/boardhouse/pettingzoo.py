"""A PettingZoo environment for any variant, in which agents take turns."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from boardhouse import _extras
from boardhouse._errors import ArgumentError
from boardhouse._native import Game

with _extras.needs_extra("pettingzoo"):
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from gymnasium import spaces  # isort: skip

__all__ = ["env"]

_AGENTS = ("player_0", "player_1")
_Observation = dict[str, NDArray[Any]]


def env(
    variant: str,
    *,
    position: str | None = None,
    seed: int | None = None,
    max_steps: int | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> AECEnv[str, _Observation, SupportsIndex | None]:
    """An AEC environment, in which "player_0" and "player_1" hold seats 0 and 1.

    An observation holds "observation" and "action_mask". An illegal action raises
    `IllegalMoveError` and changes nothing. `env.game` is the game being played.
    """
    return OrderEnforcingWrapper(_Env(variant, position, seed, max_steps, render_mode, options))


class _Env(AECEnv[str, _Observation, SupportsIndex | None]):
    def __init__(
        self,
        variant: str,
        position: str | None,
        seed: int | None,
        max_steps: int | None,
        render_mode: str | None,
        options: dict[str, Any],
    ) -> None:
        if max_steps is not None and max_steps < 1:
            raise ArgumentError(f"max_steps must be at least 1, not {max_steps}")
        self.game = Game(variant, position, seed, dice="auto", **options)
        if self.game.is_over:
            raise ArgumentError(f"the game is already over at {position!r}")
        self.render_mode = _extras.check_render_mode(render_mode)
        self._position, self._max_steps = position, max_steps
        self._seeds = np.random.default_rng(seed)
        spec = self.game.spec
        self.metadata = {
            "name": f"boardhouse/{spec.variant}-v{spec.encoding}",
            "render_modes": _extras.RENDER_MODES,
            "render_fps": _extras.RENDER_FPS,
            "is_parallelizable": False,
        }
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(spec.num_actions) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, np.maximum(spec.observation_high, 1), dtype=np.uint8),
                action_mask=spaces.Box(0, 1, (spec.num_actions,), np.int8),
            )
            for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            # NumPy's own seeds have 128 bits.
            self._seeds = np.random.default_rng(_extras.check_seed(seed, bits=128))
        spec = self.game.spec
        self.game = Game(spec.variant, self._position, self._seeds.integers(2**63), **spec.options)
        self._steps = 0
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in _AGENTS}
        self._follow_game()

    def observe(self, agent: str) -> _Observation:
        seat = _AGENTS.index(agent)
        mask = self.game.action_mask() & (seat == self.game.seat)
        return {"observation": self.game.observation(seat), "action_mask": mask.view(np.int8)}

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ArgumentError(f"{self.agent_selection} is still playing, and needs an action")
        self.game.step(action)
        self._steps += 1
        if outcome := self.game.outcome:
            self.rewards = dict(zip(_AGENTS, map(float, outcome.returns), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(_AGENTS, True)
            self.infos = {agent: {"reason": outcome.reason} for agent in _AGENTS}
        elif self._steps == self._max_steps:
            self.truncations = dict.fromkeys(_AGENTS, True)
            self.infos = {agent: {"reason": "max_steps"} for agent in _AGENTS}
        self._follow_game()

    def render(self) -> Any:
        return _extras.render(self.game, self.render_mode)

    def close(self) -> None:
        pass

    def _follow_game(self) -> None:
        if self.game.seat is not None:
            self.agent_selection = _AGENTS[self.game.seat]
        if self.render_mode == "human":
            self.render()
