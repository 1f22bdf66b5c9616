"""For a sales log that is clustered by customer: what is measured, and the way back to its lines."""

from dataclasses import replace
from typing import Any

import streamlit as st

from kmeans_explorer.audit import audit
from kmeans_explorer.features import kept_for
from kmeans_explorer.tables import Table
from kmeans_explorer.web.state import workspace
from kmeans_explorer.web.widgets import bound

STATISTICS = {"sum": "Sum of {}", "mean": "Mean of {}", "count": "Number of different {}"}


def log_controls(log: Table) -> None:
    recipe = workspace().recipe
    offered = [
        (column.name, statistic)
        for column in audit(log)
        for statistic in (STATISTICS if column.kind == "number" else ["count"])
        if column.name != recipe.group_by and column.kind != "empty"
    ]
    st.multiselect(
        "Also measure",
        list(dict.fromkeys([*offered, *recipe.measures])),
        format_func=lambda measure: STATISTICS[measure[1]].format(measure[0]),
        placeholder="A sum, mean or count",
        **bound("measures", list(recipe.measures), lambda measures: _regroup(log, measures=tuple(measures))),
    )
    st.button("Cluster the lines instead", size="small", on_click=_regroup, args=(log,), kwargs={"group_by": None})


def _regroup(log: Table, **changes: Any) -> None:
    """What the recipe says of columns that are no longer there goes with them."""
    space = workspace()
    space.set_recipe(kept_for(log, replace(space.recipe, **changes)))
