"""Tables made from columns, by way of a real file."""

import pandas as pd

from kmeans_explorer.export import note_column
from kmeans_explorer.features import Recipe, fit_features
from kmeans_explorer.tables import ReadOptions, read_table


def table_of(columns, header=True):
    text = pd.DataFrame(columns).to_csv(index=False, header=header)
    return read_table(text.encode(), "table.csv", ReadOptions(separator=",", decimal=".", header_row=int(header)))


def features_of(columns, scaling="standard", **recipe):
    """Uses every column."""
    table = table_of(columns)
    return fit_features(table, Recipe(table.names, scaling=scaling, **recipe))


def worded(features):
    return [str(note) for note in features.notes]


def row_notes(features):
    return note_column(features.notes, features.table.rows).to_pylist()


def originals(features):
    return features.preparation.to_original(features.matrix)
