"""Files of games: Python's paths and file objects in front of the readers and writers."""

import gzip
import io
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, Literal, SupportsIndex, TypeAlias

from boardhouse import _publish
from boardhouse._arrays import TrainingBatch
from boardhouse._errors import ArgumentError, RecordError
from boardhouse._native import Game, Reader, Record, TrainingBatches

File: TypeAlias = str | os.PathLike[str] | IO[Any] | io.BufferedIOBase

DRAFTS = f".{'[0-9a-f]' * 16}.tmp"
"""Matches the files that `replacing` writes before it renames them."""
_CHUNK_SIZE = 64 << 10
_UNWRITTEN_SUFFIXES = (".7z", ".bz2", ".xz", ".zip", ".zst")


def read_records(
    file: File,
    variant: str | None = None,
    on_error: Literal["raise"] | Callable[[RecordError], object] = "raise",
    *,
    charset: str | None = None,
    where: Callable[[dict[str, str]], object] | None = None,
    threads: SupportsIndex | None = None,
) -> Iterator[Record]:
    """Streams the games of a PGN, EPD, PDN, match or SGF file, plain or packed with gzip or zstd.

    `file` is a path or a file object. `variant` is that of games whose tags name none. A bad game
    raises `RecordError`, or is given to the function `on_error`; the next is read either way.
    The character set is detected, unless `charset` names it.

    `where` is given each game's tags, and the games for which it is false are skipped unchecked.
    Without it, `threads` share the work: by default one for each core, up to eight.
    """
    if not callable(on_error) and on_error != "raise":
        raise ArgumentError(
            f'on_error must be "raise" or a function, such as print, not {on_error!r}'
        )
    if where is not None and not callable(where):
        raise TypeError(f"where must be a function of a game's tags, not {type(where)}")
    if isinstance(file, str) and "\n" in file:
        raise ArgumentError("file must be a path or a file object; put text in io.StringIO")
    if charset is not None and isinstance(file, io.TextIOBase):
        raise ArgumentError("charset needs a path or a binary file; this one is already decoded")
    chunks = _chunks(file)
    next(chunks)
    handler = on_error if callable(on_error) else None
    return Reader(
        chunks, _name(file), variant, charset, handler, where, threads, _never_waits(file)
    )


def write_records(file: File, records: Iterable[Record | Game]) -> int:
    """Writes records or games in UTF-8, each in its family's format, and returns their number.

    `file` is a file object or a path, which is replaced only once all is written. A path that ends
    in `.gz` is packed with gzip.
    """
    count = 0
    with _writer(file) as write:
        for item in records:
            record = item.record() if isinstance(item, Game) else item
            if not isinstance(record, Record):
                raise TypeError(f"only a Record or a Game can be written, not {type(item)}")
            write(f"{record}\n")
            count += 1
    return count


def training_batches(
    records: Iterable[Record], size: SupportsIndex, *, threads: SupportsIndex | None = None
) -> Iterator[TrainingBatch]:
    """Turns records of one variant into arrays, with a row for each action of their main lines.

    Every batch but the last has `size` rows. `threads` write them, by default one for each core.
    """
    if isinstance(records, str | os.PathLike):
        raise TypeError("records must be an iterable of records, such as read_records(path)")
    return TrainingBatches(records, size, threads)


def _name(file: File) -> str:
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    if not isinstance(name, str | os.PathLike) or not name:
        return "<file>"
    return os.fsencode(name).decode(errors="replace")


def _never_waits(file: File) -> bool:
    """Whether it can be read far ahead. Other objects may wait, or raise before that is due."""
    if isinstance(file, str | os.PathLike):
        return os.path.isfile(file)
    raw = file.raw if type(file) is io.BufferedReader else file
    if type(raw) is io.FileIO:
        return os.path.isfile(raw.fileno())
    return type(raw) in (io.BytesIO, io.StringIO)


def _chunks(file: File) -> Iterator[bytes]:
    """The bytes of a file, after an empty chunk that opens it, so that a bad path fails at once."""
    with ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            file = stack.enter_context(open(file, "rb", buffering=0))
        elif not hasattr(file, "read"):
            raise TypeError(f"file must be a path or a file object, not {type(file)}")
        yield b""
        # `read` would wait for a whole chunk, and hold back the games that a pipe has given.
        read = file.read1 if isinstance(file, io.BufferedReader) else file.read
        while chunk := read(_CHUNK_SIZE):
            yield chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else bytes(chunk)


@contextmanager
def _writer(file: File) -> Iterator[Callable[[str], object]]:
    with ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            path = Path(os.fsdecode(file))
            suffix = path.suffix.lower()
            if suffix in _UNWRITTEN_SUFFIXES:
                raise ArgumentError(f"cannot pack {suffix}; use .gz, or give an open file object")
            out: Any = stack.enter_context(replacing(path))
            if suffix == ".gz":
                out = stack.enter_context(gzip.GzipFile(path.name, "wb", fileobj=out))
        elif hasattr(file, "write"):
            out = file
        else:
            raise TypeError(f"file must be a path or a file object, not {type(file)}")
        takes_text = isinstance(out, io.TextIOBase) or hasattr(out, "encoding")
        yield out.write if takes_text else lambda text: out.write(text.encode())


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Writes beside `path` and then renames, so the old file can be read meanwhile, and outlives
    a failure. Devices and pipes are written directly."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        with path.open("wb") as out:
            yield out
        return
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        out = draft.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with out:
            if path.exists():
                shutil.copymode(path, draft)
            yield out
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


_publish(globals())
