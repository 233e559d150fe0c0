"""gnubg's SGF, held against gnubg itself."""

import re

import pytest
from record_texts import MAT, SGF, essence, gnubg, good, one, random_game, read

import boardhouse as bh

HUMANS = ["set player 0 human", "set automatic game off", "set automatic roll off"]


def test_a_match_reads_like_its_match_file():
    record = one(SGF)
    assert essence(record) == essence(one(MAT))
    assert (record.extension, essence(one(str(record)))) == ("mat", essence(record))


def test_texts_are_unescaped_and_other_branches_are_left_out():
    record = one(r"(;GM[6]PW[a\]b\\]DT[2024-05-01];W[31hefe]C[(good\])](;B[64aglp])(;B[21abac]))")
    assert (record.players, record.comment) == (("a]b\\", None), "(good])")
    assert record.tags["EventDate"] == "2024.05.01"
    assert record.moves == ["8/5 6/5", "roll", "24/18 13/9"]


def test_matches_follow_one_another_and_each_money_game_is_a_record():
    money = "(;GM[6]MI[length:0][game:{}][ws:{}][bs:0]RE[W+1R];W[31hefe])"
    records = good(SGF + SGF + money.format(0, 0) + money.format(1, 1))
    assert [record.returns for record in records] == [(-1, 1), (-1, 1), (1, -1), (1, -1)]


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("31hefe", "31hefd", 3, "illegal move"),
        ("31hefe", "31hef", 3, 'cannot read W["31hef"]'),
        ("RE[W+1]", "RE[W+2]", 2, "is given 2 points, but play gives 1"),
        ("[ws:1]", "[ws:2]", 5, "given as 2-0, but play makes it 1-0"),
        (";W[double]", ";CV[2];W[double]", 3, "set by hand"),
        ("RU[Crawford]RE[W", "RU[Longgammon]RE[W", 1, '"Longgammon" is not supported'),
        ("EV[", "C[" + "long\n".rjust(999) * 8500 + "]EV[", 8397, "8 MiB"),
    ],
    ids=["move", "text", "points", "score", "cube", "variant", "size"],
)
def test_a_bad_match_is_refused_at_its_line_and_the_next_is_read(right, wrong, line, cause):
    [record], [error] = read(SGF.replace(right, wrong, 1) + SGF)
    assert (error.line, record.result) == (line, "0-1")
    assert cause in error.cause


def test_a_file_that_is_cut_short_is_reported():
    records, [error] = read(SGF[:-10])
    assert (records, error.line) == ([], 5)
    assert "never closed" in error.cause


def test_gnubgs_analysed_copies_of_our_games_are_those_games(tmp_path):
    games = [random_game("backgammon", seed, match_length=seed) for seed in (1, 3, 7)]
    games += [random_game("backgammon", seed, jacoby=seed > 1) for seed in range(4)]
    games.append(random_game("backgammon", 0, 9, match_length=3))
    games[-1].resign(0, 3)
    commands = [f"set analysis {kind} evaluation plies 0" for kind in ("chequer", "cubedecision")]
    for number, game in enumerate(games):
        bh.write_records(tmp_path / f"{number}.mat", [game.record({"Player 1": "Zoë [A]"})])
        # It takes this rule from its own settings.
        commands.append(f"set jacoby {'on' if game.spec.options['jacoby'] else 'off'}")
        commands += [f"import mat {number}.mat", "analyse match", f"save match {number}.sgf"]
    gnubg(tmp_path, *commands)
    assert "]DA[" in (tmp_path / "1.sgf").read_text(encoding="utf-8")
    for number, game in enumerate(games):
        [copy] = bh.read_records(tmp_path / f"{number}.sgf")
        assert (copy.spec, copy.players[0]) == (game.spec, "Zoë [A]")
        assert (copy.moves, copy.returns) == (game.moves, game.outcome.returns)


@pytest.mark.parametrize(
    "position",
    [
        "4PPgASjgc/ABMA:UQngAEAAEAAE",  # A match at 4-2, with an owned cube.
        "sGfwATDgc/ABMA:MIEFAAAAAAAE",  # A roll to play.
        "4HPwATDgc/ABMA:8AmgAEAAGAAE",  # The Crawford game.
    ],
)
def test_a_saved_position_is_the_one_that_gnubg_was_given(tmp_path, position):
    # The bottom player of an ID is our seat 0, but gnubg's Black.
    gnubg(tmp_path, *HUMANS, f"set gnubgid {position}", "swap players", "save position a.sgf")
    [record] = bh.read_records(tmp_path / "a.sgf")
    assert record.replay().position_in("gnu") == position


@pytest.mark.parametrize(("answer", "stake"), [("take", 8), ("drop", 4)])
def test_we_and_gnubg_agree_on_a_raccoon(tmp_path, answer, stake):
    game = bh.Game("backgammon", beavers=True, raccoons=True, dice="manual")
    game.roll(3, 1)
    for move in ["8/5 6/5", "double", "beaver", "raccoon", answer]:
        game.play(move)
    if not game.is_over:
        assert (game.board.cube.value, game.board.cube.owner) == (8, 0)
        game.roll(4, 2)
        game.play("8/4 6/4")
        game.resign(0)
    assert game.outcome.returns == (-stake, stake)
    bh.write_records(tmp_path / "ours.mat", [game])
    copies = ["save match copy.sgf", "export match mat copy.mat"]
    output = gnubg(tmp_path, "set beavers 3", "import mat ours.mat", *copies)
    assert not re.search("(?i)warning|invalid|unrecogni[sz]ed|illegal", output), output
    for name in ("copy.sgf", "copy.mat"):
        [copy] = bh.read_records(tmp_path / name)
        assert (copy.moves, copy.returns) == (game.moves, game.outcome.returns)


def test_a_bear_off_that_gnubg_spells_out_in_the_wrong_order_is_read():
    # With checkers on the 6 and the 3, it writes 6/off for a roll of 53 as 6/1 1/off.
    record = one("(;GM[6]AE[a:y]AW[f][c]AB[x]PL[W];W[53faaz])")
    assert record.moves == ["6/off"]
