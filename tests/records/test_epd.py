"""EPD: test suites and opening books."""

import io

import pytest
from record_texts import PGN, essence, good, one, read

import boardhouse as bh

ROOK = "6k1/8/8/8/8/8/8/3R2K1 w - -"
CHESS960 = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"


def test_each_line_is_a_start_with_its_operations_as_tags():
    first, second = good(f'{ROOK} bm Rd7 Rd8+; id "a; b"; noop;\r\n\r\n{ROOK} hmvc 3; fmvn 40\r\n')
    assert first.tags == {"bm": "Rd7 Rd8+", "id": "a; b", "noop": "", "FEN": f"{ROOK} 0 1"}
    assert (first.moves, first.result, first.replay().position) == ([], "*", f"{ROOK} 0 1")
    assert (second.line, second.replay().position) == (3, f"{ROOK} 3 40")
    assert essence(one(str(second))) == essence(second)


@pytest.mark.parametrize(
    ("rest", "tags", "comment"),
    [
        ("bm Rd7; Smith-Jones, Leeds 1990;", {"bm": "Rd7"}, "Smith-Jones, Leeds 1990"),
        ('(a study); id "x [1]"; "?"', {"id": "x [1]"}, '(a study); "?"'),
        ("[1.0]", {}, "[1.0]"),
        ("0 1 [0.5]", {}, "[0.5]"),
        ("bm Rd7; [1.0]", {"bm": "Rd7"}, "[1.0]"),
        ("bm Rd7 [1.0]", {"bm": "Rd7"}, "[1.0]"),
    ],
)
def test_a_remark_is_kept_as_the_comment(rest, tags, comment):
    record = one(f"{ROOK} {rest}")
    assert (record.tags, record.comment) == ({**tags, "FEN": f"{ROOK} 0 1"}, comment)
    assert essence(one(str(record))) == essence(record)


def test_a_word_processors_dashes_and_padding_make_no_difference():
    record = one(ROOK.replace("-", "\u2013") + "\tbm Rd7;\0\0")
    assert record.tags == {"bm": "Rd7", "FEN": f"{ROOK} 0 1"}


def test_what_python_chess_writes_is_read():
    chess = pytest.importorskip("chess")
    board = chess.Board()
    for move in ["e4", "a6", "e5", "d5"]:
        board.push_san(move)
    record = one(
        board.epd({"id": "En passant", "bm": board.parse_san("exd6"), "ce": -35, "fmvn": 3})
    )
    assert record.replay().position == board.fen()
    assert [record.tags[name] for name in ("id", "bm", "ce")] == ["En passant", "exd6", "-35"]


@pytest.mark.parametrize("end", [";", " ;", "; "])
def test_a_chess960_fen_may_end_in_a_semicolon(end):
    start = bh.Game("chess960", CHESS960).position
    assert bh.Game("chess960", CHESS960 + end).position == start
    for text in (CHESS960 + end, f'[FEN "{CHESS960}{end}"]\n\n*'):
        assert (one(text).spec.variant, one(text).replay().position) == ("chess960", start)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("8/8/8/8/8/8/8/3R2K1 w - -", "bad position"),
        ("6k1/8/8/8/8/8/3R2K1 w - -", "bad position"),
    ],
)
def test_a_bad_line_costs_only_itself(line, cause):
    records, [error] = read(f"{ROOK}\n{line}\n{ROOK}\n{PGN}")
    assert (len(records), error.line) == (4, 2)
    assert cause in error.cause


@pytest.mark.parametrize(
    ("variant", "position", "fen"),
    [
        ("crazyhouse", "k7/8/8/8/8/8/8/KN~6[Pq] w - -", "k7/8/8/8/8/8/8/KN~6/Pq w - - 0 1"),
        ("three-check", "k7/8/8/8/8/8/8/KN6 w - - 2+3", "k7/8/8/8/8/8/8/KN6 w - - 0 1 +1+0"),
        ("three-check", "k7/8/8/8/8/8/8/KN6 w - - 4 9 +1+0", "k7/8/8/8/8/8/8/KN6 w - - 4 9 +1+0"),
    ],
)
def test_a_position_may_have_pockets_or_checks(variant, position, fen):
    [record] = bh.read_records(io.StringIO(f"{position} bm Nc3;"), variant)
    assert (record.replay().position, record.tags["bm"]) == (fen, "Nc3")
