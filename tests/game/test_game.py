import copy
import pickle
import random

import numpy as np
import pytest

import boardhouse as bh

every_variant = pytest.mark.parametrize("variant", bh.variants())
DOUBLE_JUMP = "B:W6,15,32:B1"


def snapshot(game):
    return (
        game.position,
        game.seat,
        game.moves,
        game.legal_actions(),
        game.observation().tobytes(),
        game.outcome,
    )


def step_randomly(game, chooser, steps):
    for _ in range(steps):
        if not game.is_over:
            game.step(chooser.choice(game.legal_actions()))


def test_the_variants_of_the_first_release_keep_their_ids():
    draughts = "playtive english international russian brazilian pool italian spanish czech"
    assert set(bh.variants()) >= {
        *("chess", "chess960", "backgammon", "backgammon-playtive"),
        *(f"draughts-{name}" for name in [*draughts.split(), "frisian", "turkish"]),
        *("mancala-playtive", "mancala-kalah", "mancala-oware"),
    }


def test_a_spec_follows_its_options():
    spec = bh.spec("kalah", pits=4)
    assert (spec.variant, spec.family, spec.num_actions) == ("mancala-kalah", "mancala", 4)
    assert (spec.options["pits"], spec.options["extra_turn"], spec.encoding) == (4, True, 1)
    assert spec == pickle.loads(pickle.dumps(spec)) == bh.Game("KALAH", pits="4").spec
    assert spec != bh.spec("kalah")


def test_a_position_with_more_seeds_raises_the_option_that_bounds_observations():
    spec = bh.Game("kalah", "9,9/0/9,8/0 0").spec
    assert spec == bh.spec("kalah", pits=2, seeds_per_pit=9)
    assert spec.observation_high[0] == pickle.loads(pickle.dumps(spec)).observation_high[0] == 36


def test_fools_mate_ends_the_game():
    game = bh.Game("chess")
    for move in ["f3", " e7e5 ", "G2G4??", "Qh4#!"]:
        game.play(move)
    assert game.moves == ["f2f3", "e7e5", "g2g4", "d8h4"]
    assert game.outcome == bh.Outcome(winner=1, returns=(-1, 1), reason="checkmate")
    assert (game.seat, game.legal_moves(), game.action_mask().any()) == (None, [], False)
    assert game.history("san")[-1].text == "Qh4#"
    with pytest.raises(bh.GameOverError, match="checkmate"):
        game.play("e4")


@every_variant
def test_moves_actions_and_masks_tell_the_same_story(variant):
    game, chooser = bh.Game(variant, seed=1), random.Random(1)
    while not game.is_over:
        assert np.flatnonzero(game.action_mask()).tolist() == game.legal_actions()
        assert game.observation().shape == game.spec.observation_shape
        move = chooser.choice(game.legal_moves())
        by_actions = game.copy()
        for action in game.move_to_actions(move):
            assert by_actions.text_to_action(by_actions.action_to_text(action)) == action
            by_actions.step(action)
        game.play(move)
        assert (game.position, game.seat) == (by_actions.position, by_actions.seat)
    assert sum(game.outcome.returns) == 0


@every_variant
def test_undo_retraces_a_game(variant):
    game, chooser, seen = bh.Game(variant, seed=2), random.Random(2), []
    while not game.is_over and len(seen) < 150:
        seen.append(snapshot(game))
        game.step(chooser.choice(game.legal_actions()))
    for earlier in reversed(seen):
        game.undo()
        assert snapshot(game) == earlier
    with pytest.raises(bh.StateError, match="nothing to undo"):
        game.undo()


@every_variant
@pytest.mark.parametrize(
    "duplicate", [bh.Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_has_the_same_past_and_the_same_future(variant, duplicate):
    options = {"match_length": 9} if variant.startswith("backgammon") else {}
    game = bh.Game(variant, **options)
    step_randomly(game, random.Random(3), 7)
    twin, before = duplicate(game), snapshot(game)
    step_randomly(twin, random.Random(4), 60)
    assert snapshot(game) == before
    step_randomly(game, random.Random(4), 60)
    assert (snapshot(game), game.history()) == (snapshot(twin), twin.history())


def test_a_half_made_move_lists_the_ways_to_finish():
    game = bh.Game("checkers", DOUBLE_JUMP)
    start = game.position
    assert game.legal_moves() == ["1x10x19"]
    game.step(game.legal_actions()[0])
    for half_way in (game, pickle.loads(pickle.dumps(game))):
        assert (half_way.is_mid_move, half_way.seat, half_way.position) == (True, 0, start)
        assert (half_way.legal_moves(), half_way.moves) == (["10x19"], [])
        half_way.play("10x19")
        assert (half_way.seat, half_way.moves) == (1, ["1x10x19"])


@every_variant
def test_move_observations_show_the_result_of_each_move_to_the_mover(variant):
    game = bh.Game(variant, seed=5, dice="manual")
    if game.needs_roll:
        game.roll(6, 5)
    expected = []
    for move in game.legal_moves():
        after = game.copy()
        after.play(move)
        expected.append(after.observation(game.seat))
    np.testing.assert_array_equal(game.move_observations(), expected)


def test_manual_dice_are_listed_with_their_probabilities():
    game = bh.Game("backgammon", dice="manual", cube=False)
    opening = game.possible_rolls()
    assert opening == {(a, b): 1 / 30 for a in range(1, 7) for b in range(1, 7) if a != b}
    game.roll(5, 6)
    assert game.seat == 1
    game.play("24/13")
    rolls = game.possible_rolls()
    assert (game.needs_roll, game.seat, len(rolls)) == (True, None, 21)
    assert all(chance == (1 if a == b else 2) / 36 for (a, b), chance in rolls.items())


def test_a_draw_can_be_claimed_at_the_third_occurrence():
    game = bh.Game("chess", draws="claim")
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        with pytest.raises(bh.StateError, match="no draw can be claimed"):
            game.claim_draw()
        game.play(move)
    game.claim_draw()
    assert game.outcome == bh.Outcome(None, (0, 0), "repetition")


def test_either_seat_may_resign():
    game = bh.Game("oware")
    game.resign(1)
    assert game.outcome == bh.Outcome(0, (1, -1), "resignation")


def test_perft_counts_whole_moves():
    assert bh.Game("chess").perft(4) == 197_281


@pytest.mark.parametrize(
    ("arguments", "options", "error", "cause"),
    [
        (["go"], {}, bh.VariantError, 'unknown variant "go"'),
        (["draughts"], {}, bh.VariantError, "draughts-russian: "),
        (["kalah"], {"holes": 4}, bh.VariantError, 'no option "holes"'),
        (["kalah"], {"pits": 0}, bh.VariantError, "pits must"),
        (["kalah"], {"pits": 4.5}, bh.VariantError, "pits must be a whole number"),
        (["chess"], {"encoding": 2}, bh.VariantError, "encoding must be 1"),
        (["chess", "8/8/8/8/8/8/8/8 w - -"], {}, bh.PositionError, "king"),
        (["chess", "\0"], {}, bh.PositionError, "bad position"),
        (["chess", "x" * 10**6], {}, bh.PositionError, "longer than"),
        (["chess"], {"seed": -1}, bh.ArgumentError, "seed must not be negative"),
        (["chess"], {"seed": 2**200}, bh.ArgumentError, "seed is too large"),
        (["backgammon"], {"dice": "loaded"}, bh.ArgumentError, "dice must be"),
    ],
)
def test_a_bad_game_is_refused_by_name(arguments, options, error, cause):
    with pytest.raises(error, match=cause) as raised:
        bh.Game(*arguments, **options)
    assert isinstance(raised.value, bh.Error)
    assert isinstance(raised.value, ValueError)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda game: game.play("e5"), bh.IllegalMoveError, "illegal move"),
        (lambda game: game.play(""), bh.IllegalMoveError, "cannot read"),
        (lambda game: game.play("é" * 999), bh.IllegalMoveError, "bytes long"),
        (lambda game: game.step(0), bh.IllegalMoveError, "not legal here"),
        (lambda game: game.step(-1), bh.IllegalMoveError, "out of range"),
        (lambda game: game.step(2**16 + 2426), bh.IllegalMoveError, "out of range"),
        (lambda game: game.step(2**64 + 2426), bh.IllegalMoveError, "out of range"),
        (lambda game: game.step(2426.0), TypeError, "integer"),
        (lambda game: game.resign(2), bh.ArgumentError, "seat"),
        (lambda game: game.roll(6, 5), bh.StateError, "no dice"),
        (lambda game: game.legal_moves("lan"), bh.ArgumentError, "uci, san"),
        (lambda game: game.perft(10**6), bh.Error, "depth"),
    ],
)
def test_a_refused_call_changes_nothing(call, error, cause):
    game = bh.Game("chess", seed=0)
    before = pickle.dumps(game)
    with pytest.raises(error, match=cause):
        call(game)
    assert pickle.dumps(game) == before


def test_an_error_carries_its_rule_or_its_candidates_through_a_pickle():
    with pytest.raises(bh.IllegalMoveError) as raised:
        bh.Game("checkers", "W:W22,30:B18,1").play("30-26")
    assert pickle.loads(pickle.dumps(raised.value)).rule == "capture_is_compulsory"
    with pytest.raises(bh.IllegalMoveError) as raised:
        bh.Game("chess", "4k3/8/8/8/8/8/8/N1N1K3 w - - 0 1").play("Nb3")
    assert sorted(pickle.loads(pickle.dumps(raised.value)).candidates) == ["Nab3", "Ncb3"]


def test_a_pickle_from_a_later_release_is_refused():
    later = pickle.dumps(bh.Game("chess")).replace(b'"format":1', b'"format":9')
    with pytest.raises(bh.RestoreError, match="format 9"):
        pickle.loads(later)


@pytest.mark.parametrize(
    ("variant", "text", "number"),
    [
        ("chess", "1. e4", "1."),
        ("chess", " 12...Nf6", "12..."),
        ("chess", "1… e5", "1…"),
        ("checkers", "1. 11-15", "1."),
        ("kalah", "1. 3", "1."),
        ("backgammon", "1) 8/5 6/5", "1)"),
    ],
)
def test_a_move_number_is_named_as_the_trouble(variant, text, number):
    game = bh.Game(variant)
    for read in (game.play, game.text_to_action, game.move_to_actions):
        with pytest.raises(bh.IllegalMoveError) as raised:
            read(text)
        assert f'"{number}" is a move number' in str(raised.value)
    assert game.moves == []
