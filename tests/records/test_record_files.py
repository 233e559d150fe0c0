"""Sources of bytes: however a file is saved, packed or handed over, it gives the same games."""

import bz2
import gzip
import io
import itertools
import pickle
import signal
import subprocess
import sys
import time
import zipfile

import pytest
from record_texts import MAT, PDN, PGN, SGF, essence, good, one, read, refusal

import boardhouse as bh

SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "big-endian UTF-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "extra blank lines": lambda text: text.replace("\n", "\n\n\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no last line break": str.rstrip,
    "a preface": lambda text: "Games from the club night\n[as promised]\n3 May 2020\n\n" + text,
    "an end-of-file mark": lambda text: text + "\x1a",
    "no-break spaces": lambda text: text.replace(". ", ".\xa0").replace(") ", ")\xa0"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip of UTF-16": lambda text: gzip.compress(text.encode("utf-16")),
    "two gzip members": lambda text: b"".join(gzip.compress(half) for half in halves(text)),
    "zstd": lambda text: zstd(text.encode()),
    "zstd frames, as pzstd writes": lambda text: b"".join(
        b"\x50\x2a\x4d\x18\x04\0\0\0size" + zstd(half) for half in halves(text)
    ),
}


def halves(text):
    return text.encode()[:50], text.encode()[50:]


def zstd(data):
    return pytest.importorskip("zstandard").ZstdCompressor(write_checksum=True).compress(data)


@pytest.mark.parametrize("text", [PGN, PDN, MAT, SGF], ids=["pgn", "pdn", "mat", "sgf"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_reads_the_same_however_it_is_saved(text, saving):
    records = good(SAVINGS[saving](text))
    assert [essence(record) for record in records] == [essence(record) for record in good(text)]
    assert (records[0].tags["Event"], records[0].players) == ("Café open", ("Zoë", "Bob"))


def test_files_of_any_format_and_charset_may_be_joined():
    data = PGN.encode("latin-1") + MAT.encode("utf-8-sig") + PDN.encode("utf-8-sig")
    records = good(data)
    assert [record.extension for record in records] == ["pgn", "pgn", "mat", "pdn"]
    assert {record.tags["Event"] for record in records} == {"Café open"}


@pytest.mark.parametrize(
    ("charset", "names"),
    [
        ("cp1251", ["Иванов, Пётр"]),
        ("cp1251", ["Ян", "Корчной, Виктор", "Таль"]),
        ("koi8-r", ["Иванов, Пётр"]),
        ("cp1250", ["Ťažký Šťastný"]),
        ("cp1250", ["Győr", "Navara, Jiří", "Wojtaszek, Radosław"]),
        ("cp1252", ["Muñoz, José", "Sørensen, Bjørn", "±"]),
        ("gbk", ["丁立人"]),
    ],
)
def test_the_charset_is_detected_so_a_file_can_be_filtered_in_place(charset, names, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes("".join(f'[White "{name}"]\n\n1. e4 *\n\n' for name in names).encode(charset))
    bh.write_records(path, bh.read_records(path))
    assert [record.players[0] for record in good(path.read_bytes(), charset="utf-8")] == names


@pytest.mark.parametrize("text", ["1. e4 e5 2. Nf3± *", "1.\xa0e4\xa0e5 *", "1. e4 ½-½"])
def test_notation_alone_is_read_as_latin_1(text):
    assert str(one(text.encode("latin-1"))) == str(one(text))


def test_the_charset_is_detected_anew_further_on_in_a_collection():
    first, last = (f'[White "{name}"]\n\n1. e4 *\n' for name in ("Muñoz", "Иванов, Пётр"))
    records = good(first.encode("cp1252") + b"\n" * (1 << 20) + last.encode("cp1251"))
    assert [record.players[0] for record in records] == ["Muñoz", "Иванов, Пётр"]


def test_another_charset_is_named():
    data = '[White "Ян"]\n\n1. e4 *'.encode("cp1251")
    assert good(data, charset="cp1251")[0].players == ("Ян", None)
    with pytest.raises(bh.ArgumentError, match="unknown charset"):
        good(data, charset="runes")


def test_bytes_that_are_not_in_the_named_charset_are_an_error():
    data = b'[White "Ren\xe9"]\n\n1. e4 *\n'
    assert one(data).players == ("René", None)
    records, [error] = read(data + PGN.encode(), charset="utf-8")
    assert (error.line, error.cause, len(records)) == (1, "the byte 0xe9 is not UTF-8", 2)
    records, [error] = read(data.replace(b"\xe9", b"\x81"), charset="shift_jis")
    assert (records, error.cause) == ([], "this line has bytes that are not Shift_JIS")


@pytest.mark.parametrize(
    "text",
    [MAT, SGF, '8/8/8/8/8/8/k7/7K w - - id "Café";'],
    ids=["mat", "sgf", "epd"],
)
def test_every_format_is_held_to_the_named_charset(text):
    records, errors = read(text.replace("ë", "e").encode("latin-1"), charset="utf-8")
    assert (records, [error.cause for error in errors]) == ([], ["the byte 0xe9 is not UTF-8"])


def test_no_guess_overrides_the_named_charset():
    data = '\n[White "é"]\n\n1. e4 *'.encode("utf-8-sig")
    assert good(data, charset="latin-1")[0].players == ("Ã©", None)
    for charset in ("utf-8", "latin-1"):
        records, errors = read(PGN.encode("utf-16"), charset=charset)
        assert (records, bool(errors)) == ([], True)


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_utf_16_may_be_named_in_either_byte_order(codec):
    assert good(f"\ufeff{PGN}".encode(codec), charset="utf-16")[0].players == ("Zoë", "Bob")


def test_the_format_is_known_by_content_and_not_by_name(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(gzip.compress(MAT.encode()))
    with path.open("rb") as packed, gzip.open(path, "rt", encoding="utf-8") as text:
        for file in (path, str(path), packed, text):
            assert [record.spec.variant for record in bh.read_records(file)] == ["backgammon"]


def test_an_empty_file_has_no_games():
    assert good(b"") == good(b"\xef\xbb\xbf\r\n\r\n") == []


def test_a_file_without_games_is_an_error():
    assert "has none in PGN, PDN or match format" in refusal("name,rating\nAnn,1500\n").cause
    analysis = "1. Cubeful 0-ply 8/4 6/4\n  0.507 0.135 0.007 - 0.493 0.130 0.006\n"
    assert "has none" in refusal(analysis).cause


def test_an_archive_is_refused_by_name():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("games.pgn", PGN)
    assert "zip archive" in refusal(data.getvalue()).cause


@pytest.mark.parametrize(
    ("name", "data", "named"),
    [
        ("a.xg", b"RGMH\x01\0\0\0", "eXtreme Gammon"),
        ("a.cbh", b"\0\0\x2c\0\x2e\x01", "ChessBase"),
        ("a.si4", b"Scid.si\0", "Scid"),
        ("a.pgn.bz2", bz2.compress(PGN.encode(), 1), "bzip2"),
        ("a.pdf", b"%PDF-1.7\n", "PDF"),
        ("a.pgn", b"{\\rtf1\\ansi 1. e4 e5 *}", "RTF"),
        ("a.pgn", b"<!doctype html>\n<title>Not found</title>\n", "web page"),
        ("a.txt", b"Ann vs Bob\n GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n", "analysis text"),
        ("a.sgf", b"(;FF[4]GM[1]SZ[19];B[pd];W[dp])", "another game than backgammon"),
    ],
)
def test_a_format_that_is_not_read_is_named(tmp_path, name, data, named):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(bh.RecordError) as raised:
        list(bh.read_records(tmp_path / name))
    assert named in raised.value.cause


@pytest.mark.parametrize("pack", [gzip.compress, zstd])
def test_a_packed_file_that_is_cut_short_is_reported(pack):
    text = "".join(f'[Round "{number**3}"]\n\n1. e4 e5 2. Nf3 *\n\n' for number in range(9000))
    data = pack(text.encode())
    records, [error] = read(data[:-100])
    assert "cannot read the file" in error.cause
    assert {len(record.moves) for record in records} <= {3}


def test_a_wrong_checksum_is_reported():
    data = zstd(PGN.encode())
    _, [error] = read(data[:-1] + bytes([data[-1] ^ 1]))
    assert "checksum" in error.cause


def test_a_bad_game_names_its_file_line_move_and_cause_and_the_rest_is_read(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(PGN.replace("Bc4", "Bc5", 1), encoding="utf-8")
    records = bh.read_records(path)
    with pytest.raises(bh.RecordError) as raised:
        next(records)
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert (error.file, error.line, error.ply, error.move_text) == (str(path), 6, 5, "Bc5")
        assert str(error) == f"{path}:6: ply 5: {error.cause}"
        assert error.cause.startswith('illegal move "Bc5"')
        assert isinstance(error, bh.Error | ValueError)
    assert [(record.line, record.result) for record in records] == [(8, "0-1")]


def test_bad_arguments_fail_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        bh.read_records(tmp_path / "missing.pgn")
    with pytest.raises(IsADirectoryError):
        bh.read_records(tmp_path)
    with pytest.raises(bh.ArgumentError, match=r"io\.StringIO"):
        bh.read_records(PGN)
    with pytest.raises(TypeError, match="path or a file object"):
        bh.read_records(PGN.encode())
    with pytest.raises(bh.ArgumentError, match="on_error"):
        bh.read_records(io.StringIO(PGN), on_error="ignore")
    with pytest.raises(bh.VariantError, match="draughts-english"):
        bh.read_records(io.StringIO(PDN), "draughts")


def test_an_exception_from_the_file_or_the_handler_is_raised_as_itself():
    class Failing:
        def read(self, _size):
            raise ConnectionResetError

    with pytest.raises(ConnectionResetError):
        list(bh.read_records(Failing(), on_error=lambda error: None))
    with pytest.raises(ZeroDivisionError):
        list(bh.read_records(io.StringIO("1. e5 *"), on_error=lambda error: 1 / 0))


def test_the_handler_may_read_on():
    taken = []
    file = io.StringIO("1. e5 *\n\n1. d4 *\n\n1. c4 *")
    records = bh.read_records(file, on_error=lambda error: taken.append(next(records)))
    assert [record.moves for record in [*records, *taken]] == [["c2c4"], ["d2d4"]]


def test_escape_codes_in_a_files_name_are_spelled_out(tmp_path):
    path = tmp_path / "a\x1b[2J.pgn"
    path.write_text("1. e5 *")
    with pytest.raises(bh.RecordError) as raised:
        list(bh.read_records(path))
    assert r"a\u{1b}[2J.pgn:1: " in str(raised.value)
    assert raised.value.file == str(path)


def test_records_stream_from_an_endless_source():
    class Endless:
        def read(self, _size):
            return PGN

    records = itertools.islice(bh.read_records(Endless()), 1000)
    assert [record.result for record in records] == ["1-0", "0-1"] * 500


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("1. e4 *\n\n", "len"),
        *((text, None) for text in ["1. e4 *\n\n", "1. e5 *\n\n", "prose\n", "{", " "]),
    ],
)
def test_ctrl_c_stops_a_long_read(text, where):
    # No Python code runs between the chunks, so only the reader can notice the signal.
    script = f"""
import collections, itertools, boardhouse as bh
records = bh._native.Reader(itertools.repeat({text.encode()!r} * 999), "", None, None, id, {where})
print(flush=True)
collections.deque(records, 0)
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as child:
        try:
            child.stdout.readline()
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()


@pytest.mark.parametrize(
    ("movetext", "limit"),
    [
        ("1. e4 " + "(1. d4 " * 256 + ")" * 256, "255 levels"),
        ("1. e4 {" + "long " * 1_700_000 + "}", "8 MiB"),
        ("1. e4 {" + "long\n".rjust(999) * 8500 + "}", "8 MiB"),
        ("".join(f'[Tag{number} ""]\n' for number in range(1000)), "1000 tags"),
        ("-- " * 50_001, "50000 moves"),
    ],
    ids=["depth", "line", "comment", "tags", "moves"],
)
def test_a_game_over_a_limit_is_refused_and_the_next_is_read(movetext, limit):
    records, [error] = read(f'[Event "large"]\n{movetext}\n*\n\n{PGN}')
    assert limit in error.cause
    assert len(records) == 2


def test_variations_nest_to_the_limit():
    record = one("1. e4 " + "(1. d4 " * 255 + ")" * 255)
    [move], depth = one(str(record)).annotated_moves, 0
    while move.variations:
        [[move]], depth = move.variations, depth + 1
    assert depth == 255


@pytest.mark.parametrize("text", [PGN, PDN, MAT, SGF], ids=["pgn", "pdn", "mat", "sgf"])
def test_a_record_survives_pickling(text):
    for record in good(text):
        copy = pickle.loads(pickle.dumps(record))
        assert (essence(copy), copy.tags, copy.line) == (essence(record), record.tags, record.line)
        assert copy.annotated_moves == record.annotated_moves
