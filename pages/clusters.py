"""What each cluster is: a card for each, and closer looks beneath."""

import streamlit as st

from kmeans_explorer.profiles.averages import row_profile
from kmeans_explorer.profiles.cards import values_in_words
from kmeans_explorer.report.fragments import fragment
from kmeans_explorer.web import cluster_tabs
from kmeans_explorer.web.cluster_cards import show_cards
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.header import page_header
from kmeans_explorer.web.state import cached, require_analysis

VIEWS = {
    "Compare": cluster_tabs.compare,
    "Distribution": cluster_tabs.distribution,
    "Other columns": cluster_tabs.other_columns,
    "Rules": cluster_tabs.rules,
    "Example rows": cluster_tabs.rows,
    "Centres": cluster_tabs.centres,
}

analysis = require_analysis()
profile = cached(row_profile, analysis)
st.html(fragment("styles"))

page_header("Clusters", analysis, "export").caption(literal(analysis.table.name))
show_cards(analysis, profile)
st.caption(f"Type over a name to change it. Values are {values_in_words(profile)}, against those of all rows.")

for tab, view in zip(st.tabs(list(VIEWS), key="cluster_view", on_change="rerun"), VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            view(analysis, profile)
