"""K-Means Explorer. `explore(data)` does the whole job, and `KMeans` stands in for scikit-learn's."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kmeans_explorer.estimator import KMeans
    from kmeans_explorer.explorer import Result, explore

__all__ = ["KMeans", "Result", "explore"]


def __getattr__(name: str) -> Any:
    # Importing pandas or scikit-learn takes longer than most commands, so only those who ask for these pay for it.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'estimator' if name == 'KMeans' else 'explorer'}"), name)
