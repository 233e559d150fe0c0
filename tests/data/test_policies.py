"""Functions of observations and masks, as players."""

import numpy as np
import pytest

import boardhouse as bh


def lowest(observations, masks):
    return masks.argmax(1)


def lowest_of_game(game, unused=None):
    return game.legal_actions()[0]


@pytest.mark.parametrize("variant", ["chess", "draughts-international", "kalah", "backgammon"])
def test_a_policy_plays_as_the_same_function_of_a_game(variant):
    def versus_itself(player):
        table = bh.tournament(variant, {"a": player, "b": player}, 4, seed=0)
        return [record.moves for record in table.records]

    assert versus_itself(lowest) == versus_itself(lowest_of_game)
    assert bh.arena(variant, "random", lowest, 4, seed=0).games == 4


@pytest.mark.parametrize("opponent", ["engine:nodes=200", "mcts:simulations=5"])
def test_its_opponent_plays_the_same_games_on_any_number_of_threads(opponent):
    def games(threads):
        table = bh.tournament("oware", {"a": lowest, "b": opponent}, 20, seed=0, threads=threads)
        return [record.moves for record in table.records]

    assert games(1) == games(3)


def test_it_sees_many_games_at_once_with_their_rows():
    seen = []

    def policy(observations, masks, rows):
        seen.append((observations.shape, observations.dtype, masks.dtype, rows.tolist()))
        return masks.argmax(1)

    bh.arena("oware", policy, "random", 10, seed=0, opening_moves=0)
    assert seen[0] == ((5, *bh.spec("oware").observation_shape), np.uint8, bool, [0, 2, 4, 6, 8])
    assert bh.strength("oware", policy, 20, seed=0).games == 20


def test_a_bad_answer_is_refused():
    with pytest.raises(bh.ArgumentError, match="integer actions"):
        bh.arena("oware", lambda _, masks: masks.mean(1), "random")
    with pytest.raises(bh.IllegalMoveError):
        bh.arena("chess", lambda _, masks: masks.argmin(1), "random")
