"""Somebody at a browser, who knows only what the page shows."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

# Runs in the page, because a round trip for each of a game's thousand clicks would take minutes.
PLAY_ON = """async (moves) => {
  let state = 7;
  const pick = (list) => list[(state = (state * 48271) % 2147483647) % list.length];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const headline = () => document.querySelector(".status h2").textContent;
  while (/move$/.test(headline()) && all(".moves button").length < moves) {
    const choices = [
      all("dialog .pieces button"),
      all(".prompts button").filter((button) => /Confirm|Roll|Take/.test(button.textContent)),
      all("[data-role=target]"),
      all("[data-role=source]"),
    ].find((list) => list.length);
    if (choices) pick(choices).click();
    await new Promise((resolve) => setTimeout(resolve));
  }
}"""


class Person:
    def __init__(self, page, server):
        self.page, self.server, self.home = page, server, f"http://{server.address}/"
        self.faults, self.requests = [], []
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self.note_violation)
        page.on("request", lambda request: self.requests.append(request.url))
        self.headline = page.locator(".status h2")
        self.status = page.locator(".status")
        self.moves = page.locator(".moves button")

    def note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, fragment):
        self.page.goto(fragment if fragment.startswith("http") else self.home + fragment)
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
            else:
                page.get_by_label(label).fill(value)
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

    def press(self, name):
        self.button(name).click()

    def cell(self, name, role=None):
        condition = f"[data-role={role}]" if role else ""
        return self.page.locator(f'[data-cell="{name}"]{condition}')

    def expect_cells(self, role, names):
        cells = self.page.locator(f"[data-role={role}]")
        expect(cells).to_have_count(len(names))
        assert {cell.get_attribute("data-cell") for cell in cells.all()} == set(names)

    def click(self, source, *targets):
        self.cell(source, "source").click()
        for target in targets:
            self.cell(target, "target").click()

    def play_on(self, moves=10_000):
        """Clicks on what the page offers, until the game is over or has so many moves."""
        self.page.evaluate(PLAY_ON, moves)
