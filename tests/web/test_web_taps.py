"""A stray, late or double tap decides nothing, and a button acts on what is shown."""

import os
import random
from collections import Counter

import grpc
import pytest
from playwright.sync_api import expect
from web_person import OPENING_31, PAUSE, PHONE, middle

from boardhouse import grpc as pb

# A match to 5, in which Black has one checker left and has rolled.
BLACK_BEARS_OFF = "XGID=-BBB--------------------a-:0:0:-1:21:0:0:0:5:10"
GAMES = int(os.environ.get("BOARDHOUSE_TAPPED_GAMES", "4"))

# The body is read here too, so that the count is never 0 between a call and the one that it causes.
COUNT_CALLS = """() => {
  const send = fetch;
  window.calls = 0;
  window.fetch = async (url, request) => {
    if (url.endsWith("WatchGame")) return send(url, request);
    calls++;
    try {
      const response = await send(url, request);
      const body = await response.text();
      response.text = async () => body;
      response.json = async () => JSON.parse(body);
      return response;
    } finally {
      calls--;
    }
  };
}"""
# By group, the middle of each thing on the screen that a finger could be aiming at.
AIMS = """() => {
  const groups = document.querySelector("dialog")
    ? ["dialog button"]
    : [".prompts button", ".status button", ".actions button:enabled",
       "[data-role=target]", "[data-role=source]"];
  const aim = (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, ...button.dataset };
  };
  return groups.map((it) => [...document.querySelectorAll(it)].map(aim)).filter((it) => it.length);
}"""


def test_a_double_tap_neither_offers_nor_answers_a_double(visit, server):
    hosted = server.create("backgammon", position=OPENING_31)
    person = visit(server, **PHONE).stop_time().sit(hosted, 0, 1)
    person.click("24", "20")
    person.double_tap(person.button("Confirm"), until=person.button("Double"))
    person.double_tap(person.button("Double"))
    expect(person.toasts).to_contain_text("Tap “Double” once")
    person.press("Double")
    person.wait(PAUSE)
    person.double_tap(person.button("Drop"))
    person.press("Take")
    person.wait(PAUSE)
    expect(person.status).to_contain_text("White takes the double.")
    assert hosted.moves() == ["24/20", "double", "take"]


def test_a_double_click_neither_huffs_nor_takes_back_twice(visit, server):
    hosted = server.create("draughts-playtive", position="W:Wc3,g1:Bd4,b8")
    person = visit(server).stop_time().sit(hosted, 0)
    person.click("c3")
    person.double_tap(person.cell("b4", "target"), until=person.cell("b4", "source"))
    expect(person.status).to_contain_text("You passed up a capture.")
    person.press("Undo")
    person.click("c3", "e5")
    expect(person.moves).to_have_text(["c3xe5"])

    hosted = server.create(players=[{}, {"bot_level": 1}])
    person.sit(hosted, 0)
    for count, cells in [(2, ["a2", "a3"]), (4, ["h2", "h3"])]:
        person.click(*cells)
        expect(person.moves).to_have_count(count)
    person.double_tap(person.button("Take back"), until=person.cell("h2", "source"))
    person.click("h2", "h4")
    expect(person.moves).to_have_count(4)
    assert hosted.moves()[::2] == ["a2a3", "h2h4"]


def test_offers_have_places_of_their_own_and_ignore_a_late_tap(visit, server):
    hosted = server.create()
    hosted.play("e4", "e5")
    person = visit(server, **PHONE).stop_time().sit(hosted, 0)
    before = person.button("Take back").bounding_box()
    hosted.act("OfferTakeback", 1)
    spot = middle(person.button("Accept the takeback"))
    person.wait(PAUSE)
    hosted.act("OfferDraw", 1)
    for aim in [middle(person.button("Accept the draw")), spot]:
        person.page.mouse.click(*aim)
    person.wait(PAUSE)
    assert person.button("Take back").bounding_box() == before

    person.press("Decline the draw")
    person.wait(PAUSE)
    expect(person.button("Accept the draw")).to_have_count(0)
    person.press("Accept the takeback")
    person.wait(PAUSE)
    expect(person.moves).to_have_text(["e4"])
    assert not hosted.read().HasField("outcome")


def test_a_question_does_not_outlive_what_it_asks_about(visit, server):
    hosted = server.create("backgammon", position=BLACK_BEARS_OFF)
    person = visit(server).stop_time().sit(hosted, 0)
    dialog = person.page.get_by_role("dialog")
    person.press("Call off")
    hosted.play("1/off")
    expect(dialog).to_have_count(0)
    expect(person.toasts).to_contain_text("nothing was given up")

    # The last board is still in view, and the next game is not.
    person.wait(PAUSE)
    expect(person.headline).to_have_text("Black wins 1 point")
    expect(person.button("Resign")).to_be_disabled()
    person.tap(person.cell("1"))
    person.press("Resign")
    person.confirm("Resign this game")
    hosted.act("Resign", 1, value=hosted.game.values_at_risk[1])
    expect(dialog).to_have_count(0)
    person.wait(PAUSE)
    expect(person.toasts).to_contain_text("so that was not done")
    assert hosted.read().board.score.points[1] == 1

    hosted = server.create(position="8/P6k/8/8/8/8/8/5K2 w - - 0 1")
    person.sit(hosted, 0).click("a7", "a8")
    expect(dialog).to_be_visible()
    hosted.act("Resign", 1)
    expect(dialog).to_have_count(0)


def test_a_call_that_an_unseen_move_overtakes_is_not_obeyed(visit, server):
    hosted = server.create()
    person = visit(server).sit(hosted, 1)
    person.page.route("**/AbortGame", lambda route: (hosted.play("e4"), route.continue_()))
    person.press("Call off")
    person.confirm("Call off")
    expect(person.toasts).to_contain_text("The game had moved on")
    assert not hosted.read().HasField("outcome")


def meddle(hosted, dice):
    """What a friend might do meanwhile, unless the server refuses it."""
    game, legal = hosted.read(), hosted.legal_moves()
    try:
        if game.board.cube.offered:
            if dice.random() < 0.3:
                hosted.play("take")
        elif game.HasField("draw_offer") and game.draw_offer == 0:
            hosted.act("DeclineDraw", 1)
        elif dice.random() < 0.25:
            hosted.act(dice.choice(["OfferDraw", "OfferTakeback"]), 1)
        elif game.seat == 1 or dice.random() < 0.1:
            hosted.play(dice.choice(legal))
    except grpc.RpcError as error:
        assert pb.error_info(error).reason == "NOT_NOW"  # noqa: PT017


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
def test_random_double_taps_end_no_game_and_turn_no_cube(visit, server, device):
    person, seen = visit(server, **device), Counter()
    page = person.page
    page.evaluate(COUNT_CALLS)
    person.stop_time()

    def tap(aim, then_wait):
        x, y = (aim[axis] + dice.uniform(-3, 3) for axis in "xy")
        page.touchscreen.tap(x, y) if device else page.mouse.click(x, y)
        page.wait_for_function("() => !calls", polling=1)
        person.wait(then_wait)

    for number in range(bool(device), GAMES, 2):
        dice = random.Random(number)
        variant = ["backgammon", "chess", "kalah", "backgammon", "draughts-playtive"][number % 5]
        hosted = server.create(variant)
        person.sit(hosted, *[0, 1][: 1 + number // 2 % 2])
        for _ in range(25):
            meddle(hosted, dice)
            version = hosted.game.version
            if hosted.is_over:
                break
            person.wait(dice.choice([0, PAUSE, PAUSE]))
            groups = page.evaluate(AIMS)
            aim = dice.choice(dice.choice(groups)) if groups else {"x": 9, "y": 200}
            tap(aim, dice.randint(150, 300))
            # Two taps on a checker pick it up and put it down, so no play would ever be made.
            if variant != "backgammon" or "cell" not in aim:
                tap(aim, 0)
            person.wait(PAUSE)
            page.wait_for_function("() => !calls", polling=1)
            events = hosted.events()[version + 1 :]
            done = [pb.EventKind.Name(event.kind).removeprefix("EVENT_KIND_") for event in events]
            assert done in ([], ["MOVED"], ["DRAW_OFFERED"], ["TAKEBACK_OFFERED"])
            assert not {"double", "take", "drop"} & {event.move.text for event in events}
            seen.update([*done, "decisive" if "decisive" in aim else "other"])
            if hosted.read().HasField("outcome"):
                break
        seen[hosted.game.outcome.reason or "unfinished"] += 1
    print(dict(seen))
    assert seen["decisive"] > 0
