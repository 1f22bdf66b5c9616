"""Tables made from columns, by way of a real file."""

import pandas as pd

from kmeans_explorer.features import Recipe, build_features, fit_recipe
from kmeans_explorer.tables import ReadOptions, read_table


def table_of(columns, header=True):
    text = pd.DataFrame(columns).to_csv(index=False, header=header)
    return read_table(text.encode(), "table.csv", ReadOptions(separator=",", decimal=".", header_row=int(header)))


def features_of(columns, **recipe):
    """Uses every column."""
    table = table_of(columns)
    return build_features(table, fit_recipe(table, Recipe(table.names, **recipe)))
