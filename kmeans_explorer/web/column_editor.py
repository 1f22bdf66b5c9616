"""The column audit as a table to edit, and a quicker way to pick the columns to cluster on."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from kmeans_explorer.audit import Role, audit
from kmeans_explorer.features import (
    Features,
    Logarithm,
    Recipe,
    distance_shares,
    histogram,
    named,
    roles_of,
    with_roles,
)
from kmeans_explorer.tables import Table
from kmeans_explorer.web.state import cached, workspace
from kmeans_explorer.web.widgets import bound

ROLE_LABELS: dict[Role, str] = {"use": "✓ Use", "describe": "Describe only", "ignore": "Ignore", "weight": "Weight"}
ROLES = {label: role for role, label in ROLE_LABELS.items()}
ROW_HEIGHT, VISIBLE_ROWS = 30, 30
MOST_CHIPS = 16


def audit_table(table: Table, features: Features | None) -> None:
    recipe = workspace().recipe
    frame = cached(_audit_frame, table, recipe, features)
    key, config = _editor_key(table, recipe), st.column_config
    st.data_editor(
        frame,
        key=key,
        on_change=lambda: _apply_edits(table, st.session_state[key]["edited_rows"]),
        hide_index=True,
        column_order=[name for name in frame.columns if name in ("Column", "Role", "Values") or _varies(frame[name])],
        disabled=[name for name in frame.columns if name != "Role"],
        row_height=ROW_HEIGHT,
        height="content" if len(frame) <= VISIBLE_ROWS else (VISIBLE_ROWS + 1) * ROW_HEIGHT + ROW_HEIGHT // 2,
        placeholder="",
        alt="The role of each column, the reason for it, and its values",
        column_config={
            "Column": config.TextColumn(width=_width(frame["Column"], 200)),
            "Role": config.SelectboxColumn(
                options=list(ROLES),
                required=True,
                width=110,
                help="Used columns decide the clusters. Describing columns are compared between clusters afterwards. "
                "A weight says how much each row counts, as a population does.",
            ),
            "Reason": config.TextColumn(width=_width(frame["Reason"], 295)),
            "Values": config.BarChartColumn(width=90, y_min=0, color="gray"),
            "Missing": config.NumberColumn(width=65, format="localized"),
            "Share": config.ProgressColumn(
                "Counts for",
                width=105,
                min_value=0,
                max_value=1,
                format="percent",
                step=0.01 if frame["Share"].max() > 0.1 else 0.001,
                color="gray",
                help="How much of the distance between rows comes from this column.",
            ),
        },
    )


def _audit_frame(table: Table, recipe: Recipe, features: Features | None) -> pd.DataFrame:
    roles, shares = roles_of(table, recipe), distance_shares(features) if features else {}
    logarithm = features and features.preparation.step(Logarithm)
    logged = {features.column(name).name for name in logarithm.names} if features and logarithm else set()
    rows = [
        {
            "Column": found.name,
            "Role": ROLE_LABELS[roles[found.name]],
            "Reason": ("" if roles[found.name] == found.role else "Your choice. ")
            + found.reason
            + (", on a log scale" if found.name in logged else ""),
            "Values": histogram(column, found, found.name in logged),
            "Missing": found.missing or None,
            "Share": shares.get(found.name),
        }
        for column, found in zip(table.columns, audit(table), strict=True)
    ]
    return pd.DataFrame(rows).astype({"Missing": "Int64", "Share": float})


def _width(cells: "pd.Series[str]", most: int) -> int:
    """In pixels. Together the widest fill a laptop's screen, and no more."""
    return min(most, 30 + 6 * max(int(cells.str.len().max()), len("Column")))


def _varies(column: "pd.Series[Any]") -> bool:
    return (column.round(3) if column.dtype == float else column).nunique(dropna=False) > 1


def _editor_key(table: Table, recipe: Recipe) -> str:
    """The editor keeps its place while it makes the changes. Any other change gives it a new key, to drop its edits."""
    version, *shown = st.session_state.get("editor_shows", (0,))
    if shown != [table.digest, recipe]:
        version += 1
    st.session_state["editor_shows"] = (version, table.digest, recipe)
    return f"columns_{version}"


def _apply_edits(table: Table, edits: dict[int, dict[str, Any]]) -> None:
    space = workspace()
    before = roles_of(table, space.recipe)
    edited = {table.names[int(row)]: ROLES[edit["Role"]] for row, edit in edits.items() if edit.get("Role") in ROLES}
    roles = before | edited
    displaced = space.recipe.weight if len(named(roles, "weight")) > 1 else None
    if displaced:  # there is only one weight
        roles[displaced] = "describe"
    space.set_recipe(with_roles(table, space.recipe, roles))
    if not displaced:
        st.session_state["editor_shows"] = (st.session_state["editor_shows"][0], table.digest, space.recipe)


def column_picker(table: Table) -> None:
    """Lists the used columns while they are few. When they are many it starts empty, to pick a few of them."""
    use = named(roles_of(table, workspace().recipe), "use")
    picked_here = set(st.session_state.get("last_picked", ())) == set(use)
    shown = list(use) if len(use) <= MOST_CHIPS or picked_here else []
    st.multiselect(
        "Cluster on",
        table.names,
        placeholder=f"{len(use):,} columns. Pick a few to use only those" if use else "Pick the columns to use",
        select_all=100,
        wrap=True,
        **bound("picked_columns", shown, lambda names: _use_only(table, names)),
    )


def _use_only(table: Table, names: Collection[str]) -> None:
    recipe, picked = workspace().recipe, set(names)
    st.session_state["last_picked"] = picked
    wanted = replace(
        recipe,
        use=tuple(names),
        describe=tuple(name for name in recipe.describe if name not in picked),
        ignore=tuple(name for name in recipe.ignore if name not in picked),
        weight=None if recipe.weight in picked else recipe.weight,
    )
    workspace().set_recipe(with_roles(table, wanted, roles_of(table, wanted)))
