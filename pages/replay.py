"""Watch the chosen run, step by step."""

import streamlit as st

from kmeans_explorer.player import offline_page, replay_payload
from kmeans_explorer.ui import widgets
from kmeans_explorer.ui.player import player
from kmeans_explorer.ui.replay import by_hand, compare_menu, rival_run, start_menu, view_menu
from kmeans_explorer.ui.state import remember, require_analysis

# In a container, so that what comes and goes here does not move the player, which would restart it.
with st.container(gap=None):
    analysis = require_analysis()
    # The menus share the title's line, to leave the height to the picture.
    heading, slider = st.columns([2, 1], vertical_alignment="center")
    menus = heading.container(horizontal=True, vertical_alignment="center")
    with menus:
        st.title("Replay", anchor=False, width=125)
        start_menu(analysis)
        view = view_menu(analysis.features)
        second_start = compare_menu(analysis)
        placing = by_hand(analysis, view)
    with slider:
        if analysis.choices.start:
            widgets.start_notice(analysis)
        else:
            widgets.k_slider()
    rival = rival_run(analysis.features, second_start) if second_start and not placing else None
    menus.download_button(
        "Save",
        lambda: offline_page(analysis, view, rival),
        "replay.html",
        "text/html",
        help="This replay as one HTML page that works offline. It contains the plotted rows.",
        icon=":material/download:",
        on_click="ignore",
    )

payload = remember("replay", (analysis, view, rival), lambda: replay_payload(analysis, view, rival))
player(payload, "replay", autoplay=True, placing=placing)
widgets.next_step("clusters", "Meet the clusters")
