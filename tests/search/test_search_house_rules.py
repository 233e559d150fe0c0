"""The engine under changed options: its goal, its weights and its tables."""

import json
import subprocess
import warnings
from pathlib import Path

import pytest

import boardhouse as bh

WEIGHTS = Path(__file__).parents[2] / "crates/engines/weights"


@pytest.mark.filterwarnings("ignore:the engine")
@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("antidraughts", {}),
        ("draughts-breakthrough", {}),
        ("frysk", {}),
        ("draughts-russian", {"goal": "lose_all"}),
        ("draughts-turkish", {"goal": "first_king", "rows": 1}),
        ("draughts-international", {"flying_kings": False, "rows": 2}),
        ("draughts-italian", {"flying_kings": True, "men_capture_backward": True}),
    ],
)
def test_the_engine_plays_for_the_goal(variant, options):
    engine = "engine:nodes=2000,megabytes=1"
    assert bh.arena(variant, engine, "mcts:simulations=50", games=10, seed=0, **options).score > 0.8


@pytest.mark.parametrize(
    ("variant", "options", "words"),
    [
        ("checkers", {"crowned_in_passing": True}, "are for draughts-english, not for .*passing"),
        ("checkers", {"goal": "lose_all"}, "no weights for draughts-english:goal=lose_all"),
        ("kalah", {"seeds_per_pit": 6}, "are for mancala-kalah, not for"),
        ("kalah", {"pits": 4}, "no weights for mancala-kalah:pits=4"),
        ("hypergammon", {"checkers": 2}, "are for backgammon-hypergammon, not for"),
    ],
)
def test_the_engine_says_when_its_weights_are_for_other_rules(variant, options, words):
    engine, game = bh.agent("engine", nodes=10), bh.Game(variant, **options)
    for call in (
        lambda: engine.choose(game),
        lambda: engine.analyse(game),
        lambda: engine.actions(bh.Batch(variant, 1, **options)),
        lambda: bh.arena(variant, "random", engine, games=2, **options),
    ):
        with pytest.warns(UserWarning, match=words):
            call()


@pytest.mark.parametrize(
    ("variant", "options"),
    [
        *((variant, {}) for variant in bh.variants()),
        ("checkers", {"rows": 2}),
        ("checkers", {"flying_kings": True, "men_capture_backward": True}),  # That is pool.
        ("kalah", {"extra_turn": False, "empty_capture": True}),  # That is Playtive's.
        ("nackgammon", {"match_length": 5}),
        ("chess", {"draws": "claim"}),
    ],
)
def test_it_is_silent_where_they_are_for_these(variant, options):
    with warnings.catch_warnings(action="error"):
        assert bh.agent("engine", nodes=10).choose(bh.Game(variant, **options))


def test_a_file_of_weights_names_its_rules():
    path = WEIGHTS / "backgammon-hypergammon.safetensors"
    data = path.read_bytes()
    header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
    assert header["__metadata__"]["rules"] == "backgammon-hypergammon"
    with pytest.warns(UserWarning, match="are for backgammon-hypergammon, not for backgammon$"):
        bh.agent("engine", nodes=10, weights=str(path)).choose(bh.Game("backgammon"))


def test_the_command_warns_too(binary):
    line = [binary, "analyse", "checkers", "-o", "goal=lose_all", "--agent", "engine:nodes=10"]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    assert done.stderr.startswith("warning: the engine has no weights for draughts-english:goal")


@pytest.mark.filterwarnings("ignore:the engine")
def test_tables_of_endings_are_used_only_for_their_own_rules(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    # Black must take White's last man, which wins at checkers and loses where that is the goal.
    position = "B:W18:B14"
    assert bh.exact_value(bh.Game("checkers", position, rows=1)) == 1
    for options in ({"goal": "lose_all"}, {"flying_kings": True}, {"missed_capture": "huff"}):
        with pytest.raises(bh.ArgumentError, match="usual rules"):
            bh.exact_value(bh.Game("checkers", position, **options))
    # Two kings beat one at checkers, which is all that the table would say of these.
    game = bh.Game("checkers", "B:WK32:BK1,K2", goal="lose_all")
    assert not bh.agent("engine", endings=True, depth=1).analyse(game).lines[0].proven
