"""Starting games, and finding them again."""

import re

from playwright.sync_api import expect
from service_harness import FOOLS_MATE

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }});
}"""
PIECES = "(all) => all.map((it) => it.getAttribute('href') + it.style.transform).sort()"


def test_games_are_listed_by_their_last_move_kept_fresh_and_removed(visit, server):
    person = visit(server)
    older, newer = server.create("oware"), server.create(players=[{}, {"open": True}])
    person.sit(older, 0).sit(newer, 0).open("#/open")
    while older.play(older.legal_moves()[0]).update_time == newer.game.update_time:
        pass
    cards = person.open("#/").page.locator(".games li")
    expect(cards).to_contain_text(["Oware", "Waiting for an opponent"])
    newer.join(1)
    person.wait(3000)
    expect(cards.last).to_contain_text("Your move")

    person.tap(cards.first.get_by_role("button", name="Remove"))
    person.page.reload()
    expect(cards).to_have_text([re.compile("^Chess", re.I)], use_inner_text=True)
    expect(person.open(f"#/game/{older.id}").button("Offer draw")).to_be_enabled()


def test_an_invitation_has_its_terms_and_a_late_guest_watches(visit, server):
    host = visit(server).begin("backgammon", "Friend by link", match_length="7", crawford="No")
    link = host.page.get_by_label("Invitation link").input_value()
    first, second = visit(server, link), visit(server, link)
    expect(second.page.get_by_role("main")).to_contain_text("Match to 7 · Crawford: no")
    first.press("Join the game")
    expect(first.headline).to_be_visible()
    second.press("Join the game")
    second.tap(second.page.get_by_role("link", name="Watch"))
    expect(second.status).to_contain_text("You are watching.")

    host.open("#/")
    expect(host.page.locator("summary")).to_have_text("Options · Match to 7 · Crawford: no")
    expect(host.page.get_by_label("Match length")).to_have_value("7")


def test_a_bad_option_is_pointed_out_in_a_players_words(visit, server):
    person = visit(server)
    page = person.page
    page.get_by_role("radio", name="Backgammon").check()
    fold, problem = page.get_by_text("Options", exact=True), page.locator(".problem")
    fold.click()
    page.get_by_label("Match length").fill("7")
    page.get_by_label("Jacoby").select_option("Yes")
    expect(problem).to_contain_text("match length")

    def spoil_another_field_first(route):
        page.get_by_label("Max cube").fill("1")
        route.continue_()

    page.route("**/InspectPosition", spoil_another_field_first, times=1)
    page.get_by_label("Jacoby").select_option("No")
    expect(problem).to_be_empty()
    page.locator("details").evaluate("(it) => { it.open = false }")
    page.get_by_role("button", name="Start the game").dispatch_event("click")
    expect(problem).to_contain_text("Max cube")
    expect(page.get_by_label("Max cube")).to_be_visible()

    for family in page.locator("[name=family]").all():
        family.check()
        for variant in page.get_by_role("combobox", name="Variant").locator("option").all():
            page.get_by_role("combobox", name="Variant").select_option(label=variant.inner_text())
            assert not re.search(r"_|\bseat", page.locator("form").text_content())


def test_the_preview_of_chess960_is_the_position_that_starts(visit, server):
    person = visit(server)
    page = person.page
    standard = page.locator(".preview svg").element_handle()
    page.get_by_role("combobox", name="Variant").select_option("chess960")
    standard.wait_for_element_state("hidden")
    previewed = page.locator(".preview use").evaluate_all(PIECES)
    person.press("Start the game")
    expect(person.headline).to_have_text("Your move")
    assert page.locator(".board use").evaluate_all(PIECES) == previewed


def test_a_browser_without_storage_says_so_and_plays(visit, server):
    person = visit(server)
    person.page.add_init_script(BLOCK_STORAGE)
    person.page.reload()
    person.begin("chess")
    expect(person.toasts).to_contain_text("storage is blocked")
    person.click("e2", "e4")
    expect(person.moves).to_have_text(["e4"])


def test_a_rematch_exchanges_the_sides(visit, server):
    host = visit(server).begin("chess", "Friend by link", your_name="Ann", clock="10 min + 5 s")
    guest = visit(server, host.page.get_by_label("Invitation link").input_value())
    guest.press("Join the game")
    for number, move in enumerate(FOOLS_MATE):
        [host, guest][number % 2].click(move[:2], move[2:])
    first = host.game_id
    host.press("Rematch")
    expect(host.headline).to_have_text("Waiting for an opponent")
    guest.press("Rematch")
    expect(guest.headline).to_have_text("Your move")
    expect(host.headline).to_have_text("White to move")
    expect(guest.page.locator("[data-place=far]")).to_contain_text("AnnBlack10:00")
    assert host.game_id == guest.game_id != first

    hosted = server.create(
        "backgammon", options={"match_length": "3"}, players=[{}, {"bot_level": 2}]
    )
    hosted.act("Resign", 0)
    host.sit(hosted, 0).press("Rematch")
    expect(host.page.locator("[data-place=far]")).to_contain_text("level 2White")
    expect(host.page.locator("[data-place=near] .score")).to_have_text("0 of 3")
