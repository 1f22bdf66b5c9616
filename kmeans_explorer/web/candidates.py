"""A card for each k worth a look: why, and how large its clusters are."""

from collections.abc import Sequence

import streamlit as st

from kmeans_core import Sweep
from kmeans_core.metrics import colour_slots
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.palette import cluster_colour
from kmeans_explorer.web.state import cached, set_k
from kmeans_explorer.wording import percent

MOST_LISTED = 8


def candidate_cards(analysis: Analysis, sweep: Sweep) -> None:
    for column, (k, reason) in zip(st.columns(3), sweep.reasons.items(), strict=False):
        with column.container(border=True, height="stretch", gap="xsmall", vertical_alignment="distribute"):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                icon = ":material/check:" if sweep.runs[k] is analysis.run else None
                st.button(f"k = {k}", icon=icon, on_click=set_k, args=(k,))
                st.markdown(f"**{'Suggested' if k == sweep.suggested_k else 'Runner-up'}.** {reason}")
            st.html(_sizes(sweep, k, weighted=analysis.features.weights is not None))


def _sizes(sweep: Sweep, k: int, weighted: bool) -> str:
    """A bar in the map's colours, and the figures under it."""
    shares, slots = sweep.shares(k), cached(colour_slots, sweep.runs)[k]
    bar = "".join(
        f'<span style="flex: {share:.4f} 0 2px; background: {cluster_colour(slot)}"></span>'
        for share, slot in zip(shares, slots, strict=True)
    )
    lines = [f"Rows: {_first_and_last([f'{size:,}' for size in sweep.runs[k].sizes])}"]
    if weighted:
        lines.append(f"Weight: {_first_and_last([percent(share) for share in shares])}")
    return (
        f'<div style="display: flex; gap: 1px; height: 8px; border-radius: 4px; overflow: hidden">{bar}</div>'
        f'<div style="margin-top: 4px; font-size: 0.875rem; opacity: 0.75">{"<br>".join(lines)}</div>'
    )


def _first_and_last(sizes: Sequence[str]) -> str:
    return " · ".join(sizes if len(sizes) <= MOST_LISTED else [*sizes[:3], "…", *sizes[-3:]])
