"""The engine and the solver on several threads."""

import subprocess
import sys
from pathlib import Path

import chess.engine
import numpy as np
import pytest

import boardhouse as bh

pytestmark = pytest.mark.timeout(120, method="thread")


def helpers(process):
    names = (path.read_text() for path in Path(f"/proc/{process}/task").glob("*/comm"))
    return sum(name.startswith("boardhouse-") for name in names)


@pytest.mark.parametrize("variant", ["chess", "crazyhouse", "draughts-playtive", "backgammon"])
def test_the_threads_share_the_nodes_and_give_lines_that_can_be_played(variant):
    game = bh.Game(variant, seed=1)
    found = bh.agent("engine", nodes=60_000, threads=3).analyse(game, lines=3)
    # With dice, the first depth is searched whatever the limit is.
    assert 10_000 < found.nodes < 60_100
    assert len({line.moves[0] for line in found.lines}) == 3
    for line in found.lines:
        later = game.copy()
        for move in line.moves:
            later.play(move)


def test_with_dice_a_depth_gives_the_same_lines_on_any_threads():
    game = bh.Game("backgammon", seed=3)
    one, three = (bh.agent("engine", depth=3, threads=it, seed=0) for it in (1, 3))
    assert one.analyse(game, lines=4).lines == three.analyse(game, lines=4).lines


def test_what_several_threads_prove_is_what_the_solver_finds():
    random, proven = bh.agent("random", seed=0), 0
    for _ in range(12):
        game = bh.Game("kalah")
        while not game.is_over and sum(game.observation()[[6, 13]]) < 22:
            game.play(random.choose(game))
        if not game.is_over:
            found = bh.agent("engine", nodes=200_000, threads=3).analyse(game)
            if found.lines[0].proven and found.nodes > 5000:
                assert found.lines[0].value == np.sign(bh.solve(game, threads=1))
                proven += 1
    assert proven >= 3


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize("megabytes", [1, 400])
def test_the_solver_finds_irvings_margin_on_any_threads(threads, megabytes):
    # Irving, Donkers and Uiterwijk, "Solving Kalah", 2000.
    game = bh.Game("kalah", pits=5, seeds_per_pit=3, empty_capture=True)
    assert bh.solve(game, threads=threads, megabytes=megabytes) == 8
    with pytest.raises(bh.LimitError, match="within 20000 nodes"):
        bh.solve(bh.Game("kalah"), threads=threads, nodes=20_000)


@pytest.mark.parametrize("threads", [0, 1025])
def test_impossible_threads_are_refused(threads):
    with pytest.raises(bh.ArgumentError, match="threads"):
        bh.agent("engine", threads=threads)
    with pytest.raises(bh.ArgumentError, match="threads"):
        bh.solve(bh.Game("kalah", pits=2), threads=threads)


@pytest.mark.parametrize("variant", ["chess", "backgammon"])
def test_ctrl_c_stops_every_thread(variant, interrupt):
    engine, game = bh.agent("engine", depth=64, threads=3), bh.Game(variant, seed=0)
    interrupt(lambda: engine.choose(game))
    assert engine.analyse(game, depth=2).depth == 2


def test_a_forked_child_searches_with_its_parents_engine():
    script = """
import os, boardhouse as bh
engine, game = bh.agent("engine", nodes=30_000, threads=2), bh.Game("chess")
engine.choose(game)
if not os.fork():
    os._exit(engine.choose(game) not in game.legal_moves())
assert os.wait()[1] == 0
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_uci_searches_on_the_threads_that_it_is_given(binary):
    with chess.engine.SimpleEngine.popen_uci([str(binary), "uci"], timeout=60) as engine:
        engine.configure({"Threads": 3, "Hash": 16})
        with engine.analysis(chess.Board()) as analysis:
            next(info for info in analysis if info.get("depth") == 8)
            assert helpers(engine.transport.get_pid()) == 2
