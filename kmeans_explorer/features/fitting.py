"""Learn fills and scaling from a table."""

import numpy as np

from kmeans_explorer.errors import InputError
from kmeans_explorer.features.fitted import FittedNumber, FittedRecipe
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.tables.table import Table


def fit_recipe(table: Table, recipe: Recipe) -> FittedRecipe:
    if not recipe.use:
        raise InputError("There is nothing to cluster: no column is in use.")
    by_name = {column.name: column.numbers for column in table.columns}
    numbers = []
    for name in recipe.use:
        values = by_name[name]
        fill = float(np.nanmedian(values))
        values = np.where(np.isnan(values), fill, values)
        offset, scale = (0.0, 1.0) if recipe.scaling == "none" else (values.mean(), values.std() or 1.0)
        numbers.append(FittedNumber(name, fill, float(offset), float(scale)))
    return FittedRecipe(recipe, tuple(numbers))
