"""Ctrl-C stops every long call. Left alone, each of these would outlast the test's timeout."""

import numpy as np
import pytest

import boardhouse as bh

ENDLESS = ["alphabeta:depth=64", "mcts:simulations=1000000000"]

pytestmark = pytest.mark.timeout(60, method="thread")


@pytest.mark.parametrize("name", ENDLESS)
@pytest.mark.parametrize("variant", ["chess", "backgammon"])
def test_a_choice(name, variant, interrupt):
    game = bh.Game(variant, seed=0)
    interrupt(lambda: bh.agent(name).choose(game))
    game.play(game.legal_moves()[0])


@pytest.mark.parametrize("name", ENDLESS)
@pytest.mark.parametrize("threads", [1, 2])
def test_a_batchs_actions(name, threads, interrupt):
    batch = bh.Batch("chess", 4, threads=threads)
    interrupt(lambda: bh.agent(name).actions(batch))
    batch.step(batch.random_actions())


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("player", ["random", ENDLESS[0], lambda game: game.legal_moves()[0]])
def test_a_match(player, threads, interrupt):
    interrupt(lambda: bh.arena("chess", player, "random", games=10**7, threads=threads))


def test_the_solver(interrupt):
    interrupt(lambda: bh.solve(bh.Game("kalah", pits=12), nodes=2**62, megabytes=16))


def test_a_search_which_can_then_be_used_again(interrupt):
    batch = bh.Batch("chess", 300)
    search = bh.Search(lambda _, mask: (mask, np.zeros(len(mask))), 100_000)
    interrupt(lambda: search.run(batch))
    search.evaluate = lambda _, mask: 1 / 0
    with pytest.raises(ZeroDivisionError):
        search.run(batch)
    batch.step(batch.random_actions())
