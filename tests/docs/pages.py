"""The pages of the manual, and the examples in them."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# Its examples need databases, so tests/service runs them.
OPERATIONS = ROOT / "docs/operations.md"


class Block(NamedTuple):
    needs: str
    """The module that a comment before it names, such as `<!-- needs: torch -->`."""
    language: str
    text: str


def blocks(text):
    found = re.findall(r"(?:<!-- needs: (\w+) -->\n)?```(\w*)\n(.*?)```", text, re.DOTALL)
    return [Block(*fields) for fields in found]


def commands(block):
    """The commands of an `sh` block, each on one line."""
    return re.sub(r" +# .*", "", block.text).replace("|\n", "|").replace("\\\n", "").splitlines()


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
