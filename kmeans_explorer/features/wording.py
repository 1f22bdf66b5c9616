"""Names of columns and categories in sentences."""

from collections.abc import Sequence

from kmeans_explorer.wording import listed


def quoted(names: Sequence[str], limit: int = 4) -> str:
    """Such as "'a', 'b' and 'c'", or "'a', 'b' and 40 more"."""
    return listed([repr(name) for name in names], limit)
