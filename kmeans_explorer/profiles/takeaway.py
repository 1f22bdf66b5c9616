"""One point for the reader, and how it speaks of clusters."""

from collections.abc import Sequence
from typing import NamedTuple

from kmeans_explorer.wording import listed


class Takeaway(NamedTuple):
    heading: str
    text: str


def clusters_in_words(clusters: Sequence[int], names: Sequence[str] = ()) -> str:
    """One alone is given its name too."""
    if clusters[1:]:
        return f"clusters {listed([str(cluster + 1) for cluster in clusters])}"
    return f"cluster {clusters[0] + 1}" + (f" (“{names[clusters[0]]}”)" if names else "")
