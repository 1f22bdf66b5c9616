"""Give each column a role and a reason."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kmeans_explorer.audit.role_rules import judge_columns
from kmeans_explorer.audit.roles import Judgement, Kind, Offer, Role
from kmeans_explorer.audit.summary import summary_of
from kmeans_explorer.audit.words import suggests
from kmeans_explorer.cache import once_each
from kmeans_explorer.tables import Table


@dataclass(frozen=True)
class ColumnAudit:
    name: str
    kind: Kind
    role: Role
    reason: str
    offer: Offer | None
    missing: int
    mean: float | None  # of the values present; None unless the column holds numbers


@dataclass(frozen=True, eq=False)
class JudgedTable(Table):
    """One that was worked out from another, by code that knows what its columns are for."""

    judgements: Mapping[str, Judgement] = field(default_factory=dict)


@once_each
def audit(table: Table) -> tuple[ColumnAudit, ...]:
    judged = table.judgements if isinstance(table, JudgedTable) else judge_columns(table)
    audits = []
    for column in table.columns:
        summary = summary_of(column)
        audits.append(ColumnAudit(column.name, *judged[column.name], column.missing, summary.mean if summary else None))
    return tuple(audits)


def best_identifier(audits: Sequence[ColumnAudit]) -> str | None:
    """The column that best names a row: a name before other text, and text before a number."""
    identifiers = [column for column in audits if column.kind == "identifier"]
    identifiers.sort(key=lambda column: (column.mean is not None, not suggests(column.name, "name")))
    return identifiers[0].name if identifiers else None
