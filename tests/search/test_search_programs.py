"""Other programs as agents, by UCI and Hub."""

import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import boardhouse as bh

FAULTY = """
import os, subprocess, sys, time
fault, folder = sys.argv[1:]
child = subprocess.Popen(["sleep", "60"], stdout=subprocess.DEVNULL)
if fault == "starts once" and os.listdir(folder):
    child.kill()
    sys.exit()
for process in (os.getpid(), child.pid):
    open(f"{folder}/{process}", "w")
greetings = {"uci": "uciok", "isready": "readyok", "hub": "wait", "init": "ready"}
for line in sys.stdin:
    if line.strip() in greetings:
        print(greetings[line.strip()], flush=True)
    elif line.startswith("go") and fault == "illegal":
        print("bestmove a1h8", "done move=1-50", sep="\\n", flush=True)
    elif line.startswith("go") and fault in ("dies", "starts once"):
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


def faulty(fault, folder):
    return shlex.join([sys.executable, "-S", "-c", FAULTY, fault, str(folder)])


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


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


@pytest.mark.parametrize("command", ["gnuchess --uci", "toga2", "ethereal-chess"])
def test_a_program_that_ignores_nodes_searches_that_many_and_stops(command):
    installed(command.split()[0])
    program = bh.agent("uci", command=command, nodes=2000, timeout=10)
    assert program.analyse(bh.Game("chess")).nodes >= 2000
    tally = bh.arena("chess", program, "random", games=2, seed=0)
    assert (tally.wins, tally.forfeits) == (2, ())


@pytest.mark.parametrize(
    ("name", "command", "variant"),
    [("uci", "stockfish", "chess"), ("hub", "dame hub", "draughts-international")],
)
def test_a_program_starts_in_its_folder(name, command, variant, tmp_path):
    program = command.split()[0]
    (tmp_path / program).symlink_to(installed(program))
    agent = bh.agent(name, command=f"./{command}", folder=str(tmp_path), depth=1)
    assert agent.choose(bh.Game(variant)) in bh.Game(variant).legal_moves()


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
    program = bh.agent(name, command=faulty(fault, tmp_path), seconds=0.01, timeout=1.5)
    tally = bh.arena(variant, program, "random", games=2, seed=0)
    assert tally.losses == 2
    assert [cause in it for it in tally.forfeits] == [True, True]
    processes = [it.name for it in tmp_path.iterdir()]
    assert len(processes) == 4
    wait_until(lambda: not any(map(is_running, processes)))


def test_a_program_that_stops_starting_forfeits_the_rest_of_its_match(tmp_path):
    program = bh.agent("uci", command=faulty("starts once", tmp_path))
    tally = bh.arena("chess", program, "random", games=3, seed=0, threads=1)
    assert [it.endswith("at its start") for it in tally.forfeits] == [False, True, True]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_command_that_is_killed_leaves_no_process(binary, ending, tmp_path):
    script, folder = tmp_path / "program", tmp_path / "processes"
    script.write_text(faulty("hangs", folder))
    folder.mkdir()
    match = [binary, "arena", "chess", "random", f"uci:command=sh '{script}'", "--threads=1"]
    with subprocess.Popen(match) as command:
        wait_until(lambda: len(list(folder.iterdir())) == 2)
        command.send_signal(ending)
    wait_until(lambda: not any(is_running(it.name) for it in folder.iterdir()))


def test_a_flag_reaches_the_program_however_it_is_written():
    def tally(flag):
        options = {"UCI_LimitStrength": flag, "UCI_Elo": 1350}
        stockfish = bh.agent("uci", command=installed("stockfish"), depth=4, **options)
        return bh.arena("chess", stockfish, full_strength, games=10, seed=0)

    full_strength = bh.agent("uci", command=installed("stockfish"), depth=4)
    assert tally(True).score < 0.4 < tally(False).score


@pytest.mark.parametrize(
    ("variant", "options", "cause"),
    [
        ("draughts-frisian", {}, "does not play draughts-frisian"),
        ("draughts-international", {"hash": 0}, "1 to 65536"),
    ],
)
def test_dame_is_given_only_what_it_offers(variant, options, cause):
    with pytest.raises(bh.ArgumentError, match=cause):
        bh.agent("hub", command=f"{installed('dame')} hub", **options).choose(bh.Game(variant))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"command": "no-such-engine"}, "no-such-engine"),
        ({"command": "stockfish", "folder": "no-such-folder"}, "no-such-folder"),
        ({"command": "true"}, "at its start"),
        ({}, "name the program"),
        ({"command": "stockfish", "Hashes": 1}, "has no option"),
        ({"command": "stockfish", "Skill_Level": 99}, "must be from 0 to 20"),
        ({"command": "stockfish", "Ponder": "maybe"}, 'must be "true" or "false"'),
        ({"command": "stockfish", "Hash": "1\nquit"}, "control character"),
    ],
)
def test_a_users_mistake_is_an_error_and_no_forfeit(options, cause):
    installed("stockfish")
    with pytest.raises(bh.ArgumentError, match=cause):
        bh.arena("chess", bh.agent("uci", **options), "random", games=2)
