"""Backgammon match files."""

import pickle
import re

import pytest
from record_texts import MAT, essence, good, one, random_game, read, refusal

import boardhouse as bh

MONEY = " 0 point match\n\n Game 1\n Ann : 0      Bob : 0\n"
RIGHT = " " * 33


def test_a_match_is_one_record():
    record = one(MAT)
    assert (record.spec.options["match_length"], record.result) == (3, "0-1")
    assert record.moves[:4] == ["8/5 6/5", "roll", "24/18 13/9", "roll"]
    assert record.replay().history()[-1] == bh.Resignation(0, 2)


@pytest.mark.parametrize(
    "dialect",
    [
        MAT.replace("66:", "66: Cannot Move"),
        MAT.replace("31:", "13:").replace("24/13", "24/18 18/13").replace("7*", "7"),
        MAT.replace(" and the match", "").replace("4 points", "4 point"),
        MAT.replace("Drops\n      Wins", "Passes\n  4)  Wins").replace("Takes", "Accepts"),
        MAT.replace(f"\n{RIGHT} Wins", f"\n  4)  Losses 4 points{RIGHT}Wins"),
        MAT.upper().replace("ZOË", "Zoë").replace("BOB", "Bob"),
        re.sub(r"(?<=\S) {5,}", "\t\t\t", MAT),
    ],
)
def test_every_dialect_gives_the_same_match(dialect):
    assert essence(one(dialect)) == essence(one(MAT))


def test_the_header_may_be_of_any_length():
    """Reported against Deinonychus999/AnkiGammon."""
    record = one("".join(f'; [Note {number} "x"]\n' for number in range(40)) + MAT)
    assert (record.tags["Note 39"], record.spec.options["match_length"]) == ("x", 3)


@pytest.mark.parametrize(
    ("rows", "returns"),
    [
        ("      Wins 1 point", (1, -1)),
        (f"{RIGHT}Wins 3 points", (-3, 3)),
        (f"  1) 31:\n{RIGHT}Wins 1 point", (-1, 1)),
        ("  1) 31:       Wins 1 point", (1, -1)),
        (f"  1) 31: 8/5 6/5{RIGHT}22:  Wins 1 point", (-1, 1)),
        (f"  1) 31: ????\n{RIGHT}Wins 2 points", (-2, 2)),
        ("  1) 31: 8/5 6/5\n      Wins 1 point", (1, -1)),
        ("  1) 31: 8/5 6/5     Doubles => 2\n      Wins 1 point", (1, -1)),
    ],
)
def test_a_player_may_resign_at_any_moment(rows, returns):
    for record in (one(MONEY + rows), one(str(one(MONEY + rows)))):
        assert (record.returns, record.replay().outcome.reason) == (returns, "resignation")


@pytest.mark.parametrize("beaver", ["Beavers => 4", "Doubles => 4"])
def test_a_beaver_is_read_in_either_spelling(beaver):
    rows = f"  1) 31: 8/5 6/5     Doubles => 2\n  2)  {beaver}     Takes\n      Wins 4 points"
    record = one(MONEY + rows)
    assert (record.moves[1:], record.returns) == (["double", "beaver", "take"], (4, -4))


def test_each_game_of_a_money_session_is_a_record():
    text = f"{MONEY}      Wins 2 points\n\n Game 2\n Ann : 2      Bob : 0\n{RIGHT}Wins 1 point\n"
    assert [record.returns for record in good(text)] == [(2, -2), (-1, 1)]


def test_a_file_may_begin_and_end_in_mid_match():
    record = one(" 7 point match\n Game 5\n Ann : 6     Bob : 2\n  1) 31: 8/5 6/5\n")
    assert (record.result, record.replay().board.score) == ("*", bh.Score((6, 2), 7, True))


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("8/5 6/5", "8/5 6/4", 7, "illegal move"),
        ("31:", "71:", 7, "1 to 6"),
        ("Wins 1 point", "Wins 2 points", 10, "is given 2 points, but play gives 1"),
        ("Zoë : 1", "Zoë : 2", 13, "given as 2-0, but play makes it 1-0"),
        ("Doubles => 2 ", "Doubles => 4 ", 9, "the cube goes to 2, not 4"),
        ("Takes", "Shrugs", 16, "is not a line of moves"),
        ("64: 24/18 13/9", "64:", 7, "illegal move"),
    ],
)
def test_a_bad_match_is_refused_at_its_line_and_the_next_is_read(right, wrong, line, cause):
    [record], [error] = read(MAT.replace(right, wrong, 1) + MAT)
    assert (error.line, record.line) == (line, 18)
    assert cause in error.cause


def test_an_unsupported_variation_is_refused_by_name():
    assert '"Plakoto" is not supported' in refusal('; [Variation "Plakoto"]\n' + MAT).cause


def test_a_resignation_may_stand_on_the_line_of_the_last_play():
    head = " 1 point match\n Game 1\n Ann : 0      Bob : 0\n"
    record = one(f"{head}  9) 31: 8/5 6/5      9)  Losses 1 point    Wins 1 point and the match")
    assert (record.moves, record.result) == (["8/5 6/5"], "0-1")
    record = one(f"{head}  1) 31: 8/5 6/5    44: 8/4(2) 6/2(2)    2)  Wins 1 point and the match")
    assert (len(record.moves), record.result) == (2, "1-0")


def test_galaxys_money_game_is_read_although_it_calls_itself_a_match():
    games = (random_game("backgammon", seed, cube=False) for seed in range(99))
    gammon = next(game for game in games if game.outcome.reason == "gammon")
    rows = str(gammon.record()).partition(" 0 point match")[2].replace("2 points", "1 point")
    head = '; [Site "BackgammonGalaxy"]\n; [Crawford "On"]\n; [CubeLimit "1024"]\n\n'
    record = one(f"{head}16 point match{rows}")
    assert (record.spec.options["match_length"], record.spec.options["jacoby"]) == (0, True)
    assert record.returns == tuple(points // 2 for points in gammon.outcome.returns)
    assert "is given 1 points, but play gives 2" in refusal(f"{head}15 point match{rows}").cause


@pytest.mark.parametrize("raccoon", ["Raccoons => 8", "Beavers => 8", "Doubles => 8"])
@pytest.mark.parametrize(
    ("end", "answer", "returns"),
    [
        ("Takes\n      Wins 8 points", "take", (8, -8)),
        ("Drops       Wins 4 points", "drop", (-4, 4)),
    ],
)
def test_a_raccoon_is_read_and_written(raccoon, end, answer, returns):
    rows = f"  1) 31: 8/5 6/5     Doubles => 2\n  2)  Beavers => 4     {raccoon}\n  3)  {end}"
    for record in (one(MONEY + rows), one(str(one(MONEY + rows)))):
        assert record.moves[1:] == ["double", "beaver", "raccoon", answer]
        assert (record.returns, record.spec.options["raccoons"]) == (returns, True)


@pytest.mark.parametrize("name", ["_ann", "a:b", "🎲", '"Ann" Lee', "#1", "7 point match", "(x)"])
def test_players_keep_their_names(name):
    for names in ((name, "Bob"), ("Bob", name), (name, name)):
        record = bh.Game("backgammon").record(zip(("Player 1", "Player 2"), names, strict=True))
        for copy in (record, one(str(record)), pickle.loads(pickle.dumps(record))):
            assert copy.players == names


def test_escape_codes_in_a_comment_become_spaces():
    record = one(f"; a\x1b[2J\n{MONEY}; b\x1b[2J\n")
    assert record.comment == "a [2J\nb [2J"
