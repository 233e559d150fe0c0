"""What the optional adapters share."""

from collections.abc import Iterator
from contextlib import contextmanager

from boardhouse._errors import ArgumentError
from boardhouse._native import Game

RENDER_MODES = ["ansi", "human", "svg"]


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turns a failed import of an optional library into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"boardhouse.{extra} needs the module {error.name!r}: "
            f"pip install 'boardhouse[{extra}]'",
            name=error.name,
        ) from error


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ArgumentError(f"render_mode must be None or one of {RENDER_MODES}, not {mode!r}")
    return mode


def render(game: Game, mode: str | None) -> str | None:
    if mode == "human":
        print(game)
    elif mode is not None:
        return game.svg() if mode == "svg" else str(game)
    return None
