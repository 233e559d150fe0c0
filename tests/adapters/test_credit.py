"""Turns that do not alternate go to the right seat, and so do the rewards, in every adapter."""

from dataclasses import dataclass

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import boardhouse as bh
import boardhouse.gymnasium
import boardhouse.openspiel
import boardhouse.pettingzoo


@dataclass
class Script:
    variant: str
    position: str
    turns: list[tuple[int, str]]
    returns: tuple[int, int]
    options: dict

    def steps(self):
        """Each turn's seat, observation and action."""
        game = bh.Game(self.variant, self.position, **self.options)
        for seat, text in self.turns:
            action = game.text_to_action(text)
            yield seat, game.observation(seat), action
            game.step(action)

    def opponent(self, learner):
        """A policy that knows the other seat's turns, and fails if it is asked about any other."""
        known = {seen.tobytes(): action for seat, seen, action in self.steps() if seat != learner}
        return lambda observations, _: [known[seen.tobytes()] for seen in observations]

    def settings(self, learner):
        opponent = self.opponent(learner)
        return {"opponent": opponent, "seat": learner, "positions": self.position, **self.options}

    def turns_of(self, learner):
        """The learner's observation, action and reward, and whether that ends the game."""
        own = [(seen, action) for seat, seen, action in self.steps() if seat == learner]
        for number, (seen, action) in enumerate(own, 1):
            is_last = number == len(own)
            yield seen, action, self.returns[learner] * is_last, is_last


SCRIPTS = {
    "extra turns": Script(
        "kalah", "0,2,1/0/1,1,0/0 1", [(1, "2"), (0, "3"), (0, "2"), (0, "3")], (1, -1), {"pits": 3}
    ),
    "a double jump": Script(
        "checkers", "W:W9,15:B1", [(1, "9-6"), (0, "1x10"), (0, "10x19")], (1, -1), {}
    ),
    "cube replies": Script(
        "backgammon",
        "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:2:0:10",
        [(0, "double"), (1, "beaver"), (0, "drop")],
        (-2, 2),
        {"beavers": True},
    ),
}
pytestmark = pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
either_seat = pytest.mark.parametrize("learner", [0, 1])


def test_batch(script):
    batch = bh.Batch(script.variant, 1, positions=script.position, **script.options)
    step = batch.reset()
    for seat, _, action in script.steps():
        assert (step.seat[0], step.terminated[0], step.rewards.any()) == (seat, False, False)
        step = batch.step([action])
    assert tuple(step.rewards[0]) == script.returns


@either_seat
def test_gymnasium_env(script, learner):
    env = bh.gymnasium.Env(script.variant, **script.settings(learner))
    observation, _ = env.reset()
    for seen, action, reward, ends in script.turns_of(learner):
        assert (observation == seen).all()
        observation, *result, _ = env.step(action)
        assert result == [reward, ends, False]


@either_seat
@pytest.mark.parametrize("mode", AutoresetMode)
def test_gymnasium_vector_env(script, learner, mode):
    env = bh.gymnasium.VectorEnv(script.variant, 2, autoreset_mode=mode, **script.settings(learner))
    observations, _ = env.reset()
    for seen, action, reward, ends in script.turns_of(learner):
        assert (observations == seen).all()
        observations, rewards, terminated, _, _ = env.step([action] * 2)
        assert (rewards.tolist(), terminated.tolist()) == ([reward] * 2, [ends] * 2)


@either_seat
def test_sb3(script, learner):
    pytest.importorskip("stable_baselines3")
    from boardhouse.sb3 import VecEnv

    env = VecEnv(script.variant, 2, **script.settings(learner))
    observations = env.reset()
    for seen, action, reward, ends in script.turns_of(learner):
        assert (observations == seen).all()
        observations, rewards, done, _ = env.step(np.array([action] * 2))
        assert (rewards.tolist(), done.tolist()) == ([reward] * 2, [ends] * 2)


def test_pettingzoo(script):
    env = bh.pettingzoo.env(script.variant, position=script.position, **script.options)
    env.reset()
    for seat, _, action in script.steps():
        assert (env.agent_selection, *env.last()[1:3]) == (f"player_{seat}", 0, False)
        env.step(action)
    final = {}
    for agent in env.agent_iter():
        final[agent] = env.last()[1:3]
        env.step(None)
    assert final == {f"player_{seat}": (script.returns[seat], True) for seat in (0, 1)}


def test_openspiel(script):
    state = bh.openspiel.load(script.variant, **script.options).new_initial_state(script.position)
    for seat, _, action in script.steps():
        assert state.current_player() == seat
        state.apply_action(action)
    assert tuple(state.returns()) == script.returns
