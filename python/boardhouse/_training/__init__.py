"""`train` and `export_model`. PyTorch is imported only once one of them is called."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardhouse._extras import needs_extra
from boardhouse._native import spec
from boardhouse._training.settings import Run, Session, Settings

if TYPE_CHECKING:
    from torch import nn

__all__ = ["Run", "export_model", "train"]


def train(
    variant: str,
    out: str | PathLike[str],
    minutes: float | None = None,
    seed: int | None = None,
    *,
    iterations: int | None = None,
    records: str | PathLike[str] | None = None,
    workers: int | None = None,
    threads: int | None = None,
    device: str | None = None,
    progress: bool | None = None,
    **settings: Any,
) -> Run:
    """Learns a variant from self-play by Gumbel AlphaZero, into the folder `out`.

    The run ends once it has had so many `minutes` or `iterations` in all: by default ten minutes.
    The same call resumes a run that was stopped, and a higher limit extends one. It starts by
    imitating a file of `records`, if there is one, and `workers` spreads self-play over Ray.

    The other keywords are the variant's options, and these, which by default suit the variant:
    `convolutional`, `width`, `blocks`, `games`, `simulations`, `random_share`, `opponent`,
    `test_games` and `save_every`.
    """
    session = Session(minutes, iterations, records, workers, threads, device, progress)
    given = {name: settings.pop(name) for name in Settings.names() if name in settings}
    game = spec(variant, **settings)
    with needs_extra("train"):
        from boardhouse._training.loop import run
    return run(game, Path(out), {**given, "seed": seed}, session)


def export_model(
    network: "nn.Module",
    path: str | PathLike[str],
    variant: str,
    *,
    history: int = 1,
    **options: bool | int | str | None,
) -> None:
    """Writes a PyTorch module as an ONNX file that the `model` agent plays.

    The module takes float32 observations `[n, *shape]`, which stack `history` positions, and gives
    `(logits, values)` as `Search` expects them. It is left as it was.
    """
    game = spec(variant, **options)
    with needs_extra("train"):
        from boardhouse._training.export import ModelWriter
    ModelWriter(network, game, history).write(Path(path))
