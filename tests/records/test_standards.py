"""What we write follows PGN's export format (section 8) and the restrictions of PDN 3.0."""

import io
import pickle
import random
import re
import shutil
import subprocess

import pytest
from record_texts import good, one, random_game, refusal

import boardhouse as bh

ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
PROSE = "A plan that runs on for far more than a line, [%clk 0:01:00] and % then [some] more. " * 4
ANNOTATED = f"{{{PROSE}}} 1. e4! {{{PROSE}\nand a break}} (1. d4 {{{PROSE}}} d5) 1... e5 1-0"
STANDARD_DRAUGHTS = [name for name in bh.variants() if re.match("draughts-(?!playtive)", name)]


def movetext(record):
    return str(record).partition("\n\n")[2].strip()


def ended(variant, how):
    game = random_game(variant, 0, 4)
    {"resign": game.resign, "time": game.time_out, "agree": lambda _: game.agree_draw()}[how](0)
    return game


def test_pgn_opens_with_the_roster_and_then_has_its_tags_in_ascii_order():
    record = one('[WhiteElo "2000"]\n[Black "Bob"]\n[Time-Control "60"]\n[ECO "B00"]\n1. e4 1-0')
    tags = one(str(record)).tags
    assert list(tags) == [*ROSTER, "ECO", "Time_Control", "WhiteElo"]
    assert [tags[name] for name in ROSTER] == ["?", "?", "????.??.??", "?", "?", "Bob", "1-0"]


def test_pgns_result_tag_has_only_its_four_codes():
    tags = one(str(one('[Result "+/-"]\n\n1. e4 1-0'))).tags
    assert (tags["Result"], tags["ResultDetails"]) == ("1-0", "+/-")


@pytest.mark.parametrize("variant", ["chess", "draughts-english"])
@pytest.mark.parametrize(
    ("how", "value"), [("resign", "normal"), ("agree", "normal"), ("time", "time forfeit")]
)
def test_termination_has_a_standard_value_and_the_reason_is_kept(variant, how, value):
    game = ended(variant, how)
    record = one(str(game.record()))
    assert (record.tags["Termination"], record.replay().outcome) == (value, game.outcome)


@pytest.mark.parametrize(
    ("text", "value"),
    [("Ann won on time", "time forfeit"), ("Ann won - game abandoned", "abandoned")],
)
def test_another_programs_termination_moves_to_the_details(text, value):
    tags = one(str(one(f'[Termination "{text}"]\n\n1. e4 1-0'))).tags
    assert (tags["Termination"], tags["TerminationDetails"]) == (value, text)


@pytest.mark.parametrize("text", [ANNOTATED, f"1. e4 ; {PROSE}}}\n1... e5 *"])
def test_comments_are_wrapped_at_79_columns_and_read_back_unchanged(text):
    record = one(text)
    assert max(map(len, str(record).splitlines())) <= 79
    assert str(record).count("[%clk 0:01:00]") == text.count("[%clk 0:01:00]")
    assert not re.search("(?m)^%", str(record))
    assert one(str(record)).annotated_moves == record.annotated_moves


def test_python_chess_reads_wrapped_comments():
    pgn = pytest.importorskip("chess.pgn")
    theirs = pgn.read_game(io.StringIO(str(one(ANNOTATED))))
    assert (theirs.errors, theirs.next().clock()) == ([], 60)
    assert " ".join(theirs.comments).split() == PROSE.split()


def test_pgn_extract_reads_our_pgn_without_a_complaint(tmp_path):
    program = shutil.which("pgn-extract") or shutil.which("/usr/games/pgn-extract")
    if program is None:
        pytest.skip("needs pgn-extract")
    games = [random_game(name, seed, 300) for name in ("chess", "chess960") for seed in range(10)]
    games += [ended("chess", how) for how in ("resign", "agree", "time")]
    games.append(random_game("chess", 0, 20, position=random_game("chess", 0, 9).position))
    records = [*(game.record(White='Zoë "Z"') for game in games), one(ANNOTATED)]
    bh.write_records(tmp_path / "ours.pgn", records)
    done = subprocess.run([program, "--quiet", tmp_path / "ours.pgn"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert [copy.moves for copy in good(done.stdout)] == [record.moves for record in records]


@pytest.mark.parametrize("variant", STANDARD_DRAUGHTS)
def test_pdn_keeps_to_its_grammar_and_loses_no_route(variant):
    square = "(?:[a-h][1-8]|[1-9][0-9]?)"
    mark = ":" if variant == "draughts-russian" else "x"
    move = rf"(?:\d+\. )?{square}(?:-{square}|(?:{mark}{square})+)"
    codes = "2-0 1-1 0-2" if variant == "draughts-international" else "1-0 1/2-1/2 0-1"
    for seed in range(20):
        game, generator = bh.Game(variant), random.Random(seed)
        while not game.is_over:
            game.step(generator.choice(game.legal_actions()))
        record = game.record()
        assert re.fullmatch(rf"(?:{move}\s)+\*", movetext(record))
        assert record.tags["Result"] in codes.split()
        assert record.moves == game.moves
        assert one(str(record)).replay().position == game.position


def test_a_capture_is_written_by_its_ends():
    assert movetext(one('[GameType "25"]\n[FEN "W:Wa1:Bb2,d4,h8"]\n1. a1xc3xe5 *')) == "1. a1:e5 *"


def test_an_ambiguous_capture_lands_right_behind_each_piece_unless_it_turns():
    head = '[GameType "20"]\n[FEN "W:WK47:B14,19,29,31,42"]\n'
    assert "ambiguous" in refusal(f"{head}1. 47x36 *").cause
    record = one(f"{head}1. 47x33x24x13x36 *")
    assert movetext(record) == "1. 47x38x24x13x36 *"
    assert pickle.loads(pickle.dumps(record)).moves == ["47x33x24x13x36"]


def test_a_route_that_its_ends_would_not_lead_back_to_is_written_as_it_was_played():
    head = '[GameType "26"]\n[FEN "W:WKa1:Bb2,f6,a7"]\n'
    assert movetext(one(f"{head}1. a1xd4xh8 *")) == "1. a1xd4xh8 *"
    listed = one(f"{head}1. a1xh8 *")
    assert (movetext(listed), listed.moves != ["a1xd4xh8"]) == ("1. a1xh8 *", True)


def test_pdn_has_comments_only_in_braces_and_tags_only_with_capitals():
    record = one('[GameType "20"]\n[board "3"]\n1. 32-28 ; a {b} c\n19-23 *')
    assert movetext(record) == "1. 32-28 { a (b) c } 1... 19-23 *"
    assert '[Board "3"]' in str(record)
    assert pickle.loads(pickle.dumps(record)).annotated_moves[0].comment == "a {b} c"
