"""Choose k: the verdict, the elbow, the silhouette and the map at a glance, with the candidates and more below."""

import streamlit as st

from kmeans_core.selection import FIRST_RANGE
from kmeans_explorer.charts import elbow_by_k, map_by_k, map_spec, silhouette_by_k
from kmeans_explorer.projection import default_view
from kmeans_explorer.web import verdict
from kmeans_explorer.web.candidates import candidate_cards
from kmeans_explorer.web.closer_look import closer_look
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.page_header import has_k_slider, page_header
from kmeans_explorer.web.plots import chart, chart_by_k
from kmeans_explorer.web.state import cached, require_analysis, require_features, require_sweep, workspace
from kmeans_explorer.web.sweep_controls import GrowingCurve, range_and_start

features = require_features()

top = st.container(gap="xsmall")
curves, map_column = st.columns(2, gap="medium")
curve = GrowingCurve(curves.container(gap=None), workspace().choices.k_max or FIRST_RANGE)
with top:
    sweep = require_sweep(curve.add)
    analysis = require_analysis()
    page_header(verdict.title(analysis, sweep), analysis, "replay")
    words, menu = st.columns([7, 2], vertical_alignment="center")
    words.markdown(verdict.explanation(analysis, sweep))
    with menu.container(horizontal_alignment="right"):
        range_and_start(sweep)

run, view = analysis.run, cached(default_view, features)
pinned_k = None if has_k_slider(analysis) else run.k
with curve.place:
    chart_by_k(elbow_by_k(sweep), "elbow", "Inertia against k", pinned_k, picks_k=True)
with curve.column:
    chart_by_k(silhouette_by_k(sweep), "silhouette", "Silhouette against k", pinned_k, picks_k=True)
with map_column:
    if pinned_k:
        spec = cached(map_spec, features, run, analysis.colours, analysis.names, view, named=True)
        chart(spec, "map", "Map of the clusters")
    else:
        chart_by_k(cached(map_by_k, features, sweep.runs, view), "map", "Map of the clusters")

way_on = st.container()
candidate_cards(analysis, sweep)
st.caption(literal(" ".join([features.preparation.in_brief(), *view.cautions])))
closer_look(analysis, sweep)
with way_on:  # last, because it resamples the rows
    verdict.way_on(analysis, sweep)
