"""Simulations a second: the `model` agent beside `Search` with ONNX Runtime on the same file.

Both run the default dense or convolutional network, untrained, on one thread, with 200 simulations
a move. Every position comes from a new random opening, so no tree of an earlier move helps. In one
game the agent sends 8 leaves at once and `Search` one, so the last row of each variant gives ONNX
Runtime 8 positions at once and no search to do.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from racing import race

import boardhouse as bh

SIMULATIONS, GAMES, LEAVES = 200, 50, 8
IS_CONVOLUTIONAL = {
    "kalah": False,
    "backgammon": False,
    "draughts-international": True,
    "chess": True,
}


def export(variant: str, path: Path) -> None:
    from boardhouse._training.network import Network
    from boardhouse._training.settings import Machine, Settings

    spec, chosen = bh.spec(variant), {"convolutional": IS_CONVOLUTIONAL[variant]}
    settings = Settings.with_defaults(spec, Machine(False, False), None, chosen)
    bh.export_model(Network(spec, settings), path, variant)


def compare(variant: str, path: Path) -> None:
    agent = bh.agent("model", path=path, simulations=SIMULATIONS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)

    def evaluate(observation: Any, _mask: Any = None) -> Any:
        return session.run(None, {"observation": observation.astype(np.float32)})

    search = bh.Search(evaluate, SIMULATIONS, explore=False, skip_forced=True, share_dice=True)
    our_games, their_games = positions(variant), positions(variant)
    ours, theirs = (make_openings(variant, GAMES) for _ in range(2))
    leaves = ours.reset().observation[:LEAVES]

    def our_move() -> int:
        return SIMULATIONS * count_searches(agent, next(our_games))

    def their_move() -> int:
        return SIMULATIONS * count_searches(search, next(their_games))

    def search_batch(batch: bh.Batch, act: Callable[[bh.Batch, Any], Any]) -> int:
        has_choice = batch.reset().action_mask.sum(1) > 1
        act(batch, has_choice)
        return SIMULATIONS * int(has_choice.sum())

    our_batch = partial(search_batch, ours, lambda batch, _: agent.actions(batch))
    their_batch = partial(search_batch, theirs, search.run)
    race(f"{variant}, one game / ONNX Runtime", our_move, their_move)
    race(f"{variant}, {GAMES} games / ONNX Runtime", our_batch, their_batch)
    race(f"{variant}, one game / its network alone", our_move, lambda: len(evaluate(leaves)[0]))


def make_openings(variant: str, size: int) -> bh.Batch:
    return bh.Batch(
        variant, size, seed=size, threads=1, opening_moves=16, opening_cube=False, device=None
    )


def positions(variant: str) -> Iterator[bh.Game]:
    batch = make_openings(variant, 1)
    while True:
        if batch.reset().action_mask.sum() > 1:
            yield batch.game(0)


def count_searches(player: bh.Agent | bh.Search, game: bh.Game) -> int:
    """Chooses a move. Each of its actions takes a search, unless it is forced."""
    move, game, searches = player.choose(game), game.copy(), 0
    for action in game.move_to_actions(move):
        searches += len(game.legal_actions()) > 1
        game.step(action)
    return searches


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for variant in IS_CONVOLUTIONAL:
            export(variant, path := Path(folder, "model.onnx"))
            compare(variant, path)
