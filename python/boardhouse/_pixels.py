"""A game's picture as an array, for the render mode "rgb_array"."""

import io
import tempfile
from pathlib import Path

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image, ImageFont

from boardhouse._native import Game


def pixels(game: Game) -> NDArray[np.uint8]:
    """[height, width, 3]. The size depends only on the variant and its options."""
    # Pillow's own font, since machines that train often have none, and seeds are counted in digits.
    font = ImageFont.load_default(size=10)
    assert isinstance(font, ImageFont.FreeTypeFont)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "font.otf")
        file.write_bytes(font.font_bytes)
        png = resvg_py.svg_to_bytes(
            game.svg(),
            background="white",
            skip_system_fonts=True,
            font_files=[str(file)],
            sans_serif_family=font.getname()[0],
        )
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
