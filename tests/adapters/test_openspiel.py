import copy
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts, minimax

import boardhouse as bh
from boardhouse.openspiel import load

every_variant = pytest.mark.parametrize("variant", bh.variants())


@every_variant
def test_random_sim_test_passes(variant):
    pyspiel.random_sim_test(load(variant), num_sims=1, serialize=True, verbose=False)


def test_random_sim_test_passes_on_a_match():
    game = load("backgammon", match_length=2, cube=False)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@every_variant
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_keeps_the_position(variant, duplicate):
    state = load(variant).new_initial_state()
    for _ in range(3):
        state.apply_action(state.legal_actions()[0])
    twin = duplicate(state)
    assert (twin.game.position, twin.history()) == (state.game.position, state.history())
    assert twin.legal_actions() == state.legal_actions()


def test_dice_are_chance_nodes():
    state = load("backgammon").new_initial_state()
    assert state.is_chance_node()
    assert [chance for _, chance in state.chance_outcomes()] == [1 / 30] * 30
    state.apply_action(6 * (3 - 1) + (1 - 1))
    assert (state.current_player(), len(state.game.legal_moves())) == (0, 16)


def test_openspiels_alpha_beta_finds_a_mate():
    game = load("chess")
    state = game.new_initial_state("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    value, action = minimax.alpha_beta_search(game, state, lambda _: 0, maximum_depth=2)
    assert (value, state.action_to_string(action)) == (1, "a1a8")


def test_openspiels_mcts_searches_through_chance_nodes():
    # Only 6/off with the six, and then the one, wins now. Otherwise the opponent bears off.
    game, chooser = load("backgammon", cube=False), np.random.RandomState(0)
    state = game.new_initial_state("XGID=-A----A-----------------a-:0:0:1:61:0:0:0:0:0")
    bot = mcts.MCTSBot(game, 2, 50, mcts.RandomRolloutEvaluator(1, chooser), random_state=chooser)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert state.returns() == [1, -1]


@pytest.mark.parametrize("seed", [-1, 2**31, 2**70, None, 0.5, "1"])
def test_a_seed_that_openspiel_cannot_hold_is_refused_with_the_range(seed):
    with pytest.raises(bh.ArgumentError, match=r"seed .*2\*\*31"):
        load("chess960", seed=seed)


def test_a_seed_picks_the_start_also_in_a_game_string():
    expected = bh.Game("chess960", seed=2**31 - 1).position
    assert load("chess960", seed=np.int64(2**31 - 1)).new_initial_state().game.position == expected
    with pytest.raises(bh.ArgumentError, match="not -1"):
        pyspiel.load_game("boardhouse(variant=chess960,seed=-1)")
