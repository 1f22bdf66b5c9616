"""Each column's role, and why."""

from kmeans_explorer.audit.auditing import ColumnAudit, audit, best_identifier
from kmeans_explorer.audit.categories import categories_of
from kmeans_explorer.audit.roles import Role
from kmeans_explorer.audit.summary import Summary, once_each, summarise, summary_of

__all__ = [
    "ColumnAudit",
    "Role",
    "Summary",
    "audit",
    "best_identifier",
    "categories_of",
    "once_each",
    "summarise",
    "summary_of",
]
