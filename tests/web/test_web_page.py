"""The page as a whole: its files, its policy, and who can use it."""

from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web_person import PHONE

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "crates/web/static"
AXE = ROOT / "node_modules/axe-core/axe.min.js"


def get(server, path):
    connection = HTTPConnection(server.address)
    connection.request("GET", path)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_every_file_is_served_under_a_strict_policy_and_all_are_small(start):
    server = start("--api-key", "a-key-of-sixteen-letters")
    assert server.process.stdout.readline() == f"play at http://{server.address}/\n"
    modules = [f"/{path.relative_to(STATIC)}" for path in STATIC.glob("*/**/*.*")]
    size = 0
    for path in ["/", "/icon.svg", *modules]:
        response, body = get(server, path)
        policy = response.headers["content-security-policy"]
        assert response.status == 200, path
        assert policy.startswith("default-src 'none';")
        assert "unsafe" not in policy
        size += len(body)
    assert size < 200_000


def test_a_flag_turns_the_page_off(start):
    server = start("--no-web")
    assert b"<html" not in get(server, "/")[1]
    assert server.create().play("e4").version == 1


@pytest.mark.parametrize(
    "device", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["wide", "phone"]
)
def test_every_page_is_accessible_and_fits_the_screen(visit, server, device):
    if not AXE.exists():
        pytest.skip("needs npm ci")
    person = visit(server, **device)
    page = person.page
    page.evaluate(AXE.read_text())

    def check():
        violations = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in violations] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    for variant in ["mancala-oware", "backgammon", "draughts-international"]:
        person.begin(variant, clock="10 min + 5 s").play_on(moves=2)
        check()
    person.press("Rules")
    check()
    person.open(f"#/study/{person.game_id}")
    expect(page.locator(".lines li")).to_have_count(3)
    check()
    person.begin("chess", "Friend by link", your_name="W" * 33)
    check()
    for fragment, heading in [("#/", "Your games"), ("#/open", "Study a game")]:
        person.open(fragment)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        check()


def test_the_whole_board_is_in_sight_on_a_phone_held_either_way(visit, server):
    person = visit(server, **PHONE)
    for variant in ["chess", "backgammon", "mancala-kalah"]:
        person.begin(variant)
        for width, height in [(740, 360), (360, 740)]:
            person.page.set_viewport_size({"width": width, "height": height})
            person.page.evaluate("scrollTo(0, 0)")
            for part in [".board", "[data-place=near]", "[data-place=far]", ".status"]:
                expect(person.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_choice_of_dark_colours_is_kept(visit, server):
    person = visit(server, color_scheme="light")
    person.press("Switch between light and dark")
    person.page.reload()
    expect(person.page.locator("body")).to_have_css("background-color", "rgb(23, 21, 19)")
