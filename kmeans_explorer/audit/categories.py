"""Any column as categories."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from kmeans_core import Floats, Ints
from kmeans_explorer.audit.summary import once_each
from kmeans_explorer.tables import Column


@dataclass(frozen=True, eq=False)
class Categories:
    names: tuple[str, ...]  # sorted, so that they do not depend on row order
    codes: Ints  # (rows,) positions in `names`; -1 where missing


@once_each
def categories_of(column: Column) -> Categories:
    """Stray spaces and Unicode forms do not split a category; letter case does."""
    if column.numbers is not None:
        return _of_numbers(column.numbers)
    labels = column.labels()
    found = pc.unique(labels).drop_null()
    names = found.take(pc.sort_indices(found))
    return Categories(tuple(names.to_pylist()), pc.index_in(labels, value_set=names).fill_null(-1).to_numpy())


def _of_numbers(numbers: Floats) -> Categories:
    missing = np.isnan(numbers)
    values = np.unique(numbers[~missing]) + 0.0  # adding zero turns -0 into 0
    names = tuple(repr(value).removesuffix(".0") for value in values.tolist())
    return Categories(names, np.where(missing, -1, values.searchsorted(numbers)).astype(np.int32))
