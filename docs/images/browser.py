"""Makes browser.png, the README's screenshot. It needs a running server, Chromium and Pillow."""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

MOVES = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 c8g4"


def screenshot(address: str) -> bytes:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 960, "height": 660}, reduced_motion="reduce")
        page.goto(address)
        page.get_by_role("radio", name="Same screen").check()
        page.get_by_role("combobox", name="Clock").select_option(label="10 min + 5 s")
        page.get_by_role("button", name="Start the game").click()
        for move in MOVES.split():
            page.click(f"[data-cell={move[:2]}][data-role=source]")
            page.click(f"[data-cell={move[2:]}][data-role=target]")
        expect(page.locator(".moves button").last).to_have_text("Bg4")
        page.click("[data-cell=b3][data-role=source]")
        return page.screenshot()


if __name__ == "__main__":
    png = screenshot(sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:50051/")
    # A palette makes the file a fraction of the size.
    Image.open(io.BytesIO(png)).quantize().save(Path(__file__).with_suffix(".png"), optimize=True)
