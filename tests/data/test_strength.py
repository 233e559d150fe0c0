"""The ladder, and `strength`."""

import math
import runpy
import subprocess
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import boardhouse as bh
from boardhouse._native import ladder_rungs

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "python/benchmarks/ladder.py"))
VERSION, STEPS = SCRIPT["read"]()


def steps_of(variant):
    return [[rung, *row] for (name, rung), row in STEPS.items() if name == variant]


@pytest.mark.parametrize("variant", bh.variants())
def test_every_rung_plays_as_it_did_when_it_was_rated(variant):
    now = [(rung, it.fingerprint) for (_, rung), it in SCRIPT["wanted_steps"](variant).items()]
    stored = [(row[0], row[4]) for row in steps_of(variant)]
    assert now == stored, "run python/benchmarks/ladder.py, and build again"


def test_a_small_change_of_play_changes_every_fingerprint():
    usual, other = (ladder_rungs(bh.spec("kalah", empty_capture=it)) for it in (False, True))
    assert all(a[2] != b[2] for a, b in zip(usual, other, strict=True))


def test_the_engines_temperature_draws_moves_by_their_values():
    game, agent = bh.Game("oware"), bh.agent("engine:nodes=1,temperature=0.1,seed=0")
    weights = {
        it.moves[0]: math.exp(math.atanh(it.value) / 0.1) for it in agent.analyse(game, 6).lines
    }
    chosen = [agent.choose(game) for _ in range(2000)]
    for move, weight in weights.items():
        assert chosen.count(move) / 2000 == pytest.approx(weight / sum(weights.values()), abs=0.035)


@pytest.mark.parametrize("variant", ["chess", "checkers", "oware", "backgammon"])
def test_random_is_at_zero(variant):
    found = bh.strength(variant, "random", 400, seed=0)
    assert found.interval[0] < 0 < found.interval[1] < found.interval[0] + 100
    assert (found.games, found.ladder, found.rungs["random"]) == (400, VERSION, 0)


def test_a_rung_gets_its_own_rating_with_the_ladders_error():
    steps = steps_of("mancala-oware")[:11]
    found = bh.strength("oware", steps[-1][0], 400, seed=0)
    rating = sum(float(row[1]) for row in steps)
    assert found.rungs[steps[-1][0]] == pytest.approx(rating)
    assert found.own_interval[0] < rating < found.own_interval[1]
    own, whole = (found.elo - it[0] for it in (found.own_interval, found.interval))
    ladders = 1.96 * math.hypot(*(float(row[2]) for row in steps))
    assert math.sqrt(whole**2 - own**2) == pytest.approx(ladders, rel=0.15)


def test_the_rating_is_where_the_expected_points_equal_those_won():
    found = bh.strength("kalah", "bot:level=3", 200, seed=0)
    tallies = found.tallies
    expected = sum(
        tallies[rung].games / (1 + 10 ** ((elo - found.elo) / 400))
        for rung, elo in found.rungs.items()
    )
    assert expected == pytest.approx(sum(it.wins + it.draws / 2 for it in tallies.values()))
    near = sum(it.games for rung, it in tallies.items() if abs(found.rungs[rung] - found.elo) < 200)
    assert near > 150


@pytest.mark.parametrize("variant", ["kalah", "oware", "checkers"])
def test_differences_predict_direct_matches(variant):
    agents = ["bot:level=1", "bot:level=2", "bot:level=3", "mcts:simulations=8", "bot:level=4"]
    rated = {it: bh.strength(variant, it, seed=0) for it in agents}
    hits = 0
    for a, b in combinations(agents, 2):
        low, high = bh.arena(variant, a, b, seed=1).elo_interval
        margin = math.hypot(*(np.ptp(rated[it].interval) / 2 for it in (a, b)))
        hits += low - margin < rated[a].elo - rated[b].elo < high + margin
    assert hits >= 9


def test_a_sweep_has_one_open_end():
    found = bh.strength("chess", "engine:nodes=3000", 4, seed=0)
    assert found.elo == found.interval[1] == math.inf
    assert 0 < found.interval[0] < found.own_interval[0]


def test_other_options_have_a_ladder_of_their_own():
    rung, usual, *_ = steps_of("mancala-kalah")[0]
    found = bh.strength("kalah", rung, 100, seed=0, pits=3).rungs[rung]
    assert found == pytest.approx(bh.arena("kalah", rung, "random", 800, seed=1, pits=3).elo, abs=1)
    assert found != pytest.approx(float(usual), abs=1)


def test_the_seed_fixes_it_on_any_threads_and_in_the_command(binary):
    found = bh.strength("oware", "bot:level=2", 51, seed=1, threads=1)
    assert found == bh.strength("oware", "bot:level=2", 51, seed=1, threads=2)
    command = [binary, "strength", "oware", "bot:level=2", "--games", "51", "--seed", "1"]
    assert subprocess.run(command, capture_output=True, text=True).stdout == f"{found}\n"
    refused = subprocess.run([*command, "--opening-moves", "0"], capture_output=True, text=True)
    assert (refused.returncode, "standard start" in refused.stderr) == (1, True)


def test_it_can_be_stopped_on_any_thread(interrupt):
    endless = ("chess", "engine:nodes=1000000000")
    interrupt(lambda: bh.strength(*endless))
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(bh.strength, *endless, threads=1, stop=stop)
        stop.set()
        with pytest.raises(CancelledError):
            running.result()
