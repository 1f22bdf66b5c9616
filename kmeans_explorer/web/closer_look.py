"""The closer look on the Choose k page. Each part is computed only once it is opened."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from kmeans_core import Sweep
from kmeans_core.metrics import (
    REACHED,
    REFIT_ROWS,
    RESAMPLES,
    SEEDS,
    cluster_silhouettes,
    cluster_stability,
    stability_word,
    try_starts,
)
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.charts import flow_range, flow_spec, measures_spec, row_fit_spec, starts_spec
from kmeans_explorer.replay import START_NAMES
from kmeans_explorer.web.feedback import working
from kmeans_explorer.web.plots import chart
from kmeans_explorer.web.state import cached
from kmeans_explorer.web.widgets import number_column

T = TypeVar("T")

MEASURES_EXPLAINED = """
- **Inertia** is the sum of squared distances from rows to their centres. It falls as k grows, so look for the elbow:
  the k after which it falls much more slowly.
- **Silhouette**, from -1 to 1, says how much nearer rows are to their own cluster than to the next.
- **Calinski-Harabasz** compares the spread between clusters with the spread within them. Higher is better.
- **Davies-Bouldin** compares the width of each cluster with its distance from the most similar one. Lower is better.
"""


def closer_look(analysis: Analysis, sweep: Sweep) -> None:
    parts: dict[str, Callable[[Analysis, Sweep], None]] = {
        "Each row's fit": _silhouettes,
        "Stability": _stability,
        "Other starts": _starts,
        "Splits as k grows": _flow,
        "All measures": _numbers,
    }
    with st.expander("A closer look", key="closer_look", on_change="rerun") as look:
        if not look.open:
            return
        tabs = st.tabs(list(parts), key="closer_look_at", on_change="rerun")
        for tab, part in zip(tabs, parts.values(), strict=True):
            if tab.open:
                with tab:
                    part(analysis, sweep)


def _silhouettes(analysis: Analysis, sweep: Sweep) -> None:
    run = analysis.run
    if (run.sizes > 0).sum() < 2:
        st.write("A silhouette compares a row's cluster with the next nearest, so it needs at least two clusters.")
        return
    values = _computed(cluster_silhouettes, analysis.features.dataset, run)
    st.caption(
        "Near 1, a row lies deep inside its cluster; near 0, on a border; below 0, nearer to the rows of another."
        + _sample_note(analysis, sweep.silhouette_rows)
    )
    chart(row_fit_spec(values, analysis.colours, analysis.names), "row_fit", "Silhouette of each row, by cluster")


def _stability(analysis: Analysis, sweep: Sweep) -> None:
    run, weighted = analysis.run, analysis.features.weights is not None
    if sweep.runs.get(run.k) is run:
        overlaps = _computed(Sweep.segments, sweep, run.k).overlaps
    else:
        overlaps = _computed(cluster_stability, analysis.features.dataset, run)
    st.caption(
        f"The rows were drawn again at random and clustered afresh, {RESAMPLES} times. An overlap of 1 means that "
        "a cluster always came back with the same rows. Clusters with no gaps between them can be stable too."
        + _sample_note(analysis, REFIT_ROWS)
    )
    st.dataframe(
        {
            "Cluster": [f"{cluster + 1}. {name}" for cluster, name in enumerate(analysis.names)],
            "Stability": [stability_word(overlap) for overlap in overlaps],
            "Overlap": overlaps,
            "Rows": run.sizes,
            **({"Weight": run.weights} if weighted else {}),
        },
        hide_index=True,
        column_config={
            "Overlap": st.column_config.ProgressColumn(min_value=0, max_value=1, format="%.2f"),
            "Rows": number_column(),
            "Weight": number_column(),
        },
    )


def _starts(analysis: Analysis, _: Sweep) -> None:
    trials = _computed(try_starts, analysis.features.dataset, analysis.run.k)
    st.caption(
        f"Each way to start was tried with {SEEDS} seeds. A dot is one run, and within {REACHED:.1%} of the lowest "
        "inertia counts as the best. The bottom strip alone adds the search for better clusters."
        + _sample_note(analysis, REFIT_ROWS)
    )
    chart(starts_spec(trials, START_NAMES), "starts", "Inertia reached from each kind of start")


def _flow(analysis: Analysis, sweep: Sweep) -> None:
    ks = tuple(flow_range(list(sweep.runs), analysis.run.k))
    st.caption("A real group runs on unchanged or splits cleanly. Where ribbons cross, the cuts are arbitrary.")
    chart(cached(flow_spec, sweep.runs, ks), "splits", "How the clusters split as k grows")


def _numbers(analysis: Analysis, sweep: Sweep) -> None:
    scores = sweep.scores.values()
    curves, meanings = st.columns(2, gap="medium")
    with curves:
        chart(measures_spec(sweep, analysis.run.k), "measures", "Three measures against k")
    meanings.markdown(MEASURES_EXPLAINED)
    if note := _sample_note(analysis, sweep.silhouette_rows):
        meanings.caption(f"Silhouette and Davies-Bouldin are estimates.{note}")
    columns = {
        "Inertia": [run.inertia for run in sweep.runs.values()],
        "Silhouette": [score.silhouette for score in scores],
        "Calinski-Harabasz": [score.calinski_harabasz for score in scores],
        "Davies-Bouldin": [score.davies_bouldin for score in scores],
    }
    formats = dict.fromkeys(["k", *columns], number_column())
    st.dataframe({"k": list(sweep.runs), **columns}, hide_index=True, column_config=formats, placeholder="–")


def _computed(compute: Callable[..., T], *inputs: object) -> T:
    with working("Working it out…") as progress:
        return cached(compute, *inputs, progress=progress)


def _sample_note(analysis: Analysis, rows: int) -> str:
    return f" Measured on a seeded sample of {rows:,} rows." if len(analysis.run.labels) > rows else ""
