"""The one way from a file's bytes to a Table."""

import gzip
import hashlib

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.table import Column, ReadOptions, Table

FILE_TYPES = ("csv", "tsv", "txt", "data", "dat", "tab", "gz", "zip", "xlsx", "xlsm", "xlsb", "xls", "ods", "parquet")


def read_table(data: bytes, name: str, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    try:
        names = csv.open_csv(pa.BufferReader(data)).schema.names
        as_text = csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
        cells = csv.read_csv(pa.BufferReader(data), convert_options=as_text)
    except pa.ArrowInvalid as error:
        raise InputError(f"{name} could not be read: {error}") from error
    columns = tuple(_column(name, cells[name]) for name in names)
    reading = ReadOptions("utf-8", ",", ".", 1)
    return Table(name, columns, reading, "UTF-8, comma-separated.", (), hashlib.sha256(data).hexdigest())


def _column(name: str, cells: pa.ChunkedArray) -> Column:
    gaps = pc.is_in(cells, pa.array(["", "NA"]))
    try:
        numbers = pc.if_else(gaps, None, cells).cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        numbers = None
    return Column(name, cells, numbers, pc.sum(gaps).as_py() or 0)
