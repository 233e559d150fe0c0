"""Nackgammon and hypergammon beside GNU Backgammon: the start, the plays, the ends and the files.

BOARDHOUSE_ORACLE_SCALE multiplies the positions.
"""

import os
import random
import re

import pytest
from record_texts import gnubg, random_game

import boardhouse as bh

POSITIONS = 200 * int(os.environ.get("BOARDHOUSE_ORACLE_SCALE", "1"))
HUMANS = ["set player 0 human", "set automatic game off", "set automatic roll off"]
VARIANTS = pytest.mark.parametrize(
    ("variant", "options", "variation"),
    [
        ("nackgammon", {}, "nackgammon"),
        ("hypergammon", {}, "3-chequer-hypergammon"),
        ("hypergammon", {"checkers": 2}, "2-chequer-hypergammon"),
        ("hypergammon", {"checkers": 1}, "1-chequer-hypergammon"),
    ],
)


def board_of(game):
    return game.position_in("gnu").split(":")[0]


def result_of(game, move):
    after = game.copy()
    after.play(move)
    return board_of(after)


@VARIANTS
def test_the_start_and_the_plays_are_those_of_gnubg(tmp_path, variant, options, variation):
    chance, games, wanted = random.Random(0), [], 50 if options else POSITIONS
    while len(games) < wanted:
        game = bh.Game(variant, seed=len(games), cube=False, **options)
        while not game.is_over:
            games.append(game.copy())
            game.play(chance.choice(game.legal_moves()))
    start = gnubg(tmp_path, f"set variation {variation}", *HUMANS, "new session")
    assert f"Position ID: {board_of(games[0])}" in start
    # It has no hints in hypergammon without a large table, so it is asked as in backgammon.
    hints = []
    for first in range(0, len(games), 2000):
        commands = [*HUMANS, "set evaluation chequerplay evaluation plies 0", "new session"]
        for game in games[first : first + 2000]:
            dice = game.board.dice
            commands += [
                f"set board {board_of(game)}",
                f"set dice {dice[0]} {dice[1]}",
                "hint 9999",
            ]
        hints += gnubg(tmp_path, *commands).split("The dice have been set")[1:]
    for game, hint in zip(games, hints, strict=True):
        theirs = re.findall(r"\d+\. \w+ 0-ply +(.+?) +Eq", hint) or ["no move"]
        ours = [result_of(game, move) for move in game.legal_moves()]
        assert sorted(result_of(game, move) for move in theirs) == sorted(ours), game.position


@VARIANTS
def test_gnubg_scores_our_games_as_we_do_and_we_read_its_files(
    tmp_path, variant, options, variation
):
    games, commands, positions = [], ["set jacoby off"], 0
    while len(games) < 10 or (positions < POSITIONS and not options):
        number = len(games)
        rules = {"match_length": 3} if number == 0 else {"cube": False}
        games.append(random_game(variant, number, **options, **rules))
        positions += len(games[-1].moves)
        # Without the line of a money game's end, gnubg has to find that for itself.
        text = str(games[-1].record())
        (tmp_path / f"{number}.mat").write_text(re.sub("Wins.*", "", text) if number else text)
        commands += [f"import mat {number}.mat", f"save match {number}.sgf"]
        commands.append(f"export match mat copy-{number}.mat")
    output = gnubg(tmp_path, *commands)
    assert not re.search("(?i)warning|invalid|unrecogni[sz]ed|illegal", output), output
    for number, game in enumerate(games):
        if number:
            [points] = re.findall(r"RE\[[WB]\+(\d)\]", (tmp_path / f"{number}.sgf").read_text())
            assert int(points) == max(game.outcome.returns)
        for name in (f"{number}.sgf", f"copy-{number}.mat"):
            [copy] = bh.read_records(tmp_path / name)
            assert (copy.spec.variant, copy.returns) == (game.spec.variant, game.outcome.returns)
            assert copy.spec.options.get("checkers") == game.spec.options.get("checkers")
            assert [it for it in copy.moves if it != "roll"] == [
                it for it in game.moves if it != "roll"
            ]
