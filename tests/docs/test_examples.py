"""Runs the examples of each page in an empty folder: its Python in order, and then the rest.

A command of a kind that is not known here fails the test, and is not run.
"""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from mock_model import Endpoint, completion, good
from pages import OPERATIONS, PAGES, ROOT, blocks, commands

ONLY_THE_PACKAGE = """
import sys
class Finder:
    def find_spec(name, *_):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "boardhouse", "numpy", "tqdm"}:
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Finder)
"""
# The last value of a flag counts, so these cut a run of minutes down to seconds.
TINY_ALPHAZERO = (
    "--iterations 1 --games 2 --simulations 2 --width 8"
    " --test-games 2 --opponent random --threads 1"
)
SHORTENED = {
    "examples/td_backgammon.py": "--games 20 --test-games 2",
    "benchmarks/strength_alphazero.py": f"{TINY_ALPHAZERO} --match-games 2",
    "benchmarks/td_vs_gnubg.py": "--games 4",
}
# By a word in a command: whether what that command needs is here.
IS_INSTALLED = {
    "alphazero": find_spec("torch"),
    "cargo": shutil.which("cargo"),
    "curl": shutil.which("curl"),
    "dame": find_spec("dame"),
    "grpcurl": shutil.which("grpcurl"),
    "jq": shutil.which("jq"),
    "stockfish": shutil.which("stockfish"),
    "run/": find_spec("torch"),
    "torch": find_spec("torch"),
    "train": find_spec("torch"),
}


class Reader:
    """Somebody who tries a page's examples, with a server and a mock model running."""

    def __init__(self, folder, binary, address, model_address):
        self.folder, self.missing = folder, set()
        self.addresses = {"127.0.0.1:50051": address, "127.0.0.1:8000": model_address}
        (folder / "python").symlink_to(ROOT / "python")
        path = [binary.absolute().parent, os.path.dirname(sys.executable), os.environ["PATH"]]
        self.env = {name: text for name, text in os.environ.items() if "BOARDHOUSE_" not in name}
        self.env.pop("OPENAI_API_KEY", None)
        self.env |= {"PATH": os.pathsep.join(map(str, path)), "BOARDHOUSE_LISTEN": "127.0.0.1:0"}

    def has(self, needs):
        """Whether all of these are installed, by name. It notes those that are not."""
        lacking = {name for name, is_installed in needs.items() if not is_installed}
        self.missing |= lacking
        return not lacking

    def addressed(self, text):
        return re.sub(r"127\.0\.0\.1:(50051|8000)", lambda it: self.addresses[it[0]], text)

    def run(self, command, typed="", statuses=(0,)):
        command = self.addressed(command)
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            input=typed,
            stdout=subprocess.PIPE,
            errors="replace",  # The frames of a Connect stream begin with binary lengths.
            cwd=self.folder,
            env=self.env,
        )
        assert done.returncode in statuses, command
        return done.stdout

    def try_python(self, examples, preamble):
        usable = [
            text for needs, _, text in examples if self.has({needs: not needs or find_spec(needs)})
        ]
        script = self.addressed("\n".join([preamble, *usable]))
        (self.folder / "examples.py").write_text(script)
        self.run("python examples.py")

    def try_block(self, block):
        if block.language == "sh":
            for command in commands(block):
                if self.has({word: has for word, has in IS_INSTALLED.items() if word in command}):
                    self.try_command(command)
        elif block.language == "console":
            for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text):
                assert re.match(r"(echo '[^']*' \| )?boardhouse ", command)
                assert self.run(command, statuses=(0, 1)) == shown
        elif block.language == "pgn":
            assert "1 good game and 0 errors" in self.run("boardhouse check -", block.text)
        else:
            # Cargo runs the Rust, as a doctest of the boardhouse crate.
            assert block.language in ("python", "rust", "text")

    def try_command(self, command):
        # Cargo's commands use the debug build, which is there already.
        cargo = f"cargo \\1 --locked --manifest-path '{ROOT}/Cargo.toml'"
        command = re.sub(r"cargo (\w+) --release", cargo, command)
        match [word for word in command.split() if not re.match(r"[A-Z_]+=", word)]:
            case ["boardhouse", "serve", *_] | ["cargo", "run", *_, "serve"]:
                self.try_serving(command)
            case ["boardhouse", "train", *_]:
                self.run(f"python -m {command} {TINY_ALPHAZERO}")
            case ["boardhouse", "label", *_]:
                self.run(f"python -m {command}")
            case ["boardhouse", "arena" | "tournament", *_]:
                command = re.sub(r"--games \d+", "--games 2", command)
                assert "score" in self.run(re.sub(r"seconds=[\d.]+", "seconds=0.005", command))
            case ["boardhouse" | "grpcurl", *_]:
                # Whoever plays saves the game and leaves.
                self.run(command, typed="save")
            case ["curl" | "jq" | "printf", *_]:
                self.run(command)
            case ["cargo", "test", *_]:
                assert "::deep_" in self.run(f"{command} --list")
            case ["pip", "install", "."]:
                pass  # tests/run has built and installed the package.
            case ["pip", "install", *_]:
                # Without an index, this passes only if the tests have the same packages.
                self.run(f"{command} --no-index")
            case ["cargo", "run", *words] if "learn" in words:
                self.run(f"{command} --positions 400")
            case ["python", script, *_]:
                self.run(f"{command} {SHORTENED[script.removeprefix('python/')]}")
            case ["tests/run"]:
                pass  # That is what runs this test.
            case _:
                pytest.fail(f"no test knows how to run: {command}")

    def try_serving(self, command):
        with subprocess.Popen(
            ["bash", "-c", f"exec {command}"], stdout=subprocess.PIPE, cwd=self.folder, env=self.env
        ) as server:
            announcement = server.stdout.readline()
            server.terminate()
        assert announcement.startswith(b"listening on 127.0.0.1:")
        assert (server.returncode, (self.folder / "boardhouse.db").exists()) == (0, True)


def answer(request):
    has_list = "Legal moves:" in request["messages"][0]["content"]
    return good(request) if has_list else completion("Answer: 1")


@pytest.fixture
def reader(binary, tmp_path):
    command = [binary, "serve", "--listen", "127.0.0.1:0", "--database", tmp_path / "docs.db"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        Endpoint(answer) as model,
    ):
        yield Reader(tmp_path, binary, server.stdout.readline().split()[-1], model.address)
        server.kill()


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != OPERATIONS and blocks(page.read_text())],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, reader):
    examples = blocks(page.read_text())
    python = [block for block in examples if block.language == "python"]
    reader.try_python(python, ONLY_THE_PACKAGE if page.name == "README.md" else "")
    for block in examples:
        reader.try_block(block)
    if reader.missing:
        pytest.skip(f"some examples need {', '.join(sorted(reader.missing))}")
