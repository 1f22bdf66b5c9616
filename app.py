"""Navigation and routes. Start it with `streamlit run app.py`."""

from importlib.resources import files

import streamlit as st
from starlette.middleware import Middleware

from kmeans_explorer.web.cookie import give_cookies
from kmeans_explorer.web.downloads import private_downloads
from kmeans_explorer.web.internals import keep_to_this_machine
from kmeans_explorer.web.scripts import ROUTES, preload_scripts
from kmeans_explorer.web.state import workspace
from kmeans_explorer.web.upkeep import upkeep
from kmeans_explorer.web.visit import visiting

LOGO = files("kmeans_explorer.web").joinpath("logo.svg").read_text("utf-8")


def main() -> None:
    # No icons: Streamlit would fetch each page's icon from Google, to use as the tab's picture.
    data = st.Page("pages/data.py", title="Data", default=True)
    lessons = st.Page("pages/lessons.py", title="Lessons")
    page = st.navigation(
        [
            data,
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
    with visiting(page.title, shows_work=page.title != lessons.title):
        page.run()
    if page.title == data.title:
        workspace().start_early()


keep_to_this_machine()
middleware = [Middleware(give_cookies), Middleware(private_downloads)]
app = st.App(main, lifespan=upkeep, routes=ROUTES, middleware=middleware)
