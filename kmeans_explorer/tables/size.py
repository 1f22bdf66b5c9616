"""Refusing what is past the stated limits."""

from kmeans_explorer import limits
from kmeans_explorer.errors import InputError


def check_file(size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {limits.MAX_FILE_BYTES / 1e6:,.0f} MB.")


def check_unpacked(size: int, packed: int | None = None) -> None:
    limit = limits.MAX_UNPACKED_BYTES
    if packed is not None:
        limit = min(limit, max(limits.ALWAYS_UNPACKED_BYTES, limits.MAX_UNPACKED_RATIO * packed))
    if size > limit:
        raise InputError(f"The file unpacks to more than {limit / 1e6:,.0f} MB, the limit for a file of its size.")


def check_packed_cells(cells: int, packed: int) -> None:
    limit = max(limits.ALWAYS_PACKED_CELLS, limits.MAX_CELLS_A_BYTE * packed)
    if cells > limit:
        raise InputError(f"The file unpacks to {cells:,} cells; the limit for a file of its size is {limit:,}.")


def check_shape(rows: int, columns: int) -> None:
    for count, limit, what in [
        (rows, limits.MAX_ROWS, "rows"),
        (columns, limits.MAX_COLUMNS, "columns"),
        (rows * columns, limits.MAX_CELLS, "cells"),
    ]:
        if count > limit:
            raise InputError(f"The table has {count:,} {what}; the limit is {limit:,}.")
