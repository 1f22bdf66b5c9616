"""The views under the cards. Each computes only when it is opened."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.charts.profiles import breakdown_chart, heat_map, heat_map_legend
from kmeans_explorer.naming import Profile
from kmeans_explorer.profiles.breakdown import CrossTable, break_down, likeliest_class
from kmeans_explorer.profiles.cards import cluster_cards
from kmeans_explorer.profiles.rows import Rows, notable_rows
from kmeans_explorer.profiles.rules import find_rules
from kmeans_explorer.report.fragments import fragment
from kmeans_explorer.web.plots import chart
from kmeans_explorer.web.state import cached
from kmeans_explorer.web.widgets import number_column
from kmeans_explorer.wording import counted, rounded

FIRST_COLUMNS = 24  # of a wide table, shown until more are asked for


def compare(analysis: Analysis, profile: Profile) -> None:
    width = shown = len(profile.coordinates)
    if width > FIRST_COLUMNS:
        options = {FIRST_COLUMNS: f"The {FIRST_COLUMNS} most distinctive", width: f"All {width:,} columns"}
        shown = st.segmented_control(
            "Columns shown",
            list(options),
            default=FIRST_COLUMNS,
            format_func=options.__getitem__,
            required=True,
            label_visibility="collapsed",
        )
    chart(heat_map(profile, profile.telling_columns(shown), analysis.names, analysis.colours), "heat_map")
    st.caption(heat_map_legend(profile))


def distribution(analysis: Analysis, profile: Profile) -> None:
    first = profile.coordinates[profile.telling_columns(1)[0]].source
    _breakdown(analysis, "distribution", analysis.features.used, first)


def other_columns(analysis: Analysis, profile: Profile) -> None:
    if describing := analysis.features.described:
        st.caption("These columns played no part in the clustering, so they are an outside check on it.")
        first = cached(likeliest_class, analysis, describing)
        _breakdown(analysis, "describing", describing, first)
    else:
        st.caption("Give a column the role “Describe only” on the Data page, and it is broken down by cluster here.")


def _breakdown(analysis: Analysis, key: str, columns: Sequence[str], first: str) -> None:
    name = st.selectbox("Column", columns, columns.index(first), key=f"{key}_column", width=360)
    breakdown = cached(break_down, analysis, name)
    if isinstance(breakdown, CrossTable):
        st.text(
            breakdown.summary,
            help="The adjusted Rand index is 1 when clusters and categories group the rows in the same way, "
            "and about 0 when they agree no more than by chance.",
        )
    chart(breakdown_chart(breakdown, analysis.names, analysis.colours), f"{key}_chart")
    st.caption(breakdown.legend)


def centres(analysis: Analysis, profile: Profile) -> None:
    """Columns run down the table: there may be thousands of them, and never more than a hundred clusters."""
    numbers = [str(cluster + 1) for cluster in range(analysis.run.k)]
    columns = zip(analysis.original_centers.T, profile.spreads, strict=True)
    values = [[rounded(value, spread, 4) for value in column] for column, spread in columns]
    frame = pd.DataFrame(values, columns=numbers)
    frame.insert(0, "Column", analysis.features.names)
    config = {
        number: number_column(f"{number} · {name}", format="%.15g", width=140)
        for number, name in zip(numbers, analysis.names, strict=True)
    }
    config["Column"] = st.column_config.Column(pinned=True)
    st.dataframe(
        frame, hide_index=True, height="content" if len(frame) <= FIRST_COLUMNS else "auto", column_config=config
    )
    st.caption(
        "In original units; a category's value is its share of the cluster. Each row goes to its nearest centre."
    )


def rows(analysis: Analysis, profile: Profile) -> None:
    clusters = np.flatnonzero(analysis.run.sizes).tolist()
    cluster = st.selectbox("Cluster", clusters, format_func=lambda c: f"{c + 1} · {analysis.names[c]}", width=360)
    notable = cached(notable_rows, analysis, cluster)
    used = list(dict.fromkeys(profile.coordinates[column].source for column in profile.ranked()[cluster]))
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
    cut = f", the first {FIRST_COLUMNS} of {counted(len(used), 'column')}" if len(used) > FIRST_COLUMNS else ""
    st.caption(
        f"Cells are as in the file, with this cluster's most distinctive columns first{cut}. "
        "Rows are counted from the first under the header. Distances are in scaled units."
    )


def _row_table(analysis: Analysis, some: Rows, columns: Sequence[str]) -> None:
    """Headings are kept apart from keys, as the file may have a "Row" or a "Distance" of its own."""
    shown = [("Row", [f"{row + 1:,}" for row in some.rows]), ("Distance", [f"{d:.3g}" for d in some.distances])]
    if analysis.run.k > 1:
        runners_up = zip(some.runners_up, some.runner_up_distances, strict=True)
        shown.append(("Next nearest", [f"Cluster {other + 1}, at {distance:.3g}" for other, distance in runners_up]))
    shown += [(name, analysis.features.column(name).text(some.rows)) for name in columns]
    st.dataframe(
        {str(place): cells for place, (_, cells) in enumerate(shown)},
        column_config={str(place): heading for place, (heading, _) in enumerate(shown)},
        row_height=28,
    )


def rules(analysis: Analysis, profile: Profile) -> None:
    with st.spinner("Finding rules…"):
        found = cached(find_rules, analysis, profile)
    st.text(found.summary)
    st.html(fragment("rule_table", found, cluster_cards(analysis, profile)))
