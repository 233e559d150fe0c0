"""`Search` plays for the right seat, through extra turns, multi-jumps and repetitions."""

import numpy as np
import pytest

import boardhouse as bh

pytestmark = pytest.mark.parametrize("algorithm", ["gumbel", "puct"])


def ignorant(observation, action_mask):
    return np.zeros(action_mask.shape), np.zeros(len(action_mask))


def results_of(game):
    """By action, 1, 0 or -1 for the seat to act with best play afterwards; NaN if illegal."""
    results = np.full(game.spec.num_actions, np.nan)
    for action in game.legal_actions():
        after = game.copy()
        after.step(action)
        if after.is_over:
            results[action] = after.outcome.returns[game.seat]
        else:
            results[action] = np.sign(bh.solve(after)) * (1 if after.seat == game.seat else -1)
    return results


@pytest.mark.parametrize("position", ["0,3,2,1/0/1,0,0,0/5 0", "1,0,0,0/5/0,3,2,1/0 1"])
def test_the_one_winning_chain_of_six_turns_is_found(position, algorithm):
    game = bh.Game("kalah", position)
    seat, search = game.seat, bh.Search(ignorant, 600, algorithm, explore=False)
    assert sorted(results_of(game)[game.legal_actions()]) == [-1, -1, 1]
    assert search.run(bh.Batch("kalah", 1, positions=position)).value[0] > 0.5
    while game.seat == seat:
        game.play(search.choose(game))
    assert (game.outcome.winner, len(game.moves)) == (seat, 6)


@pytest.mark.parametrize(
    ("position", "line"),
    [
        ("W:W8,9,21:B5,7,22", ["8-3", "5x14", "3x10x17x26"]),
        ("B:W11,26,28:B12,24,25", ["25-30", "28x19", "30x23x16x7"]),
    ],
)
def test_a_sacrifice_that_sets_up_a_winning_triple_jump_is_found(position, line, algorithm):
    game = bh.Game("checkers", position)
    seat, search = game.seat, bh.Search(ignorant, 200, algorithm, explore=False)
    assert search.run(bh.Batch("checkers", 1, positions=position)).value[0] > 0.5
    for _ in line:
        game.play(search.choose(game))
    assert (game.moves, game.outcome.winner) == (line, seat)


def test_the_policy_improves_on_its_prior_on_solved_positions(algorithm):
    batch = bh.Batch("kalah", 300, seed=0, opening_moves=8, pits=4, seeds_per_pit=2)
    results = np.array([results_of(batch.game(row)) for row in range(len(batch))])
    keeps = results == np.nanmax(results, 1, keepdims=True)
    matters = np.nanmin(results, 1) < np.nanmax(results, 1)
    seats = batch.observe().seat

    def kept(simulations):
        policy = bh.Search(ignorant, simulations, algorithm, explore=False).run(batch).policy
        shares = (policy * keeps).sum(1)
        return np.array([shares[matters & (seats == seat)].mean() for seat in (0, 1)])

    prior, shallow, deep = kept(0), kept(32), kept(512)
    assert (prior + 0.1 < shallow).all()
    assert (shallow < deep).all()
    assert (deep > 0.8).all()


@pytest.mark.parametrize("played", [0, 3])
def test_repetition_counts_the_games_history_and_the_path(played, algorithm):
    game, batch, actions = bh.Game("chess"), bh.Batch("chess", 1), []
    for move in ["g1f3", "g8f6", "f3g1", "f6g8"]:
        actions += game.move_to_actions(move)
        game.play(move)
    for action in actions[:played]:
        batch.step([action])
    earlier_occurrences = []

    def shuffles_a_knight(observation, action_mask):
        earlier_occurrences.append(observation[0, 16, 0, 0])
        logits = np.full(action_mask.shape, -np.inf)
        logits[:, actions] = 0
        return logits, [0]

    one_line = {"considered_actions": 1} if algorithm == "gumbel" else {}
    bh.Search(shuffles_a_knight, 30, algorithm, explore=False, **one_line).run(batch)
    # The third occurrence is a draw, so the line ends before it.
    assert earlier_occurrences == [0, 0, 0, 0, 1, 1, 1, 1][played:]
