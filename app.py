"""Navigation and routes. Start it with `streamlit run app.py`."""

from importlib.resources import files

import streamlit as st
from starlette.middleware import Middleware

from kmeans_explorer.replay.routes import ROUTES as PLAYER_ROUTES
from kmeans_explorer.web.downloads import uncompressed_downloads
from kmeans_explorer.web.links import open_link, write_link
from kmeans_explorer.web.memory import close_session_once_left
from kmeans_explorer.web.scripts import ROUTES, preload_scripts
from kmeans_explorer.web.visitors import VisitorMiddleware

LOGO = files("kmeans_explorer.web").joinpath("logo.svg").read_text("utf-8")


def main() -> None:
    # No icons: Streamlit would fetch each page's icon from Google, to use as the tab's picture.
    lessons = st.Page("pages/lessons.py", title="Lessons")
    page = st.navigation(
        [
            st.Page("pages/data.py", title="Data", default=True),
            st.Page("pages/choose_k.py", title="Choose k"),
            st.Page("pages/replay.py", title="Replay"),
            st.Page("pages/clusters.py", title="Clusters"),
            st.Page("pages/export.py", title="Export"),
            lessons,
        ],
        position="top",
    )
    st.set_page_config(page_title=f"{page.title} · K-Means Explorer", page_icon=LOGO, layout="wide")
    st.logo(LOGO)
    preload_scripts()
    close_session_once_left()
    open_link()
    if page.title != lessons.title:
        write_link()
    page.run()


app = st.App(
    main,
    routes=[*ROUTES, *PLAYER_ROUTES],
    middleware=[Middleware(VisitorMiddleware), Middleware(uncompressed_downloads)],
)
