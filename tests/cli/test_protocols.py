"""`boardhouse uci` and `boardhouse hub`, driven by other people's clients."""

import re
import shutil
import subprocess

import chess.engine
import chess.variant
import draughts
import draughts.engine
import pytest
from chess.engine import Limit, Mate

import boardhouse as bh


@pytest.fixture
def uci(binary):
    with chess.engine.SimpleEngine.popen_uci([str(binary), "uci"], timeout=60) as engine:
        yield engine


def test_python_chess_plays_a_game_on_a_clock(uci):
    uci.configure({"Hash": 1})
    board, clock = chess.Board(), Limit(white_clock=0.2, black_clock=0.2, white_inc=0, black_inc=0)
    while not board.is_game_over() and board.ply() < 60:
        board.push(uci.play(board, clock).move)
    assert board.ply() > 10


def test_several_lines_come_with_mate_scores_of_both_signs(uci):
    board = chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    best, second = uci.analyse(board, Limit(nodes=200_000), multipv=2)
    assert (best["score"].relative, best["pv"][0].uci()) == (Mate(2), "a1a6")
    assert second["score"].relative < Mate(2)
    board.push_uci("a1a6")
    assert uci.analyse(board, Limit(depth=6))["score"].relative == Mate(-1)


def test_the_table_is_kept_between_searches(uci):
    first, second = (uci.analyse(chess.Board(), Limit(depth=9))["nodes"] for _ in range(2))
    assert second < first


def test_a_move_that_was_not_searched_has_no_score(command):
    printed = command("uci", "--agent=random", typed="go depth 1\n")
    assert (" pv " in printed, "score" in printed) == (True, False)


def test_chess960_castles_by_taking_the_rook(uci):
    board = chess.Board("2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", chess960=True)
    board.push(uci.play(board, Limit(depth=3), root_moves=[board.parse_san("O-O-O")]).move)
    assert (board.peek().uci(), board.is_checkmate()) == ("b1a1", True)


def test_an_endless_search_reports_until_it_is_stopped(uci):
    with uci.analysis(chess.Board()) as analysis:
        assert len([info["pv"] for info, _ in zip(analysis, range(3), strict=False)]) == 3
        reports = [analysis.get(), analysis.get()]
        while reports[-1]["time"] < 0.2:
            reports.append(analysis.get())
    nodes = [info["nodes"] for info in reports]
    assert nodes == sorted(nodes)
    assert analysis.wait().move in chess.Board().legal_moves


def test_each_depth_is_reported_before_the_search_ends_and_stop_gives_the_last(uci):
    with uci.analysis(chess.Board(), Limit(depth=60)) as analysis:
        assert [analysis.get()["depth"] for _ in range(5)] == [1, 2, 3, 4, 5]
    assert analysis.wait().move == analysis.info["pv"][0]


@pytest.mark.parametrize("flags", [[], ["--agent=alphabeta"]])
def test_it_plays_and_ponders_as_lichess_bot_runs_it(binary, flags, caplog):
    caplog.set_level("DEBUG", "chess.engine")
    defaults = {"Move Overhead": 100, "Threads": 4, "Hash": 512}
    board, clock = chess.Board(), Limit(white_clock=1, black_clock=1, white_inc=0, black_inc=0)
    with chess.engine.SimpleEngine.popen_uci([str(binary), *flags], timeout=60) as engine:
        engine.configure(defaults | {"SyzygyPath": "./syzygy/", "UCI_ShowWDL": True})
        for is_expected in [True, False, True, True]:
            played = engine.play(board, clock, info=chess.engine.INFO_ALL, ponder=True)
            board.push(played.move)
            other = next(move for move in board.legal_moves if move != played.ponder)
            board.push(played.ponder if is_expected else other)
        engine.ping()
    assert re.findall("<< (ponderhit|stop)", caplog.text) == [
        "ponderhit",
        "stop",
        "ponderhit",
        "stop",
    ]


def test_after_a_ponder_hit_the_search_has_the_limits_of_its_go(command):
    *_, report, answer = command("uci", typed="go ponder depth 9\nponderhit\n").splitlines()
    assert (report.split()[:3], answer.split()[::2]) == (
        ["info", "depth", "9"],
        ["bestmove", "ponder"],
    )


def relay(protocol, program):
    """An agent that passes the time which it is given on to `program`, and logs that in `log`."""
    return f"--agent={protocol}:command=sh -c 'tee log | {program}'"


def test_the_move_overhead_comes_off_the_clock(command, tmp_path):
    stockfish = shutil.which("stockfish") or pytest.skip("needs stockfish")
    typed = "setoption name Move Overhead value 9900\ngo wtime 10000 winc 1000\n"
    command("uci", relay("uci", stockfish), typed=typed)
    assert int(re.search(r"movetime (\d+)", (tmp_path / "log").read_text())[1]) < 100


def test_a_hub_clock_may_be_shorter_than_its_increment(binary, tmp_path):
    agent = relay("hub", f"{shutil.which('dame') or pytest.skip('needs dame')} hub")
    engine = draughts.engine.HubEngine([str(binary.resolve()), "hub", f'"{agent}"'], tmp_path)
    try:
        engine.init()
        engine.play(draughts.Board(), draughts.engine.Limit(time=0.5, inc=3), ponder=False)
    finally:
        engine.kill_process()
    assert 0.01 < float(re.search(r"move-time=(\S+)", (tmp_path / "log").read_text())[1]) < 0.5


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("r3k3/8/8/8/8/8/8/4K2R w KQkq - 0 1", ""),
        ("r3k2r/8/8/8/8/8/8/R2K3R w KQkq - 0 1", "a1b1"),
        ("8/4k3/8/8/8/8/4KP2/8 b KQkq - 0 1", ""),
        (chess.STARTING_FEN, "e2e4 0000 d2d4"),
    ],
)
def test_stale_castling_rights_and_null_moves_are_read_as_by_python_chess(command, fen, moves):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_uci(move)
    typed = f"setoption name MultiPV value 218\nposition fen {fen} moves {moves}\ngo depth 1\n"
    listed = re.findall(r" pv (\w+)", command("uci", typed=typed))
    assert set(listed) == {move.uci() for move in board.legal_moves}


def test_a_bad_position_is_named_and_the_next_is_played(command):
    typed = "position startpos moves e2e5\ngo depth 1\nposition startpos\ngo depth 1\n"
    refusal, _, nothing, *_, answer = command("uci", typed=typed).splitlines()
    assert ("e2e5" in refusal, nothing) == (True, "bestmove 0000")
    assert chess.Board().parse_uci(answer.split()[1])


@pytest.mark.parametrize(
    ("protocol", "lines", "answers"),
    [
        ("uci", "go depth 60;debug on;isready;stop;isready", "readyok bestmove readyok"),
        ("uci", "go depth 60;setoption name Hash value 1;quit", "bestmove"),
        ("uci", "go infinite;debug on;isready;stop", "readyok bestmove"),
        ("uci", "go depth 3;position startpos;go depth 60;stop", "bestmove bestmove"),
        ("hub", "level depth=60;go think;new-game;ping;stop", "pong done"),
        ("uci", "go ponder depth 1;isready;stop", "readyok bestmove"),
        ("uci", "position startpos moves f3 e5 g4 Qh4;go ponder;isready;stop", "readyok bestmove"),
        ("hub", "level depth=1;go ponder;ping;ponder-hit", "pong done"),
    ],
)
def test_other_commands_neither_end_a_search_nor_hide_its_stop(command, protocol, lines, answers):
    printed = command(protocol, typed=lines.replace(";", "\n") + "\n", timeout=60).splitlines()
    assert [it.split()[0] for it in printed if not it.startswith("info")] == answers.split()


@pytest.mark.parametrize("limit", ["wtime 1 winc 1000", "movetime 0"])
def test_a_mate_in_one_is_played_with_no_time_at_all(command, limit):
    typed = "position fen 6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\n" + f"go {limit}\n" * 5
    assert command("uci", typed=typed).count("bestmove a1a8") == 5


@pytest.mark.parametrize("agent", ["engine", "random"])
def test_only_a_legal_move_of_searchmoves_is_played(command, agent):
    printed = command("uci", "--agent", agent, typed="go searchmoves e2e5 g2g4 nodes 500\n")
    assert printed.splitlines()[-1].startswith("bestmove g2g4")


@pytest.mark.parametrize("name", ["MultiPV", "Hash", "Move Overhead"])
def test_a_setting_out_of_its_range_is_named(command, name):
    assert f"{name} must be a number" in command("uci", typed=f"setoption name {name} value -1\n")


def test_polyglot_solves_a_suite_through_it(binary, tmp_path):
    polyglot = shutil.which("polyglot") or pytest.skip("needs polyglot")
    (tmp_path / "suite.epd").write_text('6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#; id "mate";\n')
    arguments = ["-noini", "-ec", f"{binary.resolve()} uci", "epd-test", "-epd", "suite.epd"]
    printed = subprocess.check_output([polyglot, *arguments], cwd=tmp_path, text=True, timeout=60)
    assert "score=1/1" in printed


@pytest.mark.parametrize(
    ("variant", "name"),
    [
        ("standard", "normal"),
        ("frisian", "frisian"),
        ("antidraughts", "losing"),
        ("breakthrough", "bt"),
    ],
)
def test_pydraughts_plays_a_game(binary, variant, name):
    engine = draughts.engine.HubEngine([str(binary.resolve()), "hub"])
    try:
        engine.configure({"variant": name})
        engine.init()
        board = draughts.Board(variant)
        for _ in range(30):
            board.push(engine.play(board, draughts.engine.Limit(depth=2), ponder=False).move)
        assert any(move.captures for move in board.move_stack)
    finally:
        engine.kill_process()


def test_captured_squares_may_come_in_any_order(command):
    squares = ["e"] * 50
    for square, piece in {46: "W", 37: "b", 19: "b", 1: "b"}.items():
        squares[square - 1] = piece
    for move in ["46x5x37x19", "46x5x19x37"]:
        typed = f'pos pos=W{"".join(squares)} moves="{move}"\nlevel depth=1\ngo think\n'
        assert command("hub", typed=typed).splitlines()[-1][:13] in (
            "done move=1-6",
            "done move=1-7",
        )


@pytest.mark.parametrize(("name", "variant"), [("uci", "chess960"), ("hub", "draughts-frisian")])
def test_both_ends_of_a_protocol_play_each_other(binary, name, variant):
    program = bh.agent(name, command=f"'{binary}' {name}", depth=3)
    tally = bh.arena(variant, program, "random", games=2, seed=0)
    assert (tally.wins, tally.forfeits) == (2, ())


@pytest.mark.parametrize("variant", chess.variant.VARIANTS[3:], ids=lambda it: it.uci_variant)
def test_python_chess_plays_each_of_lichesss_variants(uci, variant):
    board = variant()
    while not board.is_game_over() and board.ply() < 40:
        board.push(uci.play(board, Limit(nodes=300)).move)
    # Without its moves, the board is sent as a FEN.
    board.pop()
    assert uci.play(board.copy(stack=False), Limit(nodes=300)).move in board.legal_moves


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["UCI_Variant value shogi"], "must be one of chess, kingofthehill"),
        (["UCI_Variant value atomic", "UCI_Chess960 value true"], "cannot be combined"),
    ],
)
def test_no_move_is_made_under_rules_that_are_not_played(binary, options, cause):
    lines = [f"setoption name {it}" for it in options] + ["position startpos", "go depth 1", ""]
    said = subprocess.check_output([binary, "uci"], input="\n".join(lines), text=True)
    assert cause in said
    assert said.endswith("bestmove 0000\n")


@pytest.mark.parametrize("variant", ["antidraughts", "draughts-breakthrough", "frysk"])
def test_hub_carries_the_goal_and_the_start(binary, variant):
    program = bh.agent("hub", command=f"'{binary}' hub", depth=4)
    tally = bh.arena(variant, program, "random", games=2, seed=0)
    assert (tally.wins, tally.forfeits) == (2, ())


def test_hub_sends_kings_as_kings_and_refuses_rules_that_it_cannot_name(binary):
    program = bh.agent("hub", command=f"'{binary}' hub", depth=1)
    assert program.choose(bh.Game("draughts-international", "W:WK46:B10,36")) == "46x5"
    with pytest.raises(bh.ArgumentError, match="usual rules"):
        program.choose(bh.Game("draughts-international", flying_kings=False))
