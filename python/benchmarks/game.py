"""One game from Python: list the moves, play a random one, and check for the end."""

import random
import statistics
from functools import partial

import bulletchess
import dame
import rust_chess
from racing import Work, check_alike, race

import boardhouse as bh

uniform = random.Random(0).random


def play_ours(variant: str) -> int:
    game, plies = bh.Game(variant, seed=0), 0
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
    board, plies, draw = bulletchess.Board(), 0, bulletchess.DRAW
    while (moves := board.legal_moves()) and board not in draw:
        board.apply(moves[int(uniform() * len(moves))])
        plies += 1
    return plies


def play_dame(by_text: bool) -> int:
    """It lists objects, and plays either one of those or its text."""
    board, plies = dame.Board(), 0
    while moves := board.legal_moves:
        move = moves[int(uniform() * len(moves))]
        board.push(move.hub() if by_text else move)
        plies += 1
    return plies


def main() -> None:
    peers: list[tuple[str, str, Work]] = [
        ("chess", "rust-chess", play_rust_chess),
        ("chess", "bulletchess", play_bulletchess),
        ("draughts-international", "dame-rs, by text", partial(play_dame, True)),
        ("draughts-international", "dame-rs, by object", partial(play_dame, False)),
    ]
    for variant, name, play_theirs in peers:
        players = (partial(play_ours, variant), play_theirs)
        race(f"plies of one Game / {name}", *players)
        lengths = (statistics.mean(play() for _ in range(500)) for play in players)
        check_alike("plies a game", *lengths)


if __name__ == "__main__":
    main()
