"""What the Choose k page says of the groups. Each statement names the k that was checked."""

from functools import partial

import streamlit as st

from kmeans_core import MAX_SWEEP_K, Sweep
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.web.feedback import working
from kmeans_explorer.web.state import set_k, workspace

ICONS = {"clear": ":green[:material/check_circle:]", "weak": ":orange[:material/join:]", "none": ":material/cloud:"}
ROOM_BEYOND = 3  # values of k past the one that shows promise, since a bend shows only against what follows it


def title(analysis: Analysis, sweep: Sweep) -> str:
    finding = sweep.finding(_judged_k(analysis, sweep))
    if finding.k != sweep.suggested_k:
        # Another k may part the rows well, so this one cannot say that they hold no groups.
        headline = "No gaps between the clusters" if finding.pattern == "no dips" else finding.headline
        return f"{ICONS[finding.verdict]} {headline} at k = {finding.k}"
    is_of_this_k = sweep.verdict == finding.verdict
    return f"{ICONS[sweep.verdict]} {sweep.headline}" + f" at k = {finding.k}" * is_of_this_k


def explanation(analysis: Analysis, sweep: Sweep) -> str:
    if analysis.plan.mode != "fit":
        return f"{sweep.explanation} That is for clusters found afresh, not for the given centres on the map."
    if (k := _judged_k(analysis, sweep)) == sweep.suggested_k:
        return sweep.explanation
    return f"{sweep.finding(k).explanation} The evidence suggests **k = {sweep.suggested_k}**."


def way_on(analysis: Analysis, sweep: Sweep) -> None:
    """Without clear groups, what there is to use all the same."""
    if sweep.verdict == "clear" and not sweep.k_beyond:
        return
    with working("Checking which segments recur…") as progress:
        advice, most_detailed = sweep.advice(progress), sweep.most_detailed_k(progress)
        if (k := _judged_k(analysis, sweep)) != sweep.suggested_k:
            advice = f"{sweep.segments(k, progress).explanation}  \n{advice}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(advice, width="stretch")
        if most_detailed and most_detailed != analysis.run.k:
            st.button(f"Use k = {most_detailed}", on_click=set_k, args=(most_detailed,))
        if sweep.k_beyond and (wider := min(sweep.k_beyond + ROOM_BEYOND, MAX_SWEEP_K)) > max(sweep.runs):
            st.button(f"Try k up to {wider}", on_click=partial(workspace().choose, k=None, k_max=wider))


def _judged_k(analysis: Analysis, sweep: Sweep) -> int:
    """The chosen k, unless its clusters are not the sweep's or it has no gaps to look for."""
    run = analysis.run
    return run.k if run.k > 1 and sweep.runs.get(run.k) is run else sweep.suggested_k
