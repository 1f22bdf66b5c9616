"""Give each column a role and a reason."""

from collections.abc import Sequence
from dataclasses import dataclass

from kmeans_explorer.audit import words
from kmeans_explorer.audit.roles import Kind, Role
from kmeans_explorer.audit.rules import judge_columns
from kmeans_explorer.audit.summary import once_each, summary_of
from kmeans_explorer.tables import Table


@dataclass(frozen=True)
class ColumnAudit:
    name: str
    kind: Kind
    role: Role
    reason: str
    missing: int
    mean: float | None  # of the values present; None unless the column holds numbers


@once_each
def audit(table: Table) -> tuple[ColumnAudit, ...]:
    audits = []
    for column, (kind, role, reason) in zip(table.columns, judge_columns(table), strict=True):
        summary = summary_of(column)
        audits.append(ColumnAudit(column.name, kind, role, reason, column.missing, summary.mean if summary else None))
    return tuple(audits)


def best_identifier(audits: Sequence[ColumnAudit]) -> str | None:
    """The column that best names a row: a name before other text, and text before a number."""
    identifiers = [column for column in audits if column.kind == "identifier"]
    identifiers.sort(key=lambda column: (column.mean is not None, not words.NAME.search(words.folded(column.name))))
    return identifiers[0].name if identifiers else None
