"""Samples from records of games."""

from collections.abc import Iterator
from itertools import islice
from os import PathLike

import numpy as np
import torch

from boardhouse._arrays import TrainingBatch
from boardhouse._errors import ArgumentError
from boardhouse._native import Record, Spec
from boardhouse._records import read_records, training_batches
from boardhouse._training.samples import Samples

PASSES = 3  # over a file of records


def imitation(spec: Spec, file: str | PathLike[str], size: int, width: int) -> Iterator[Samples]:
    """The actions of a file's games, with their results as the values, and `legal` so wide."""

    def records(lengths: list[int]) -> Iterator[Record]:
        for record in read_records(file, spec.variant):
            own = record.spec
            if (own.variant, own.observation_shape) != (spec.variant, spec.observation_shape):
                raise ArgumentError(
                    f"the game on line {record.line} of {file} is {own}, not {spec}"
                )
            lengths.append(len(record.moves))
            yield record

    def samples() -> Iterator[Samples]:
        for _ in range(PASSES):
            lengths: list[int] = []
            for read in training_batches(records(lengths), size):
                yield _samples(spec, read, lengths, width)

    # A wrong file is refused before anything is written.
    if not list(islice(samples(), 1)):
        raise ArgumentError(f"{file} holds no moves to imitate")
    return samples()


def _samples(spec: Spec, read: TrainingBatch, lengths: list[int], width: int) -> Samples:
    rows, actions = np.nonzero(read.action_mask)
    columns = np.arange(len(rows)) - np.searchsorted(rows, rows)
    legal = np.full((len(read.action), max(width, columns.max() + 1)), -1)
    legal[rows, columns] = actions
    value = np.nan_to_num(read.final_return / spec.max_return).astype(np.float32)
    first = read.game[0]
    moves_left = np.array(lengths[first:])[read.game - first] - read.ply
    arrays = (
        # A record with other options may exceed the bounds of these.
        np.minimum(read.observation, spec.observation_high),
        legal[:, :width],
        legal[:, :width] == read.action[:, None],
        value,
        np.isfinite(read.final_return),
        value,
        moves_left.astype(np.float32),
        read.seat,
        -1 - read.game,
        read.ply.astype(np.int32),
    )
    return Samples(*map(torch.tensor, arrays))._compact()
