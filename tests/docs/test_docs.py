"""Runs the examples of each page in order, in an empty folder, and follows its links."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?:<!-- needs: (\w+) -->\n)?```(python|sh|console)\n(.*?)```", re.DOTALL)
# No other command is run: those build, install or train, or would touch a real database.
OUR_COMMAND = re.compile(r"(echo '[^']*' \| )?(\w+=\S+ )*(boardhouse|grpcurl) ")
ONLY_THE_PACKAGE = """
import sys
class Finder:
    def find_spec(name, *_):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "boardhouse", "numpy"}:
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Finder)
"""


def page_name(page):
    return page.name


def shell(script, expected=None):
    """Python that runs a shell script. Whoever plays in it saves the game and leaves."""
    # An example's server would take a fixed port or a real database, so only its flags are checked.
    script = re.sub(r"boardhouse serve\b.*", r"\g<0> --help", script)
    command = ["bash", "-eo", "pipefail", "-c", script]
    call = f"__import__('subprocess').check_output({command}, input='save', text=True)"
    return call if expected is None else f"assert (out := {call}) == {expected!r}, out"


def statements(language, text):
    if language == "python":
        yield text
    elif language == "console":
        for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            if OUR_COMMAND.match(command):
                yield shell(f"{command} || [ $? = 1 ]", output)
    else:
        commands = re.sub(r" +# .*", "", text).replace("|\n", "|").splitlines()
        yield from map(shell, filter(OUR_COMMAND.match, commands))


def examples(page):
    blocks = BLOCK.findall(page.read_text())
    return [(needs, code) for needs, *block in blocks for code in statements(*block)]


@pytest.fixture
def address(binary, tmp_path):
    command = [binary, "serve", "--listen", "127.0.0.1:0", "--database", tmp_path / "docs.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.kill()


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=page_name)
def test_the_examples_run(page, binary, address, tmp_path):
    script, missing = [ONLY_THE_PACKAGE] * (page.name == "README.md"), set()
    for needs, code in examples(page):
        programs = {name for name in ("grpcurl", "jq") if name in code and not shutil.which(name)}
        lacks = programs | (
            {needs} if needs not in ("", "server") and not find_spec(needs) else set()
        )
        missing |= lacks
        script += [] if lacks else [code.replace("127.0.0.1:50051", address)]
    (tmp_path / "examples.py").write_text("\n".join(script))
    path = f"{binary.absolute().parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        [sys.executable, "examples.py"], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
    )
    if missing:
        pytest.skip(f"some examples need {', '.join(sorted(missing))}")


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
