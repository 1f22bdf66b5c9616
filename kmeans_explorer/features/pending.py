"""Stands in until kmeans_explorer.tables has these."""

import pyarrow as pa
import pyarrow.compute as pc

from_numpy = pa.array


def from_strings(s):
    return pa.array(s, pa.string())


def labels(column):
    if hasattr(column, "labels"):
        return column.labels()
    t = pc.utf8_trim_whitespace(column.cells.cast(pa.string()))
    return pc.if_else(pc.is_in(t, pa.array(["", "NA"])), None, t)
