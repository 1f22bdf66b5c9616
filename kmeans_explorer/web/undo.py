"""The way back from a change that set work aside. It floats, so that every page can show it and none has to move."""

import streamlit as st

from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.state import workspace
from kmeans_explorer.web.work import Undo
from kmeans_explorer.wording import shortened

LONGEST_NAME = 32

# In the navigation bar's empty end, or at the foot of a window that is too narrow to have one.
_STYLE = """<style>
div:has(> .st-key-undo) { position: absolute; }
.st-key-undo {
  position: fixed; z-index: 999991; top: 0.6rem; right: 1rem; width: max-content; max-width: calc(100vw - 52rem);
  padding: 0.2rem 0.6rem 0.2rem 0.9rem; border-radius: 0.5rem;
  background: light-dark(#eceffc, #232b47); border: 1px solid light-dark(#c5cdf2, #3d4878);
}
.st-key-undo:not(:has(button)) { display: none; }
@media (max-width: 1100px) {
  .st-key-undo { top: auto; bottom: 1rem; max-width: calc(100vw - 2rem); }
}
</style>"""


def undo_bar() -> None:
    space = workspace()
    st.html(_STYLE)
    with st.container(key="undo", horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        if space.undos:
            last = space.undos[-1]
            st.markdown(literal(_what_happened(last)))
            label = "Redo" if last.cause == "undone" else "Undo"
            st.button(label, icon=f":material/{label.lower()}:", size="small", on_click=space.undo)
            st.button("Dismiss", type="tertiary", size="small", on_click=space.forget_undos)


def _what_happened(undo: Undo) -> str:
    match undo.cause:
        case "file opened":
            return f"Replaced {shortened(undo.before.table.name, LONGEST_NAME)}"
        case "model opened":
            return "The model has replaced your settings"
        case "model closed":
            return "The saved model was closed"
        case "undone":
            return "Undone, with all changes since"
