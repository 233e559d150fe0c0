"""Released names stay. A line may be added to a listing, but never changed or removed.

A signature that gains optional parameters gets a second line, right after its first.
"""

import importlib
import inspect
import re
import subprocess
import sys
from itertools import pairwise, takewhile
from pathlib import Path

import pytest

MODULES = {
    "boardhouse": "numpy",
    "boardhouse.grpc": "grpc",
    "boardhouse.gymnasium": "gymnasium",
    "boardhouse.openspiel": "pyspiel",
    "boardhouse.pettingzoo": "pettingzoo",
    "boardhouse.sb3": "stable_baselines3",
}


def listed(file):
    return Path(__file__).with_name(file).read_text().splitlines()


def parameters(function):
    signature = inspect.signature(function)
    bare = [it.replace(annotation=it.empty) for it in signature.parameters.values()]
    bare = [it for it in bare if it.name != "self" and not it.name.startswith("_")]
    return str(inspect.Signature(bare))


def extends(new, old):
    """Whether every call that fits the signature `old` means the same under `new`."""
    (name, _, new), (old_name, is_signature, old) = (
        it.rstrip(")").partition("(") for it in (new, old)
    )
    if name != old_name or not is_signature:
        return False
    new, old = ([*filter(None, it.split(", "))] for it in (new, old))
    positional = [*takewhile(lambda it: not it.startswith("*"), old)]
    added = [it for it in new if it not in old]
    return (
        new[: len(positional)] == positional
        and [it for it in new if it in old] == old
        and all(it == "*" or "=" in it for it in added)
    )


def describe_class(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("boardhouse")]
    if issubclass(kind, Exception):
        yield f"{name}: {', '.join(base.__name__ for base in kind.__bases__)}"
    has_constructor = any("__init__" in vars(base) or "__new__" in vars(base) for base in ours)
    yield name + (parameters(kind) if has_constructor else "")
    members = {member for base in ours for member in [*vars(base), *inspect.get_annotations(base)]}
    for member in sorted(member for member in members if not member.startswith("_")):
        value = getattr(kind, member, None)
        yield f"{name}.{member}" + (parameters(value) if callable(value) else "")


def describe(module):
    for short_name in module.__all__:
        name, value = f"{module.__name__}.{short_name}", getattr(module, short_name)
        # `buf breaking` guards what is generated from the proto.
        if "_pb2" in getattr(value, "__module__", ""):
            yield name
        elif inspect.isclass(value):
            yield from describe_class(name, value)
        else:
            yield name + (parameters(value) if callable(value) else "")


def describe_commands(binary):
    def help_of(*command):
        return subprocess.check_output([binary, *command, "--help"], text=True)

    for command in re.findall(r"^  (\w+)  ", help_of(), re.MULTILINE):
        if command == "train":
            text = subprocess.check_output([sys.executable, "-m", "boardhouse", "train", "--help"])
            for flag in sorted(set(re.findall(r"--[\w-]+", text.decode()))):
                yield f"train {flag}"
        elif command != "help":
            text = help_of(command)
            yield re.search(r"Usage: \S+ (.*)", text)[1]
            for flag in re.findall(r"^ {2,6}((?:-\w, )?--[\w-]+(?: <\S+>)?)", text, re.MULTILINE):
                yield f"{command} {flag}"


@pytest.mark.parametrize(("name", "library"), MODULES.items())
def test_the_python_api_is_as_listed(name, library):
    pytest.importorskip(library)
    sections = "\n".join(listed("python-api.txt")).split("\n\n")
    expected = sections[list(MODULES).index(name)].splitlines()
    current = [line for line, later in pairwise([*expected, ""]) if not extends(later, line)]
    assert list(describe(importlib.import_module(name))) == current


def test_the_command_line_is_as_listed(binary):
    assert list(describe_commands(binary)) == listed("command-line.txt")
