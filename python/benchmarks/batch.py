"""`Batch` beside OpenSpiel and EnvPool, and beside itself with other settings.

On every side a step is one random legal action, and then a row of observation and of mask.
"""

import math
import random
from collections.abc import Callable
from itertools import chain
from typing import Any

import envpool
import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation
from racing import check_alike, make_batch, race, stepping

import boardhouse as bh

SIZE = 1024


class OpenSpiel:
    """Its fastest path to an observation is `set_from`, which reuses one buffer."""

    def __init__(self, name: str) -> None:
        self.game = pyspiel.load_game(name)
        self.observation = make_observation(self.game)
        self.chooser = random.Random(0)
        self.states = [self.game.new_initial_state() for _ in range(SIZE)]
        self.legal = [state.legal_actions() for state in self.states]
        self.observations = np.zeros((SIZE, len(self.observation.tensor)), np.float32)
        self.masks = np.zeros((SIZE, self.game.num_distinct_actions()), bool)
        self.rows = list(self.observations)
        for _ in range(300):
            self.step_all()

    def step_all(self) -> int:
        """The work of a `Batch`."""
        states, legal, uniform = self.states, self.legal, self.chooser.random
        observe, tensor = self.observation.set_from, self.observation.tensor
        for index, row in enumerate(self.rows):
            state, actions = states[index], legal[index]
            state.apply_action(actions[int(uniform() * len(actions))])
            if (seat := state.current_player()) < 0:
                state = states[index] = self.game.new_initial_state()
                seat = state.current_player()
            observe(state, seat)
            row[:] = tensor
            legal[index] = state.legal_actions()
        rows = np.repeat(np.arange(SIZE), list(map(len, legal)))
        self.masks[:] = False
        self.masks[rows, np.fromiter(chain.from_iterable(legal), int, len(rows))] = True
        return SIZE

    def play_a_game(self) -> int:
        """Less work than a `Batch`: one game, which stays in the cache, and no mask."""
        state = self.game.new_initial_state()
        uniform, observe = self.chooser.random, self.observation.set_from
        while (seat := state.current_player()) >= 0:
            observe(state, seat)
            actions = state.legal_actions()
            state.apply_action(actions[int(uniform() * len(actions))])
        return len(state.history())

    def mean_choices(self, games: int) -> float:
        choices = []
        for _ in range(games):
            state = self.game.new_initial_state()
            while actions := state.legal_actions():
                choices.append(len(actions))
                state.apply_action(self.chooser.choice(actions))
        return float(np.mean(choices))


def mean_choices(batch: bh.Batch) -> float:
    masks = (batch.step(batch.random_actions()).action_mask for _ in range(500))
    return float(np.mean([np.count_nonzero(mask) / len(mask) for mask in masks]))


def describe_bytes(batch: bh.Batch, theirs: int) -> None:
    print(f"  observation bytes: {math.prod(batch.observation_shape)} against {theirs}")


def against_openspiel(variant: str, name: str) -> None:
    batch, peer = make_batch(variant, SIZE), OpenSpiel(name)
    race(f"{variant} / OpenSpiel, one thread", stepping(batch), peer.step_all)
    race("  the same / one game and no mask", stepping(batch), peer.play_a_game)
    check_alike("legal actions a step", mean_choices(batch), peer.mean_choices(300))
    describe_bytes(batch, peer.observation.tensor.nbytes)


def against_envpool() -> None:
    """EnvPool's backgammon has no cube, and also steps by one die."""
    batch = make_batch("backgammon", SIZE, threads=2)
    pool = envpool.make_gymnasium("Backgammon-v1", num_envs=SIZE, num_threads=2, seed=0)
    observations, info = pool.reset()
    chooser = np.random.default_rng(0)

    def step_pool() -> Any:
        nonlocal info
        mask = info["legal_action_mask"]
        counts = np.count_nonzero(mask, axis=1)
        places = counts.cumsum() - counts + (chooser.random(SIZE) * counts).astype(int)
        actions = np.flatnonzero(mask)[places] % mask.shape[1]
        *_, terminated, _, info = pool.step(actions, info["env_id"])
        return terminated

    def steps_per_game(step: Callable[[], Any]) -> float:
        return SIZE / float(np.mean([step().sum() for _ in range(1000)][400:]))

    ours = steps_per_game(lambda: batch.step(batch.random_actions()).terminated)
    theirs = steps_per_game(step_pool)
    race("backgammon / EnvPool, two threads", stepping(batch), lambda: len(step_pool()))
    check_alike("steps a game", ours, theirs)
    describe_bytes(batch, observations.nbytes // SIZE)


def main() -> None:
    against_openspiel("chess", "chess")
    against_openspiel("draughts-english", "checkers")
    against_openspiel("mancala-kalah", "mancala")
    against_envpool()
    for variant in ["chess", "draughts-english", "backgammon"]:
        two, one = (stepping(make_batch(variant, SIZE, threads=threads)) for threads in (2, 1))
        race(f"{variant}, two threads / one", two, one)
    for variant in ["chess", "draughts-english", "mancala-kalah", "backgammon"]:
        fresh, views = (stepping(make_batch(variant, SIZE, copy=copy)) for copy in (True, False))
        race(f"{variant}, copy=True / copy=False", fresh, views)


if __name__ == "__main__":
    main()
