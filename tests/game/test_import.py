"""The package imports its parts at first use, which no user should notice but by the time."""

import subprocess
import sys

import pytest

import boardhouse as bh


def run(script):
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout.split()


def test_a_game_and_the_command_need_no_library_that_is_slow_to_import():
    loaded = run("""if True:
        import sys, boardhouse as bh, boardhouse.__main__
        game = bh.Game("chess")
        game.play("e4")
        game.resign(1)
        game.board, game.history(), game.outcome
        print(*sys.modules)
    """)
    assert not {"numpy", "tqdm", "asyncio", "torch"} & set(loaded)


@pytest.mark.parametrize(
    "names",
    [
        "import boardhouse; print(*dir(boardhouse))",
        "from boardhouse import *; print(*globals())",
        "import pydoc; print(pydoc.plain(pydoc.render_doc('boardhouse')).replace('(', ' '))",
    ],
)
def test_every_public_name_is_seen_before_it_is_used(names):
    assert set(bh.__all__) - {"__version__"} <= set(run(names))


def test_pickles_name_the_package_however_a_class_was_imported():
    modules = run("""if True:
        import importlib, sys, boardhouse as bh
        for module in bh._LAZY_MODULES:
            names = vars(importlib.import_module(f"boardhouse.{module}"))
            print(*(names[name].__module__ for name in names.keys() & bh.__all__))
    """)
    assert set(modules) <= {"boardhouse", "boardhouse._native"}
    assert not [it for it in bh.__all__ if "._" in getattr(getattr(bh, it), "__module__", "")]


def test_a_failure_to_import_numpy_is_raised_as_itself():
    raised = run("""if True:
        import sys, boardhouse as bh
        sys.modules["numpy"] = None
        game = bh.Game("chess")
        calls = [game.observation, game.action_mask, game.move_observations]
        for call in [*calls, lambda: game.spec.symmetries, lambda: bh.Batch("chess", 1)]:
            try:
                call()
            except BaseException as error:
                print(type(error).__name__)
    """)
    assert raised == ["ModuleNotFoundError"] * 5
