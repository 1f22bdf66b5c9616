"""The views under the cards. Each computes only when it is opened."""

import math
from collections.abc import Sequence

import numpy as np
import streamlit as st

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.charts import PROFILE_LEGEND, curves_spec, profile_spec, spread_spec
from kmeans_explorer.features import Globe
from kmeans_explorer.profiles import (
    VIEW_TITLES,
    Card,
    RowList,
    cluster_cards,
    cluster_curves,
    contrasts_of,
    find_rules,
    notable_rows,
    profile_table,
    spread_of,
    table_legend,
    written,
)
from kmeans_explorer.report import fragment
from kmeans_explorer.web.plots import chart
from kmeans_explorer.web.state import cached
from kmeans_explorer.web.widgets import kept
from kmeans_explorer.wording import counted, number

COLUMNS_PER_PAGE = 40
FIRST_COLUMNS = 24  # of a wide table's example rows
NAMED_CLUSTERS = 10  # with more, names do not fit above them


def cards_of(analysis: Analysis) -> list[Card]:
    return cached(cluster_cards, analysis, cached(contrasts_of, analysis))


def profile(analysis: Analysis) -> None:
    columns = cached(profile_table, analysis).columns
    pages = math.ceil(len(columns) / COLUMNS_PER_PAGE)
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        view = st.segmented_control(
            "Show",
            list(VIEW_TITLES),
            format_func=VIEW_TITLES.__getitem__,
            required=True,
            label_visibility="collapsed",
            **kept("profile_view", "means"),
        )
        page = st.pagination(pages, key=f"profile_page_{pages}") - 1 if pages > 1 else 0
    shown = columns[page * COLUMNS_PER_PAGE : (page + 1) * COLUMNS_PER_PAGE]
    st.html(fragment("profile_table", written(shown, view), cards_of(analysis), analysis.run.k <= NAMED_CLUSTERS))
    st.caption(table_legend(shown, view))


def profile_plot(analysis: Analysis) -> None:
    spec = profile_spec(cached(profile_table, analysis), analysis.names, analysis.colours)
    chart(spec, "profile", "Each cluster's means, with intervals")
    st.caption(PROFILE_LEGEND)


def curves(analysis: Analysis) -> None:
    if found := cached(cluster_curves, analysis, cached(contrasts_of, analysis)):
        chart(curves_spec(found, analysis.names, analysis.colours), "curves", "Each cluster's curve")
        st.caption(found.legend)


def distribution(analysis: Analysis) -> None:
    columns = cached(profile_table, analysis).columns
    titles = {each.name: each.name for each in columns if not each.holds_categories and each.lines[0].count}
    if analysis.features.preparation.step(Globe):
        first, second = analysis.features.used
        titles = {first: "Distance to the centre (km)"} | {name: name for name in titles if name not in (first, second)}
    if not titles:
        st.caption("There is no column of numbers. The profile shows how the categories fall.")
        return
    name = st.selectbox("Column", list(titles), format_func=titles.__getitem__, key="distribution_column", width=360)
    spread = cached(spread_of, analysis, name)
    chart(
        spread_spec(spread, analysis.names, analysis.colours), "distribution", "How the column spreads in each cluster"
    )
    st.caption(spread.legend)


def rows(analysis: Analysis) -> None:
    clusters = np.flatnonzero(analysis.run.sizes).tolist()
    cluster = st.selectbox("Cluster", clusters, format_func=lambda c: f"{c + 1} · {analysis.names[c]}", width=360)
    contrasts = cached(contrasts_of, analysis)
    notable = cached(notable_rows, analysis, cluster)
    used = list(dict.fromkeys(contrasts.coordinates[column].source for column in contrasts.ranked[cluster]))
    identifier = [analysis.features.identifier] if analysis.features.identifier else []
    columns = list(dict.fromkeys([*identifier, *used[:FIRST_COLUMNS], *analysis.features.described[:FIRST_COLUMNS]]))
    for title, some in (
        ("**Typical**: nearest to the centre", notable.typical),
        ("**Borderline**: almost as near to another centre", notable.borderline),
        ("**Outlying**: farthest from the centre", notable.outlying),
    ):
        if len(some.rows):
            st.markdown(title)
            _row_table(analysis, some, columns)
    on_globe = analysis.features.preparation.step(Globe)
    cut = f", the first {FIRST_COLUMNS} of {counted(len(used), 'column')}" if len(used) > FIRST_COLUMNS else ""
    st.caption(
        f"Cells are as in the file, with this cluster's most distinctive columns first{cut}. "
        f"Rows are counted from the first. Distances are in {'kilometres' if on_globe else 'scaled units'}."
    )


def _row_table(analysis: Analysis, some: RowList, columns: Sequence[str]) -> None:
    """Headings are kept apart from keys, as the file may have a "Row" or a "Distance" of its own."""
    shown = [("Row", [f"{row + 1:,}" for row in some.rows]), ("Distance", [number(d, d) for d in some.distances])]
    if analysis.run.k > 1:
        runners_up = zip(some.runners_up, some.runner_up_distances, strict=True)
        shown.append(("Next nearest", [f"Cluster {other + 1}, at {number(far, far)}" for other, far in runners_up]))
    shown += [(name, analysis.features.column(name).text(some.rows)) for name in columns]
    st.dataframe(
        {str(place): cells for place, (_, cells) in enumerate(shown)},
        column_config={str(place): heading for place, (heading, _) in enumerate(shown)},
        row_height=28,
    )


def rules(analysis: Analysis) -> None:
    with st.spinner("Finding rules…"):
        found = cached(find_rules, analysis, cached(contrasts_of, analysis))
    st.text(found.summary)
    st.html(fragment("rule_table", found, cards_of(analysis)))
