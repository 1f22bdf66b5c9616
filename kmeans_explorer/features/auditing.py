"""Give each column a role and a reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kmeans_explorer.features.recipe import Recipe, Role
from kmeans_explorer.tables.table import Table

Kind = Literal["number", "category", "identifier", "date", "text", "empty"]


@dataclass(frozen=True)
class ColumnAudit:
    name: str
    kind: Kind
    role: Role
    reason: str
    missing: int
    mean: float | None


def audit(table: Table) -> tuple[ColumnAudit, ...]:
    return tuple(
        ColumnAudit(c.name, "category", "describe", "Categories", c.missing, None)
        if c.numbers is None or c.missing == table.rows
        else ColumnAudit(c.name, "number", "use", "A measurement", c.missing, float(np.nanmean(c.numbers)))
        for c in table.columns
    )


def default_recipe(audits: Sequence[ColumnAudit]) -> Recipe:
    return Recipe(
        use=tuple(column.name for column in audits if column.role == "use"),
        describe=tuple(column.name for column in audits if column.role == "describe"),
    )
