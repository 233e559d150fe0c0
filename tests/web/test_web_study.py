"""Studying a record in the page."""

import re

import pytest
from playwright.sync_api import expect

import boardhouse as bh

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
RECORDS = """[White "Müller"]

1. f3 e5 2. g4 {<b>Fatal</b> [%clk 0:01:00]} Qh4# 0-1

[Event "Second"]

1. d4 *
"""


def test_an_uploaded_record_is_stepped_through_with_the_engine(visit, server):
    person = visit(server, "#/open")
    page = person.page
    file = {"name": "a.pgn", "mimeType": "text/plain", "buffer": RECORDS.encode("latin-1")}
    page.get_by_label("Choose a file").set_input_files(file)
    page.get_by_role("link", name="Müller").click()
    expect(page.locator("[data-place=near]")).to_contain_text("Müller")
    page.reload()
    expect(person.moves).to_have_text([re.compile("^f3"), re.compile("^e5"), "g4??", "Qh4#"])
    for key in ["End", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.locator(".comment")).to_have_text("<b>Fatal</b>")
    expect(page.locator(".lines li")).to_have_count(3)
    expect(page.locator(".lines li").first).to_have_text("LossQh4#")

    # Black's win is at the bottom right of the graph.
    area = page.locator(".graph .area")
    page.wait_for_function("area => area.getBBox().width == 300", arg=area.element_handle())
    assert area.evaluate("area => area.isPointInFill({x: 299, y: 65})")

    page.get_by_role("link", name="Next game").click()
    expect(person.moves).to_have_text(["d4"])


def test_a_pasted_record_is_refused_with_its_cause_until_it_is_mended(visit, server):
    person = visit(server, "#/open")
    person.page.get_by_role("combobox").select_option("draughts-english")
    text = person.page.get_by_label("paste a record")
    text.fill("1. 11-15 22-18\n2. 9-13")
    person.press("Open")
    expect(person.page.locator(".problem")).to_contain_text("Line 2")
    text.fill("1. 11-15 22-18\n2. 15x22")
    person.press("Open")
    expect(person.moves).to_contain_text(["11-15", "22-18", "15x22"])


def test_a_bot_that_cannot_analyse_says_so(visit, start):
    server = start("--bot", "careless=random")
    person = visit(server, f"#/study/{server.create().id}")
    person.page.get_by_label("The bot that analyses").select_option("careless")
    expect(person.page.locator(".lines")).to_contain_text("cannot analyse")


def test_a_played_game_is_downloaded_and_studied(visit, server, tmp_path):
    person = visit(server).begin("backgammon")
    person.play_on(moves=3)
    person.press("Resign")
    person.confirm("Resign")
    person.button("Study the game").wait_for()
    written = person.moves.all_text_contents()
    with person.page.expect_download() as download:
        person.press("Download the record")
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    [record] = bh.read_records(path)
    assert path.suffix == ".mat"
    assert record.moves[:3] == person.hosted().moves[:3]

    person.press("Study the game")
    expect(person.page.locator(".lines li")).to_have_count(3)
    expect(person.moves.nth(2)).to_contain_text(written[2])


def test_a_file_is_listed_and_a_bad_game_blocks_no_other(visit, server):
    games = [f'[White "Player {n}"]\n\n1. {"e5" if n == 2 else "e4"} *\n\n' for n in range(1, 30)]
    person = visit(server).study("".join(games))
    page = person.page
    expect(page.get_by_role("listitem")).to_have_count(29)
    expect(page.get_by_role("listitem").nth(1)).to_contain_text("illegal move")
    page.get_by_label("Find").fill("player 29")
    person.tap(page.get_by_role("listitem").get_by_role("link"))
    expect(page.locator("[data-place=near]")).to_contain_text("Player 29")
    person.open("#/study/file/2")
    expect(page.get_by_role("heading")).to_have_text("Game 2 cannot be read")
    person.tap(page.get_by_role("link", name="Next game"))
    expect(page.locator("[data-place=near]")).to_contain_text("Player 3")


def test_naming_the_variant_keeps_the_chosen_file(visit, server):
    person = visit(server, "#/open")
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"1. 11-15 22-18"}
    person.page.get_by_label("Choose a file").set_input_files(file)
    expect(person.page.locator(".problem")).not_to_be_empty()
    person.page.get_by_role("combobox").select_option("draughts-english")
    expect(person.moves).to_contain_text(["11-15", "22-18"])


def test_a_records_marks_variations_and_move_numbers_are_shown(visit, server):
    fen = "4k3/pp6/8/8/8/8/PP6/4K3 b - - 0 41"
    moves = "41... a6! 42. a3 $14 (42. b3 {Quiet} b6!? (42... Ke7) 43. Ke2) 42... Kd7 *"
    person = visit(server).study(f'[FEN "{fen}"]\n\n{moves}')
    shown = [
        "a6!",
        re.compile(r"a3.* \+="),
        "42. b3",
        "b6!?",
        "42… Ke7",
        "43. Ke2",
        re.compile("Kd7"),
    ]
    expect(person.moves).to_have_text(shown)
    rows = person.page.locator(".moves [data-number]").all()
    assert [row.get_attribute("data-number") for row in rows] == ["41", "42", "42"]
    person.press("42… Ke7")
    expect(person.cell("e7")).to_have_accessible_name("e7, black king")
    person.press("Previous move")
    expect(person.page.locator(".comment")).to_have_text("Quiet")
    person.press("Back to the game")
    expect(person.cell("b3")).to_have_accessible_name("b3, empty")


def test_mistakes_are_marked_as_in_a_review_and_other_moves_can_be_tried(visit, server):
    game = bh.Game("chess", position="6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1")
    game.play("Rb7")
    [judged] = bh.review(game, "engine:nodes=50000").moves
    assert (judged.mark, judged.best) == ("??", "Rb8#")
    person = visit(server).study(str(game.record()))
    person.press("Rb7??")
    expect(person.page.locator(".notes")).to_contain_text("Rb7 is a blunder.")
    person.press("Better is Rb8#")
    expect(person.page.locator(".lines")).to_have_text("White wins. By checkmate.")

    person.press("Start")
    person.click("b1", "b6")
    expect(person.moves).to_have_text(["Rb7??", "1. Rb8#", "1. Rb6??"])
    person.tap(person.page.locator(".lines button").first.filter(has_text="LossRa1+"))
    expect(person.moves.last).to_have_text("Ra1+")


def test_a_tried_play_in_a_match_goes_on_with_a_roll(visit, server):
    hosted = server.create("backgammon", options={"match_length": "3"})
    hosted.play(hosted.legal_moves()[0], "double", "drop")
    person = visit(server, f"#/study/{hosted.id}")
    expect(person.page.locator(".moves .ended")).to_contain_text("wins 1 point")
    person.press("Next move")
    person.press("Roll")
    expect(person.page.locator(".variation .move")).to_contain_text(["roll"])
    expect(person.page.locator(".lines .worth").first).to_be_visible()


@pytest.mark.parametrize("draws", ["automatic", "claim"])
def test_a_game_drawn_by_repetition_is_drawn_for_the_engine_too(visit, server, draws):
    hosted = server.create(position=MATE_IN_ONE, options={"draws": draws})
    hosted.play(*["Ra2", "Kh8", "Ra1", "Kg8"] * 2)
    if draws == "claim":
        hosted.act("ClaimDraw", 0)
    person = visit(server, f"#/study/{hosted.id}")
    person.press("Last move")
    expect(person.page.locator(".lines")).to_have_text("Draw. The same position came up too often.")
    expect(person.page.locator(".graph .area")).to_have_attribute("d", re.compile("L300 35V35z$"))
