"""From pandas' and numpy's types to a Table, and from labels back to a Series."""

import os
from io import IOBase
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from kmeans_core import Ints
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.errors import InputError
from kmeans_explorer.files import read_input
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import ReadOptions, Table, read_table, table_of_frame

File = str | os.PathLike[str]
Data = pd.DataFrame | ArrayLike | File


def read_data(data: Data, options: ReadOptions, model: Model | None) -> tuple[Table, pd.DataFrame | None]:
    if isinstance(data, str | os.PathLike):
        return (model.read if model else read_table)(read_input(Path(data)), Path(data).name, options), None
    frame = data if isinstance(data, pd.DataFrame) else as_frame(data)
    if model:
        return table_of_frame(frame, "data", model.with_codes(options), model.precedent), frame
    return table_of_frame(frame, "data", options), frame


def as_frame(rows: Any, columns: "pd.Index[Any] | None" = None) -> pd.DataFrame:
    """An array's columns are known by their places."""
    if isinstance(rows, pd.Series):
        return rows.to_frame()
    if hasattr(rows, "to_pandas"):  # Arrow's and Polars' tables
        return as_frame(rows.to_pandas())
    if isinstance(rows, IOBase):  # pandas would take each of its lines for one cell
        raise InputError("Give the file's path, or read it with pandas first.")
    try:
        frame = pd.DataFrame(rows)
    except (TypeError, ValueError) as error:
        raise InputError(f"The data should be a DataFrame, a 2-D array or a file's path: {error}") from error
    if columns is not None and isinstance(frame.columns, pd.RangeIndex) and len(columns) == frame.shape[1]:
        return frame.set_axis(columns, axis=1)
    return frame


def source_labels(analysis: Analysis | None, source: Table, frame: pd.DataFrame | None) -> "pd.Series[int]":
    """For each row as it was read. `analysis` is None if every row was left out."""
    labels: Ints = np.full(source.rows, -1)
    if analysis:
        labels, owners = table_labels(analysis), analysis.features.row_of_line
        if owners is not None:
            labels = np.where(owners < 0, -1, labels[owners])
    return label_series(labels, None if frame is None else frame.index)


def label_series(labels: Ints, index: "pd.Index[Any] | None") -> "pd.Series[int]":
    return pd.Series(pd.arrays.IntegerArray(labels, labels < 0), index=index, name="cluster")


def table_labels(analysis: Analysis) -> Ints:
    """-1 for a row that was left out."""
    labels = np.full(analysis.table.rows, -1)
    labels[analysis.features.rows] = analysis.run.labels
    return labels
