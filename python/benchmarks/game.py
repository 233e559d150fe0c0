"""One game of chess from Python: list the moves, play a random one, and check for the end."""

import random
import statistics
from importlib.util import find_spec

import rust_chess
from racing import check_alike, race

import boardhouse as bh

uniform = random.Random(0).random


def play_ours() -> int:
    game, plies = bh.Game("chess", seed=0), 0
    while not game.is_over:
        moves = game.legal_moves()
        game.play(moves[int(uniform() * len(moves))])
        plies += 1
    return plies


def play_rust_chess() -> int:
    board, plies = rust_chess.Board(), 0
    # Its status waits for 75 moves and fivefold repetition, so its games would be longer.
    while board.get_status() == rust_chess.BoardStatus.ONGOING and board.halfmove_clock < 100:
        moves = list(board.generate_legal_moves())
        board.make_move(moves[int(uniform() * len(moves))], check_legality=False)
        plies += 1
    return plies


def play_bulletchess() -> int:
    from bulletchess import DRAW, Board

    board, plies = Board(), 0
    while (moves := board.legal_moves()) and board not in DRAW:
        board.apply(moves[int(uniform() * len(moves))])
        plies += 1
    return plies


def main() -> None:
    peers = {"rust-chess": play_rust_chess}
    if find_spec("bulletchess"):
        peers["bulletchess"] = play_bulletchess
    for name, play_theirs in peers.items():
        race(f"plies of one Game / {name}", play_ours, play_theirs, 2)
        lengths = (statistics.mean(play() for _ in range(500)) for play in (play_ours, play_theirs))
        check_alike("plies a game", *lengths)


if __name__ == "__main__":
    main()
