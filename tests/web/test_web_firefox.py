"""A short tour in Firefox. Playwright drives only its own builds of that, so Selenium does."""

import pytest
from service_harness import PATIENCE, program
from web_person import OPENING_31

webdriver = pytest.importorskip("selenium.webdriver")

from selenium.common import StaleElementReferenceException  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

NOTE_FAULTS = """
  window.faults = [];
  for (const kind of ["error", "securitypolicyviolation", "unhandledrejection"]) {
    addEventListener(kind, (event) => event.defaultPrevented || faults.push(kind));
  }
  addEventListener("click", (event) => { window.lastTap = event.timeStamp }, true);
"""


class Fox:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server
        stale = [StaleElementReferenceException]
        self.until = WebDriverWait(driver, PATIENCE, 0.02, stale).until

    def find(self, selector, text=""):
        def found(driver):
            candidates = driver.find_elements("css selector", selector)
            return next((it for it in candidates if text in it.text and it.is_displayed()), None)

        return self.until(found, f"no {selector} with {text!r}")

    def cell(self, name, role="source"):
        return self.find(f'[data-cell="{name}"][data-role={role}]')

    def button(self, label, within=""):
        """The button, once a tap on it would not be the second of a pair."""
        is_new = "return !(performance.now() - window.lastTap < 400)"
        self.until(lambda driver: driver.execute_script(is_new))
        return self.find(f"{within} button:not([aria-disabled])", label)

    def sit(self, hosted):
        store = "localStorage[`boardhouse.game.${arguments[0]}`] = JSON.stringify(arguments[1])"
        self.driver.execute_script(store, hosted.id, {"tokens": hosted.tokens})
        self.driver.execute_script("document.querySelector('main').replaceChildren()")
        self.driver.execute_script("location.hash = `#/game/${arguments[0]}`", hosted.id)
        self.find(".status h2", "to move")
        return hosted

    def act(self):
        return webdriver.ActionChains(self.driver, duration=0)


@pytest.fixture(scope="module")
def driver(server):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(executable_path=program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1280, 900)
        yield driver


@pytest.fixture
def fox(driver, server):
    driver.get("about:blank")
    driver.get(f"http://{server.address}/")
    fox = Fox(driver, server)
    fox.find("h1", "New game")
    driver.execute_script(NOTE_FAULTS)
    yield fox
    assert driver.execute_script("return faults") == []


def test_a_game_is_started_played_by_every_means_and_studied(fox):
    fox.find("[name=opponent][value=here]").click()
    fox.button("Start the game").click()
    fox.cell("f2").click()
    fox.cell("f3", "target").click()
    keys = webdriver.Keys
    fox.cell("e7").send_keys(keys.ENTER)
    fox.cell("e5", "target")
    fox.act().send_keys(keys.DOWN, keys.DOWN, keys.ENTER).perform()
    for source, target in [("g2", "g4"), ("d8", "h4")]:
        fox.act().drag_and_drop(fox.cell(source), fox.find(f"[data-cell={target}]")).perform()
    fox.find(".status", "By checkmate.")
    fox.button("Study").click()
    fox.button("g4??").click()
    fox.find(".lines", "Qh4#")
    fox.find(".notes", "g4 is a blunder.")


def test_draughts_and_mancala_are_played_and_explained(fox, server):
    fox.sit(server.create("draughts-english", position="B:W14:B9,12"))
    fox.find('[data-cell="12"]').click()
    fox.find(".status", "Capture is compulsory.")
    fox.cell("9").click()
    fox.cell("18", "target").click()
    fox.find(".status", "Black wins")

    fox.sit(server.create("kalah"))
    fox.cell("0/3").click()
    fox.find(".status", "South earned an extra turn.")


def test_backgammon_is_played_and_a_double_click_turns_no_cube(fox, server):
    hosted = fox.sit(server.create("backgammon", position=OPENING_31))
    fox.cell("24").click()
    fox.cell("20", "target").click()
    fox.button("Confirm").click()
    # Both in one task, since a busy machine could part two real ones by any time.
    clicks = (
        "for (const detail of [1, 2]) arguments[0].dispatchEvent(new MouseEvent('click', {detail}))"
    )
    fox.driver.execute_script(clicks, fox.button("Double"))
    fox.find("#toasts", "That was a double tap.")
    assert hosted.moves() == ["24/20"]
    fox.button("Double").click()
    fox.button("Drop").click()
    fox.find(".status", "White dropped the double.")
