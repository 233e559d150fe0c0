"""A game as a tool, for the `environment_factory` of TRL's `GRPOTrainer`."""

from typing import Any

from boardhouse._native import text_rules
from boardhouse._text_env import TextEnv

__all__ = ["GameEnv"]


class GameEnv:
    """A `TextEnv`, with the same arguments, that a model plays by calling the tool `play`.

    TRL offers every public method as a tool, apart from `reset` and `get_reward`.
    """

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        self.env = TextEnv(*arguments, **settings)
        self._reward, self._is_done = 0.0, True

    def reset(self, seed: int | None = None, **row: Any) -> str:
        """Begins an episode. A dataset's column `seed` gives all rollouts of a group one start."""
        _, info = self.env.reset(seed=seed)
        self._reward, self._is_done = 0.0, False
        return (
            f"\n\n{text_rules(self.env.game)}\n\n{info['situation']}\n\n"
            "Make each move by calling the tool play, until the episode is over."
        )

    def play(self, move: str) -> str:
        """Makes one move in the game.

        Args:
            move: The move, in the notation that the rules describe.

        Returns:
            The position after the opponent's reply, or why the move was refused.
        """
        if self._is_done:
            return "The episode is over."
        # A model may give the number of a pit as a number.
        _, reward, terminated, truncated, info = self.env.step(str(move))
        self._reward += reward
        self._is_done = terminated or truncated
        return str(info["situation"])

    def get_reward(self) -> float:
        """The sum of the episode's rewards. A rollout that has stopped early forfeits."""
        if not self._is_done:
            self._reward += self.env.forfeit()
            self._is_done = True
        return self._reward
