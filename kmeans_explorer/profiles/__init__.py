"""What each cluster is. Only the names are imported here, as every fit needs them and they cost nothing to load."""

from kmeans_explorer.profiles.names import suggest_names

__all__ = ["suggest_names"]
