"""What the page says is true, and in view."""

import re

from playwright.sync_api import expect
from service_harness import CLOSED_OUT, MINUTE, control
from web_person import PHONE

SIZES = [(375, 553), (360, 560), (768, 954), (740, 360)]
# How many pixels high the type of each text in the drawing is on the screen. It finds and measures
# them in one go, since the page may draw the board anew between two calls.
TYPE_SIZES = """() => [...document.querySelectorAll(".picture text")].map(
  (it) => parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a
)"""
NOTE_DURATIONS = """() => {
  const { animate } = Element.prototype;
  window.durations = [];
  Element.prototype.animate = function (frames, timing) {
    durations.push(timing.duration ?? timing);
    return animate.call(this, frames, timing);
  };
}"""


def test_a_hint_knows_that_a_repetition_saves_the_game(visit, server):
    hosted = server.create(position="7k/8/8/8/8/8/qq6/6NK b - - 0 1")
    hosted.play("Kg8", "Nf3", "Kh8", "Ng1", "Kg8", "Nf3", "Kh8")
    # The page offers hints against a bot, which would not have played along.
    record = hosted.ask("ExportGame").text
    person = visit(server).sit(server.create(record=record, players=[{}, {"bot_level": 1}]), 0)
    with person.page.expect_response("**/AnalysePosition") as analysis:
        person.cell("f3", "source").wait_for()
        person.press("Hint")
    expect(person.status).to_contain_text("The engine would play Ng1.")
    assert analysis.value.json()["lines"][0].get("value", 0) == 0


def test_a_hint_for_castling_in_chess960_points_at_the_rook(visit, server):
    position = "4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1"
    hosted = server.create("chess960", position=position, players=[{}, {"bot_level": 1}])
    person = visit(server).sit(hosted, 0)
    person.cell("g1", "source").wait_for()
    person.press("Hint")
    expect(person.status).to_contain_text("The engine would play O-O#.")
    from_g1_to_the_right = "translate(650 750) rotate(0)"
    expect(person.page.locator(".arrow")).to_have_attribute("transform", from_g1_to_the_right)
    expect(person.page.locator(".arrow")).to_have_attribute("d", re.compile("H58v"))


def test_it_is_not_your_move_until_the_sowing_is_over_or_skipped(visit, server):
    clock = control(initial=10 * MINUTE)
    hosted = server.create("kalah", position="4,4,4,4,4,4/0/4,4,4,4,4,20/0 1", time_control=clock)
    person = visit(server, reduced_motion="no-preference").sit(hosted, 0)
    page = person.page
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.evaluate(NOTE_DURATIONS)
    hosted.play("6")
    expect(person.status).to_contain_text("North to moveYour clock is running. Tap the board")
    page.wait_for_function("() => durations.length")
    assert page.evaluate("durations") == [180] * 20, "with a clock, all seeds fly at once"
    person.tap(person.cell("0/1"))
    expect(person.headline).to_have_text("Your move")
    person.click("0/2")
    expect(person.moves).to_have_text(["6", "2"])


def test_a_closed_out_player_sees_every_turn_even_with_reduced_motion(visit, server):
    moves = []
    # With enough doubles, the game is over too soon.
    while not moves:
        hosted = server.create("backgammon", position=CLOSED_OUT, options={"cube": "false"})
        person, moves = visit(server).stop_time().sit(hosted, 0), hosted.legal_moves()
        for _ in range(12):
            if moves:
                hosted.play(moves[0])
                moves = hosted.legal_moves()
    expect(person.moves).to_have_count(12)
    current = person.page.locator(".moves [aria-current]")
    expect(person.status).to_contain_text("White cannot play 6 and 6.")
    person.wait(1300)
    expect(current).to_have_count(0)
    for number in range(10):
        while not person.moves.nth(number).get_attribute("aria-current"):
            assert person.moves.nth(11).get_attribute("aria-current") is None
            person.wait(600)
    person.tap(person.cell("1"))
    expect(person.moves.last).to_have_attribute("aria-current", "step")


def test_a_game_within_a_match_has_a_row_that_leads_to_its_last_board(visit, server):
    position = "XGID=-A-----------------eee----:0:0:1:21:0:0:0:5:10"
    person = visit(server).stop_time().sit(server.create("backgammon", position=position), 0, 1)
    person.click("1", "0/off")
    person.press("Confirm")
    tray = person.cell("0/off")
    for milliseconds in [0, 2000]:
        person.wait(milliseconds)
        expect(person.status).to_contain_text("White wins 2 pointsA gammon")
        expect(tray).to_have_accessible_name("White's tray, 15 white checkers")
    person.wait(1000)
    expect(tray).to_have_accessible_name("White's tray, empty")
    expect(person.page.locator("[data-place=near] .score")).to_have_text("2 of 5")
    person.page.reload()
    person.press("White wins 2 points (2\N{EN DASH}0)")
    expect(tray).to_have_accessible_name("White's tray, 15 white checkers")


def test_a_lost_game_and_a_lost_bot_are_told_and_found_again(visit, start, tmp_path):
    server = start("--bot", "quick=random")
    hosted = server.create(players=[{}, {"bot": "quick"}])
    person = visit(server).sit(hosted, 0)
    command = [f"--listen={server.address}" if "--listen" in it else it for it in server.command]

    def restart(command):
        server.command = command
        server.restart()

    database = command[command.index("--database") + 1]
    restart([str(tmp_path / "other.sqlite") if it == database else it for it in command])
    expect(person.status).to_contain_text("Out of touchThis server has no such game.")
    person.expect_cells("source", [])
    restart(command[:-2])
    person.click("e2", "e4")
    expect(person.status).to_contain_text("no longer has the bot “quick”")
    restart(command)
    expect(person.moves).to_have_count(2)
    expect(person.headline).to_have_text("Your move")


def test_the_time_that_a_restart_gives_back_is_shown(visit, start):
    server = start()
    hosted = server.create(time_control=control(initial=10 * MINUTE))
    person = visit(server).sit(hosted, 0)
    server.stop()
    server.command[server.command.index("--listen=127.0.0.1:0")] = f"--listen={server.address}"
    person.page.clock.fast_forward(10 * MINUTE)
    clock = person.page.locator("[data-place=near] .clock")
    expect(clock).to_have_text("0:00.0")
    with person.page.expect_response("**/GetGame"):
        server.start()
    expect(clock).to_have_text(re.compile(r"^[5-9]:\d\d$"))


def test_what_is_urgent_is_in_view_on_small_screens(visit, server):
    person = visit(server, **PHONE)
    page = person.page

    def check(*parts):
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("scrollTo(0, 0)")
            for part in [page.locator(".board"), *parts]:
                expect(part).to_be_in_viewport(ratio=0.99)

    hosted = server.create(time_control=control(initial=MINUTE * 9), players=[{}, {"name": "Ben"}])
    hosted.play("e4", "e5")
    hosted.act("OfferDraw", 1)
    hosted.act("OfferTakeback", 1)
    person.sit(hosted, 0)
    check(page.locator(".offers"), person.button("Accept the takeback"), person.headline)
    hosted.act("Resign", 1)
    check(person.headline, page.get_by_text("Black resigned."), person.button("New game"))

    person.sit(server.create("draughts-playtive", position="W:Wc3,g1:Bd4,b8"), 0).click("g1", "h2")
    check(page.get_by_text("You passed up a capture."), person.button("Undo"))

    hosted = server.create("backgammon")
    hosted.play(hosted.legal_moves()[0], "double")
    person.sit(hosted, 0, 1)
    check(page.get_by_text("doubles the stake"), person.button("Take"))
    hosted.play("drop")
    check(person.headline, page.get_by_text("dropped the double"), person.button("New game"))


def test_the_numbers_on_a_board_can_be_read_on_a_phone(visit, server):
    person = visit(server, **PHONE)
    for variant in ["kalah", "backgammon", "draughts-international", "chess"]:
        person.sit(server.create(variant), 0)
        assert min(person.page.evaluate(TYPE_SIZES)) >= 10, variant
