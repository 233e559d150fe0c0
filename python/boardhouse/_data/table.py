"""The table of labels, in Arrow and in Parquet. Users store it, so columns are only ever added."""

import json
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from boardhouse._errors import ArgumentError
from boardhouse._extras import needs_extra
from boardhouse._native import __version__
from boardhouse._records import replacing

with needs_extra("data", "label"):
    import pyarrow as pa
    import pyarrow.parquet as pq

# The file's footer grows with each group, and the memory with a group's size.
_CHUNKS_PER_ROW_GROUP = 8

SCHEMA = pa.schema(
    {
        "variant": pa.string(),
        "options": pa.string(),
        "position": pa.string(),
        "seat": pa.int8(),
        "start": pa.string(),
        "history": pa.list_(pa.string()),
        "moves": pa.list_(pa.string()),
        "actions": pa.list_(pa.list_(pa.int32())),
        "values": pa.list_(pa.float64()),
        "losses": pa.list_(pa.float64()),
        "scores": pa.list_(pa.float64()),
        "proven": pa.list_(pa.bool_()),
        "moves_to_end": pa.list_(pa.int32()),
        "best": pa.string(),
        "played": pa.string(),
        "final_return": pa.int32(),
        "game": pa.int64(),
        "ply": pa.int32(),
        "agent": pa.string(),
        "nodes": pa.int64(),
        "depth": pa.int32(),
    },
    metadata={"boardhouse.format": "1", "boardhouse.version": __version__},
)


def to_table(chunks: Iterable[list[dict[str, Any]]]) -> pa.Table:
    return pa.Table.from_batches(map(_record_batch, chunks), SCHEMA)


def write(chunks: Iterator[list[dict[str, Any]]], path: Path) -> None:
    with replacing(path) as file, pq.ParquetWriter(file, SCHEMA, compression="zstd") as writer:
        while group := list(map(_record_batch, islice(chunks, _CHUNKS_PER_ROW_GROUP))):
            writer.write_table(pa.Table.from_batches(group, SCHEMA))
            del group


def read(labels: Any, columns: list[str], size: int) -> tuple[int, Iterator[list[dict[str, Any]]]]:
    """The number of rows of a table or a Parquet file, and those rows in lists of up to `size`."""
    if isinstance(labels, str | os.PathLike):
        try:
            file = pq.ParquetFile(Path(labels))
        except pa.ArrowInvalid as error:
            raise ArgumentError(f"cannot read {os.fspath(labels)!r} as Parquet: {error}") from None
        _check_columns(file.schema_arrow.names, columns)
        return file.metadata.num_rows, (
            batch.to_pylist() for batch in file.iter_batches(size, columns=columns)
        )
    if not isinstance(labels, pa.Table):
        raise TypeError(
            f"labels must be a pyarrow table or a Parquet file's path, not {type(labels).__name__}"
        )
    _check_columns(labels.column_names, columns)
    table = labels.select(columns)
    return len(table), (table.slice(at, size).to_pylist() for at in range(0, len(table), size))


def _check_columns(present: list[str], needed: list[str]) -> None:
    if missing := [name for name in needed if name not in present]:
        raise ArgumentError(f"the labels lack these columns: {', '.join(missing)}")


def _record_batch(rows: list[dict[str, Any]]) -> pa.RecordBatch:
    for row in rows:
        row["options"] = json.dumps(row["options"])
    return pa.RecordBatch.from_pylist(rows, SCHEMA)
