"""Self-play on Ray: on a running cluster, or that of RAY_ADDRESS, or else on loopback."""

import copy
import logging
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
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
from ray.util.placement_group import placement_group, remove_placement_group
from ray.util.scheduling_strategies import PlacementGroupSchedulingStrategy
from torch import nn

from boardhouse._errors import ArgumentError
from boardhouse._native import Spec
from boardhouse._training.players import Start, local_players
from boardhouse._training.samples import Samples
from boardhouse._training.settings import Session, Settings

SECONDS_TO_PLACE = 60  # in which a cluster may still be growing
log = logging.getLogger("boardhouse.train")


class Worker:
    """Plays with the weights that it is sent."""

    def __init__(self, spec: Spec, settings: Settings, network: nn.Module, compiles: bool) -> None:
        network = network.to("cuda" if ray.get_gpu_ids() else "cpu")
        self.players = partial(local_players, spec, settings, network, threads=1, compiles=compiles)
        self.start: Start | None = None
        self.stack = ExitStack()

    def play(self, weights: dict[str, Any], seconds: float, seed: int) -> tuple[int, Samples]:
        # The seed comes with each call, so that a replacement plays new games.
        self.start = self.start or self.stack.enter_context(self.players(seed=seed))
        return os.getpid(), self.start(weights, seconds)().to("cpu")


@contextmanager
def ray_players(
    spec: Spec, settings: Settings, network: nn.Module, seed: int, session: Session, compiles: bool
) -> Iterator[Start]:
    """A worker that dies is replaced, and loses only its open games."""
    count = session.workers or 1
    with _cluster(count), ExitStack() as stack:
        has_gpus = "GPU" in ray.cluster_resources() and session.device != "cpu"
        needs = {"CPU": 1.0, "GPU": 1.0} if has_gpus else {"CPU": 1.0}
        group = placement_group([needs] * count)
        stack.callback(remove_placement_group, group)
        if not group.wait(SECONDS_TO_PLACE):
            free = {name: ray.available_resources().get(name, 0) for name in needs}
            raise ArgumentError(
                f"the cluster cannot place {count} workers of {needs} each; it has {free} free"
                + '. With device="cpu" they need no GPU' * has_gpus
            )
        actor: Any = ray.remote(
            num_cpus=1,
            num_gpus=int(has_gpus),
            max_restarts=-1,
            max_task_retries=3,
            scheduling_strategy=PlacementGroupSchedulingStrategy(group),
        )(Worker)
        on_cpu = copy.deepcopy(network).cpu()
        workers = [
            actor.remote(spec, settings, on_cpu, compiles and has_gpus) for _ in range(count)
        ]
        seeds, known = np.random.default_rng(seed), set[int]()

        def start(weights: dict[str, Any], seconds: float) -> Callable[[], Samples]:
            sent = ray.put({name: part.cpu() for name, part in weights.items()})
            calls = [it.play.remote(sent, seconds, int(seeds.integers(1 << 62))) for it in workers]
            return partial(finish, calls)

        def finish(calls: list[Any]) -> Samples:
            answers = ray.get(calls)
            for index, (process, _) in enumerate(answers):
                if process not in known:
                    known.add(process)
                    log.info("worker %d is process %d", index, process)
            return Samples.cat([samples for _, samples in answers])

        yield start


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
