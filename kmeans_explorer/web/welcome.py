"""The first screen: the upload, and three small pictures of what comes after it."""

from importlib.resources import files

import streamlit as st

from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.web import loading
from kmeans_explorer.web.state import workspace

PICTURES = files("kmeans_explorer.web") / "pictures"
STAGES = {
    "elbow": ("See how many groups", "The evidence for each number of clusters, and an honest verdict."),
    "lloyd": ("Watch k-means find them", "Step through every iteration on your own rows."),
    "labels": ("Leave with labelled data", "Your own file with named segments, a report, and a model for next month."),
}


def welcome() -> None:
    with st.container(horizontal_alignment="center"), st.container(width=980, key="welcome"):
        st.title("Find the groups in your table", anchor=False)
        loading.uploader("A CSV, Excel, Parquet, SPSS or Stata file, or a saved model.")
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            with st.popover("Paste cells", icon=":material/content_paste:", type="tertiary"):
                loading.paste_box()
            st.caption("or try a sample:", width="content")
            for key, sample in SAMPLES.items():
                # Not in a callback: once a sample is open, this screen is not drawn, and would miss the click.
                if st.button(sample.title, key=f"sample_{key}", type="tertiary", help=sample.about):
                    loading.open_sample(key)
                    st.switch_page("pages/choose_k.py" if workspace().loaded else "pages/data.py")
        st.space("xsmall")
        for column, (picture, (title, words)) in zip(st.columns(3, gap="medium"), STAGES.items(), strict=True):
            with column.container(gap="xxsmall"):
                st.image((PICTURES / f"{picture}.svg").read_text("utf-8"), width="stretch")
                st.markdown(f"**{title}**")
                st.caption(words)
