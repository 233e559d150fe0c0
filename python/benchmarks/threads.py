"""Every core against one, for large batches and searches, beside what the machine allows."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from racing import Work, make_batch, race, rate, stepping

import boardhouse as bh

VARIANTS = ["chess", "draughts-english", "mancala-kalah", "backgammon"]
GAMES, TREES, SIMULATIONS = 16_384, 2048, 32
CORES = os.cpu_count() or 1


def searching(variant: str, size: int, threads: int) -> Work:
    """The network's answers are ready beforehand, so that only the search is timed."""
    batch = make_batch(variant, size, threads=threads, opening_moves=20)
    random = np.random.default_rng(0)
    logits = random.normal(size=(size, batch.spec.num_actions)).astype(np.float32)
    values = random.uniform(-1, 1, size).astype(np.float32)

    def evaluate(observation: Any, _mask: Any) -> tuple[Any, Any]:
        return logits[: len(observation)], values[: len(observation)]

    search = bh.Search(evaluate, SIMULATIONS, seed=0)
    return lambda: SIMULATIONS * len(search.run(batch).actions)


def apart(parts: list[Work]) -> Work:
    """The same games as separate batches of one thread each, which never wait for one another."""
    pool = ThreadPoolExecutor(len(parts))
    return lambda: round(0.3 * sum(pool.map(rate, parts)))


def main() -> None:
    for variant in VARIANTS:
        every, one = (stepping(make_batch(variant, GAMES, threads=it)) for it in (CORES, 1))
        race(f"steps, {variant}, {CORES} threads / one", every, one)
        parts = [stepping(make_batch(variant, GAMES // CORES)) for _ in range(CORES)]
        race("  separate batches / one", apart(parts), one)
    for variant in VARIANTS:
        every, one = (searching(variant, TREES, threads) for threads in (CORES, 1))
        race(f"search, {variant}, {CORES} threads / one", every, one)


if __name__ == "__main__":
    main()
