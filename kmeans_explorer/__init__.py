"""K-Means Explorer: files, charts and the app around `kmeans_core`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kmeans_explorer.estimator import KMeans

__all__ = ["KMeans"]


def __getattr__(name: str) -> "type[KMeans]":
    # Importing scikit-learn takes longer than most jobs, so only those who ask for the estimator pay for it.
    if name == "KMeans":
        from kmeans_explorer.estimator import KMeans

        return KMeans
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
