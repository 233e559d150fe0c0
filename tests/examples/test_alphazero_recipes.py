"""Short forms of the AlphaZero recipes, run as users run them."""

import csv
import importlib.util
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import boardhouse as bh

torch = pytest.importorskip("torch")

PYTHON = Path(__file__).parents[2] / "python"
TINY = "--games 4 --simulations 2 --width 8 --test-games 2 --opponent random --threads 1"


@pytest.fixture(scope="module")
def recipe():
    source = importlib.util.spec_from_file_location("alphazero", PYTHON / "examples/alphazero.py")
    module = importlib.util.module_from_spec(source)
    source.loader.exec_module(module)
    return module


def arguments(recipe, text, out):
    return recipe.parser().parse_args([*text.split(), "--out", str(out)])


def iterations(out):
    with (out / "curve.csv").open() as file:
        return [int(row["iteration"]) for row in csv.DictReader(file)]


def test_a_short_run_on_small_kalah_learns_the_solved_results(tmp_path):
    settings = "kalah -o pits=4 -o seeds_per_pit=2 --iterations 6 --random-share 0.5 --threads 1"
    script = PYTHON / "benchmarks/strength_alphazero.py"
    command = [sys.executable, script, *settings.split(), "--out", tmp_path]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    kept, control = map(float, re.search(r"keeps (.*)%; untrained, (.*)%", printed).groups())
    assert kept > control + 20
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "variant", ["chess --convolutional", "draughts-playtive", "oware", "backgammon"]
)
def test_every_family_trains(recipe, variant, tmp_path):
    args = arguments(recipe, f"{variant} {TINY} --iterations 1", tmp_path)
    trained = recipe.train_here(args).policy.weight
    torch.manual_seed(args.seed)
    assert trained.isfinite().all()
    assert not trained.equal(recipe.Network(args).policy.weight)


def test_value_targets_belong_to_the_seat_to_act_through_extra_turns(recipe, tmp_path):
    # Seat 0 has two forced turns, and then seat 1 has one, which ends the game in seat 0's favour.
    args = arguments(recipe, f"kalah -o pits=2 {TINY} --simulations 8", tmp_path)
    games = recipe.SelfPlay(args, recipe.Network(args), seed=0)
    games.batch = bh.Batch("kalah", 4, positions="1,1/5/0,2/0 0")
    samples = games.play()
    own_store, others_store = samples.observation[:, 2], samples.observation[:, 5]
    assert {-1, 1} == set(np.sign(samples.value))
    np.testing.assert_array_equal(samples.value > 0, own_store > others_store)


def test_a_run_resumes_from_its_checkpoint_and_refuses_anothers(recipe, tmp_path):
    def run(settings):
        return recipe.train_here(arguments(recipe, f"{settings} {TINY}", tmp_path)).policy.weight

    first = run("kalah --iterations 2")
    assert run("kalah --iterations 2").equal(first)
    assert not run("kalah --iterations 3").equal(first)
    with pytest.raises(SystemExit, match="holds a run of"):
        run("oware --iterations 4")
    assert iterations(tmp_path) == [0, 2, 3]


def test_a_killed_ray_worker_is_replaced_and_the_run_goes_on(tmp_path):
    if not importlib.util.find_spec("ray"):
        pytest.skip("needs ray")
    script = PYTHON / "examples/alphazero_ray.py"
    settings = f"kalah {TINY} --workers 2 --iterations 8"
    command = [sys.executable, script, *settings.split(), "--out", tmp_path]
    local = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
    processes = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=local) as run:
        for line in run.stdout:
            if started := re.search(r"worker 0 is process (\d+)", line):
                processes.append(int(started[1]))
                if len(processes) == 1:
                    os.kill(processes[0], signal.SIGKILL)
    assert (run.returncode, len(set(processes)), iterations(tmp_path)) == (0, 2, [0, 8])
