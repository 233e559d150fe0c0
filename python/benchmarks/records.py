"""PGN read and replayed to its end, filtered and written, and peak memory on a larger file.

Give a PGN file to use it in place of the generated games. The memory figures need Linux.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import chess.pgn
from racing import race

import boardhouse as bh

GAMES = 200
PLIES = 80
SMALL_FILE_BYTES = 10_000_000

PEAK_MEMORY = """
import sys, boardhouse as bh
games = sum(1 for record in bh.read_records(sys.argv[1]) if record.replay())
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(games, peak.split()[1])
"""


def random_pgn(with_clocks: bool) -> str:
    """Random games of a usual length, as python-chess writes them."""
    generator, texts = random.Random(0), []
    for number in range(GAMES):
        game = chess.pgn.Game()
        game.headers.update(Round=str(number), WhiteElo="1500", BlackElo="1500", ECO="A00")
        board = chess.Board()
        node: chess.pgn.GameNode = game
        while board.ply() < PLIES and not board.is_game_over():
            board.push(generator.choice(list(board.legal_moves)))
            node = node.add_variation(board.peek())
            if with_clocks:
                node.set_clock(300 - board.ply())
        texts.append(f"{game}\n\n")
    return "".join(texts)


def read_ours(path: Path) -> list[str]:
    return [record.replay().position for record in bh.read_records(path)]


def read_games(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as file:
        return [game.end().board().fen() for game in iter(lambda: chess.pgn.read_game(file), None)]


def read_boards(path: Path) -> list[str]:
    """python-chess's fastest way to the last position, which keeps no tags, moves or comments."""
    with path.open(encoding="utf-8") as file:
        boards = iter(lambda: chess.pgn.read_game(file, Visitor=chess.pgn.BoardBuilder), None)
        return [board.fen() for board in boards]


def compare(label: str, path: Path, read_theirs: Callable[[Path], list[str]]) -> None:
    if read_ours(path) != read_theirs(path):
        raise SystemExit(f"the two sides reach different positions in {path}")
    race(label, lambda: len(read_ours(path)), lambda: len(read_theirs(path)))


def is_kept(tags: Mapping[str, str]) -> bool:
    return tags.get("Round", "").endswith("00")


def filter_headers(path: Path) -> int:
    """The games that python-chess looks at, of which it reads those that are kept."""
    games, start = 0, 0
    with path.open(encoding="utf-8") as file:
        while (tags := chess.pgn.read_headers(file)) is not None:
            if is_kept(tags):
                file.seek(start)
                chess.pgn.read_game(file)
            games, start = games + 1, file.tell()
    return games


def compare_filters_and_writing(label: str, path: Path) -> None:
    records = list(bh.read_records(path))

    def reading(**settings: Any) -> int:
        deque(bh.read_records(path, **settings), maxlen=0)
        return len(records)

    def writing() -> int:
        return bh.write_records(os.devnull, records)

    race(
        f"1% kept, {label} / read_headers",
        lambda: reading(where=is_kept),
        lambda: filter_headers(path),
    )
    race(f"written, {label} / read on one thread", writing, lambda: reading(threads=1))


def print_memory(sample: bytes, path: Path) -> None:
    for size in (SMALL_FILE_BYTES, 10 * SMALL_FILE_BYTES):
        with path.open("wb") as file:
            while file.tell() < size:
                file.write(sample + b"\n\n")
        output = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, path])
        games, kibibytes = map(int, output.split())
        megabytes = path.stat().st_size / 1e6
        print(f"peak memory, {games:,} games in {megabytes:.0f} MB: {kibibytes / 1024:.1f} MiB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = {Path(name).name: Path(name) for name in sys.argv[1:]}
        if not files:
            for label, with_clocks in (("moves alone", False), ("with clocks", True)):
                files[label] = Path(folder, f"{label}.pgn")
                files[label].write_text(random_pgn(with_clocks))
        for label, path in files.items():
            compare(f"games, {label} / python-chess", path, read_games)
            compare(f"games, {label} / its BoardBuilder", path, read_boards)
            compare_filters_and_writing(label, path)
        print_memory(path.read_bytes(), Path(folder, "large.pgn"))


if __name__ == "__main__":
    main()
