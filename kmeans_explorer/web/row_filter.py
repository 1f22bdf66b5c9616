"""Keep only some rows, by a column's value or range."""

import streamlit as st

from kmeans_explorer.audit import audit, categories_of, summary_of
from kmeans_explorer.tables import Column, Table
from kmeans_explorer.web.recipe_widgets import change_recipe, pairs_of, with_pairs
from kmeans_explorer.web.state import workspace
from kmeans_explorer.web.widgets import bound
from kmeans_explorer.wording import exact

FIELDS = ("only", "without", "at_least", "at_most")


def row_filter(table: Table) -> None:
    filtered = list(dict.fromkeys(name for field in FIELDS for name, _ in getattr(workspace().recipe, field)))
    kinds = {column.name: column.kind for column in audit(table) if column.kind in ("number", "category")}
    names = [name for name in table.names if name in kinds or name in filtered]
    first = names.index(filtered[0]) if filtered and filtered[0] in names else None
    if name := st.selectbox("By the column", names, index=first, placeholder="Pick a column", key="filtered"):
        column = table.column(name)
        (_by_value if kinds.get(name) == "category" or column.numbers is None else _by_range)(column)
    if filtered:
        st.button("Keep all rows", size="small", on_click=change_recipe, kwargs=dict.fromkeys(FIELDS, ()))


def _by_value(column: Column) -> None:
    values = categories_of(column).names
    for field, label in ("only", "Keep only"), ("without", "Leave out"):
        chosen = [value for value in pairs_of(field, column.name) if value in values]

        def change(picked: list[str], field: str = field) -> None:
            change_recipe(**with_pairs(field, column.name, picked))

        st.multiselect(label, values, placeholder="Pick values", **bound(f"{field}_{column.name}", chosen, change))


def _by_range(column: Column) -> None:
    summary = summary_of(column)
    assert summary
    ends = (("at_least", "From", summary.low), ("at_most", "To", summary.high))
    for place, (field, label, end) in zip(st.columns(2), ends, strict=True):

        def change(value: float | None, field: str = field) -> None:
            change_recipe(**with_pairs(field, column.name, [value]))

        shown = bound(f"{field}_{column.name}", next(iter(pairs_of(field, column.name)), None), change)
        place.number_input(label, value=None, step=1.0, format="%g", placeholder=exact(end), **shown)
