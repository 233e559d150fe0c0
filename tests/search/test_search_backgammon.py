"""Search with dice, gammons, the cube and a match score. Expected values are counted by hand."""

import numpy as np
import pytest

import boardhouse as bh

both_algorithms = pytest.mark.parametrize("algorithm", ["gumbel", "puct"])
OWN_AWAY, OTHERS_AWAY, DICE = -3, -2, slice(196, 202)


def xgid(own, others, dice, cube=0, score="0:0", length=0, seat=0):
    """`seat` is on roll, and owns any cube. Both count their points from their own side."""
    letters = ["-"] * 26
    for checkers, owner in ((own, seat), (others, 1 - seat)):
        for point, count in checkers.items():
            letters[25 - point if owner else point] = chr(ord("Aa"[owner]) + count - 1)
    turn = 1 - 2 * seat
    return (
        f"XGID={''.join(letters)}:{cube}:{turn if cube else 0}:{turn}:{dice}:{score}:0:{length}:6"
    )


def ignorant(observation, action_mask):
    return np.zeros(action_mask.shape), np.zeros(len(action_mask))


def counts_the_score(observation, action_mask):
    lead = observation[:, OTHERS_AWAY].astype(int) - observation[:, OWN_AWAY]
    return np.zeros(action_mask.shape), lead / 10


def decide(position, algorithm, network=ignorant, simulations=64):
    batch = bh.Batch("backgammon", 1, positions=position)
    found = bh.Search(network, simulations, algorithm, seed=0, explore=False).run(batch)
    return batch.game(0).action_to_text(found.actions[0]), found.value[0], batch.spec.max_return


@both_algorithms
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("loser", "points"), [({6: 14}, 1), ({6: 15}, 2), ({6: 14, 23: 1}, 3)])
def test_a_money_game_is_worth_its_points_over_the_largest_return(loser, points, seat, algorithm):
    _, value, max_return = decide(xgid({1: 1}, loser, 21, cube=2, seat=seat), algorithm)
    assert (value, max_return) == (pytest.approx(4 * points / 192), 192)


@both_algorithms
@pytest.mark.parametrize("seat", [0, 1])
def test_rolls_are_averaged_by_their_likelihood(seat, algorithm):
    # The opponent bears off from the six point with 27 of 36 rolls, and otherwise loses.
    position = xgid({1: 3}, {6: 1}, 21, cube=6, seat=seat)
    _, value, _ = decide(position, algorithm, simulations=20_000)
    assert value * 3 == pytest.approx(9 / 36 - 27 / 36, abs=0.03)


@both_algorithms
def test_a_dropped_double_costs_the_stake_before_it(algorithm):
    action, value, _ = decide(xgid({1: 1}, {6: 5}, "D", cube=1), algorithm, simulations=2000)
    assert (action, value * 192) == ("drop", pytest.approx(-2, abs=0.05))


@both_algorithms
@pytest.mark.parametrize(("score", "expected"), [("0:0", 0.2), ("1:2", 0.1), ("5:6", 1)])
def test_a_game_that_ends_in_mid_match_is_judged_by_the_new_score(score, expected, algorithm):
    gammon = xgid({1: 1}, {6: 15}, 21, score=score, length=7)
    _, value, max_return = decide(gammon, algorithm, counts_the_score, simulations=8)
    assert (value, max_return) == (pytest.approx(expected), 1)


@both_algorithms
def test_a_drop_that_keeps_the_match_alive_is_judged_by_the_new_score(algorithm):
    doubled = xgid({1: 1}, {6: 5}, "D", score="5:2", length=7)
    action, value, _ = decide(doubled, algorithm, counts_the_score, simulations=500)
    assert (action, value) == ("drop", pytest.approx(-0.4, abs=0.05))


AGENTS = ["mcts:simulations=1000", "alphabeta:depth=1", "alphabeta:depth=2", "bot:level=5", "td"]


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize("stakes", [{}, {"cube": 6}, {"score": "1:1", "length": 3}])
def test_agents_save_the_gammon(agent, stakes):
    game = bh.Game("backgammon", xgid({7: 1, 6: 7, 1: 7}, {1: 1}, 21, **stakes))
    game.play(bh.agent(agent, seed=0).choose(game))
    assert "off" in game.moves[0]


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize(
    ("doubler", "stakes", "answer"),
    [
        ({1: 1}, {}, "drop"),
        ({6: 2}, {}, "take"),
        ({1: 1}, {"score": "1:1", "length": 3}, "drop"),
        ({6: 2}, {"score": "1:1", "length": 3}, "take"),
    ],
)
def test_agents_drop_a_lost_game_and_take_a_good_one(agent, doubler, stakes, answer):
    # Two checkers on the six point come off with only 4 of 36 rolls.
    game = bh.Game("backgammon", xgid(doubler, {1: 1}, "D", **stakes))
    assert bh.agent(agent, seed=0).choose(game) == answer


def test_alphabeta_leaves_the_most_winning_rolls():
    # The opponent needs two rolls, barring doubles, so there is one roll left after this. Checkers
    # on the 5 and 2 points come off with 19 of 36 rolls, and on the 4 and 3 points with 17.
    game = bh.Game("backgammon", xgid({6: 1, 5: 1, 3: 1}, {1: 4}, 61, cube=6), dice="manual")
    expected = game.copy()
    expected.play("6/off 3/2")
    game.play(bh.agent("alphabeta", depth=3).choose(game))
    assert game.position == expected.position


def before_a_roll(seed, size=1):
    position = xgid({6: 15}, {6: 15}, 66, cube=6)
    batch = bh.Batch("backgammon", size, seed=seed, positions=position)
    for _ in range(3):
        batch.step(batch.random_actions())
    return batch


def test_simulated_dice_match_the_real_ones_only_by_luck_even_with_one_seed():
    seen = []

    def watches_dice(observation, action_mask):
        seen.append(observation[:, DICE])
        return ignorant(observation, action_mask)

    batch = before_a_roll(seed=0, size=4000)
    found = bh.Search(watches_dice, 1, seed=0).run(batch)
    real = batch.step(found.actions).observation[:, DICE]
    by_luck = (6 * 1 + 15 * 4) / 36**2
    assert (seen[1] == real).all(1).mean() == pytest.approx(by_luck, abs=0.015)


@pytest.mark.parametrize("share_dice", [False, True])
def test_shared_dice_give_every_action_the_same_luck(share_dice):
    def likes_high_rolls(observation, action_mask):
        return np.zeros(action_mask.shape), observation[:, DICE] @ np.arange(6) / 20

    # Both checkers can play the last die, and then the opponent rolls.
    batch = bh.Batch("backgammon", 200, positions=xgid({20: 1, 15: 1}, {1: 15}, 21, cube=6))
    batch.step(batch.observe().action_mask.argmax(1))
    found = bh.Search(likes_high_rolls, 2, seed=0, share_dice=share_dice).run(batch)
    values = found.q_values[found.visits == 1].reshape(200, 2)
    assert (values[:, 0] == values[:, 1]).all() == share_dice
    assert len(set(values[:, 0])) > 5


@pytest.mark.parametrize(
    "make",
    [
        lambda: bh.Search(ignorant, 200, seed=0),
        lambda: bh.agent("mcts", simulations=30, seed=0),
        lambda: bh.agent("alphabeta", depth=2, seed=0),
    ],
)
def test_a_games_future_dice_do_not_change_a_choice(make):
    position = xgid({6: 2, 4: 1, 2: 1}, {5: 2, 3: 1}, 21)
    assert len({make().choose(bh.Game("backgammon", position, seed)) for seed in range(12)}) == 1
