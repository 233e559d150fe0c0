"""The progress bar of long calls."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def progress_bar(
    total: int | None, things: str, progress: bool | None
) -> Iterator[Callable[[int], object]]:
    """Gives a function that counts more `things` as done. With `progress=None`, the bar shows only
    if standard error is a terminal."""
    hidden = None if progress is None else not progress
    shape = (
        "{n} {unit} in {elapsed}"
        if total is None
        else "{remaining} left [{bar:30}] {n}/{total} {unit}"
    )
    with tqdm(total=total, unit=things, disable=hidden, bar_format=shape, ascii=" #") as bar:
        yield bar.update
        bar.update((total or bar.n) - bar.n)
