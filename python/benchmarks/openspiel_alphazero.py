"""Train OpenSpiel's AlphaZero on Kalah, and rate it against the anchor of our own learning curve.

Give the minutes. Beside OpenSpiel it needs jax==0.10.2, chex, flax, optax and pydantic.
"""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import jax
import pyspiel
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.alpha_zero import evaluator, model_linen

import boardhouse as bh

# The network has the size of ours, and the search is that of OpenSpiel's example.
WIDTH, DEPTH, SIMULATIONS = 128, 4, 40
ANCHOR, GAMES = "bot:level=4", 100


def train(folder: str, minutes: float) -> int:
    """Gives the number of the last checkpoint."""
    command = [sys.executable, "-m", "open_spiel.python.examples.alpha_zero", "--game=mancala"]
    command += [f"--path={folder}", "--nn_model=mlp", f"--nn_width={WIDTH}", f"--nn_depth={DEPTH}"]
    command += ["--evaluators=0", "--max_steps=0", "--checkpoint_freq=1", "--temperature_drop=10"]
    # With its usual buffer, two cores would play for seven minutes before it learns anything.
    command += ["--replay_buffer_size=2048", "--replay_buffer_reuse=16"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as run:
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                raise SystemExit(f"OpenSpiel stopped with the status {run.wait(60 * minutes)}")
        finally:
            os.killpg(run.pid, signal.SIGKILL)
    numbers = (path.name.removeprefix("checkpoint-") for path in Path(folder).iterdir())
    return max(int(number) for number in numbers if number.isdigit())


def rate(folder: str, checkpoint: int) -> bh.Tally:
    peer = pyspiel.load_game("mancala")
    shapes = (peer.observation_tensor_shape(), peer.num_distinct_actions())
    model = model_linen.Model.build_model("mlp", *shapes, WIDTH, DEPTH, 0, 0, folder)
    model.load_checkpoint(checkpoint)
    # Uncompiled, as it trains, the network would need a quarter of an hour for these games.
    model.inference = jax.jit(model.inference)
    network, rule = evaluator.AlphaZeroEvaluator(peer, model), mcts.SearchNode.puct_value
    bot = mcts.MCTSBot(peer, 1.41, SIMULATIONS, network, solve=False, child_selection_fn=rule)

    def choose(game: bh.Game) -> str:
        # Its actions number the cells round the board, the stores too.
        state = peer.new_initial_state()
        for move in game.moves:
            state.apply_action(int(move) + 7 * state.current_player())
        return str(bot.step(state) % 7)

    return bh.arena("kalah", choose, ANCHOR, GAMES, seed=0)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        last = train(folder, float(sys.argv[1]))
        print(f"after {last} rounds of learning, against {ANCHOR}: {rate(folder, last)}")


if __name__ == "__main__":
    main()
