"""Train with the AlphaZero recipe, and measure the network against its untrained self.

It takes the recipe's arguments. Kalah is also measured against the exact solver.
"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
import torch

import boardhouse as bh

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))
from alphazero import Array, Network, match, parser, searching, train_here

POSITIONS, GAMES = 2000, 200


def result_after(game: bh.Game, action: int) -> int:
    """1, 0 or -1 for the seat to act, with best play after `action`."""
    mover, after = game.seat, game.copy()
    assert mover is not None
    after.step(action)
    if after.outcome:
        return after.outcome.returns[mover]
    return int(np.sign(bh.solve(after))) * (1 if after.seat == mover else -1)


def choices_that_matter(args: argparse.Namespace) -> tuple[Array, Array, Array]:
    """Distinct positions of random games where some legal actions keep the result and some do not.

    Gives their observations, their action masks, and the masks of the actions that keep it.
    """
    random, seen = np.random.default_rng(0), set()
    rows: list[tuple[Array, Array, Array]] = []
    for _ in range(POSITIONS):
        game = bh.Game(args.variant, **dict(args.option))
        while not game.is_over and len(rows) < POSITIONS:
            mask = game.action_mask()
            if game.position not in seen:
                seen.add(game.position)
                results = np.full(len(mask), -2)
                results[mask] = [result_after(game, action) for action in game.legal_actions()]
                if results[mask].min() < results.max():
                    rows.append((game.observation(), mask, results == results.max()))
            game.step(random.choice(game.legal_actions()))
    observations, masks, keeping = map(np.array, zip(*rows, strict=True))
    return observations, masks, keeping


def share_kept(network: Network, observations: Array, masks: Array, keeping: Array) -> float:
    logits = network.evaluate(observations, masks)[0].cpu().numpy()
    chosen = np.where(masks, logits, -np.inf).argmax(1)
    return float(keeping[np.arange(len(chosen)), chosen].mean())


def main() -> None:
    args = parser(__doc__).parse_args()
    started = time.process_time()
    trained = train_here(args)
    print(f"trained for {(time.process_time() - started) / 60:.1f} minutes of CPU")
    torch.manual_seed(args.seed)
    untrained = Network(args).to(args.device)

    first, second = (searching(network, args.simulations) for network in (trained, untrained))
    results = match(args, first, second, GAMES)
    wins, draws, losses = ((results == sign).sum() for sign in (1, 0, -1))
    print(f"against its untrained self at equal search: +{wins} ={draws} -{losses}")
    if bh.spec(args.variant).variant == "mancala-kalah":
        choices = choices_that_matter(args)
        print(f"of {len(choices[0])} solved results, the raw policy keeps", end=" ")
        print(
            f"{share_kept(trained, *choices):.1%}; untrained, {share_kept(untrained, *choices):.1%}"
        )


if __name__ == "__main__":
    main()
