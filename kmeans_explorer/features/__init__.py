"""The column audit, and the way from a table to the matrix that is clustered."""

from kmeans_explorer.audit import ColumnAudit, Role, audit, categories_of
from kmeans_explorer.features.building import Features, build_features
from kmeans_explorer.features.fitted import FittedCategory, FittedNumber, FittedRecipe
from kmeans_explorer.features.fitting import fit_recipe
from kmeans_explorer.features.recipe import Recipe, Scaling, default_recipe

__all__ = [
    "ColumnAudit",
    "Features",
    "FittedCategory",
    "FittedNumber",
    "FittedRecipe",
    "Recipe",
    "Role",
    "Scaling",
    "audit",
    "build_features",
    "categories_of",
    "default_recipe",
    "fit_recipe",
]
