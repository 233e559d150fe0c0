"""The recipe of alphazero.py, with self-play spread over Ray actors.

    python alphazero_ray.py kalah --workers 4 --out kalah-run

It starts a cluster on this machine's loopback address, or joins the one that RAY_ADDRESS names.
A worker that dies is replaced, and only its unfinished games are lost. Needs ray too.
"""

import argparse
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

import alphazero
import ray
import ray.cloudpickle
import torch
from alphazero import Network, Samples, SelfPlay

import boardhouse as bh


class Worker:
    """Plays on the CPU with the weights that it is sent."""

    def __init__(self, args: argparse.Namespace) -> None:
        torch.set_num_threads(1)
        self.args = argparse.Namespace(**{**vars(args), "threads": 1})
        self.network = Network(args)
        self.games: SelfPlay | None = None

    def play(self, weights: dict[str, torch.Tensor], seed: int) -> tuple[int, Samples]:
        self.network.load_state_dict(weights)
        # The seed comes with each call, so that a replacement does not repeat its forerunner.
        self.games = self.games or SelfPlay(self.args, self.network, seed)
        return os.getpid(), self.games.play()


def train_on_workers(args: argparse.Namespace) -> Network:
    # Other machines need not have a copy of the recipe.
    ray.cloudpickle.register_pickle_by_value(alphazero)  # type: ignore[no-untyped-call]
    actor: Any = ray.remote(num_cpus=1, max_restarts=-1, max_task_retries=3)(Worker)

    def start_playing(network: Network, seed: int) -> Callable[[], list[Samples]]:
        workers = [actor.remote(args) for _ in range(args.workers)]
        seeds, known = torch.Generator().manual_seed(seed), set[int]()

        def play() -> list[Samples]:
            weights = ray.put({name: part.cpu() for name, part in network.state_dict().items()})
            drawn = torch.randint(2**62, (len(workers),), generator=seeds).tolist()
            answers = ray.get([w.play.remote(weights, drawn[i]) for i, w in enumerate(workers)])
            for index, (process, _) in enumerate(answers):
                if process not in known:
                    known.add(process)
                    print(f"worker {index} is process {process}", flush=True)
            return [samples for _, samples in answers]

        return play

    return alphazero.train(args, start_playing)


@contextmanager
def cluster(workers: int) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home:
        if "RAY_ADDRESS" in os.environ:
            ray.init()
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


if __name__ == "__main__":
    parser = alphazero.parser(__doc__)
    parser.add_argument("--workers", type=alphazero.positive, default=2, help="each plays --games")
    arguments = parser.parse_args()
    try:
        with cluster(arguments.workers):
            train_on_workers(arguments)
    except bh.Error as error:
        raise SystemExit(f"error: {error}") from None
