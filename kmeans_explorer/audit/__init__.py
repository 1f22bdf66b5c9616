"""Each column's role, and why."""

from kmeans_explorer.audit.auditing import ColumnAudit, JudgedTable, audit, best_identifier
from kmeans_explorer.audit.categories import caseless, categories_of, coded_labels, spellings_of, words_of
from kmeans_explorer.audit.codes import LONGEST_SCALE
from kmeans_explorer.audit.questions import answers_of, blocks_of, scale_of
from kmeans_explorer.audit.role_rules import FEWEST_STEPS
from kmeans_explorer.audit.roles import Judgement, Role
from kmeans_explorer.audit.scales import Scale, are_yes_and_no, declines, known_scale
from kmeans_explorer.audit.summary import Summary, summarise, summary_of
from kmeans_explorer.audit.words import folded, suggests

__all__ = [
    "FEWEST_STEPS",
    "LONGEST_SCALE",
    "ColumnAudit",
    "JudgedTable",
    "Judgement",
    "Role",
    "Scale",
    "Summary",
    "answers_of",
    "are_yes_and_no",
    "audit",
    "best_identifier",
    "blocks_of",
    "caseless",
    "categories_of",
    "coded_labels",
    "declines",
    "folded",
    "known_scale",
    "scale_of",
    "spellings_of",
    "suggests",
    "summarise",
    "summary_of",
    "words_of",
]
