"""What is worth doing about a table, with the change to the recipe that does it."""

from dataclasses import dataclass

from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.notes import Note


@dataclass(frozen=True)
class Advice(Note):
    """The app offers it as a button, and the command line as a flag."""

    finding: str
    action: str  # the button's words
    change: Recipe  # the settings to add to the present ones
    urgent: bool = False  # without it, the clusters are unlikely to mean much

    def __str__(self) -> str:
        return self.finding
