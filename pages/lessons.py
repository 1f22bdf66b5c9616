"""Lessons on generated data. The address holds the whole view, and the visitor's workspace is never touched."""

import streamlit as st

from kmeans_explorer.lessons import LESSONS
from kmeans_explorer.projection import default_view
from kmeans_explorer.replay import replay_payload
from kmeans_explorer.web.player import player
from kmeans_explorer.web.widgets import bound

# The words grow with the window, as the player's do, to be read from the back of a room.
GROWING_TEXT = """<style>
.st-key-words p { font-size: clamp(1rem, 1.1vw, 22px); }
.st-key-words h2 { font-size: clamp(1.35rem, 1.6vw, 32px); }
</style>"""


@st.cache_resource(show_spinner=False)
def lesson_payload(key: str, changed: bool) -> bytes:
    analysis = (LESSONS[key].after if changed else LESSONS[key].before).analysis()
    return replay_payload(analysis, default_view(analysis.features))


def go(key: str, changed: bool = False) -> None:
    st.query_params.from_dict({"lesson": key} | ({"changed": "yes"} if changed else {}))


keys = list(LESSONS)
key = asked if (asked := st.query_params.get("lesson", "")) in LESSONS else keys[0]
changed = st.query_params.get("changed") == "yes"
lesson, place = LESSONS[key], keys.index(key)

words, picture = st.columns([1, 3], gap="medium")
st.html(GROWING_TEXT)
with words.container(key="words"):
    with st.popover(f"Lesson {place + 1} of {len(keys)}", width="stretch"):
        st.radio("Lesson", keys, format_func=lambda each: LESSONS[each].title, **bound("lesson", key, go))
    st.header(lesson.title, anchor=False)
    st.write(lesson.text)
    st.button(
        lesson.control,
        icon=":material/check_box:" if changed else ":material/check_box_outline_blank:",
        type="primary" if changed else "secondary",
        shortcut="M",
        width="stretch",
        key="control",
        on_click=go,
        args=(key, not changed),
    )
    st.info((lesson.after if changed else lesson.before).claim)
    with st.container(horizontal=True):
        for label, shortcut, offset in ("Back", "B", -1), ("Next", "N", 1):
            neighbour = keys[(place + offset) % len(keys)]
            st.button(
                label, shortcut=shortcut, width="stretch", help=LESSONS[neighbour].title, on_click=go, args=(neighbour,)
            )
    st.caption("Space plays and pauses. The arrow keys step, and Home and End jump.")
with picture:
    player(lesson_payload(key, changed), f"lesson-{key}")
