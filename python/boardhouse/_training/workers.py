"""Self-play on Ray: on a running cluster, or that of RAY_ADDRESS, or else on loopback."""

import copy
import logging
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from site import getuserbase
from typing import Any
from unittest.mock import patch

# Ray reads these when it is imported. Despite its name, the second applies to Linux too, and
# keeps Ray on loopback.
os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
if "RAY_ADDRESS" not in os.environ:
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

import numpy as np
import ray
import torch

from boardhouse._native import Spec
from boardhouse._training.network import Network
from boardhouse._training.samples import Samples, SelfPlay, joined
from boardhouse._training.settings import Settings

log = logging.getLogger("boardhouse.train")


class Worker:
    """Plays on the CPU with the weights that it is sent."""

    def __init__(self, spec: Spec, settings: Settings, network: Network) -> None:
        torch.set_num_threads(1)
        self.spec, self.settings, self.network = spec, settings, network
        self.games: SelfPlay | None = None

    def play(self, weights: dict[str, torch.Tensor], seed: int) -> tuple[int, Samples]:
        self.network.load_state_dict(weights)
        # The seed comes with each call, so that a replacement plays new games.
        self.games = self.games or SelfPlay(self.spec, self.settings, self.network, seed, 1)
        return os.getpid(), self.games.play()


@contextmanager
def start_workers(
    count: int, spec: Spec, settings: Settings, network: Network, seed: int
) -> Iterator[Callable[[], Samples]]:
    """Gives a source of samples. A worker that dies is replaced, and loses only its open games."""
    with _cluster(count):
        actor: Any = ray.remote(num_cpus=1, max_restarts=-1, max_task_retries=3)(Worker)
        workers = [actor.remote(spec, settings, copy.deepcopy(network).cpu()) for _ in range(count)]
        seeds, known = np.random.default_rng(seed), set[int]()

        def play() -> Samples:
            weights = ray.put({name: part.cpu() for name, part in network.state_dict().items()})
            answers = ray.get(
                [it.play.remote(weights, int(seeds.integers(1 << 62))) for it in workers]
            )
            for index, (process, _) in enumerate(answers):
                if process not in known:
                    known.add(process)
                    log.info("worker %d is process %d", index, process)
            return joined([samples for _, samples in answers])

        try:
            yield play
        finally:
            for worker in workers:
                ray.kill(worker)


@contextmanager
def _cluster(workers: int) -> Iterator[None]:
    if ray.is_initialized():
        yield
        return
    with tempfile.TemporaryDirectory() as home:
        if address := os.environ.get("RAY_ADDRESS"):
            ray.init(address)
        else:
            # Without this file, Ray asks cloud metadata services where it runs, even with usage
            # reporting off.
            Path(home, "ray_bootstrap_config.yaml").write_text("{}")
            with patch.dict(os.environ, HOME=home, USERPROFILE=home, PYTHONUSERBASE=getuserbase()):
                ray.init("local", num_cpus=workers, include_dashboard=False)
        try:
            yield
        finally:
            ray.shutdown()
