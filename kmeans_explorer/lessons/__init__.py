"""Short lessons on generated data."""

from kmeans_explorer.lessons.catalogue import LESSONS

__all__ = ["LESSONS"]
