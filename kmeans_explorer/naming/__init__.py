"""What sets each cluster apart, and a name that says so."""

from kmeans_explorer.naming.names import suggest_names
from kmeans_explorer.naming.profile import Profile

__all__ = ["Profile", "suggest_names"]
