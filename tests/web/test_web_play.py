"""Playing through the page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from web_person import OPENING_31, PAUSE, PHONE

import boardhouse as bh


@pytest.mark.parametrize(
    ("variant", "level"),
    [("chess", 4), ("draughts-english", 3), ("mancala-kalah", 3), ("backgammon", 2)],
)
def test_a_whole_game_against_a_bot(visit, server, variant, level):
    person = visit(server).begin(variant, "Computer", strength=f"Level {level}")
    person.play_on()
    hosted = person.hosted()
    gain = hosted.game.outcome.returns[0]
    assert len(hosted.moves) > 5
    expect(person.headline).to_contain_text(
        "You win" if gain > 0 else "You lose" if gain else "Draw"
    )
    expect(person.moves).to_have_count(sum(move != "roll" for move in hosted.moves))


def test_some_moves_of_every_variant(visit, server):
    person = visit(server)
    for variant in bh.variants():
        hosted = server.create(variant, auto_pass=True)
        person.sit(hosted, 0, 1).play_on(moves=6)
        assert len(hosted.moves()) >= 6, variant


def test_chess_by_mouse_keys_and_dragging_to_mate(visit, server):
    person = visit(server, reduced_motion="no-preference").begin("chess")
    person.click("f2")
    person.expect_cells("target", ["f3", "f4"])
    person.cell("f3").click()

    person.cell("e7", "source").focus()
    for key in ["Enter", "ArrowDown", "ArrowDown", "Enter"]:
        person.page.keyboard.press(key)

    person.cell("g2", "source").drag_to(person.cell("g5"))
    expect(person.cell("g2")).to_have_accessible_name("g2, white pawn, picked up")
    person.cell("g2").drag_to(person.cell("g4"))
    person.click("d8", "h4")
    expect(person.moves).to_have_text(["f3", "e5", "g4", "Qh4#"])
    expect(person.status).to_contain_text("Black winsBy checkmate.")
    expect(person.cell("e1")).to_have_accessible_name("e1, white king, in check")

    person.press("Previous move")
    expect(person.cell("d8")).to_have_accessible_name("d8, black queen")


def test_promotion_and_castling_by_touch(visit, server):
    person = visit(server, **PHONE).begin("chess960", position="8/P6k/8/8/8/8/8/1R3K2 w Q - 0 1")
    for source, target in [("f1", "b1"), ("h7", "h6"), ("a7", "a8")]:
        person.cell(source, "source").tap()
        person.cell(target, "target").tap()
    person.page.clock.fast_forward(PAUSE)
    person.button("Knight").tap()
    expect(person.moves).to_have_text(["O-O-O", "Kh6", "a8=N"])


def test_a_capture_by_a_chosen_route_can_be_taken_back_halfway(visit, server):
    person = visit(server).begin("draughts-english", position="B:W6,7,14,15,32:BK2")
    expect(person.status).to_contain_text("You must capture.")
    person.click("2", "9")
    expect(person.cell("9", "selected")).to_be_visible()
    person.press("Undo")
    expect(person.cell("6")).to_have_accessible_name("6, white man")
    person.click("2", "11", "18", "9", "2")
    expect(person.moves).to_have_text(["2x11x18x9x2"])


def test_a_missed_capture_is_huffed(visit, server):
    person = visit(server).begin("draughts-playtive", position="W:Wc3,e3,g1:Bd4,b8")
    person.click("g1", "h2")
    person.expect_cells("source", ["c3", "e3"])
    person.click("e3")
    expect(person.moves).to_have_text(["g1-h2 huff e3"])


def test_sowing_shows_the_counts(visit, server):
    person = visit(server, reduced_motion="no-preference").begin("mancala-kalah", seeds_per_pit="3")
    person.click("0/4")
    expect(person.cell("0/5")).to_have_accessible_name("South's pit 5, 4 seeds, can move")
    expect(person.page.locator(".tally")).to_have_text([*"3330441", *"3333330"])


def test_a_backgammon_play_is_sent_only_when_confirmed(visit, server):
    person = visit(server).begin("backgammon", position=OPENING_31)
    person.click("24", "20")
    expect(person.button("Confirm")).to_be_visible()
    person.page.keyboard.press("Escape")
    person.click("6", "5")
    person.click("8", "5")
    expect(person.page.locator("[data-place=near]")).to_contain_text("163 pips")
    assert person.hosted().moves == []
    person.press("Confirm")
    person.press("Double")
    expect(person.status).to_contain_text("Black doubles the stake to 2.")
    person.press("Drop")
    expect(person.moves).to_have_text(["8/5 6/5", "double", "drop"])
    expect(person.status).to_contain_text("Black winsWhite dropped the double.")


def test_clicks_count_while_a_checker_is_still_in_the_air(visit, server):
    person = visit(server, reduced_motion="no-preference").begin("backgammon", position=OPENING_31)
    page = person.page
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    person.click("24")
    person.expect_cells("target", ["23", "21", "20"])
    person.cell("23").click()
    page.wait_for_function("() => document.getAnimations().length")
    person.cell("20").click()
    person.click("8")
    page.evaluate("document.getAnimations()[0].finish()")
    person.expect_cells("target", ["5"])
    expect(page.get_by_role("log")).to_be_empty()


def test_a_checker_enters_from_the_bar_and_hits(visit, server):
    position = "XGID=-BBCBBB---------a---bb-bbA:1:1:1:63:0:0:0:0:10"
    person = visit(server).begin("backgammon", position=position)
    expect(person.status).to_contain_text("The roll is 6 and 3.")
    expect(person.page.locator("[data-place=near]")).to_contain_text("70 pips · Cube at 2")
    person.expect_cells("source", ["0/bar"])
    person.click("0/bar")
    person.expect_cells("target", ["22", "19", "16"])
    person.cell("16").click()
    expect(person.cell("1/bar")).to_have_accessible_name("Black's bar, 1 black checker")


def test_the_chosen_side_is_near_and_the_rules_are_a_click_away(visit, server):
    person = visit(server).begin("draughts-frisian", "Computer", "W:W31,32:B1", side="Black")
    expect(person.headline).to_have_text("Your move")
    expect(person.page.locator("[data-place=near]")).to_contain_text("YouBlack")
    expect(person.page.locator("[data-place=far]")).to_contain_text("White · +1 man")
    person.press("Turn the board")
    expect(person.page.locator("[data-place=far]")).to_contain_text("You")
    person.press("Rules")
    expect(person.page.get_by_role("dialog")).to_contain_text("along rows and columns")


def test_a_hint_a_takeback_and_a_resignation_against_a_named_bot(visit, start):
    person = visit(start("--bot", "quick=alphabeta:depth=1"))
    position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    person.begin("chess", "Computer", position, strength="Bot: quick", clock="10 min + 5 s")
    expect(person.page.locator("[data-place=far]")).to_contain_text("quick")
    expect(person.page.locator("[data-place=near] .clock")).to_have_text(re.compile(r"^9:\d\d$"))
    person.click("a1", "a2")
    expect(person.moves).to_have_count(2)
    person.press("Take back")
    expect(person.moves).to_have_count(0)
    person.cell("a1", "source").wait_for()
    person.press("Hint")
    expect(person.status).to_contain_text("The engine would play Ra8#.")
    person.click("a1", "b1")
    person.press("Resign")
    person.confirm("Resign")
    expect(person.status).to_contain_text("You loseWhite resigned.")

    person.open("#/").page.get_by_role("link", name="quick").click()
    expect(person.moves).to_have_count(2)
