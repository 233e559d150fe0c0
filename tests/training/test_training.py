"""Short forms of training, run as users run them."""

import csv
import json
import math
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import boardhouse as bh

torch = pytest.importorskip("torch")

from boardhouse._training.network import Network  # noqa: E402
from boardhouse._training.settings import Machine, Settings  # noqa: E402

TINY = {"games": 4, "simulations": 2, "width": 8, "test_games": 2, "opponent": "random"}
FLAGS = [f"--{name.replace('_', '-')}={value}" for name, value in TINY.items()]
COMMAND = [sys.executable, "-m", "boardhouse", "train", "kalah", "--threads=1", *FLAGS]


def train(variant, out, iterations, **more):
    return bh.train(variant, out, iterations=iterations, threads=1, **{**TINY, **more})


def iterations(out):
    with (out / "curve.csv").open() as file:
        return [int(row["iteration"]) for row in csv.DictReader(file)]


def weights(out):
    saved = torch.load(out / "checkpoint.pt")["network"]
    return torch.cat([part.flatten() for part in saved.values()])


def first_value(model, game):
    return bh.agent("model", path=model, simulations=0).analyse(game).lines[0].value


def test_a_short_run_on_small_kalah_learns_the_solved_results(tmp_path):
    settings = "kalah -o pits=4 -o seeds_per_pit=2 --iterations 6 --random-share 0.5 --threads 1"
    script = Path(__file__).parents[2] / "python/benchmarks/strength_alphazero.py"
    command = [sys.executable, script, *settings.split(), "--match-games=2", "--out", tmp_path]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    kept, control = map(float, re.search(r"keeps (.*)%; untrained, (.*)%", printed).groups())
    assert kept > control + 20
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads((tmp_path / "settings.json").read_text())["options"]["pits"] == 4
    assert len((tmp_path / "losses.csv").read_text().splitlines()) == 1 + 6


@pytest.mark.parametrize(
    ("variant", "convolutional"),
    [
        ("chess", True),
        ("draughts-playtive", True),
        ("draughts-frisian", False),
        ("oware", False),
        ("backgammon", False),
    ],
)
def test_every_family_trains_and_rust_plays_what_was_learned(variant, convolutional, tmp_path):
    run = train(variant, tmp_path, 1, convolutional=convolutional)
    assert weights(tmp_path).isfinite().all()
    game = bh.Game(variant, seed=0)
    assert first_value(run.model, game) != first_value(run.checkpoints[0], game)
    network = Network(game.spec, Settings(**torch.load(tmp_path / "checkpoint.pt")["settings"]))
    network.load_state_dict(torch.load(tmp_path / "checkpoint.pt")["network"])
    expected = network(torch.tensor(game.observation()[None]).float())[1].item()
    assert first_value(run.model, game) == pytest.approx(expected, abs=1e-4)
    assert run.model.stat().st_size < 200_000


@pytest.mark.parametrize("variant", ["draughts-playtive", "draughts-frisian", "chess"])
def test_a_dense_network_sees_all_that_tells_positions_apart(variant):
    spec, given = bh.spec(variant), {"convolutional": False, "history": 2}
    inputs = Network(spec, Settings.with_defaults(spec, Machine(False, False), 1, given)).body[0]
    batch = bh.Batch(variant, 64, seed=1, history=2)
    seen = np.concatenate([batch.step(batch.random_actions()).observation for _ in range(200)])
    kept = inputs(torch.tensor(seen).float()).numpy()
    assert len({it.tobytes() for it in kept}) == len({it.tobytes() for it in seen})
    assert kept[0].size < seen[0].size


def test_other_options_get_an_opponent_in_place_of_a_ladder_that_would_take_minutes(tmp_path):
    train("kalah", tmp_path, 1, opponent=None, pits=5)
    assert json.loads((tmp_path / "settings.json").read_text())["opponent"] == "bot:level=4"


def test_a_run_resumes_from_its_checkpoint_and_refuses_anothers(tmp_path):
    def run(variant, count, **more):
        train(variant, tmp_path, count, save_every=10, **more)
        return weights(tmp_path)

    first = run("kalah", 2)
    assert run("kalah", 2).equal(first)
    assert not run("kalah", 3).equal(first)
    for variant, more in [("oware", {}), ("kalah", {"pits": 5}), ("kalah", {"blocks": 1})]:
        with pytest.raises(bh.ArgumentError, match="holds a run of"):
            run(variant, 4, **more)
    assert iterations(tmp_path) == [0, 2, 3]


@pytest.mark.parametrize(("number", "variant", "last"), [(1, "kalah", 2), (2, "backgammon", 1)])
def test_a_checkpoint_of_an_earlier_format_goes_on(number, variant, last, tmp_path):
    shutil.copy(Path(__file__).with_name(f"format-{number}.pt"), tmp_path / "checkpoint.pt")
    before = weights(tmp_path)
    bh.train(variant, tmp_path, iterations=last + 1, games=4, test_games=2, threads=1)
    assert iterations(tmp_path) == [0, last, last + 1]
    assert 0 < (weights(tmp_path) - before).abs().max() < 0.02


def test_a_run_from_before_an_option_existed_holds_to_its_default(tmp_path):
    train("checkers", tmp_path, 1)
    saved = torch.load(tmp_path / "checkpoint.pt")
    torch.save({**saved, "options": {"encoding": 1}}, tmp_path / "checkpoint.pt")
    with pytest.raises(bh.ArgumentError, match="holds a run of rows=3, not of rows=1"):
        train("checkers", tmp_path, 2, rows=1)


def test_a_running_run_keeps_others_out_and_a_killed_one_resumes_from_whole_files(tmp_path):
    with subprocess.Popen([*COMMAND, "--save-every=1", "--out", tmp_path]) as process:
        # It now spends most of its time on saving.
        while not (tmp_path / "checkpoint-000003.onnx").exists():
            assert process.poll() is None
            time.sleep(0.002)
        try:
            with pytest.raises(bh.ArgumentError, match="another run is using"):
                train("kalah", tmp_path, 8)
        finally:
            process.kill()
    (tmp_path / ".0123456789abcdef.tmp").write_text("half of a file")
    (tmp_path / ".mine.tmp").touch()
    for model in tmp_path.glob("*.onnx"):
        assert -1 < first_value(model, bh.Game("kalah")) < 1
    last = torch.load(tmp_path / "checkpoint.pt")["iteration"] + 3
    train("kalah", tmp_path, last, save_every=1)
    assert iterations(tmp_path) == list(range(last + 1))
    assert [it.name for it in tmp_path.glob("*.tmp")] == [".mine.tmp"]


@pytest.mark.parametrize("name", ["model.onnx", "checkpoint-000010.onnx", "settings.json"])
def test_a_new_run_replaces_no_file(name, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.raises(bh.ArgumentError, match=name):
        train("kalah", tmp_path, 1)
    assert [it.read_text() for it in tmp_path.iterdir()] == ["mine"]


def test_a_run_that_was_stopped_before_its_first_rating_resumes(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("boardhouse._training.checkpoints.Checkpoints._rate", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            train("kalah", tmp_path, 1)
    train("kalah", tmp_path, 1)
    assert iterations(tmp_path) == [0, 1]


def test_the_curve_has_no_lower_bound_where_every_game_was_lost(tmp_path):
    first = train("checkers", tmp_path, 1, opponent="bot:level=5", test_games=10).curve[0]
    assert (first["score"], first["elo"], first["low"]) == (0, -math.inf, -math.inf)
    # At the upper bound, ten losses in ten have a chance of 5%.
    assert (1 + 10 ** (first["high"] / 400)) ** -10 == pytest.approx(0.05, abs=1e-3)


def test_a_run_starts_by_imitating_records(tmp_path):
    game = bh.Game("chess")
    for move in ["a3", "h6", "Ra2", "Rh7"]:
        game.play(move)
    game.resign(1)
    bh.write_records(tmp_path / "games.pgn", [game.record()] * 300)
    more = {"records": tmp_path / "games.pgn", "convolutional": False, "width": 64, "games": 16}
    run = train("chess", tmp_path / "run", 10, save_every=5, **more)
    imitator = bh.agent("model", path=run.checkpoints[1], simulations=0)
    assert imitator.choose(bh.Game("chess")) == "a2a3"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"convolutional": True}, "no board of squares"),
        ({"minutes": 0}, "minutes must be above 0"),
        ({"games": 0}, "games must be from 1"),
        ({"device": "abacus"}, "cannot use the device"),
        ({"opponent": "td"}, "only backgammon"),
        ({"pitts": 4}, "no keyword 'pitts'.*did you mean 'pits'"),
        ({"learning_rat": 1}, "no keyword 'learning_rat'.*did you mean 'learning_rate'"),
        ({"reuse": math.nan}, "reuse must be above 0"),
        ({"positions": ["1,2"]}, "position"),
        ({"network": lambda spec: None}, "module"),
        ({"network": lambda spec: torch.nn.Linear(15, 6)}, "logits of the shape"),
        ({"network": torch.nn.Linear(15, 6), "width": 3}, "built-in network"),
        ({"loss": lambda network, samples: samples.value}, "one number"),
        ({"history": 2, "records": "games.pgn"}, "history"),
    ],
)
def test_a_bad_setting_is_refused_before_anything_is_written(settings, cause, tmp_path):
    with pytest.raises(bh.Error, match=cause):
        bh.train("kalah", tmp_path / "run", **settings)
    assert not (tmp_path / "run").exists()


def test_a_damaged_checkpoint_is_refused_and_left_alone(tmp_path):
    (tmp_path / "checkpoint.pt").write_bytes(b"half of it")
    with pytest.raises(bh.RestoreError, match="damaged"):
        train("kalah", tmp_path, 1)
    assert [it.read_bytes() for it in tmp_path.iterdir()] == [b"half of it"]


def test_a_killed_ray_worker_is_replaced_and_the_run_goes_on(tmp_path):
    command = [*COMMAND, "--workers=2", "--iterations=8", "--save-every=10", "--out", tmp_path]
    local = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
    processes = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=local) as run:
        for line in run.stdout:
            if started := re.search(r"worker 0 is process (\d+)", line):
                processes.append(int(started[1]))
                if len(processes) == 1:
                    os.kill(processes[0], signal.SIGKILL)
    assert (run.returncode, len(set(processes)), iterations(tmp_path)) == (0, 2, [0, 8])


def test_more_workers_than_the_cluster_can_place_are_refused(tmp_path):
    script = f"""
import boardhouse as bh
from boardhouse._training import workers
workers.SECONDS_TO_PLACE = 1
with workers._cluster(1):
    bh.train("kalah", {str(tmp_path / "run")!r}, workers=2)
"""
    local = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=local)
    assert "ArgumentError: the cluster cannot place 2 workers" in done.stderr
    assert not (tmp_path / "run").exists()


def test_the_curve_is_on_the_fixed_scale_by_default(tmp_path):
    run = train("kalah", tmp_path, 1, opponent=None, test_games=20)
    model = bh.agent("model", path=run.model, simulations=TINY["simulations"])
    expected, last = bh.strength("kalah", model, 20, seed=0), run.curve[-1]
    assert (last["elo"], last["low"], last["high"]) == (expected.elo, *expected.interval)
