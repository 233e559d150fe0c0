"""Named bots, analysis, and records read by RulesService."""

import gzip
import subprocess

import pytest
from service_harness import FOOLS_MATE, PATIENCE, environment, refused

on_sqlite = pytest.mark.parametrize("server", ["sqlite"], indirect=True)
with_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
TWO_GAMES = """[White "Müller"]
[Result "0-1"]

{A short one} 1. f3 e5 2. g4 {The mistake} Qh4# 0-1

[Result "1-0"]

1. e4 -- 2. d4 1-0
"""


@on_sqlite
def test_every_variant_has_a_title_and_rules_of_its_own(server):
    variants = server.call("ListVariants").variants
    assert all(variant.title[0].isupper() and variant.rules for variant in variants)
    assert len({variant.title for variant in variants}) == len(variants)
    assert {v.family for v in variants if not v.has_draws} == {"backgammon"}
    assert {v.family for v in variants if v.notations[-1] == "san"} == {"chess"}


@with_sqlite
def test_bots_are_chosen_among_the_operators_names(start):
    server = start("--bot", "quick=alphabeta:depth=2", "--bot", "gammon=td")

    def names(**fields):
        return [bot.name for bot in server.call("ListBots", **fields).bots]

    def suggest(**fields):
        return server.call("SuggestMove", variant="chess", position=MATE_IN_ONE, **fields).move.text

    assert names() == names(variant="backgammon") == ["engine", "gammon", "quick"]
    assert names(variant="chess") == ["engine", "quick"]
    assert suggest(bot="quick") == suggest(bot="engine") == "a1a8"
    with refused("INVALID_ARGUMENT", "UNKNOWN_BOT", "engine, gammon, quick"):
        suggest(bot="alphabeta:depth=2")
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "cannot play"):
        suggest(bot="gammon")
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "bot_level"):
        suggest(bot="quick", bot_level=1)


@pytest.mark.parametrize(
    ("bots", "cause"),
    [(["mcts"], "NAME=SPEC"), (["a=nonesuch"], "nonesuch"), (["a=mcts", "a=random"], "two bots")],
)
def test_a_bad_bot_keeps_the_server_from_starting(binary, tmp_path, bots, cause):
    command = [binary, "serve", "--listen=127.0.0.1:0", *(f"--bot={bot}" for bot in bots)]
    ended = subprocess.run(
        command, cwd=tmp_path, env=environment(), capture_output=True, text=True, timeout=PATIENCE
    )
    assert ended.returncode != 0
    assert cause in ended.stderr


@on_sqlite
def test_analysis_gives_lines_best_first_within_its_limits(server):
    def analyse(**fields):
        return server.call("AnalysePosition", variant="chess", **fields)

    mate = analyse(moves=FOOLS_MATE[:3], lines=3, notation="san", nodes=20_000, time={"seconds": 5})
    best = mate.lines[0]
    assert (mate.seat, best.moves[0].text, best.value, best.proven) == (1, "Qh4#", 1, True)
    assert len({line.moves[0].text for line in mate.lines}) == 3
    assert [line.value for line in mate.lines] == sorted(line.value for line in mate.lines)[::-1]
    assert 0 < analyse(nodes=500).nodes < 2000
    for name, value in [("lines", 11), ("lines", -1), ("nodes", -1), ("time", {"seconds": 6})]:
        with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", name):
            analyse(**{name: value})
    with refused("FAILED_PRECONDITION", "GAME_OVER"):
        analyse(moves=FOOLS_MATE)


@on_sqlite
def test_inspecting_gives_each_step_with_its_rolls(server):
    rolls = [{"dice": [6, 5]}, {"dice": [2, 1]}]
    asked = {"variant": "backgammon", "moves": ["24/13", "roll"], "rolls": rolls}
    inspected = server.call("InspectPosition", include_steps=True, **asked)
    steps = [(s.move.text, [list(roll.dice) for roll in s.rolls]) for s in inspected.steps]
    assert steps == [("", [[6, 5]]), ("24/13", []), ("roll", [[2, 1]])]
    assert inspected.steps[0].position == "XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:0:10"
    assert inspected.steps[-1].position == inspected.position


@on_sqlite
@pytest.mark.parametrize(
    "content",
    [*map(TWO_GAMES.encode, ["utf-8", "utf-16", "latin-1"]), gzip.compress(TWO_GAMES.encode())],
    ids=["utf-8", "utf-16", "latin-1", "gzip"],
)
def test_a_record_is_read_as_steps_however_it_was_saved(server, content):
    first = server.call("ReadRecord", content=content)
    assert (first.variant, first.players, first.has_next) == ("chess", ["Müller", ""], True)
    assert [step.move.text for step in first.steps] == ["", "f3", "e5", "g4", "Qh4#"]
    assert [step.comment for step in first.steps] == ["A short one", "", "", "The mistake", ""]
    assert first.steps[1].position == "rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1"
    assert (first.outcome.winner, first.outcome.reason) == (1, "checkmate")

    second = server.call("ReadRecord", content=content, index=1)
    assert [step.move.text for step in second.steps] == ["", "e4", "--", "d4"]
    assert (second.outcome.returns, second.outcome.reason, second.has_next) == ([1, -1], "", False)


@on_sqlite
def test_a_played_move_is_judged_as_in_a_review(server):
    def judge(played):
        asked = {
            "variant": "chess",
            "moves": FOOLS_MATE[:2],
            "nodes": 20_000,
            "time": {"seconds": 5},
        }
        return server.call("AnalysePosition", played=played, **asked)

    blunder = judge("g4")
    assert (blunder.judgement.mark, blunder.judgement.value) == ("??", -1)
    assert blunder.judgement.loss == pytest.approx(blunder.lines[0].value + 1)
    best = judge(blunder.lines[0].moves[0].text).judgement
    assert (best.mark, best.loss) == ("", 0)
    with refused("FAILED_PRECONDITION", "ILLEGAL_MOVE"):
        judge("g5")


@on_sqlite
def test_steps_tell_of_a_grand_slam_and_of_the_first_moves_number(server):
    def inspect(variant, position, *moves):
        asked = {"variant": variant, "position": position, "moves": moves}
        return server.call("InspectPosition", include_steps=True, **asked)

    assert inspect("oware", "3,0,0,0,0,2/20/1,2,0,0,0,0/20 0", "6").steps[1].grand_slam
    assert not inspect("oware", "3,0,0,0,0,2/20/1,2,0,1,0,0/19 0", "6").steps[1].grand_slam
    assert inspect("chess", "4k3/8/8/8/8/8/8/R3K3 b - - 7 41").first_move_number == 41
    assert inspect("three-check", "4k3/8/8/8/8/8/8/R3K3 b - - 7 41 +1+0").first_move_number == 41
    assert inspect("oware", "").first_move_number == 1


@on_sqlite
def test_a_records_glyphs_and_variations_are_read(server):
    content = b"1. e4! e5 ({Sharper} 1... c5 2. Nf3 (2. c3 $14 --)) (1... e6) 2. Nf3 *"
    assert not server.call("ReadRecord", content=content).variations
    read = server.call("ReadRecord", content=content, include_variations=True)
    assert [step.nags for step in read.steps] == [[], [1], [], []]
    assert [
        (
            it.parent if it.HasField("parent") else None,
            it.after_step,
            [s.move.text for s in it.steps],
        )
        for it in read.variations
    ] == [(None, 1, ["", "c5", "Nf3"]), (0, 1, ["", "c3", "--"]), (None, 1, ["", "e6"])]
    assert read.variations[0].steps[0].comment == "Sharper"
    assert read.variations[1].steps[1].nags == [14]


@on_sqlite
def test_a_matchs_record_tells_how_each_game_ended(server):
    hosted = server.create("backgammon", options={"match_length": "5"})
    hosted.play(hosted.legal_moves()[0], "double", "drop")
    read = server.call("ReadRecord", content=hosted.ask("ExportGame").text.encode())
    assert [step.HasField("finished_game") for step in read.steps] == [False, False, False, True]
    assert read.steps[-1].finished_game == hosted.game.finished_game


@on_sqlite
def test_a_files_games_are_listed_past_a_bad_one(server):
    content = f'[Event "{"é" * 99}"]\n\n1. e4 *\n\n[Event "Bad"]\n\n1. e5 *\n\n{TWO_GAMES}'.encode()
    listed = server.call("ListRecords", content=content)
    assert [it.result for it in listed.records] == ["*", "", "0-1", "1-0"]
    assert listed.records[0].event == "é" * 50
    assert listed.records[1].error.startswith("line 7: illegal move")
    assert (listed.records[2].players, listed.has_more) == (["Müller", ""], False)
    many = server.call("ListRecords", content=b'[Event "?"]\n\n1. e4 *\n\n' * 5001)
    assert (len(many.records), many.has_more) == (5000, True)


@on_sqlite
def test_a_record_that_cannot_be_read_is_refused_with_its_cause(server):
    for fields, cause in [
        ({"content": b""}, "no game"),
        ({"content": b"1. e4 e5\n2. Ke3"}, "line 2"),
        ({"content": b"1. e4", "index": 1}, "index 1"),
        ({"content": b"1. e4", "index": -1}, "negative"),
    ]:
        with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", cause):
            server.call("ReadRecord", **fields)


@on_sqlite
def test_a_record_may_have_ten_thousand_moves_and_no_more(server):
    content = b"Nf3 Nf6 Ng1 Ng8 " * 2500
    assert len(server.call("ReadRecord", content=content).steps) == 1 + 10_000
    with refused("RESOURCE_EXHAUSTED", "TOO_LARGE", "10000 moves"):
        server.call("ReadRecord", content=content + b"Nf3")
