"""Small records, and ways to read them."""

import io
import random
import shutil
import subprocess

import pytest

import boardhouse as bh

PGN = """[Event "Café open"]
[White "Zoë"]
[Black "Bob"]
[Result "1-0"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 {très solide} Bc5 4. O-O Nf6 1-0

[Event "Café open"]
[White "Bob"]
[Black "Zoë"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
"""

PDN = """[Event "Café open"]
[White "Zoë"]
[Black "Bob"]
[Result "2-0"]
[GameType "20"]

1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 2-0
"""

MAT = """; [Event "Café open"]

 3 point match

 Game 1
 Zoë : 0                        Bob : 0
  1) 31: 8/5 6/5                 64: 24/18 13/9
  2) 61: 13/7* 8/7               66:
  3)  Doubles => 2                Drops
      Wins 1 point

 Game 2
 Zoë : 1                        Bob : 0
  1)                             65: 24/13
  2) 42: 8/4 6/4                  Doubles => 2
  3)  Takes                      53: 8/3 6/3
                                  Wins 4 points and the match
"""

# The same match.
SGF = """(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[Zoë]PB[Bob]EV[Café open]
RU[Crawford]RE[W+1]
;W[31hefe];B[64aglp];W[61mghg];B[66];W[double];B[drop])

(;FF[4]GM[6]MI[length:3][game:1][ws:1][bs:0]PW[Zoë]PB[Bob]
RU[Crawford]RE[B+4R]
;B[65aggl];W[42hdfd];B[double];W[take];B[53qvsv])
"""


def read(data, variant=None, **keywords):
    """The records and the errors in a text or in bytes."""
    errors = []
    file = io.StringIO(data, newline="") if isinstance(data, str) else io.BytesIO(data)
    return list(bh.read_records(file, variant, errors.append, **keywords)), errors


def good(data, variant=None, **keywords):
    records, errors = read(data, variant, **keywords)
    assert not errors, errors
    return records


def one(data, variant=None):
    [record] = good(data, variant)
    return record


def refusal(data, variant=None):
    records, [error] = read(data, variant)
    assert records == []
    return error


def essence(record):
    game = record.replay()
    # The text of a move does not say in which order its actions were taken.
    history = [getattr(entry, "text", entry) for entry in game.history()]
    return record.spec, record.players, history, game.position, game.outcome, record.result


def random_game(variant, seed, plies=10_000, **options):
    game, generator = bh.Game(variant, seed=seed, **options), random.Random(seed)
    while not game.is_over and plies > 0:
        moves = game.legal_moves()
        # Random cube decisions would end nearly every game within a few moves.
        steady = [move for move in moves if move in ("roll", "take")]
        game.play(generator.choice(steady if steady and generator.random() < 0.9 else moves))
        plies -= 1
    return game


def gnubg(folder, *commands):
    program = shutil.which("gnubg") or shutil.which("/usr/games/gnubg")
    if program is None:
        pytest.skip("needs gnubg")
    script = "\n".join(["set confirm new off", "set confirm save off", *commands, ""])
    command = [program, "--tty", "--quiet", "--no-rc"]
    options = {"cwd": folder, "env": {"HOME": str(folder)}, "text": True, "timeout": 300}
    return subprocess.check_output(command, input=script, stderr=subprocess.STDOUT, **options)
