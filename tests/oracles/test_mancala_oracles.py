"""Random games of Kalah and Oware, move by move beside OpenSpiel's."""

import random

import pyspiel

import boardhouse as bh


def seeds_of(game):
    """Seat 0's pits and store, then seat 1's."""
    return game.observation(0)[:14].tolist()


def test_kalah_agrees_with_openspiel():
    chooser = random.Random(0)
    for _ in range(500):
        ours, theirs = bh.Game("kalah"), pyspiel.load_game("mancala").new_initial_state()
        while not theirs.is_terminal():
            # OpenSpiel's cells are seat 1's store, seat 0's pits and store, and seat 1's pits.
            cells = [int(seeds) for seeds in theirs.observation_tensor(0)[:14]]
            assert seeds_of(ours) == cells[1:] + cells[:1]
            assert ours.seat == theirs.current_player()
            first_pit = 1 + 7 * ours.seat
            assert ours.legal_actions() == [cell - first_pit for cell in theirs.legal_actions()]
            pit = chooser.choice(ours.legal_actions())
            ours.step(pit)
            theirs.apply_action(first_pit + pit)
        assert list(ours.outcome.returns) == theirs.returns()


def test_oware_agrees_with_openspiel():
    chooser, reasons = random.Random(0), set()
    for _ in range(1000):
        ours, theirs = bh.Game("oware"), pyspiel.load_game("oware").new_initial_state()
        while not theirs.is_terminal():
            cells = [round(48 * share) for share in theirs.observation_tensor(0)]
            assert seeds_of(ours) == [*cells[:6], cells[12], *cells[6:12], cells[13]]
            assert ours.seat == theirs.current_player()
            assert ours.legal_actions() == theirs.legal_actions()
            pit = chooser.choice(ours.legal_actions())
            ours.step(pit)
            theirs.apply_action(pit)
        assert list(ours.outcome.returns) == theirs.returns()
        if ours.outcome.reason == "repetition":
            stores = [round(48 * share) for share in theirs.observation_tensor(0)[12:]]
            assert seeds_of(ours) == [*[0] * 6, stores[0], *[0] * 6, stores[1]]
        reasons.add(ours.outcome.reason)
    assert reasons == {"majority", "empty_side", "repetition"}
