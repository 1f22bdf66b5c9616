"""The column audit as a table to edit, and the other controls that change the recipe."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from kmeans_explorer.audit import Role
from kmeans_explorer.audit import audit as audits_of
from kmeans_explorer.features import Recipe, histogram, named, roles_of, with_roles
from kmeans_explorer.web.state import workspace
from kmeans_explorer.web.widgets import bound
from kmeans_explorer.web.workspace import Loaded

ROLE_LABELS: dict[Role, str] = {"use": "✓ Use", "describe": "Describe only", "ignore": "Ignore", "weight": "Weight"}
ROLES = {label: role for role, label in ROLE_LABELS.items()}
SCALING_LABELS = {
    "auto": "Automatic",
    "standard": "Standardise",
    "robust": "Robust",
    "min-max": "Min-max",
    "none": "None",
}
GAP_LABELS = {"fill": "Fill in", "drop": "Leave out"}
ROW_HEIGHT, VISIBLE_ROWS = 30, 12
MOST_CHIPS = 16


def audit_table(loaded: Loaded, shares: dict[str, float]) -> None:
    table, recipe = loaded.table, workspace().recipe
    roles, logged = roles_of(table, recipe), set(recipe.log)
    rows = [
        {
            "Column": audit.name,
            "Role": ROLE_LABELS[roles[audit.name]],
            "Reason": audit.reason if roles[audit.name] == audit.role else f"Your choice. {audit.reason}",
            "Values": histogram(column, audit, audit.name in logged),
            "Missing": audit.missing or None,
            "Share": shares.get(audit.name),
            "Log": audit.name in logged,
        }
        for column, audit in zip(table.columns, audits_of(table), strict=True)
    ]
    key, config = _editor_key(table.digest, recipe), st.column_config
    st.data_editor(
        pd.DataFrame(rows).astype({"Missing": "Int64", "Share": float}),
        key=key,
        on_change=lambda: _apply_edits(loaded, st.session_state[key]["edited_rows"]),
        hide_index=True,
        disabled=["Column", "Reason", "Values", "Missing", "Share"],
        row_height=ROW_HEIGHT,
        height="content" if len(rows) <= VISIBLE_ROWS else (VISIBLE_ROWS + 1) * ROW_HEIGHT + ROW_HEIGHT // 2,
        placeholder="",
        alt="The role of each column, the reason for it, and its values",
        column_config={
            "Column": config.TextColumn(width=170),
            "Role": config.SelectboxColumn(
                options=list(ROLES),
                required=True,
                width=110,
                help="Used columns decide the clusters. Describing columns are compared between clusters afterwards.",
            ),
            "Reason": config.TextColumn(width=200),
            "Values": config.BarChartColumn(width=110, y_min=0, color="gray"),
            "Missing": config.NumberColumn(width=65, format="localized"),
            "Share": config.ProgressColumn(
                "Share of distance",
                width=130,
                min_value=0,
                max_value=1,
                format="percent",
                step=0.001,
                help="How much of the distance between rows comes from this column.",
            ),
            "Log": config.CheckboxColumn(width=55, help="Take the logarithm of a used column of numbers."),
        },
    )


def _editor_key(digest: str, recipe: Recipe) -> str:
    """The editor keeps its place while it makes the changes. Any other change gives it a new key, to drop its edits."""
    version, *shown = st.session_state.get("editor_shows", (0,))
    if shown != [digest, recipe]:
        version += 1
    st.session_state["editor_shows"] = (version, digest, recipe)
    return f"columns_{version}"


def _apply_edits(loaded: Loaded, edits: dict[int, dict[str, Any]]) -> None:
    table, space = loaded.table, workspace()
    roles, logged = roles_of(table, space.recipe), dict.fromkeys(space.recipe.log, True)
    for row, edit in edits.items():
        name = table.names[int(row)]
        roles[name] = ROLES.get(edit.get("Role", ""), roles[name])
        logged[name] = bool(edit.get("Log", logged.get(name)))
    log = tuple(column.name for column in table.columns if logged.get(column.name) and column.numbers is not None)
    space.set_recipe(with_roles(table, replace(space.recipe, log=log), roles))
    if len(space.recipe.log) == sum(logged.values()):  # otherwise a tick that can have no effect has to be cleared
        st.session_state["editor_shows"] = (st.session_state["editor_shows"][0], table.digest, space.recipe)


def column_picker(loaded: Loaded) -> None:
    """Lists the used columns while they are few. When they are many it starts empty, to pick a few of them."""
    use = named(roles_of(loaded.table, workspace().recipe), "use")
    picked_here = set(st.session_state.get("picked_columns", ())) == set(use)
    shown = list(use) if len(use) <= MOST_CHIPS or picked_here else []
    st.multiselect(
        "Cluster on",
        loaded.table.names,
        placeholder=f"{len(use):,} columns. Pick a few to use only those" if use else "Pick the columns to use",
        select_all=100,
        wrap=True,
        **bound("picked_columns", shown, lambda names: use_only(loaded, names)),
    )


def use_only(loaded: Loaded, names: Collection[str]) -> None:
    space = workspace()
    recipe = space.recipe
    describe, ignore = (tuple(name for name in each if name not in names) for each in (recipe.describe, recipe.ignore))
    wanted = replace(recipe, use=tuple(names), describe=describe, ignore=ignore)
    space.set_recipe(with_roles(loaded.table, wanted, roles_of(loaded.table, wanted)))


def preparation_controls(loaded: Loaded) -> None:
    recipe = workspace().recipe
    st.selectbox(
        "Scaling",
        list(SCALING_LABELS),
        format_func=SCALING_LABELS.__getitem__,
        help="**Standardise** gives every column the same weight. **Robust** scales by the middle half of the values, "
        "so that outliers do not squeeze the rest. **Min-max** fits each column between 0 and 1. "
        "**None** suits columns that share a unit.",
        **_recipe_field("scaling"),
    )
    if any(loaded.table.column(name).missing for name in named(roles_of(loaded.table, recipe), "use")):
        st.segmented_control(
            "Rows with gaps",
            list(GAP_LABELS),
            format_func=GAP_LABELS.__getitem__,
            required=True,
            width="stretch",
            help="A gap is filled with its column's median, and the export marks it. "
            "A row with most of its values missing is always left out.",
            **_recipe_field("gaps"),
        )
    if recipe != (default := Recipe()) and not workspace().model_in_force:
        st.button("Undo my changes", icon=":material/undo:", on_click=workspace().set_recipe, args=(default,))


def change_recipe(**changes: Any) -> None:
    workspace().set_recipe(replace(workspace().recipe, **changes))


def _recipe_field(field: str) -> dict[str, Any]:
    return bound(field, getattr(workspace().recipe, field), lambda value: change_recipe(**{field: value}))
