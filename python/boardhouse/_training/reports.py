"""Telling of a run's progress: on a bar, to TensorBoard, and to the user's function."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from torch import nn
from tqdm import tqdm

from boardhouse._training.folder import CURVE, LOSSES, Checkpoint, Folder
from boardhouse._training.settings import Iteration, Session

BAR = "{percentage:3.0f}% [{bar:30}] {remaining} left{postfix}"


@contextmanager
def reporter(
    session: Session, folder: Folder, state: Checkpoint, network: nn.Module
) -> Iterator[Callable[[float], None]]:
    """Gives the function that is called after each iteration, with the share that is done."""
    hidden = None if session.progress is None else not session.progress
    with ExitStack() as stack:
        bar = stack.enter_context(tqdm(total=1, disable=hidden, bar_format=BAR, ascii=" #"))
        log = stack.enter_context(_tensorboard(folder, state)) if session.tensorboard else None

        def report(share: float) -> None:
            number, minutes, samples, *losses = state.losses[-1]
            elo = f", Elo {state.curve[-1][CURVE.index('elo')]:+.0f}" if state.curve else ""
            bar.set_postfix_str(f"loss {losses[-1]:.3f}{elo}", refresh=False)
            bar.update(share - bar.n)
            if log:
                log()
            if session.on_iteration:
                session.on_iteration(
                    Iteration(int(number), minutes, int(samples), losses[-1], network)
                )

        yield report


@contextmanager
def _tensorboard(folder: Folder, state: Checkpoint) -> Iterator[Callable[[], None]]:
    """Gives the function that logs the rows which the run's tables have gained."""
    from torch.utils.tensorboard import SummaryWriter

    tables = {"losses": (LOSSES, state.losses), "curve": (CURVE, state.curve)}
    logged = {name: len(rows) for name, (_, rows) in tables.items()}

    def log() -> None:
        for table, (names, rows) in tables.items():
            for iteration, *numbers in rows[logged[table] :]:
                for name, number in zip(names[1:], numbers, strict=True):
                    if math.isfinite(number):
                        writer.add_scalar(f"{table}/{name}", number, int(iteration))
            logged[table] = len(rows)

    # What a killed run logged after its checkpoint is hidden.
    with SummaryWriter(folder.path / "tensorboard", purge_step=state.iteration + 1) as writer:
        yield log
        log()
