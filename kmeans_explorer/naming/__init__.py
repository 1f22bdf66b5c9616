"""What sets each cluster apart, and a name that says so."""

from kmeans_explorer.naming.by_place import degrees_of, position
from kmeans_explorer.naming.contrasts import Contrasts
from kmeans_explorer.naming.moments import Moments
from kmeans_explorer.naming.names import name_clusters, series_columns, suggest_names
from kmeans_explorer.naming.notation import PART, SHARE, Notation, notation_of
from kmeans_explorer.naming.speech import is_sentence, spoken, spoken_names
from kmeans_explorer.naming.strays import reined_in, sway
from kmeans_explorer.naming.traits import NO, YES, capitalised

__all__ = [
    "NO",
    "PART",
    "SHARE",
    "YES",
    "Contrasts",
    "Moments",
    "Notation",
    "capitalised",
    "degrees_of",
    "is_sentence",
    "name_clusters",
    "notation_of",
    "position",
    "reined_in",
    "series_columns",
    "spoken",
    "spoken_names",
    "suggest_names",
    "sway",
]
