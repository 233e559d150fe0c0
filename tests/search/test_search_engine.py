"""The engine's weights, exact endings and bench."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import boardhouse as bh

WEIGHTS = Path(__file__).parents[2] / "crates/engines/weights"
OWN_WEIGHTS = [path.stem for path in sorted(WEIGHTS.glob("*.safetensors"))]


def test_all_weights_together_are_under_five_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 5_000_000


@pytest.mark.parametrize("variant", [name for name in OWN_WEIGHTS if "backgammon" not in name])
def test_the_engine_beats_alphabeta_on_equal_nodes(variant):
    tally = bh.arena(variant, "engine:nodes=1000", "alphabeta:nodes=1000", games=100, seed=0)
    assert tally.score_interval[0] > 0.5


def test_the_engines_network_beats_that_of_td():
    tally = bh.arena("backgammon", "engine:depth=1", "td", games=4000, seed=0, cube=False)
    assert tally.score_interval[0] > 0.5


def test_given_weights_are_played_and_kept_in_a_pickle(tmp_path):
    path, game = tmp_path / "mine", bh.Game("draughts-pool")
    path.write_bytes((WEIGHTS / "draughts-russian.safetensors").read_bytes())
    given = bh.agent("engine", weights=path, depth=4, seed=0)
    stored = pickle.dumps(given)
    path.unlink()
    lines = pickle.loads(stored).analyse(game).lines
    assert lines == given.analyse(game).lines
    assert lines != bh.agent("engine", depth=4, seed=0).analyse(game).lines


@pytest.mark.parametrize(
    ("change", "variant", "cause"),
    [
        (lambda data: data, "checkers", 'their board is "chess", not "draughts-32"'),
        (lambda data: data[:-2], "chess", "no whole safetensors file"),
        (lambda data: data.replace(b'"format":"1"', b'"format":"2"'), "chess", 'format is "2"'),
        (lambda data: data.replace(b"outputs", b"outlets"), "chess", "need a tensor outputs"),
    ],
)
def test_weights_that_do_not_fit_are_refused(change, variant, cause, tmp_path):
    (tmp_path / "mine").write_bytes(change((WEIGHTS / "chess.safetensors").read_bytes()))
    with pytest.raises(bh.ArgumentError, match=cause):
        bh.agent("engine", weights=tmp_path / "mine").choose(bh.Game(variant))


def test_the_bench_counts_its_pinned_nodes(binary):
    """A change that is meant to alter the search needs a match, and then new counts here."""
    pinned = {"chess": 25120, "draughts-international": 47120, "kalah": 6298, "backgammon": 137162}
    for variant, nodes in pinned.items():
        printed = subprocess.check_output([binary, "bench", variant, "--depth=6"], text=True)
        assert printed.splitlines()[-1] == f"{nodes} nodes", variant


def test_exact_values_of_kalah_and_of_a_bear_off():
    # Irving, Donkers and Uiterwijk 2000: the first player wins Kalah(4,3).
    assert bh.exact_value(bh.Game("kalah", pits=4, seeds_per_pit=3, empty_capture=True)) == 1
    # A checker on the six point is borne off by 27 of the 36 rolls.
    position = "XGID=------A-----------------a-:0:0:1:00:0:0:0:0:0"
    game = bh.Game("backgammon", position, dice="manual")
    assert bh.exact_value(game) == pytest.approx(2 * 27 / 36 - 1, abs=1e-5)
    game.roll(2, 1)
    assert bh.exact_value(game) == -1


@pytest.mark.parametrize(
    "variant", ["chess", "checkers", "draughts-russian", "oware", "backgammon"]
)
def test_a_position_in_no_table_is_refused(variant):
    with pytest.raises(bh.ArgumentError, match=r"exact value|cannot be solved"):
        bh.exact_value(bh.Game(variant))


# Three kings beat one, even in its double corner. A search of one move needs a table for that.
THREE_KINGS = """
import boardhouse as bh
game = bh.Game("checkers", "W:WK1:BK30,K31,K32")
engine = bh.agent("engine", endings=True, depth=1)
assert bh.exact_value(game) == -1
while not game.is_over:
    game.play(engine.choose(game))
assert game.outcome.returns == (1, -1)
"""


def test_draughts_endings_are_computed_once_and_a_damaged_file_is_replaced(tmp_path):
    file = tmp_path / "boardhouse/draughts-english-endings-1.zst"
    file.parent.mkdir()
    file.write_bytes(b"damaged")
    versions = set()
    for _ in range(2):
        environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path)}
        subprocess.run([sys.executable, "-c", THREE_KINGS], env=environment, check=True)
        versions.add(file.stat().st_mtime_ns)
    assert (len(versions), file.stat().st_size > 1000) == (1, True)
