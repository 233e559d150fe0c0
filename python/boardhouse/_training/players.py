"""Self-play that goes on while the network learns."""

import copy
import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeAlias

import torch
from torch import nn

from boardhouse._native import Spec
from boardhouse._training.samples import Samples
from boardhouse._training.self_play import SelfPlay
from boardhouse._training.settings import STEPS, Settings

Start: TypeAlias = Callable[[dict[str, Any], float], Callable[[], Samples]]
"""Starts an iteration with these weights, of at most so many seconds. The result waits for it."""

# A thread holds the interpreter for about a tenth of its time.
MOST_THREADS = 6
FEWEST_GAMES = 64  # of a thread


@contextmanager
def local_players(
    spec: Spec, settings: Settings, network: nn.Module, seed: int, threads: int, compiles: bool
) -> Iterator[Start]:
    """Shares the games among threads. On a GPU there are two, so that the trees of one grow while
    the network judges the leaves of the other."""
    network = copy.deepcopy(network).eval()
    is_cpu = next(network.parameters()).is_cpu
    count = min(threads, MOST_THREADS) if is_cpu else 2
    count = max(1, min(count, settings.games // FEWEST_GAMES))
    players = [
        SelfPlay(
            spec.variant,
            network,
            (settings.games + index) // count,
            settings.simulations,
            seed=seed + index,
            threads=max(1, threads // count),
            history=settings.history,
            positions=_rotated(settings.positions, index, count),
            random_share=settings.random_share,
            compile=compiles,
            **spec.options,
        )
        for index in range(count)
    ]

    def use_share_of_threads() -> None:
        # A thread has a number of its own once it has asked for the shared one.
        torch.get_num_threads()
        torch.set_num_threads(max(1, threads // count))

    with ThreadPoolExecutor(count, initializer=use_share_of_threads) as pool:

        def start(weights: dict[str, Any], seconds: float) -> Callable[[], Samples]:
            network.load_state_dict(weights)
            parts = [pool.submit(player._play, STEPS, seconds) for player in players]
            return lambda: Samples.cat([part.result() for part in parts])

        try:
            yield start
        finally:
            for player in players:
                player._deadline = -math.inf


def _rotated(positions: list[str], index: int, count: int) -> list[str] | None:
    """Lets each of `count` batches begin at another part of the list."""
    first = len(positions) * index // count
    return positions[first:] + positions[:first] or None
