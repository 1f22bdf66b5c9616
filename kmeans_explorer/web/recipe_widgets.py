"""Widgets that set fields of the workspace's recipe."""

from dataclasses import replace
from typing import Any

from kmeans_explorer.web.state import workspace
from kmeans_explorer.web.widgets import bound


def change_recipe(**changes: Any) -> None:
    workspace().set_recipe(replace(workspace().recipe, **changes))


def recipe_field(field: str) -> dict[str, Any]:
    """Arguments for a widget that shows and sets one field."""
    return bound(field, getattr(workspace().recipe, field), lambda value: change_recipe(**{field: value}))


def pairs_of(field: str, column: str) -> list[Any]:
    """What a per-column setting says of one column."""
    return [value for name, value in getattr(workspace().recipe, field) if name == column]


def with_pairs(field: str, column: str, values: list[Any]) -> dict[str, Any]:
    """The change that gives one column these values in a per-column setting, and leaves the others theirs."""
    others = [pair for pair in getattr(workspace().recipe, field) if pair[0] != column]
    return {field: (*others, *((column, value) for value in values if value is not None))}
