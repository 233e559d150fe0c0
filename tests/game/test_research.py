"""Keys, histories, symmetries, and batches that start from games."""

import pickle

import numpy as np
import pytest

import boardhouse as bh


def played(variant, *moves, **settings):
    game = bh.Game(variant, **settings)
    for move in moves:
        game.play(move)
    return game


def test_a_key_is_equal_for_transpositions_whatever_the_counters():
    assert played("chess", "Nf3", "d5", "d4").key == played("chess", "d4", "d5", "Nf3").key
    assert played("chess", "Nf3", "Nf6", "Ng1", "Ng8").key == played("chess").key
    assert played("chess", "Nf3", "Nf6", "Rg1", "Ng8", "Rh1", "Nc6", "Ng1", "Nb8").key != (
        played("chess").key
    )


@pytest.mark.parametrize("variant", bh.variants())
def test_positions_with_one_key_have_the_same_seat_and_actions(variant):
    batch, seen = bh.Batch(variant, 8, seed=0), {}
    for _ in range(100):
        for game in map(batch.game, range(8)):
            facts = (game.seat, game.legal_actions(), game.board.cells)
            assert seen.setdefault(game.key, facts) == facts
        batch.step(batch.random_actions())
    assert len(seen) > 300


@pytest.mark.parametrize("variant", bh.variants())
def test_a_game_stacks_its_history_as_its_batch_does_and_starts_another(variant):
    batch = bh.Batch(variant, 4, seed=0, history=5)
    for _ in range(12):
        step = batch.step(batch.random_actions())
        games = [batch.game(row) for row in range(4)]
        np.testing.assert_array_equal([it.observation(history=5) for it in games], step.observation)
    twin = pickle.loads(pickle.dumps(bh.Batch.from_games(games, history=5))).observe()
    np.testing.assert_array_equal(twin.observation, step.observation)
    np.testing.assert_array_equal(twin.action_mask, step.action_mask)


def test_a_batch_refuses_games_that_are_over_or_differ():
    over = played("chess", "f3", "e5", "g4", "Qh4")
    for games, cause in [([over], "is over"), ([played("kalah"), played("oware")], "another")]:
        with pytest.raises(bh.ArgumentError, match=cause):
            bh.Batch.from_games(games)


@pytest.mark.parametrize("variant", ["chess", "chess960", "draughts-turkish"])
def test_mirrored_games_have_mirrored_observations_and_actions(variant):
    starts = [
        "r3k3/1ppp1p2/8/8/8/8/PP2PPP1/1N2KB1Q w - -",
        "3k3r/2p1ppp1/8/8/8/8/1PPP2PP/Q1BK2N1 w - -",
    ]
    game, twin = (bh.Game(variant, it if "chess" in variant else None) for it in starts)
    (mirror,), random = game.spec.symmetries, np.random.default_rng(0)
    while not game.is_over:
        assert mirror.holds(game.observation())
        np.testing.assert_array_equal(mirror.observation(game.observation()), twin.observation())
        np.testing.assert_array_equal(game.action_mask()[mirror.actions], twin.action_mask())
        action = random.choice(game.legal_actions())
        game.step(action)
        twin.step(mirror.actions[action])
    assert twin.outcome == game.outcome


def test_castling_and_sowing_have_no_mirror():
    assert not bh.spec("chess").symmetries[0].holds(bh.Game("chess").observation())
    assert bh.spec("kalah").symmetries == []


def test_openings_can_leave_the_cube_alone():
    def cubes(**settings):
        batch = bh.Batch("backgammon", 50, seed=0, opening_moves=8, **settings)
        return {batch.game(row).board.cube.value for row in range(50)}

    assert cubes(opening_cube=False) == {1} < cubes()
