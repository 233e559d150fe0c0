"""One game from Python: random play, single calls beside the fastest peer's, and the import."""

import pickle
import random
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import bulletchess
import chess
import dame
import pyspiel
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


def random_games(variant: str, plies: int) -> list[bh.Game]:
    """Twenty that are still going after so many moves."""
    games: list[bh.Game] = []
    while len(games) < 20:
        game = bh.Game(variant, seed=0)
        while not game.is_over and len(game.moves) < plies:
            moves = game.legal_moves()
            game.play(moves[int(uniform() * len(moves))])
        if not game.is_over:
            games.append(game)
    return games


def calling(call: Callable[[Any], object], arguments: Sequence[Any]) -> Work:
    def work() -> int:
        for argument in arguments:
            call(argument)
        return len(arguments)

    return work


def our_pieces(game: bh.Game) -> object:
    return [(at, it.seat, it.piece) for at, cell in game.board.cells.items() if (it := cell.stack)]


def their_pieces(board: Any) -> object:
    return [(at, it.color, it.piece_type) for at, it in board.piece_map().items()]


def race_boards() -> None:
    for plies in (10, 80, 250):
        games = random_games("chess", plies)
        boards = [chess.Board(game.position) for game in games]
        label = f"{statistics.mean(len(it.piece_map()) for it in boards):.0f} pieces / python-chess"
        ours, theirs = (
            calling(lambda it: it.board, games),
            calling(lambda it: it.piece_map(), boards),
        )
        race(f"board of {label}", ours, theirs)
        race(f"reading {label}", calling(our_pieces, games), calling(their_pieces, boards))


def race_calls() -> None:
    """After 80 plies of chess."""
    games, boards, states = random_games("chess", 80), [], []
    for game in games:
        boards.append(bulletchess.Board())
        states.append(pyspiel.load_game("chess").new_initial_state())
        for move in game.moves:
            boards[-1].apply(bulletchess.Move.from_uci(move))
            states[-1].apply_action(states[-1].parse_move_to_action(move))
    peers: list[tuple[str, Sequence[Any], dict[str, tuple[Callable[[Any], object], ...]]]] = [
        (
            "bulletchess",
            boards,
            {
                "new game": (lambda _: bh.Game("chess"), lambda _: bulletchess.Board()),
                "copy": (lambda it: it.copy(), lambda it: it.copy()),
                "position": (lambda it: it.position, lambda it: it.fen()),
                "moves": (lambda it: it.moves, lambda it: [move.uci() for move in it.history]),
                "key": (lambda it: it.key, lambda it: hash(it)),
                "diagram": (lambda it: str(it), lambda it: it.pretty()),
            },
        ),
        (
            "OpenSpiel",
            states,
            {
                "observation": (lambda it: it.observation(), lambda it: it.observation_tensor()),
                "pickle and back": (lambda it: pickle.loads(pickle.dumps(it)),) * 2,
            },
        ),
    ]
    for peer, theirs, calls in peers:
        for name, (our_call, their_call) in calls.items():
            race(f"{name} / {peer}", calling(our_call, games), calling(their_call, theirs))


def race_imports() -> None:
    """Whole processes, so the start of the interpreter counts on both sides."""
    scripts = {
        "import": ("import boardhouse", "import chess"),
        "import and a move": (
            "import boardhouse; boardhouse.Game('chess').play('e4')",
            "import chess; chess.Board().push_san('e4')",
        ),
    }
    for name, pair in scripts.items():
        ours, theirs = (calling(subprocess.check_call, [[sys.executable, "-c", it]]) for it in pair)
        race(f"{name} / python-chess", ours, theirs)


def race_play() -> None:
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
    race_play()
    race_boards()
    race_calls()
    race_imports()
