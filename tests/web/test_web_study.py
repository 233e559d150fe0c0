"""Studying a record in the page."""

from playwright.sync_api import expect

import boardhouse as bh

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
    expect(page.locator("[data-place=near]")).to_contain_text("Müller")
    page.reload()
    expect(person.moves).to_have_text(["f3", "e5", "g4", "Qh4#"])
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
    expect(person.moves).to_have_text(["11-15", "22-18", "15x22"])


def test_a_bot_that_cannot_analyse_says_so(visit, start):
    server = start("--bot", "careless=random")
    person = visit(server, f"#/study/{server.create().id}")
    person.page.get_by_label("The bot that analyses").select_option("careless")
    expect(person.page.locator(".lines")).to_contain_text("cannot analyse")


def test_a_played_game_is_downloaded_and_studied(visit, server, tmp_path):
    person = visit(server).begin("backgammon")
    person.play_on(moves=3)
    person.press("Resign")
    person.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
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
    expect(person.moves.nth(2)).to_have_text(written[2])
