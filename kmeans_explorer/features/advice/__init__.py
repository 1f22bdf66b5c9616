"""What is worth doing about a table, and the setting that does it."""

from kmeans_explorer.features.advice.advising import advise
from kmeans_explorer.features.advice.record import Advice

__all__ = ["Advice", "advise"]
