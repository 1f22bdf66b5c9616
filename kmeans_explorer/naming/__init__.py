"""What sets each cluster apart, and a name that says so."""

from kmeans_explorer.naming.moments import Moments
from kmeans_explorer.naming.names import suggest_names
from kmeans_explorer.naming.notation import SHARE, Notation
from kmeans_explorer.naming.profile import Profile
from kmeans_explorer.naming.speech import spoken
from kmeans_explorer.naming.strays import reined_in

__all__ = ["SHARE", "Moments", "Notation", "Profile", "reined_in", "spoken", "suggest_names"]
