"""`boardhouse check`."""

import gzip
import os
import pty
import subprocess

from record_texts import MAT, PDN, PGN


def check(binary, folder, *arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120, **options}
    return subprocess.run([binary, "check", *arguments], cwd=folder, encoding="utf-8", **options)


def test_good_files_give_a_summary_and_status_0(binary, tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(PGN.encode()))
    (tmp_path / "b.txt").write_text(MAT, encoding="utf-16")
    done = check(binary, tmp_path, "a.gz", "b.txt", "-", input=PDN)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "backgammon: 1 game",
        "chess: 2 games",
        "draughts-international: 1 game",
        "4 good games and 0 errors in 3 files",
    ]


def test_each_fault_is_reported_and_the_rest_is_checked(binary, tmp_path):
    (tmp_path / "a.pgn").write_text(PGN.replace("Nf3", "Nf4"), encoding="utf-8")
    (tmp_path / "empty.pgn").touch()
    done = check(binary, tmp_path, "missing.pgn", "empty.pgn", "a.pgn")
    missing, empty, illegal, _, summary = done.stdout.splitlines()
    assert empty == "empty.pgn: the file holds no game"
    assert missing.startswith("missing.pgn: No such file")
    assert illegal.startswith('a.pgn:6: ply 3: illegal move "Nf4"')
    assert (done.returncode, summary) == (1, "1 good game and 3 errors in 3 files")


def test_games_are_listed_in_the_given_variant_and_charset(binary, tmp_path):
    (tmp_path / "a.pdn").write_text('[White "Лев"]\n\n1. c3-d4 2-0', encoding="cp1251")
    options = ["--list", "--variant", "draughts-russian", "--charset", "cp1251"]
    line = check(binary, tmp_path, "a.pdn", *options).stdout.splitlines()[0]
    assert line.startswith('a.pdn:1: draughts-russian, "Лев" 1-0 "?", 1 move, B:W')


def test_a_terminal_shows_a_progress_bar(binary, tmp_path):
    (tmp_path / "a.pgn").write_text(PGN * 10, encoding="utf-8")
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as out:
        check(binary, tmp_path, "a.pgn", stderr=out, env={**os.environ, "TERM": "xterm"})
        out.write(b"\n")
        out.flush()
        assert b"left" in shown.read(1 << 16)


def test_escape_codes_in_names_do_not_reach_the_terminal(binary, tmp_path):
    files = {"good\x1b[2J": "1. e4 *", "bad\x1b[2J": "1. e5 *", "empty\x1b[2J": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = check(binary, tmp_path, "--list", *files, "missing\x1b[2J")
    assert "\x1b" not in done.stdout + done.stderr
    assert done.stdout.count(r"\u{1b}[2J") == 4
