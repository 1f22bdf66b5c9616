"""How the rows, their weight and the main amount are split between the clusters."""

from typing import NamedTuple

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.naming import capitalised
from kmeans_explorer.profiles.amounts import main_amount
from kmeans_explorer.profiles.nouns import row_noun
from kmeans_explorer.profiles.table import ProfileTable
from kmeans_explorer.wording import shortened


class Split(NamedTuple):
    label: str
    shares: list[float]  # by cluster


def splits(analysis: Analysis, table: ProfileTable) -> list[Split]:
    totals = [(row_noun(analysis).plural, table.sizes.astype(float))]
    if table.weights is not None:
        totals.append((analysis.features.recipe.weight or "weight", table.weights))
    if amount := main_amount(table):
        totals.append((amount.name, amount.shares))
    return [Split(capitalised(shortened(label)), (each / each.sum()).tolist()) for label, each in totals]
