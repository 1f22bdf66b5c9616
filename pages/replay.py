"""Watch the chosen run, step by step."""

import streamlit as st

from kmeans_explorer.player import offline_page, replay_payload
from kmeans_explorer.ui import widgets
from kmeans_explorer.ui.player import player
from kmeans_explorer.ui.replay import by_hand, compare_menu, rival_run, start_menu, view_menu
from kmeans_explorer.ui.state import remember, require_analysis

# In a container, so that a progress note coming and going does not move the player and so restart it.
with st.container():
    analysis = require_analysis()
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="stretch"):
            if analysis.choices.start:
                widgets.start_notice(analysis)
            else:
                widgets.k_slider()
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            start_menu(analysis)
            view = view_menu(analysis.features)
            second_start = compare_menu(analysis)
            placing = by_hand(analysis, view)
            actions = st.container(horizontal=True, width="content")
    rival = rival_run(analysis.features, second_start) if second_start and not placing else None

payload = remember("replay", (analysis, view, rival), lambda: replay_payload(analysis, view, rival))
player(payload, "replay", autoplay=True, placing=placing)

with actions:
    st.download_button(
        "Save",
        lambda: offline_page(analysis, view, rival),
        "replay.html",
        "text/html",
        help="This replay as one HTML page that works offline. It contains the plotted rows.",
        icon=":material/download:",
        on_click="ignore",
    )
    widgets.next_step("clusters", "Clusters")
