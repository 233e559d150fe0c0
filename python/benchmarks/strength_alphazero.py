"""Train as `boardhouse train` does, and measure the model beside its untrained self.

It takes that command's arguments. Small Kalah is also measured against the exact solver.
"""

import sys
from pathlib import Path

import numpy as np

import boardhouse as bh
from boardhouse._training.command import parser, train_from_arguments

POSITIONS, GAMES, SIMULATIONS = 2000, 200, 200
MOST_SEEDS_TO_SOLVE = 24
OPPONENTS = {"chess": [], "backgammon": ["td"]}

Choice = tuple[bh.Game, set[str]]


def is_small_kalah(spec: bh.Spec) -> bool:
    if spec.variant != "mancala-kalah":
        return False
    return 2 * int(spec.options["pits"]) * int(spec.options["seeds_per_pit"]) <= MOST_SEEDS_TO_SOLVE


def result_after(game: bh.Game, move: str) -> int:
    """1, 0 or -1 for the seat to act, with best play after `move`."""
    mover, after = game.seat, game.copy()
    assert mover is not None
    after.play(move)
    if after.outcome:
        return after.outcome.returns[mover]
    return int(np.sign(bh.solve(after))) * (1 if after.seat == mover else -1)


def choices_that_matter(spec: bh.Spec) -> list[Choice]:
    """Distinct positions of random games where some moves keep the result and some do not, each
    with those that keep it."""
    random, seen = np.random.default_rng(0), set()
    choices: list[Choice] = []
    for _ in range(POSITIONS):
        game = bh.Game(spec.variant, **spec.options)
        while not game.is_over and len(choices) < POSITIONS:
            if game.position not in seen:
                seen.add(game.position)
                results = {move: result_after(game, move) for move in game.legal_moves()}
                best = max(results.values())
                if min(results.values()) < best:
                    choices.append((game.copy(), {it for it in results if results[it] == best}))
            game.step(random.choice(game.legal_actions()))
    return choices


def share_kept(model: Path, choices: list[Choice]) -> float:
    policy = bh.agent("model", path=model, simulations=0)
    return sum(policy.choose(game) in keeping for game, keeping in choices) / len(choices)


def main() -> None:
    arguments = parser()
    arguments.add_argument("--match-games", type=int, default=GAMES, metavar="N")
    given = vars(arguments.parse_args(sys.argv[1:]))
    games = given.pop("match_games")
    spec, run = train_from_arguments(given)
    trained, untrained = (
        bh.agent("model", path=path, simulations=SIMULATIONS)
        for path in (run.model, run.checkpoints[0])
    )
    others = OPPONENTS.get(spec.family, ["bot:level=5", "bot:level=6"])
    for name, other in {"untrained": untrained, **{it: bh.agent(it) for it in others}}.items():
        tally = bh.arena(spec.variant, trained, other, games, seed=0, **spec.options)
        print(f"against {name}: {tally}", flush=True)
    if is_small_kalah(spec):
        choices = choices_that_matter(spec)
        kept, control = (share_kept(path, choices) for path in (run.model, run.checkpoints[0]))
        print(f"of {len(choices)} solved results, the raw policy keeps", end=" ")
        print(f"{kept:.1%}; untrained, {control:.1%}")


if __name__ == "__main__":
    main()
