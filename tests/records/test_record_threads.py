"""Threads and filters change how fast a file is read, and nothing else."""

import io
import itertools
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from record_texts import MAT, PDN, PGN, SGF, good, random_game, read

import boardhouse as bh

EPD = '6k1/5ppp/8/8/8/8/8/3R2K1 w - - bm Rd8#; id "Back rank";\n'
HARD = [
    '[Event "quoted"]\n\n1. e4 { as in\n\n[Event "no game"]\n\n1. d4 * } e5 *\n\n',
    '[Event "unclosed"]\n\n1. e4 { for ever\n\n',
    '[Event "no result"]\n1. e4 e5\n',
    '[Event "joined"]\n\n1. e4 { a } 1-0[Event "to this"]\n\n1. d4 { b } *\n\n',
    '[Event "hidden"]\n\n1. e4 ; } *\n% } *\ne5 (1... c5 1-0\n) { a\nb } 2. Nf3\n*\n\n',
    '[Event "returns"]\r\r\n\r1. e4\re5 *\r\n\r\n',
    '[Event "illegal"]\n\n1. e4 e5\n2. Ke3 *\n\n',
    '[Event "result"]\n\n1. e4 e5 *\n\nsome prose\n\n',
    '[Event "tagless next"]\n\n1. c4 { a } 0-1\n\n1. e4 e5\n\n1. d4 d5 *\n\n',
]


def collection(texts, count):
    return "".join(random.Random(0).choices(texts, k=count))


def events(file, **keywords):
    """The records and errors in their order."""
    found = []
    for record in bh.read_records(file, on_error=lambda it: found.append(str(it)), **keywords):
        found.append((record.line, record.tags, str(record)))
    return found


class Socket:
    def __init__(self, data):
        self.read = io.BytesIO(data).read


@pytest.mark.parametrize("source", [io.BytesIO, Socket])
@pytest.mark.parametrize("charset", ["utf-8", "latin-1"])
def test_records_and_errors_do_not_depend_on_the_threads(source, charset):
    data = collection([*HARD, EPD, MAT, SGF, PDN, *[PGN] * 20], 3000).encode(charset)
    alone = events(source(data), threads=1)
    assert len(alone) > 4000
    assert events(source(data), threads=3) == alone


def test_a_forked_child_reads_on():
    script = """
import io, os, boardhouse as bh
text = '[Round "1"]\\n\\n1. e4 e5 2. Nf3 *\\n\\n' * 20_000
batches = bh.training_batches(bh.read_records(io.StringIO(text), threads=2), 600, threads=2)
for _ in range(50):
    next(batches)
child = os.fork()
os.write(1, b"%d " % sum(len(batch.action) for batch in batches))
if child:
    os.waitpid(child, 0)
"""
    printed = subprocess.check_output([sys.executable, "-Wignore", "-c", script], timeout=60)
    assert printed.split() == [b"30000"] * 2


@pytest.mark.parametrize("burst", [1, 500])
def test_a_pipe_gives_each_game_that_has_come(burst):
    outlet, inlet = os.pipe()
    with open(outlet, "rb") as file, open(inlet, "wb", buffering=0) as feed:
        records = bh.read_records(file, threads=2)
        for number in range(20):
            feed.write(f'[Round "{number}"]\n\n1. e4 e5 *\n\n'.encode() * burst)
            rounds = [record.tags["Round"] for record in itertools.islice(records, burst)]
            assert rounds == [str(number)] * burst


@pytest.mark.parametrize("parity", [0, 1])
def test_where_keeps_the_games_that_a_later_filter_would(parity):
    text = collection([*HARD, EPD, MAT, SGF, PDN, PGN], 300)

    def keeps(tags):
        return len(tags.get("Event", "")) % 2 == parity

    expected = [(it.line, str(it)) for it in read(text)[0] if keeps(it.tags)]
    assert len(expected) > 50
    assert [(it.line, str(it)) for it in read(text, where=keeps)[0]] == expected


def test_a_dropped_game_is_not_checked_and_a_kept_one_is():
    text = '[White "Ann"]\n\n1. e5 *\n\n[White "Bob"]\n\n1. e6 *\n\n[White "Bob"]\n\n1. e4 *'
    [record], [error] = read(text, where=lambda tags: tags["White"] == "Bob")
    assert (record.line, error.line, error.move_text) == (9, 7, "e6")


def test_where_is_asked_once_for_each_game_and_only_when_that_is_due():
    asked = []
    records = bh.read_records(io.StringIO(PGN * 2000), where=lambda it: asked.append(it) or True)
    tags = [record.tags for record in itertools.islice(records, 3000)]
    assert asked == tags


def test_an_exception_from_where_is_raised_as_itself_and_ends_the_read():
    records = bh.read_records(io.StringIO(PGN), on_error=print, where=lambda tags: tags["None"])
    with pytest.raises(KeyError):
        next(records)
    assert list(records) == []


def test_training_batches_do_not_depend_on_the_threads():
    records = [random_game("chess", seed, 150).record() for seed in range(12)]
    alone, shared = (list(bh.training_batches(records, 700, threads=n)) for n in (1, 3))
    assert len(alone) == len(shared) == 3
    for one, other in zip(alone, shared, strict=True):
        for field in ("observation", "action_mask", "action", "seat", "game", "ply"):
            assert np.array_equal(getattr(one, field), getattr(other, field))


@pytest.mark.parametrize("variant", ["chess", "backgammon"])
def test_a_review_does_not_depend_on_the_threads(variant):
    game, agent = random_game(variant, 1, 12), bh.agent("engine:depth=1", seed=0)
    alone, shared = (bh.review(game, agent, threads=n) for n in (1, 3))
    assert any(move.mark for move in alone.moves)
    assert (alone.moves, str(alone.record)) == (shared.moves, str(shared.record))


def test_bad_arguments_are_refused():
    with pytest.raises(bh.ArgumentError, match="threads"):
        good(PGN, threads=0)
    with pytest.raises(bh.ArgumentError, match="threads"):
        bh.training_batches([], 1, threads=0)
    with pytest.raises(TypeError, match="where"):
        good(PGN, where="White")
