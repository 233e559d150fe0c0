"""Several browsers at one game, and trouble on the way."""

from playwright.sync_api import expect
from service_harness import control

MARKUP = "<img src=x onerror=alert(1)>"
KEY = "a-key-of-sixteen-letters"
NOTE_FLIGHTS = """() => {
  const { animate } = Element.prototype;
  window.flights = [];
  Element.prototype.animate = function (frames, timing) {
    flights.push(frames.transform);
    return animate.call(this, frames, timing);
  };
}"""


def invite(visit, server):
    host = visit(server).begin("chess", "Friend by link", your_name=MARKUP)
    link = host.page.get_by_label("Invitation link").input_value()
    expect(host.status).to_contain_text("This address works only on this computer.")
    guest = visit(server, link)
    expect(guest.page.get_by_role("heading")).to_have_text(f"{MARKUP} invites you to a game")
    guest.page.get_by_label("Your name").fill("Guest")
    guest.press("Join the game")
    expect(host.headline).to_have_text("Your move")
    return host, guest, link


def test_two_browsers_play_each_other_across_a_restart(visit, start):
    server = start("--log-level=debug")
    host, guest, link = invite(visit, server)
    host.click("f2", "f3")
    guest.click("e7", "e5")
    host.cell("g2", "source").wait_for()

    server.stop()
    for person in (host, guest):
        expect(person.page.get_by_role("alert")).to_contain_text("cannot be reached")
    host.click("g2", "g4")
    server.command[server.command.index("--listen=127.0.0.1:0")] = f"--listen={server.address}"
    server.start()

    expect(guest.moves).to_have_text(["f3", "e5", "g4"])
    guest.page.reload()
    guest.second_tab().click("d8", "h4")
    expect(guest.status).to_contain_text("You winBy checkmate.")
    expect(host.status).to_contain_text("You loseBy checkmate.")
    expect(host.page.get_by_role("alert")).to_have_count(1)
    expect(host.page.get_by_role("alert")).to_be_empty()
    seating = host.page.evaluate(
        "JSON.parse(localStorage[`boardhouse.game.${location.hash.slice(7)}`])"
    )
    log = server.log.read_text()
    assert host.game_id in log
    assert link.rsplit("/", 1)[1] not in log
    assert seating["tokens"][0] not in log


def test_a_move_whose_answer_is_lost_is_made_once(visit, server):
    person = visit(server).begin("mancala-kalah")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    person.page.route("**/MakeMove", lose_the_answer, times=1)
    with person.page.expect_response("**/MakeMove") as retry:
        person.click("0/3")
    assert (retry.value.status, person.hosted().moves) == (200, ["3"])


def test_offers_need_consent_and_a_third_person_only_watches(visit, server):
    host, guest, link = invite(visit, server)
    expect(guest.page.locator("[data-place=far] .name")).to_have_text(MARKUP)
    watcher = visit(server, link)
    watcher.page.get_by_role("link", name="Watch").click()

    host.click("e2", "e4")
    expect(watcher.moves).to_have_text(["e4"])
    expect(watcher.status).to_contain_text("You are watching.")
    watcher.expect_cells("source", [])
    host.press("Take back")
    guest.press("Accept the takeback")
    host.click("d2", "d4")
    expect(watcher.moves).to_have_text(["d4"])

    host.press("Offer draw")
    guest.press("Decline the draw")
    expect(host.page.get_by_role("log")).to_contain_text("Guest declines the draw.")
    guest.press("Offer draw")
    expect(host.status).to_contain_text("Guest offers a draw.")
    host.press("Accept the draw")
    expect(watcher.status).to_contain_text("DrawBy agreement.")


def test_a_watcher_sees_a_move_glide(visit, server):
    hosted = server.create()
    watcher = visit(server, f"#/game/{hosted.id}", reduced_motion="no-preference")
    expect(watcher.headline).to_have_text("White to move")
    watcher.page.evaluate(NOTE_FLIGHTS)
    hosted.play("e4")
    expect(watcher.page.locator("#announcer")).to_contain_text("White: e")
    expect(watcher.page.locator(".visited")).to_have_count(2)
    [(start, end)] = watcher.page.evaluate("flights")
    assert ("(450px, 650px)" in start, "(450px, 450px)" in end) == (True, True)


def test_a_fallen_flag_is_told_in_words(visit, server):
    hosted = server.create(time_control=control(initial=100))
    watcher = visit(server, f"#/game/{hosted.id}")
    expect(watcher.status).to_contain_text("Black winsWhite ran out of time.")
    expect(watcher.page.locator("[data-place=near] .clock")).to_have_text("0:00.0")


def test_a_private_server_asks_for_its_key(visit, start):
    person = visit(start("--api-key", KEY))
    person.page.get_by_label("API key").fill("wrong")
    person.press("Continue")
    expect(person.page.get_by_role("dialog")).to_contain_text("did not accept")
    person.page.get_by_label("API key").fill(KEY)
    person.press("Continue")
    expect(person.button("Start the game")).to_be_visible()
    person.begin("chess").click("e2", "e4")
    expect(person.moves).to_have_text(["e4"])


def test_errors_are_in_a_persons_words(visit, server):
    person = visit(server, "#/game/nonesuch")
    expect(person.page.get_by_role("main")).to_contain_text("no such game")
    person.open("#/").page.get_by_text("Options", exact=True).click()
    person.page.get_by_label("Start from").fill("8/8/8/8/8/8/8/8 w - -")
    person.press("Start the game")
    expect(person.page.locator(".problem")).to_contain_text("king")
