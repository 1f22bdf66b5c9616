"""Table + FittedRecipe -> Features."""

import hashlib
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from kmeans_core.arrays import Floats, Ints
from kmeans_explorer.features.fitted import FittedRecipe
from kmeans_explorer.tables.table import Table


@dataclass(frozen=True, eq=False)
class Features:
    matrix: Floats
    names: tuple[str, ...]
    sources: tuple[str, ...]
    rows: Ints
    fitted: FittedRecipe
    notes: tuple[str, ...]
    digest: str
    identifier: str | None = None

    def to_original(self, points: Floats) -> Floats:
        return points * [c.scale for c in self.fitted.numbers] + [c.offset for c in self.fitted.numbers]

    def from_original(self, points: Floats) -> Floats:
        return (np.asarray(points) - [c.offset for c in self.fitted.numbers]) / [c.scale for c in self.fitted.numbers]

    def row_notes(self) -> pa.Array | None:
        return None


def build_features(table: Table, fitted: FittedRecipe) -> Features:
    by_name = {column.name: column.numbers for column in table.columns}
    matrix = np.column_stack(
        [(np.nan_to_num(by_name[c.name], nan=c.fill) - c.offset) / c.scale for c in fitted.numbers]
    )
    digest = hashlib.sha256(f"{table.digest}{fitted}".encode()).hexdigest()
    return Features(matrix, fitted.recipe.use, fitted.recipe.use, np.arange(table.rows), fitted, (), digest)
