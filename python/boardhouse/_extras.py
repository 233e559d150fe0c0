"""What the optional adapters share."""

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, SupportsIndex

from boardhouse._errors import ArgumentError
from boardhouse._native import Game

RENDER_MODES = ["ansi", "human", "rgb_array", "svg"]
RENDER_FPS = 2


@contextmanager
def needs_extra(extra: str, feature: str | None = None) -> Iterator[None]:
    """Turns a failed import of an optional library into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"boardhouse.{feature or extra} needs the module {error.name!r}: "
            f"pip install 'boardhouse[{extra}]'",
            name=error.name,
        ) from error


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ArgumentError(f"render_mode must be None or one of {RENDER_MODES}, not {mode!r}")
    return mode


def check_seed(seed: SupportsIndex, bits: int = 64) -> int:
    if not hasattr(seed, "__index__") or not 0 <= operator.index(seed) < 2**bits:
        raise ArgumentError(f"seed must be an integer from 0 to 2**{bits} - 1, not {seed!r}")
    return operator.index(seed)


def render(game: Game, mode: str | None) -> Any:
    if mode == "human":
        print(game)
    elif mode == "rgb_array":
        # Not before, because Stable-Baselines3 asks for this mode whether or not it draws.
        with needs_extra("gymnasium"):
            from boardhouse._pixels import pixels
        return pixels(game)
    elif mode is not None:
        return game.svg() if mode == "svg" else str(game)
    return None
