"""Random games of English draughts beside OpenSpiel's `checkers`, hop by hop."""

import random
import re

import pytest

import boardhouse as bh

pyspiel = pytest.importorskip("pyspiel")


def hops(game, cells):
    """Our legal actions by OpenSpiel's text, such as a3b4. Its first player starts on rows 1-3."""

    def text(action):
        ends = [cells[name] for name in re.split("[-x]", game.action_to_text(action))]
        return "".join(f"{'abcdefgh'[cell.column]}{cell.row + 1}" for cell in ends)

    return {text(action): action for action in game.legal_actions()}


def test_random_games_agree_with_openspiel():
    checkers, chance = pyspiel.load_game("checkers"), random.Random(0)
    cells = bh.Game("checkers").board.cells
    wins = king_moves = 0
    for _ in range(300):
        game, state = bh.Game("checkers"), checkers.new_initial_state()
        plies_without_capture = 0
        while not (game.is_over or state.is_terminal()):
            ours = hops(game, cells)
            theirs = {state.action_to_string(action): action for action in state.legal_actions()}
            assert (game.seat, ours.keys()) == (state.current_player(), theirs.keys())
            hop = chance.choice(list(ours))
            captures = "x" in game.action_to_text(ours[hop])
            plies_without_capture = 0 if captures else plies_without_capture + 1
            game.step(ours[hop])
            state.apply_action(theirs[hop])
            king_moves += ":H" in game.position

        if plies_without_capture == 40:
            # OpenSpiel draws here. The WCDF's limit is 40 moves each, and a man's move resets it.
            assert state.returns() == [0, 0]
            assert not game.is_over or game.outcome.reason != "no_progress"
        elif not state.is_terminal():
            # The WCDF draws on the third occurrence, and OpenSpiel has no such rule.
            assert game.outcome.reason == "repetition"
        else:
            assert list(game.outcome.returns) == state.returns()
            wins += 1
    assert wins > 200
    assert king_moves > 1000
