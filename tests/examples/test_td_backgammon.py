"""A short form of the TD recipe, and the benchmark that measures what it learns."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import boardhouse as bh

pytest.importorskip("matplotlib")
pytest.importorskip("tqdm")

PYTHON = Path(__file__).parents[2] / "python"
RECIPE = PYTHON / "examples" / "td_backgammon.py"


def run(script, *arguments):
    command = [sys.executable, script, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def train(out, games, *arguments):
    return run(RECIPE, "--out", out, "--games", games, "--test-games", 20, *arguments)


def test_a_short_run_learns_to_beat_its_untrained_self(tmp_path):
    train(tmp_path / "untrained", 0)
    train(tmp_path / "trained", 3000)
    assert (tmp_path / "trained" / "curve.png").read_bytes().startswith(b"\x89PNG")
    agents = [
        bh.agent("td", weights=tmp_path / name / "weights.bin") for name in ["trained", "untrained"]
    ]
    wins = 0
    for seed in range(50):
        game = bh.Game("backgammon", seed=seed, cube=False)
        while not game.is_over:
            game.play(agents[game.seat].choose(game))
        wins += game.outcome.winner == 0
    assert wins >= 40


def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(tmp_path):
    train(tmp_path / "unbroken", 200)
    # So short a limit stops the run after one round.
    train(tmp_path / "resumed", 200, "--minutes", 1e-9)
    stopped = (tmp_path / "resumed" / "weights.bin").read_bytes()
    assert "resuming" in train(tmp_path / "resumed", 200)
    unbroken, resumed = (tmp_path / name / "weights.bin" for name in ["unbroken", "resumed"])
    assert unbroken.read_bytes() == resumed.read_bytes() != stopped


def test_the_agent_picks_the_moves_that_the_recipes_network_would(tmp_path):
    recipe = runpy.run_path(RECIPE)
    network = recipe["Network"](np.random.default_rng(0))
    # The agent overrules impossible gammon chances, so leave only the chance to win.
    network.biases[-1][1:] = -50
    (tmp_path / "weights.bin").write_bytes(network.to_bytes())
    agent = bh.agent("td", weights=tmp_path / "weights.bin")
    game = bh.Game("backgammon", seed=0, cube=False)
    while not game.is_over:
        scores = network.chances(game.move_observations()) @ recipe["POINTS"]
        move = agent.choose(game)
        assert scores[game.legal_moves().index(move)] == pytest.approx(scores.max(), abs=1e-5)
        game.play(move)


def test_the_built_in_weights_hold_their_own_against_gnubg():
    pytest.importorskip("gnubg_nn")
    report = run(PYTHON / "benchmarks" / "td_vs_gnubg.py", "--games", 600)
    assert float(re.match(r"won ([\d.]+)%", report)[1]) >= 38
