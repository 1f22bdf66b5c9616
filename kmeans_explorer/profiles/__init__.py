"""What each cluster is."""

from kmeans_explorer.profiles.table import ProfileTable, profile_table

__all__ = ["ProfileTable", "profile_table"]
