"""Somebody at a browser, who knows only what the page shows."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
# In milliseconds. After this long a tap is not the second of a pair, and every button takes taps.
PAUSE = 800

# Runs in the page, because a round trip for each of a game's thousand clicks would take minutes.
PLAY_ON = """async (moves) => {
  let state = 7;
  const pick = (list) => list[(state = (state * 48271) % 2147483647) % list.length];
  const all = (selector) => [...document.querySelectorAll(selector)];
  while (!all(".result").length && all(".moves .move").length < moves) {
    const choices = [
      all("dialog .pieces button"),
      all(".prompts button").filter((button) => /Confirm|Roll|Take/.test(button.textContent)),
      all("[data-role=target]"),
      all("[data-role=source]"),
      /skip/.test(all(".status")[0].textContent) ? all("[data-cell$=store], [data-cell$=off]") : [],
    ].find((list) => list.length);
    // A key pressed elsewhere first, so that the same button twice is no double tap.
    document.body.click();
    if (choices) pick(choices).click();
    await new Promise((resolve) => setTimeout(resolve));
  }
}"""


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Person:
    def __init__(self, page, server):
        self.page, self.server, self.home = page, server, f"http://{server.address}/"
        self.faults, self.requests = [], []
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self.note_violation)
        page.on("request", lambda request: self.requests.append(request.url))
        self.headline = page.locator(".status h2")
        self.status = page.locator(".status")
        self.moves = page.locator(".moves .move")
        self.toasts = page.get_by_role("log")

    def note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, fragment):
        self.page.goto(fragment if fragment.startswith("http") else self.home + fragment)
        return self

    def sit(self, hosted, *seats):
        """Opens a game that the test has made, with the tokens of these seats."""
        tokens = [token if seat in seats else "" for seat, token in enumerate(hosted.tokens)]
        store = "([id, tokens]) => localStorage[`boardhouse.game.${id}`] = JSON.stringify({tokens})"
        self.page.evaluate(store, [hosted.id, tokens])
        self.page.evaluate("document.querySelector('main').replaceChildren()")
        self.open(f"#/game/{hosted.id}")
        expect(self.headline).to_be_visible()
        return self

    def study(self, record):
        self.open("#/open").page.get_by_label("paste a record").fill(record)
        self.press("Open")
        return self

    def second_tab(self):
        return Person(self.page.context.new_page(), self.server).open(self.page.url)

    def begin(self, variant, opponent="Same screen", position="", **fields):
        """Fills in the form, whose fields are named by their labels, and starts the game."""
        page = self.open("#/").page
        family = variant.removesuffix("960").split("-")[0]
        page.get_by_role("radio", name=family).check()
        page.get_by_role("combobox", name="Variant").select_option(variant)
        page.get_by_role("radio", name=opponent).check()
        page.get_by_text("Options", exact=True).click()
        page.get_by_label("Start from").fill(position)
        for name, value in fields.items():
            label = name.replace("_", " ")
            if name == "side":
                page.get_by_role("radio", name=value).check()
            elif name in ("strength", "clock"):
                page.get_by_role("combobox", name=label).select_option(label=value)
            elif (control := page.get_by_label(label)).locator("option").count():
                control.select_option(label=value)
            else:
                control.fill(value)
        self.press("Start the game")
        expect(self.headline).to_be_visible()
        return self

    @property
    def game_id(self):
        return self.page.url.rsplit("/", 1)[1]

    def hosted(self):
        return self.server.call("GetGame", game_id=self.game_id, include_moves=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, control):
        """One tap, well after the one before it."""
        control.wait_for()
        self.page.clock.fast_forward(PAUSE)
        control.click()

    def press(self, name):
        self.tap(self.button(name))

    def confirm(self, name):
        self.tap(self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True))

    def stop_time(self):
        """From now on the page's time passes only by `wait`, `tap` and `double_tap`."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 3600)
        return self

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)

    def double_tap(self, control, until=None):
        """Two taps on one spot. The second comes once the first has brought `until` about."""
        x, y = middle(control)
        self.wait(PAUSE)
        self.page.mouse.click(x, y)
        if until:
            until.wait_for()
        self.wait(250)
        self.page.mouse.click(x, y)
        self.wait(PAUSE)

    def cell(self, name, role=None):
        condition = f"[data-role={role}]" if role else ""
        return self.page.locator(f'[data-cell="{name}"]{condition}')

    def expect_cells(self, role, names):
        cells = self.page.locator(f"[data-role={role}]")
        expect(cells).to_have_count(len(names))
        assert {cell.get_attribute("data-cell") for cell in cells.all()} == set(names)

    def click(self, source, *targets):
        self.tap(self.cell(source, "source"))
        for target in targets:
            self.tap(self.cell(target, "target"))

    def play_on(self, moves=10_000):
        """Clicks on what the page offers, until the game is over or has so many moves."""
        self.page.evaluate(PLAY_ON, moves)
