"""Watch the chosen run, step by step."""

import streamlit as st

from kmeans_explorer.replay import offline_page, replay_payload
from kmeans_explorer.reproduce import download_name
from kmeans_explorer.web.by_hand import by_hand, is_placing, no_scaling_offer
from kmeans_explorer.web.downloads import download_button
from kmeans_explorer.web.page_header import page_header
from kmeans_explorer.web.player import player
from kmeans_explorer.web.replay import compare_menu, rival_run, start_menu, view_menu
from kmeans_explorer.web.state import cached, require_analysis

# In a container, so that what comes and goes here does not move the player, which would restart it.
with st.container(gap=None):
    analysis = require_analysis()
    # While centres are being placed, the way on is to run them.
    menus = page_header("Replay", analysis, None if is_placing(analysis) else "clusters")
    with menus:
        start_menu(analysis)
        view = view_menu(analysis.features)
        second_start = compare_menu(analysis)
        placing = by_hand(analysis, view)
    rival = rival_run(analysis.features, second_start) if second_start and not placing else None
    with menus:
        download_button(
            "Save",
            lambda: offline_page(analysis, view, rival),
            download_name(analysis, "replay.html"),
            help="This replay as one HTML page that works offline. It contains the plotted rows.",
        )

payload = cached(replay_payload, analysis, view, rival)
player(payload, "replay", autoplay=True, placing=placing, on_no_scaling=no_scaling_offer(analysis))
