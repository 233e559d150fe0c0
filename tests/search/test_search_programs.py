"""Other programs as agents, by UCI and Hub."""

import shlex
import shutil
import sys
import time
from pathlib import Path

import pytest

import boardhouse as bh

FAULTY = """
import os, subprocess, sys, time
fault, folder = sys.argv[1:]
child = subprocess.Popen(["sleep", "60"], stdout=subprocess.DEVNULL)
for process in (os.getpid(), child.pid):
    open(f"{folder}/{process}", "w")
greetings = {"uci": "uciok", "isready": "readyok", "hub": "wait", "init": "ready"}
for line in sys.stdin:
    if line.strip() in greetings:
        print(greetings[line.strip()], flush=True)
    elif line.startswith("go") and fault == "illegal":
        print("bestmove a1h8", "done move=1-50", sep="\\n", flush=True)
    elif line.startswith("go") and fault == "dies":
        sys.exit()
    elif line.startswith("go"):
        while fault == "babbles":
            print("info depth 1", flush=True)
        time.sleep(60)
"""


def installed(program):
    return shutil.which(program) or pytest.skip(f"needs {program}")


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("variant", ["chess", "chess960"])
def test_stockfish_plays_a_match(variant):
    stockfish = bh.agent("uci", command=installed("stockfish"), depth=4, Hash=1)
    tally = bh.arena(variant, stockfish, "random", games=2, seed=0)
    assert (tally.wins, tally.forfeits) == (2, ())


def test_stockfish_gives_lines_with_scores_and_mates():
    stockfish = bh.agent("uci", command=installed("stockfish"), depth=6)
    mate, other = stockfish.analyse(bh.Game("chess", "6k1/5ppp/8/8/8/8/8/R5K1 w - -"), 2).lines
    assert (mate.moves, mate.proven, mate.value) == (("a1a8",), True, 1)
    assert other.score > 1


def test_dame_plays_a_match():
    dame = bh.agent("hub", command=f"{installed('dame')} hub", depth=3)
    tally = bh.arena("draughts-international", dame, "random", games=4, seed=0)
    assert (tally.wins, tally.forfeits) == (4, ())


@pytest.mark.parametrize(("name", "variant"), [("uci", "chess"), ("hub", "draughts-international")])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("hangs", "did not answer within"),
        ("babbles", "did not answer within"),
        ("dies", "ended without an answer"),
        ("illegal", "played the illegal move"),
    ],
)
def test_a_faulty_program_forfeits_and_leaves_no_process(name, variant, fault, cause, tmp_path):
    command = shlex.join([sys.executable, "-S", "-c", FAULTY, fault, str(tmp_path)])
    program = bh.agent(name, command=command, seconds=0.01, timeout=1.5)
    tally = bh.arena(variant, program, "random", games=2, seed=0)
    assert tally.losses == 2
    assert [cause in it for it in tally.forfeits] == [True, True]
    processes, deadline = [it.name for it in tmp_path.iterdir()], time.monotonic() + 10
    assert len(processes) == 4
    while any(map(is_running, processes)):
        assert time.monotonic() < deadline


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"command": "no-such-engine"}, "no-such-engine"),
        ({"command": "true"}, "at its start"),
        ({}, "name the program"),
        ({"command": "stockfish", "Hashes": 1}, "has no option"),
        ({"command": "stockfish", "Hash": "1\nquit"}, "control character"),
    ],
)
def test_a_users_mistake_is_an_error_and_no_forfeit(options, cause):
    installed("stockfish")
    with pytest.raises(bh.ArgumentError, match=cause):
        bh.arena("chess", bh.agent("uci", **options), "random", games=2)
