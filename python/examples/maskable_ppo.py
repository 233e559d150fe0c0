"""MaskablePPO learns to beat random play at Kalah, from either seat.

pip install 'boardhouse[sb3]'
python maskable_ppo.py
"""

import argparse
from typing import Any, Literal

import numpy as np
import torch
from sb3_contrib import MaskablePPO

from boardhouse.sb3 import VecEnv


def share_won(model: MaskablePPO, variant: str, seat: Literal[0, 1], games: int) -> float:
    """Counts only each row's first game, since short games would otherwise be counted more."""
    env = VecEnv(variant, games, opponent="random", seat=seat, seed=seat)
    observations: Any = env.reset()
    playing, won = np.ones(games, bool), np.zeros(games, bool)
    while playing.any():
        masks = env.action_masks()
        actions, _ = model.predict(observations, action_masks=masks, deterministic=True)
        observations, rewards, done, _ = env.step(actions)
        won |= playing & (rewards > 0)
        playing &= ~done
    return float(won.mean())


def report(label: str, model: MaskablePPO, variant: str, games: int) -> None:
    first, second = (share_won(model, variant, seat, games) for seat in (0, 1))
    print(f"{label:>9}: wins {first:.1%} from seat 0 and {second:.1%} from seat 1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--variant", default="mancala-kalah")
    parser.add_argument("--steps", type=int, default=600_000, help="the learner's actions")
    parser.add_argument("--games", type=int, default=2000, help="test games from each seat")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", help="a file for the trained model")
    arguments = parser.parse_args()

    # A network this small runs fastest on one thread.
    torch.set_num_threads(1)
    env = VecEnv(arguments.variant, 256, opponent="random", seat="random")
    model = MaskablePPO(
        "MlpPolicy",
        env,
        learning_rate=lambda remaining: 2e-3 * remaining,
        n_steps=32,
        batch_size=1024,
        n_epochs=4,
        gamma=1.0,
        gae_lambda=0.9,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=arguments.seed,
        device="cpu",
    )
    report("untrained", model, arguments.variant, arguments.games)
    model.learn(arguments.steps)
    report("trained", model, arguments.variant, arguments.games)
    if arguments.save:
        model.save(arguments.save)


if __name__ == "__main__":
    main()
