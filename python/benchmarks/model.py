"""Simulations a second in one game: the `model` agent beside `Search.choose` with PyTorch.

Both run the same default network, untrained, on one thread, with 200 simulations a move. Each
side starts every position afresh, so no tree or cache of an earlier move helps.
"""

import copy
import tempfile
from itertools import cycle
from pathlib import Path
from typing import Any

import torch
from racing import race

import boardhouse as bh
from boardhouse._training.network import Network
from boardhouse._training.settings import Machine, Settings

SIMULATIONS = 200
VARIANTS = ["draughts-english", "draughts-international", "kalah", "chess", "backgammon"]


def compare(variant: str, path: Path) -> None:
    spec = bh.spec(variant)
    network = Network(spec, Settings.with_defaults(spec, Machine(False, False), None, {})).eval()
    bh.export_model(network, path, variant)
    agent = bh.agent("model", path=path, simulations=SIMULATIONS)

    @torch.inference_mode()
    def evaluate(observation: Any, _mask: Any) -> Any:
        return network(torch.from_numpy(observation).float())

    search = bh.Search(evaluate, SIMULATIONS, explore=False, skip_forced=True)
    batch = bh.Batch(variant, 32, seed=0, opening_moves=8, opening_cube=False)
    games = [game for game in map(batch.game, range(32)) if len(game.legal_moves()) > 1]
    our_games, their_games = cycle(games), cycle(games)

    def ours() -> int:
        copy.copy(agent).choose(next(our_games))
        return SIMULATIONS

    def theirs() -> int:
        search.choose(next(their_games))
        return SIMULATIONS

    race(f"model, {variant} / PyTorch", ours, theirs)


if __name__ == "__main__":
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        for variant in VARIANTS:
            compare(variant, Path(folder, "model.onnx"))
