"""What the network learns from: self-play, and records of games."""

from collections.abc import Iterator
from itertools import islice
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardhouse._errors import ArgumentError
from boardhouse._native import Batch, Record, Spec
from boardhouse._records import read_records, training_batches
from boardhouse._search import Search
from boardhouse._training.network import Network
from boardhouse._training.settings import Settings
from boardhouse._values import Packing

Array = NDArray[Any]

STEPS = 32  # actions in each game for one iteration
LAMBDA = 0.85  # of TD(lambda): the weight of later values against the search's estimate
LOGIT_SCALE = 0.8  # without it, the search sharpens the policy until exploration stops
MAX_STEPS = 10_000  # ends any game that the rules do not
PASSES = 3  # over a file of records


class Samples(NamedTuple):
    observation: Array
    """Packed, as a batch packs it."""
    actions: Array
    """[n, k]: the legal ones, and then -1."""
    policy: Array
    """[n, k]: the target for each of those."""
    value: Array
    """[n]: for the seat to act; NaN where it is unknown."""


def sparse(observation: Array, rows: Array, legal: Array, policy: Array, value: Array) -> Samples:
    """Keeps only the `legal` actions of the `rows`, which in chess are a hundredth of all."""
    columns = np.arange(len(rows)) - np.searchsorted(rows, rows)
    actions = np.full((len(value), columns.max(initial=0) + 1), -1, np.int16)
    shares = np.zeros(actions.shape, np.float32)
    actions[rows, columns], shares[rows, columns] = legal, policy[rows, legal]
    return Samples(observation, actions, shares, value.astype(np.float32))


def packing_of(spec: Spec) -> Packing:
    packing = Batch(spec.variant, 1, packed=True, device=None, **spec.options).packing
    assert packing is not None
    return packing


def packed(observation: Array, packing: Packing) -> Array:
    firsts = np.flatnonzero(packing.shift == 0)
    # A record with other options may exceed what an entry holds here.
    entries = (np.minimum(observation, packing.keep) << packing.shift).reshape(len(observation), -1)
    return np.bitwise_or.reduceat(entries, firsts, axis=1)


def joined(parts: list[Samples]) -> Samples:
    width = max(part.actions.shape[1] for part in parts)

    def widened(array: Array, filler: int) -> Array:
        return np.pad(array, ((0, 0), (0, width - array.shape[1])), constant_values=filler)

    return Samples(
        np.concatenate([part.observation for part in parts]),
        np.concatenate([widened(part.actions, -1) for part in parts]),
        np.concatenate([widened(part.policy, 0) for part in parts]),
        np.concatenate([part.value for part in parts]),
    )


class SelfPlay:
    """Games that go on from one iteration to the next."""

    def __init__(
        self, spec: Spec, settings: Settings, network: Network, seed: int, threads: int | None
    ) -> None:
        limits: dict[str, Any] = {"seed": seed, "threads": threads, "max_steps": MAX_STEPS}
        self.batch = Batch(spec.variant, settings.games, packed=True, **limits, **spec.options)

        def evaluate(observation: Array, action_mask: Array) -> tuple[Any, Any]:
            logits, value = network.evaluate(observation, action_mask)
            return LOGIT_SCALE * logits, value

        self.search = Search(
            evaluate, settings.simulations, seed=seed, skip_forced=True, share_dice=True
        )
        self.random, self.random_share = np.random.default_rng(seed), settings.random_share

    def play(self) -> Samples:
        batch, step, steps = self.batch, self.batch.observe(), []
        for _ in range(STEPS):
            legal, offsets = batch.legal_actions()
            counts = np.diff(offsets)
            rows, has_choice = np.repeat(np.arange(len(batch)), counts), counts > 1
            found = self.search.run(batch, has_choice)
            # Random actions show the network positions that good play avoids.
            is_random = has_choice & (self.random.random(len(batch)) < self.random_share)
            of_all = sparse(step.observation, rows, legal, found.policy, found.value)
            samples = Samples(*(array[has_choice] for array in of_all))
            # Turns need not alternate, so values are carried back as seat 0's.
            sign = 1 - 2 * step.seat
            estimate = np.where(has_choice, sign * found.value, np.nan)
            step = batch.step(
                np.where(has_choice & ~is_random, found.actions, batch.random_actions())
            )
            result = np.where(step.terminated, step.rewards[:, 0] / batch.spec.max_return, np.nan)
            steps.append((samples, has_choice, sign, estimate, result, is_random | step.truncated))

        later = np.full(len(batch), np.nan)
        for samples, has_choice, sign, estimate, result, is_cut in reversed(steps):
            later = np.where(np.isnan(result), later, result)
            later = np.where(is_cut | np.isnan(later), estimate, later)
            later = np.where(has_choice, estimate + LAMBDA * (later - estimate), later)
            samples.value[:] = (sign * later)[has_choice]
        return joined([samples for samples, *_ in steps])


def imitation(spec: Spec, file: str | PathLike[str], size: int) -> Iterator[Samples]:
    """The actions of a file's games, with their results as the values."""

    def records() -> Iterator[Record]:
        for record in read_records(file, spec.variant):
            own = record.spec
            if (own.variant, own.observation_shape) != (spec.variant, spec.observation_shape):
                raise ArgumentError(
                    f"the game on line {record.line} of {file} is {own}, not {spec}"
                )
            yield record

    def samples() -> Iterator[Samples]:
        packing = packing_of(spec)
        for read in (read for _ in range(PASSES) for read in training_batches(records(), size)):
            observation = packed(read.observation, packing)
            rows, legal = np.nonzero(read.action_mask)
            played = read.action[:, None] == np.arange(spec.num_actions)
            yield sparse(observation, rows, legal, played, read.final_return / spec.max_return)

    # A wrong file is refused before anything is written.
    if not list(islice(samples(), 1)):
        raise ArgumentError(f"{file} holds no moves to imitate")
    return samples()
