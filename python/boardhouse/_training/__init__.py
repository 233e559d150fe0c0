"""`train` and `export_model`. PyTorch is imported only once one of them is called."""

from collections.abc import Callable
from difflib import get_close_matches
from importlib import import_module
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardhouse import _publish
from boardhouse._errors import ArgumentError
from boardhouse._extras import needs_extra
from boardhouse._native import Batch, Spec, spec
from boardhouse._training.settings import Iteration, Loss, OwnNetwork, Run, Session, Settings

if TYPE_CHECKING:
    from torch import nn

__all__ = ["Iteration", "Run", "export_model", "train"]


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
    network: "OwnNetwork | None" = None,
    loss: "Loss | None" = None,
    on_iteration: Callable[[Iteration], object] | None = None,
    tensorboard: bool = False,
    compile: bool | None = None,
    **settings: Any,
) -> Run:
    """Learns a variant from self-play by Gumbel AlphaZero, into the folder `out`.

    The run ends once it has had so many `minutes` or `iterations` in all: by default ten minutes.
    The same call resumes a run that was stopped, and a higher limit extends one. It starts by
    imitating a file of `records`, if there is one, and `workers` spreads self-play over Ray.

    `network(spec)` makes a PyTorch module of your own, which gives `(logits, values, ...)` for
    float observations. `loss(network, samples)` gives what is minimised for some `Samples`, and
    `on_iteration` is called with each `Iteration`.

    The other keywords are the variant's options, and these, which by default suit the variant and
    the machine: `convolutional`, `width`, `blocks`, `games`, `simulations`, `random_share`,
    `learning_rate`, `batch_size`, `reuse`, `window`, `history`, `positions`, `opponent`,
    `test_games` and `save_every`.
    """
    own = network, loss, on_iteration, tensorboard, compile
    session = Session(minutes, iterations, records, workers, threads, device, progress, *own)
    given: dict[str, Any] = {name: settings.pop(name, None) for name in Settings.names()}
    given["seed"] = seed
    given = {name: value for name, value in given.items() if value is not None}
    game = _spec(variant, settings)
    if "positions" in given:
        texts = given["positions"]
        given["positions"] = [texts] if isinstance(texts, str) else list(texts)
        # They may settle options, such as the number of pits.
        game = Batch(variant, 1, positions=given["positions"], device=None, **settings).spec
    if network is not None and (
        shape := sorted(given.keys() & {"convolutional", "width", "blocks"})
    ):
        raise ArgumentError(f"{shape[0]} is for the built-in network; leave it out with your own")
    if tensorboard:
        with needs_extra("tensorboard"):
            import_module("tensorboard")
    with needs_extra("train"):
        from boardhouse._training.loop import run
    return run(game, Path(out), {**given, "own_network": network is not None}, session)


def _spec(variant: str, options: dict[str, Any]) -> Spec:
    """The variant with its options, among which is any keyword that `train` does not know."""
    known = spec(variant)._option_names
    for name in options.keys() - known:
        keywords = [*signature(train).parameters, *Settings.names(), *known]
        hint = "".join(f"; did you mean {it!r}?" for it in get_close_matches(name, keywords, 1))
        raise ArgumentError(f"train has no keyword {name!r}, and {variant} no such option{hint}")
    return spec(variant, **options)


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
    `(logits, values)` as `Search` expects them, and perhaps more. It is left as it was.
    """
    game = spec(variant, **options)
    with needs_extra("train"):
        from boardhouse._training.export import ModelWriter
    ModelWriter(network, game, history).write(Path(path))


_publish(globals())
