"""What each cluster is: its size, its card and its place on the map, with closer looks beneath."""

import streamlit as st

from kmeans_explorer.charts import map_spec
from kmeans_explorer.profiles import cards_legend, contrasts_of, profile_table, splits, takeaways
from kmeans_explorer.projection import default_view
from kmeans_explorer.report import fragment
from kmeans_explorer.web import cluster_tabs
from kmeans_explorer.web.cluster_cards import show_cards
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.page_header import page_header
from kmeans_explorer.web.plots import chart
from kmeans_explorer.web.state import cached, require_analysis

analysis = require_analysis()
st.html(fragment("styles"))
page_header("Clusters", analysis, "export").caption(literal(analysis.source.name))

table, cards = cached(profile_table, analysis), cluster_tabs.cards_of(analysis)
st.html(fragment("size_bars", splits(analysis, table), cards))
left, right = st.columns([5, 3], gap="medium")
with left:
    show_cards(analysis, cards)
    st.caption(f"Type over a name to change it. {literal(cards_legend(cached(contrasts_of, analysis)))}")
with right:
    features, flat = analysis.features, cached(default_view, analysis.features)
    spec = cached(map_spec, features, analysis.run, analysis.colours, analysis.names, flat, named=True)
    chart(spec, "map", "Map of the clusters")
# One row of cards leaves a gap under them, and three rows leave one under the map.
room = left if len(cards) <= 2 else right if len(cards) > 4 else st.container()
room.html(fragment("takeaway_list", cached(takeaways, analysis, table)))

views = {"Curves": cluster_tabs.curves} if analysis.features.series else {}
views |= {
    "Profile": cluster_tabs.profile,
    "Profile plot": cluster_tabs.profile_plot,
    "Distribution": cluster_tabs.distribution,
    "Rules": cluster_tabs.rules,
    "Example rows": cluster_tabs.rows,
}
for tab, view in zip(st.tabs(list(views), key="cluster_view", on_change="rerun"), views.values(), strict=True):
    if tab.open:
        with tab:
            view(analysis)
