"""Navigation and routes. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from kmeans_explorer.player.routes import ROUTES
from kmeans_explorer.ui.links import open_link, write_link
from kmeans_explorer.visitors import VisitorMiddleware


def main() -> None:
    lessons = st.Page("pages/lessons.py", title="Lessons", icon=":material/school:")
    page = st.navigation(
        [
            st.Page("pages/data.py", title="Data", icon=":material/table:", default=True),
            st.Page("pages/choose_k.py", title="Choose k", icon=":material/show_chart:"),
            st.Page("pages/replay.py", title="Replay", icon=":material/play_circle:"),
            st.Page("pages/clusters.py", title="Clusters", icon=":material/bubble_chart:"),
            st.Page("pages/export.py", title="Export", icon=":material/download:"),
            lessons,
        ],
        position="top",
    )
    st.set_page_config(page_title=f"{page.title} · K-Means Explorer", page_icon="🎯", layout="wide")
    open_link()
    if page.title != lessons.title:
        write_link()
    page.run()


app = st.App(main, routes=ROUTES, middleware=[Middleware(VisitorMiddleware)])
