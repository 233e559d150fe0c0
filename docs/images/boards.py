"""Makes boards.png, the README's picture. It needs boardhouse, Pillow and rsvg-convert."""

import io
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

import boardhouse as bh

HEIGHT = 340
GAP = 10


def after(game: bh.Game, moves: str) -> bh.Game:
    for move in moves.split():
        game.play(move)
    return game


def backgammon() -> bh.Game:
    """Black owns the cube, so White's dice are rolled at once."""
    position = "XGID=-a--BBC-B---cD---b-dbbaB--:1:-1:-1:00:2:3:0:7:10"
    game = bh.Game("backgammon", position, dice="manual")
    game.play("roll")
    game.roll(6, 5)
    game.play("24/13")
    game.roll(5, 3)
    return game


def side_by_side(games: list[bh.Game]) -> bytes:
    namespace = "http://www.w3.org/2000/svg"
    ElementTree.register_namespace("", namespace)
    strip, left = ElementTree.Element(f"{{{namespace}}}svg", height=str(HEIGHT)), 0
    for game in games:
        board = ElementTree.fromstring(game.svg())
        width = round(HEIGHT * float(board.attrib["width"]) / float(board.attrib["height"]))
        board.attrib.update(x=str(left), width=str(width), height=str(HEIGHT))
        strip.append(board)
        left += width + GAP
    strip.set("width", str(left - GAP))
    return bytes(ElementTree.tostring(strip))


def main() -> None:
    games = [
        after(bh.Game("chess"), "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 Bg4"),
        after(bh.Game("draughts-international"), "32-28 19-23 28x19 14x23 33-28 23x32 37x28"),
        backgammon(),
        after(bh.Game("mancala-kalah", pits=4), "1 3 2 4"),
    ]
    png = subprocess.check_output(["rsvg-convert"], input=side_by_side(games))
    # A palette makes the file a fraction of the size.
    Image.open(io.BytesIO(png)).quantize().save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
