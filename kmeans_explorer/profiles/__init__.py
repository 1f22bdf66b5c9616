"""What each cluster is."""

from kmeans_explorer.profiles.cards import Card, cards_legend, cluster_cards, contrasts_of
from kmeans_explorer.profiles.columns import ColumnProfile
from kmeans_explorer.profiles.curves import Curves, cluster_curves
from kmeans_explorer.profiles.display import VIEW_TITLES, WrittenColumn, table_legend, written
from kmeans_explorer.profiles.findings import takeaways
from kmeans_explorer.profiles.nouns import row_noun
from kmeans_explorer.profiles.rows import RowList, notable_rows
from kmeans_explorer.profiles.rules import find_rules
from kmeans_explorer.profiles.sizes import splits
from kmeans_explorer.profiles.spread import Spread, spread_of
from kmeans_explorer.profiles.table import ProfileTable, View, profile_table
from kmeans_explorer.profiles.trust import reliability

__all__ = [
    "VIEW_TITLES",
    "Card",
    "ColumnProfile",
    "Curves",
    "ProfileTable",
    "RowList",
    "Spread",
    "View",
    "WrittenColumn",
    "cards_legend",
    "cluster_cards",
    "cluster_curves",
    "contrasts_of",
    "find_rules",
    "notable_rows",
    "profile_table",
    "reliability",
    "row_noun",
    "splits",
    "spread_of",
    "table_legend",
    "takeaways",
    "written",
]
