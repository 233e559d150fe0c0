"""Pickles of every released format must open whole. Their files are never rewritten.

Each file holds pairs of an object and a plain description of it, with what it would do next.
For a new format, add a file: `python tests/compatibility/test_pickles.py format-N.pickle`.
"""

import io
import pickle
import sys
import zlib
from pathlib import Path

import pytest

import boardhouse as bh

FOLDER = Path(__file__).parent


def play_on(game, steps):
    for step in range(steps):
        if actions := game.legal_actions():
            game.step(actions[7 * step % len(actions)])
    return game


class Options(dict):
    """Equal to the stored options that make the same game. A release may add options."""

    def __init__(self, spec):
        super().__init__(spec.options)
        self.spec = spec

    def __eq__(self, stored):
        return stored.items() <= self.items() and bh.spec(self.spec.variant, **stored) == self.spec

    def __reduce__(self):
        return dict, (self.spec.options,)


def describe_game(game):
    now = [game.spec.variant, Options(game.spec), game.position, game.moves, game.is_mid_move]
    game = play_on(game, 20)
    later = [game.position, game.outcome and game.outcome.reason]
    game.undo()
    return [now, later, game.position]


def describe_batch(batch):
    steps = [batch.observe(), *(batch.step(batch.random_actions()) for _ in range(20))]
    digests = [zlib.crc32(step.observation.tobytes()) for step in steps]
    return [digests, describe_game(batch.game(0)), batch.final_game(1).moves]


DESCRIBERS = {
    bh.Game: describe_game,
    bh.Batch: describe_batch,
    bh.Spec: lambda spec: [spec.variant, Options(spec)],
    bh.Record: lambda record: [record.tags, record.moves, record.result],
    bh.Agent: repr,
    bh.Outcome: lambda outcome: [outcome.winner, outcome.returns, outcome.reason],
}


def samples():
    games = [play_on(bh.Game(variant, seed=1), 15) for variant in bh.variants()]
    games.append(play_on(bh.Game("backgammon", seed=1, match_length=5), 40))
    games.append(play_on(bh.Game("checkers", "B:W6,15,32:B1"), 1))
    games.append(play_on(bh.Game("kalah", pits=4), 2))
    games[-1].resign(0)
    yield from games
    for variant in ["chess960", "draughts-russian", "mancala-oware", "backgammon"]:
        batch = bh.Batch(variant, 2, seed=1, history=2, max_steps=9, opening_moves=2)
        for _ in range(12):
            batch.step(batch.random_actions())
        yield batch
        yield batch.final_game(0).record(Event='A "quoted" café')
    yield from [bh.spec("kalah", pits=4), bh.agent("mcts", simulations=9), games[-1].outcome]


@pytest.mark.parametrize("file", ["format-1.pickle"])
def test_a_stored_pickle_opens_whole(file):
    stored = pickle.loads((FOLDER / file).read_bytes())
    assert {type(value) for value, _ in stored} == set(DESCRIBERS)
    for value, description in stored:
        assert DESCRIBERS[type(value)](value) == description


def test_batches_with_every_setting_a_model_and_a_search_open():
    batches, (model, values), search = pickle.loads((FOLDER / "format-1-more.pickle").read_bytes())
    assert [describe_batch(batch) for batch, _ in batches] == [it for _, it in batches]
    # The pickle holds the ONNX file that `export_model` wrote, and PyTorch's values for it.
    games = [play_on(bh.Game("kalah"), steps) for steps in range(len(values))]
    assert [model.analyse(game).lines[0].value for game in games] == pytest.approx(values, abs=1e-5)
    search.evaluate = lambda _, masks: (masks, masks[:, 0] * 0)
    assert search.run(bh.Batch("kalah", 1)).visits.sum() == search.simulations == 9


def test_turkish_games_go_on_past_repetitions_that_their_release_overlooked():
    game, batch, record = pickle.loads((FOLDER / "format-1-repeated.pickle").read_bytes())
    assert game.moves == batch.game(0).moves == record.moves
    assert (len(game.moves), game.is_over, record.result) == (13, False, "*")
    assert not batch.step([game.legal_actions()[0]]).terminated.any()
    assert pickle.loads(pickle.dumps(game)).moves == game.moves


def test_oware_games_that_ended_by_repetition_or_went_on_past_it_open():
    ended, went_on, record = pickle.loads((FOLDER / "format-1-oware.pickle").read_bytes())
    assert (ended.position, ended.outcome.winner) == ("0,0,0,0,0,0/25/0,0,0,0,0,0/23 0", 0)
    assert (went_on.moves, went_on.position) == (record.moves, "0,0,0,0,0,0/24/0,0,0,0,0,0/24 1")
    [rows] = bh.training_batches([record], 99)
    assert rows.observation[12, [6, 13]].tolist() == [21, 23]
    assert next(bh.read_records(io.StringIO(str(record)))).moves == record.moves


if __name__ == "__main__":
    pairs = [(it, DESCRIBERS[type(it)](pickle.loads(pickle.dumps(it)))) for it in samples()]
    with (FOLDER / sys.argv[1]).open("xb") as out:
        pickle.dump(pairs, out, protocol=4)
