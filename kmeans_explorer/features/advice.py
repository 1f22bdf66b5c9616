"""What is worth doing about a table, each with the change to the recipe that does it."""

from collections.abc import Iterator
from dataclasses import dataclass

from kmeans_explorer.audit import audit
from kmeans_explorer.features.insights import distance_shares, duplicated_columns
from kmeans_explorer.features.prepared import Features
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.notes import Note
from kmeans_explorer.tables import Table
from kmeans_explorer.wording import quoted_list


@dataclass(frozen=True)
class Advice(Note):
    """The app offers it as a button, and the command line as a flag."""

    finding: str
    action: str  # the button's words
    change: Recipe  # the settings to add to the present ones
    urgent: bool = False  # without it, the clusters are unlikely to mean much

    def __str__(self) -> str:
        return self.finding


def advise(table: Table, recipe: Recipe, features: Features | None) -> tuple[Advice, ...]:
    """`features` are what the recipe gave, or None if it gave none."""
    return (*_about_the_table(table, recipe), *(_about_the_columns(features) if features else ()))


def _about_the_table(table: Table, recipe: Recipe) -> Iterator[Advice]:
    audits = audit(table)
    categories = tuple(column.name for column in audits if column.kind == "category")
    if categories and not recipe.use and all(column.role != "use" for column in audits):
        finding = "This table has categories but no measurements."
        yield Advice(finding, "Cluster on the categories", Recipe(use=categories), urgent=True)


def _about_the_columns(features: Features) -> Iterator[Advice]:
    if features.recipe.scaling not in ("auto", "standard") and len(shares := distance_shares(features)) > 1:
        heaviest = max(shares, key=shares.__getitem__)
        if shares[heaviest] > (0.9 if len(shares) == 2 else 0.6):
            finding = f"{heaviest!r} makes up {shares[heaviest]:.0%} of the distance, so the others count for little."
            yield Advice(finding, "Standardise", Recipe(scaling="standard"))
    if copies := duplicated_columns(features):
        copy, original = next(iter(copies.items()))
        finding = f"{copy!r} repeats {original!r}, so it counts twice."
        if len(copies) > 1:
            finding = f"{quoted_list(list(copies))} repeat other columns, so they count twice."
        yield Advice(finding, "Count once", Recipe(describe=tuple(copies)))
