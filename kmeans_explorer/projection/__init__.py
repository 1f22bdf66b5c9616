"""Flat views of the clustered space, for every map: by columns, by principal components, or as places."""

from kmeans_explorer.features import Features, Globe
from kmeans_explorer.projection.by_columns import column_view, drawable_columns
from kmeans_explorer.projection.drawn import drawn_rows, row_names
from kmeans_explorer.projection.places import places_view
from kmeans_explorer.projection.principal import principal_view
from kmeans_explorer.projection.view import Projection, Ticks

__all__ = [
    "Projection",
    "Ticks",
    "column_view",
    "default_view",
    "drawable_columns",
    "drawn_rows",
    "principal_view",
    "row_names",
]


def default_view(features: Features) -> Projection:
    if globe := features.preparation.step(Globe):
        return places_view(features, globe)
    if len(features.used) <= 2 and drawable_columns(features) == features.used:
        return column_view(features, *features.used)
    return principal_view(features)
