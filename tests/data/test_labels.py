"""`label`, and the table that it makes."""

import io
import json
import random
import signal
import subprocess
import sys
import time

import chess
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import boardhouse as bh

QUICK = "engine:nodes=300"
COMMAND = [sys.executable, "-m", "boardhouse", "label"]


def random_game(variant, seed, moves=400):
    """The game, and a copy of it before each move."""
    game, choices, before = bh.Game(variant, seed=seed), random.Random(seed), []
    while not game.is_over and len(before) < moves:
        before.append(game.copy())
        game.play(choices.choice(game.legal_moves()))
    return game, before


@pytest.mark.parametrize("variant", bh.variants())
def test_each_row_rebuilds_its_observation_and_has_every_legal_move(variant):
    game, before = random_game(variant, 1, 150)
    rows = bh.label(game.record(), "alphabeta:depth=1").to_pylist()
    assert [row["ply"] for row in rows] == list(range(len(before)))
    for row, original, played in zip(rows, before, game.moves, strict=True):
        np.testing.assert_array_equal(bh.labelled_game(row).observation(), original.observation())
        assert (row["position"], row["seat"]) == (original.position, original.seat)
        assert (row["moves"], row["played"]) == (original.legal_moves(), played)
        stepped = original.copy()
        for action in row["actions"][-1]:
            stepped.step(action)
        assert stepped.moves[-1] == row["moves"][-1]
        assert len(row["values"]) == len(row["proven"]) == len(row["moves"])
        assert row["losses"][row["moves"].index(row["best"])] == 0
        assert row["final_return"] == (game.outcome and game.outcome.returns[original.seat])


def test_a_repeated_position_keeps_its_past():
    game = bh.Game("chess")
    for move in ["e4", "e5", "Nf3", "Nf6", "Ng1", "Ng8"]:
        game.play(move)
    (row,) = bh.label(game, QUICK).to_pylist()
    assert row["history"] == ["g1f3", "g8f6", "f3g1", "f6g8"]
    np.testing.assert_array_equal(bh.labelled_game(row).observation(), game.observation())
    assert (bh.Game("chess", row["position"]).observation() != game.observation()).any()


def test_the_mates_in_one_are_those_of_python_chess():
    fen = "6k1/5ppp/8/8/8/8/8/R2R2K1 w - - 0 1"
    (row,) = bh.label(bh.Game("chess", fen), QUICK).to_pylist()
    for move, value, length in zip(row["moves"], row["values"], row["moves_to_end"], strict=True):
        board = chess.Board(fen)
        board.push_uci(move)
        assert (value == 1 and length == 1) == board.is_checkmate()
    assert row["moves_to_end"].count(1) == 2


@pytest.mark.parametrize("variant", ["checkers", "backgammon"])
def test_the_values_are_those_of_analyse_by_the_agent_that_is_named(variant):
    games = random_game(variant, 2, 12)[1]
    for row, game in zip(bh.label(games, QUICK, seed=7).to_pylist(), games, strict=True):
        assert row["agent"] == "engine:nodes=300,seed=7"
        found = bh.agent(row["agent"]).analyse(game, lines=10_000)
        expected = {line.moves[0]: (line.value, line.loss) for line in found.lines}
        labelled = zip(row["values"], row["losses"], strict=True)
        assert dict(zip(row["moves"], labelled, strict=True)) == expected
        assert (row["nodes"], row["depth"]) == (found.nodes, found.depth)


@pytest.mark.parametrize("variant", ["chess", "backgammon"])
def test_moves_that_a_short_search_leaves_out_get_a_value_too(variant):
    (row,) = bh.label(bh.Game(variant, seed=0), "mcts:simulations=2").to_pylist()
    assert len(row["moves"]) == len(row["values"]) > 2
    assert all(-1 <= value <= 1 for value in row["values"])


def test_neither_the_order_nor_the_threads_change_a_label(tmp_path):
    games = [random_game("oware", seed)[0] for seed in range(14)]
    one = bh.label(games, QUICK, out=tmp_path / "one.parquet", threads=1)
    two = bh.label(games, QUICK, out=tmp_path / "two.parquet", threads=2)
    assert one.read_bytes() == two.read_bytes()
    rows, backwards = pq.read_table(one).to_pylist(), bh.label(games[::-1], QUICK).to_pylist()
    assert len(rows) == sum(len(game.moves) for game in games) > 1024
    assert sorted(rows, key=json.dumps) == sorted(backwards, key=json.dumps)


def test_a_batch_gives_the_start_of_each_rows_move():
    batch = bh.Batch("backgammon", 32, seed=0, cube=False)
    batch.step(batch.random_actions())
    assert batch.game(0).is_mid_move
    table = bh.label(batch, "td")
    assert table["position"].to_pylist() == [batch.game(row).position for row in range(32)]
    for row in table.to_pylist():
        assert bh.labelled_game(row).spec == batch.spec
        assert bh.labelled_game(row).legal_moves() == row["moves"]


def test_self_play_has_the_options_and_differs_from_game_to_game():
    table = bh.label("kalah", "alphabeta:depth=1", games=70, player="bot:level=2", pits=5)
    assert len(set(table["game"].to_pylist())) == 70
    assert {json.loads(text)["pits"] for text in table["options"].to_pylist()} == {5}


def test_records_may_have_no_moves_or_null_moves():
    epd = io.StringIO("6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#;\n")
    assert bh.label(bh.read_records(epd), QUICK)["best"].to_pylist() == ["a1a8"]
    table = bh.label(bh.read_records(io.StringIO("1. Nf3 -- 2. Nc3 Nf6 *\n")), QUICK)
    assert table["played"].to_pylist() == ["g1f3", None, "b1c3", "g8f6"]
    assert [bh.labelled_game(row).seat for row in table.to_pylist()] == [0, 1, 0, 1]


def test_nothing_to_label_makes_an_empty_table(tmp_path):
    assert pq.read_table(bh.label([], out=tmp_path / "none.parquet")).equals(bh.label([]))


def test_the_source_is_read_only_as_far_as_the_labels_have_come(tmp_path):
    peaks = []

    def games():
        for number in range(30_000):
            if number % 1000 == 0:
                peaks.append(pa.total_allocated_bytes())
            yield bh.Game("kalah")
        (draft,) = tmp_path.iterdir()
        assert draft.stat().st_size > 0

    bh.label(games(), "alphabeta:depth=1", out=tmp_path / "many.parquet")
    assert max(peaks[20:]) < 1.5 * max(peaks[:10])


def test_a_failed_run_leaves_the_old_file(tmp_path):
    path = bh.label(bh.Game("kalah"), QUICK, out=tmp_path / "labels.parquet")
    old = path.read_bytes()
    with pytest.raises(TypeError, match="not str"):
        bh.label([*[bh.Game("kalah")] * 9000, "kalah"], "alphabeta:depth=1", out=path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], old)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_run_leaves_nothing_that_reads_as_parquet(tmp_path, ending):
    quick = ["kalah", "--games", "10000000", "--agent", "alphabeta:depth=1", "--player", "random"]
    with subprocess.Popen([*COMMAND, *quick, "--out", tmp_path / "labels.parquet"]) as run:
        while run.poll() is None and not any(it.stat().st_size for it in tmp_path.iterdir()):
            time.sleep(0.02)
        run.send_signal(ending)
    left = list(tmp_path.iterdir())
    assert len(left) == (ending == signal.SIGKILL)
    for draft in left:
        assert draft.name.startswith(".")
        with pytest.raises(pa.ArrowInvalid):
            pq.read_table(draft)


def test_the_commands_file_loads_in_pandas_and_datasets(tmp_path):
    pandas, datasets = pytest.importorskip("pandas"), pytest.importorskip("datasets")
    game, before = random_game("checkers", 0)
    source, out = tmp_path / "games.pdn", tmp_path / "labels.parquet"
    bh.write_records(source, [game])
    subprocess.run([*COMMAND, source, "--out", out, "--agent", QUICK], check=True)
    frame = pandas.read_parquet(out)
    data = datasets.Dataset.from_parquet(str(out), cache_dir=str(tmp_path / "cache"))
    assert len(frame) == len(data) == len(before)
    for row in (frame.iloc[9], data[9]):
        assert bh.labelled_game(row).key == before[9].key


def test_bad_arguments_are_refused(tmp_path):
    with pytest.raises(bh.ArgumentError, match="does not search"):
        bh.label(bh.Game("kalah"), "random")
    with pytest.raises(bh.ArgumentError, match="games is for self-play"):
        bh.label([bh.Game("kalah")], games=3)
    with pytest.raises(bh.StateError, match="a roll is due"):
        bh.label(bh.Game("backgammon", dice="manual"))
    with pytest.raises(FileNotFoundError):
        bh.label(tmp_path / "missing.pgn")
    done = subprocess.run(
        [*COMMAND, "kalah", "--out", tmp_path / "no/labels.parquet"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_without_pyarrow_the_extra_is_named():
    script = "import sys; sys.modules['pyarrow'] = None; import boardhouse; boardhouse.label([])"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pip install 'boardhouse[data]'" in done.stderr.splitlines()[-1]


def test_ctrl_c_stops_it(interrupt):
    interrupt(lambda: bh.label([bh.Game("chess")] * 4, "engine:nodes=1000000000"), after=0.5)
