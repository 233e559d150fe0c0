"""Records that a release wrote must read as they did in it. Their files are never rewritten.

Each file holds pairs of a text and what that release read from it. When the writers change, add
one: `python tests/compatibility/test_written_records.py records-N.json`.
"""

import io
import json
import random
import sys
from pathlib import Path

import pytest

import boardhouse as bh

FOLDER = Path(__file__).parent
ANNOTATED = [
    f'[Result "+/-"]\n{{Start}} 1. e4! {{{"long " * 30}\nbreak}} (1. d4 ; a }} b\n) 1... -- 1-0',
    '[Termination "Ann won on time"]\n[Time-Control "60"]\n1. e4 1-0',
    '[GameType "40"]\n1. 32-28 ; a } b\n19-24 $2 1-1',
    '[GameType "25"]\n[FEN "W:WKa1:Bb2,f6,a7"]\n1. a1xd4xh8 *',
    '[GameType "20"]\n[FEN "W:WK47:B14,19,29,31,42"]\n1. 47x33x24x13x36 *',
    '; [Site "BackgammonGalaxy"]\n; A note\n16 point match\nGame 1\nA : 0  B : 0\n  Wins 1 point',
]


def read(text):
    [record] = bh.read_records(io.StringIO(text))
    return record


def describe(text):
    record = read(text)
    game = record.replay()
    notes = [repr(move) for move in record.annotated_moves if move.comment or move.nags]
    read_as = [repr(record.spec), record.tags, list(record.players), record.result, record.comment]
    return [*read_as, " ".join(record.moves), notes, game.position, repr(game.outcome)]


def texts():
    for number, variant in enumerate(bh.variants()):
        game, generator = bh.Game(variant, seed=number), random.Random(number)
        while not game.is_over and (len(game.moves) < 40 or game.is_mid_move):
            game.step(generator.choice(game.legal_actions()))
        if not game.is_over:
            [game.resign, game.time_out][number % 2](number // 2 % 2)
        yield str(game.record(White="Zoë", P1="Ann"))
    yield from (str(read(text)) for text in ANNOTATED)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("records-*.json")), ids=lambda path: path.name)
def test_written_records_read_as_they_did(path):
    for text, description in json.loads(path.read_text(encoding="utf-8")):
        # A release may add options, so the spec is made again.
        spec, *rest = description
        assert describe(text) == [repr(eval(spec, {"spec": bh.spec})), *rest]


if __name__ == "__main__":
    pairs = ",\n".join(json.dumps([text, describe(text)]) for text in texts())
    with (FOLDER / sys.argv[1]).open("x") as file:
        file.write(f"[\n{pairs}\n]\n")
