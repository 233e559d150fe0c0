"""A run's files. Each is replaced only once it is whole."""

import csv
import io
import json
import math
import pickle
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from filelock import FileLock, Timeout
from matplotlib.figure import Figure

from boardhouse._errors import ArgumentError, RestoreError
from boardhouse._native import Spec
from boardhouse._records import DRAFTS, replacing
from boardhouse._training.settings import Run, Settings

FORMAT = 3
CURVE = ("iteration", "score", "minutes", "elo", "low", "high")
LOSSES = ("iteration", "minutes", "samples", "policy", "value", "loss")
OWN_FILES = re.compile(r"(model|checkpoint-\d+)\.onnx|settings\.json|curve\.(csv|png)|losses\.csv")


@dataclass
class Checkpoint:
    """All that a run goes on from. Users store this, so a change needs a new format."""

    variant: str
    options: dict[str, Any]
    settings: dict[str, Any]
    network: dict[str, Any] = field(default_factory=dict)
    optimizer: dict[str, Any] = field(default_factory=dict)
    has_imitated: bool = False
    iteration: int = 0
    seconds: float = 0.0
    curve: list[tuple[float, ...]] = field(default_factory=list)
    losses: list[tuple[float, ...]] = field(default_factory=list)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self.file, self.model = path, path / "checkpoint.pt", path / "model.onnx"
        self.first_seen = self._version()

    def _version(self) -> int | None:
        return self.file.stat().st_mtime_ns if self.file.exists() else None

    def numbered(self, iteration: int) -> Path:
        return self.path / f"checkpoint-{iteration:06}.onnx"

    def read(self) -> Checkpoint | None:
        file = self.file
        if not file.exists():
            if taken := sorted(it for it in self.path.glob("*") if OWN_FILES.fullmatch(it.name)):
                raise ArgumentError(
                    f"a new run would replace {taken[0]}, and there is no checkpoint.pt to go on"
                    " from; choose another folder"
                )
            return None
        try:
            saved = _converted(torch.load(file, map_location="cpu"))
            if (number := saved.pop("format")) != FORMAT:
                raise RestoreError(f"{file} has format {number}, of a later release")
            return Checkpoint(**saved)
        except (EOFError, KeyError, RuntimeError, TypeError, pickle.UnpicklingError) as cause:
            raise RestoreError(f"{file} is damaged, or no checkpoint of a run") from cause

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keeps other runs out, and clears what a killed one left."""
        self.path.mkdir(parents=True, exist_ok=True)
        in_use = ArgumentError(f"another run is using {self.path}; choose another folder")
        try:
            lock = FileLock(self.path / ".lock").acquire(blocking=False)
        except Timeout:
            raise in_use from None
        with lock:
            if self._version() != self.first_seen:
                raise in_use
            for draft in self.path.glob(DRAFTS):
                draft.unlink()
            yield

    def write(self, checkpoint: Checkpoint) -> None:
        with replacing(self.file) as out:
            torch.save({"format": FORMAT, **vars(checkpoint)}, out)

    def publish(self, checkpoint: Checkpoint, spec: Spec, settings: Settings) -> None:
        """Writes the tables that follow from the checkpoint."""
        stated = {"variant": spec.variant, "options": spec.options, **asdict(settings)}
        contents = {
            "settings.json": f"{json.dumps(stated, indent=2)}\n".encode(),
            "curve.csv": _table(CURVE, checkpoint.curve),
            "losses.csv": _table(LOSSES, checkpoint.losses),
            "curve.png": _picture(checkpoint.curve, spec, settings),
        }
        for name, content in contents.items():
            with replacing(self.path / name) as out:
                out.write(content)

    def run(self, checkpoint: Checkpoint) -> Run:
        numbered = [self.numbered(int(row[0])) for row in checkpoint.curve]
        curve = [dict(zip(CURVE, row, strict=True)) for row in checkpoint.curve]
        return Run(self.path, self.model, [it for it in numbered if it.exists()], curve)


def _converted(saved: dict[str, Any]) -> dict[str, Any]:
    """A checkpoint of an earlier format, in the current one."""
    if "setup" in saved:
        # Format 1 has no number, and its curve has scores alone.
        variant, options, *rest = saved["setup"]
        settings = dict(zip(("width", "blocks", "convolutional", "opponent"), rest, strict=True))
        curve = [(iteration, score, 0.0, *[math.nan] * 3) for iteration, score in saved["curve"]]
        parts = variant, options, settings, saved["network"], saved["optimizer"]
        checkpoint = Checkpoint(*parts, iteration=int(curve[-1][0]), curve=curve)
        saved = {"format": 2, "is_format_1": True, **vars(checkpoint)}
    if saved["format"] == 2:
        is_old, family = saved.pop("is_format_1"), saved["variant"].partition("-")[0]
        unary = family == "mancala" or (family == "backgammon" and is_old)
        saved["settings"].update(unary_counts=unary, dense_heads=is_old, value_by_stake=not is_old)
        saved["settings"].update(history=1, own_network=False, uniform_planes=None)
        saved["losses"] = [(*row, math.nan) for row in saved["losses"]]
        saved["format"] = 3
    return saved


def _table(names: tuple[str, ...], rows: list[tuple[float, ...]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([names, *([round(number, 4) for number in row] for row in rows)])
    return text.getvalue().encode()


def _picture(curve: list[tuple[float, ...]], spec: Spec, settings: Settings) -> bytes:
    table = np.array(curve).reshape(-1, len(CURVE))
    minutes, ratings = table[:, 2], table[:, 3:].T
    figure, picture = Figure(layout="constrained"), io.BytesIO()
    axes = figure.subplots()
    axes.axhline(0, color="grey", linewidth=1)
    # An infinite end runs to the edge, and an infinite rating is an arrowhead there.
    finite = np.append(ratings[np.isfinite(ratings)], 0)
    edges = finite.min() - 100, finite.max() + 100
    axes.set_ylim(edges)
    axes.fill_between(minutes, *ratings[1:].clip(*edges), alpha=0.2)
    axes.plot(minutes, ratings[0], marker="o")
    for infinity, edge, marker in zip((-math.inf, math.inf), edges, "v^", strict=True):
        swept = minutes[ratings[0] == infinity]
        axes.scatter(swept, np.full(len(swept), edge), color="C0", marker=marker, clip_on=False)
    axes.set(xlabel="minutes", title=f"{spec.variant}, {settings.simulations} simulations")
    axes.set_ylabel(f"Elo over {settings.opponent or 'random'}", parse_math=False)
    figure.savefig(picture, format="png")
    return picture.getvalue()
