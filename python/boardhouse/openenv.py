"""A `TextEnv` as an OpenEnv environment, with steps and with MCP's tools."""

from functools import partial
from typing import Any
from uuid import uuid4

from boardhouse._extras import needs_extra
from boardhouse._native import text_rules
from boardhouse._text_env import TextEnv

with needs_extra("openenv"):
    from fastapi import FastAPI
    from fastmcp import FastMCP
    from openenv.core.env_server import Action, Observation, State, create_fastapi_app
    from openenv.core.env_server.mcp_environment import MCPEnvironment

__all__ = ["GameEnvironment", "TextAction", "TextObservation", "create_app"]


class TextAction(Action):
    reply: str
    """The model's reply, which ends with its answer."""


class TextObservation(Observation):
    """Its `metadata` is the `info` of `TextEnv`, with `truncated`."""

    prompt: str


class GameEnvironment(MCPEnvironment):
    """One session's `TextEnv`, with the same arguments."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        self.env = TextEnv(*arguments, **settings)
        self._state = State()
        self._last: TextObservation | None = None
        tools = FastMCP("boardhouse")
        tools.tool(self.look)
        tools.tool(self.play)
        super().__init__(tools)

    @property
    def state(self) -> State:
        return self._state

    def reset(self, seed: int | None = None, episode_id: str | None = None) -> TextObservation:
        prompt, info = self.env.reset(seed=seed)
        self._state = State(episode_id=episode_id or str(uuid4()))
        return self._observe(prompt, None, False, False, info)

    def look(self) -> str:
        """Gives the rules of the game and the current position."""
        situation = self._current().metadata["situation"]
        return f"{text_rules(self.env.game)}\n\n{situation}"

    def play(self, move: str) -> dict[str, Any]:
        """Makes one move, and gives the position after the opponent's reply, or the refusal."""
        self._current()
        seen = self._step_impl(TextAction(reply=move))
        return {"text": seen.metadata["situation"], "reward": seen.reward, "done": seen.done}

    def _current(self) -> TextObservation:
        """MCP has no reset, so a session's first call begins its game."""
        return self._last or self.reset()

    def _step_impl(self, action: TextAction, **_: Any) -> TextObservation:
        result = self.env.step(action.reply)
        self._state.step_count += 1
        return self._observe(*result)

    def _observe(
        self, text: str, reward: float | None, terminated: bool, truncated: bool, info: Any
    ) -> TextObservation:
        done, metadata = terminated or truncated, info | {"truncated": truncated}
        self._last = TextObservation(prompt=text, reward=reward, done=done, metadata=metadata)
        return self._last


def create_app(*arguments: Any, max_concurrent_envs: int = 64, **settings: Any) -> FastAPI:
    """An app for uvicorn, in which each session has a `TextEnv` with these arguments."""
    if settings.get("positions") is not None and not isinstance(settings["positions"], str):
        settings["positions"] = list(settings["positions"])
    make = partial(GameEnvironment, *arguments, **settings)
    make().close()  # So that a bad argument is refused here, and not in a session.
    app: FastAPI = create_fastapi_app(make, TextAction, TextObservation, max_concurrent_envs)
    return app
