"""Records as arrays."""

import io

import numpy as np
import pytest
from record_texts import MAT, PDN, PGN, good, random_game

import boardhouse as bh

FIELDS = ("observation", "action_mask", "action", "seat", "final_return")


def joined(records, size):
    batches = list(bh.training_batches(records, size))
    assert {len(batch.action) for batch in batches[:-1]} <= {size}
    return [np.concatenate([getattr(batch, field) for batch in batches]) for field in FIELDS]


def rows_by_stepping(game, seed):
    returns, replay = game.outcome.returns, bh.Game(game.spec.variant, seed=seed)
    for entry in game.history():
        for action in getattr(entry, "actions", ()):
            seat = replay.seat
            yield replay.observation(), replay.action_mask(), action, seat, returns[seat]
            replay.step(action)


@pytest.mark.parametrize("variant", bh.variants())
def test_each_row_is_what_a_player_of_the_game_saw_and_did(variant):
    games = [random_game(variant, seed) for seed in range(2)]
    rows = [row for seed, game in enumerate(games) for row in rows_by_stepping(game, seed)]
    arrays = joined([game.record() for game in games], 37)
    for array, column in zip(arrays, zip(*rows, strict=True), strict=True):
        assert np.array_equal(array, np.array(column))
    assert [array.dtype for array in arrays] == ["uint8", "bool", "int64", "int8", "float32"]


def test_variations_and_null_moves_give_no_rows_and_no_result_gives_nan():
    _, _, action, seat, final_return = joined(good("1. e4 (1. d4) -- 2. Nf3 *"), 8)
    assert (action.tolist(), seat.tolist()) == ([2426, 3572], [0, 0])
    assert np.isnan(final_return).all()


def test_rows_go_on_past_an_unclaimed_draw_and_a_resigned_game():
    assert len(joined(good("Nf3 Nf6 Ng1 Ng8 " * 6 + "1-0"), 5)[0]) == 24
    resigned = MAT.replace("  3)  Doubles => 2                Drops\n", "")
    _, mask, action, seat, final_return = joined(good(resigned), 5)
    assert mask[np.arange(len(action)), action].all()
    assert np.array_equal(final_return, 2.0 * seat - 1)


def test_each_row_names_its_game_and_its_move():
    double_jump = '[GameType "21"]\n[FEN "B:W6,15,32:B1"]\n\n1... 1x19 2. 32-27 *\n\n'
    batches = list(bh.training_batches(good(double_jump * 2), 4))
    assert [batch.game.tolist() for batch in batches] == [[0, 0, 0, 1], [1, 1]]
    assert [batch.ply.tolist() for batch in batches] == [[0, 0, 1, 0], [0, 1]]
    [batch] = bh.training_batches(good("1. e4 -- 2. Nf3 *"), 8)
    assert (batch.ply.tolist(), batch.ply.dtype, batch.game.dtype) == ([0, 2], "int64", "int64")


def test_a_game_of_another_variant_is_an_error_and_loses_no_rows():
    batches = bh.training_batches(bh.read_records(io.StringIO(PGN + PDN + PGN)), 100)
    with pytest.raises(bh.RecordError, match="this game is draughts-international"):
        next(batches)
    assert [len(batch.action) for batch in batches] == [24]


def test_bad_arguments_are_refused():
    for size in (0, -1):
        with pytest.raises(bh.ArgumentError):
            bh.training_batches([], size)
    with pytest.raises(bh.Error, match="over 8 GiB"):
        next(bh.training_batches(good(PGN), 10**12))
    with pytest.raises(TypeError, match="read_records"):
        bh.training_batches("games.pgn", 8)
    with pytest.raises(TypeError, match="Record"):
        next(bh.training_batches([1], 8))
    assert list(bh.training_batches([], 8)) == []
