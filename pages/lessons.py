"""Lessons on generated data. The address holds the whole view, and the visitor's workspace is never touched."""

from typing import Any

import streamlit as st

from kmeans_explorer.lessons import LESSONS
from kmeans_explorer.projection import default_view
from kmeans_explorer.replay import replay_payload
from kmeans_explorer.web.player import player

# The words grow with the window, as the player's do, to be read from the back of a room.
# On a phone the picture comes straight after the title, so that Play is on the first screen.
LAYOUT = """<style>
.st-key-lesson { display: grid; grid-template: "title picture" auto "words picture" 1fr / 1fr 3fr; gap: 0.5rem 2rem; }
.st-key-lesson > * { min-width: 0; }
.st-key-lesson > :nth-child(2) { grid-area: picture; }
.st-key-lesson > :nth-child(3) { grid-area: words; }
.st-key-words p { font-size: clamp(1rem, 1.1vw, 22px); }
.st-key-title h2 { padding-top: 0; font-size: clamp(1.35rem, 1.6vw, 32px); }
@media (max-width: 760px) {
  .st-key-lesson { grid-template: "title" "picture" "words" / 1fr; }
  .st-key-lesson .replay-map { height: min(80vw, 38dvh); }
  .st-key-lesson .replay-chart:not(.is-elbow) { display: none; }
}
</style>"""


@st.cache_resource(show_spinner=False)
def pictures(key: str, changed: bool) -> tuple[bytes, dict[str, Any] | None]:
    """The player's payload, and the elbow if the lesson has one."""
    lesson = LESSONS[key]
    experiment = lesson.after if changed else lesson.before
    analysis = experiment.analysis()
    return replay_payload(analysis, default_view(analysis.features)), experiment.elbow() if lesson.shows_elbow else None


def go(key: str, changed: bool = False) -> None:
    st.query_params.from_dict({"lesson": key} | ({"changed": "yes"} if changed else {}))


keys = list(LESSONS)
key = asked if (asked := st.query_params.get("lesson", "")) in LESSONS else keys[0]
if key != asked:
    st.query_params["lesson"] = key
changed = st.query_params.get("changed") == "yes"
lesson, place = LESSONS[key], keys.index(key)

st.html(LAYOUT)
page = st.container(key="lesson")
with page.container(key="title"):
    st.menu_button(
        f"Lesson {place + 1} of {len(keys)}",
        keys,
        format_func=lambda each: LESSONS[each].title,
        width="stretch",
        key="menu",
        on_click=lambda: go(st.session_state["menu"]),
    )
    st.header(lesson.title, anchor=False)
with page.container():
    payload, elbow = pictures(key, changed)
    player(payload, f"player-{key}", shows_working=lesson.shows_working, elbow=elbow)
with page.container(key="words"):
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
    st.caption("Space plays and pauses. The arrow keys step, Home and End jump, and F fills the screen.")
