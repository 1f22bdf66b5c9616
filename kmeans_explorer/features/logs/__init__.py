"""Logs of sales and events: recognising one, and making one row for each customer."""

from kmeans_explorer.features.logs.grouping import GroupedTable, Grouping
from kmeans_explorer.features.logs.recognising import amount_columns, repeating_identifier

__all__ = ["GroupedTable", "Grouping", "amount_columns", "repeating_identifier"]
