"""The replay as a Streamlit component. It plays in the browser, and calls back only when a person edits the start."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
import streamlit as st

from kmeans_explorer.replay import STYLES, CentreEdit
from kmeans_explorer.web.scripts import component


class PlacingMessage(msgspec.Struct):
    revision: int
    edits: list[CentreEdit]
    run: bool


@dataclass(frozen=True)
class Placing:
    """Puts a form for starting centres in the place of the run."""

    shown: dict[str, Any]  # as PlacedCentres gives it
    on_message: Callable[[PlacingMessage], None]


def player(
    payload: bytes,
    key: str,
    *,
    autoplay: bool = False,
    shows_working: bool = False,
    elbow: dict[str, Any] | None = None,
    placing: Placing | None = None,
    on_no_scaling: Callable[[], None] | None = None,
) -> None:
    options = {
        "autoplay": autoplay,
        "showsWorking": shows_working,
        "elbow": elbow,
        "placing": placing and placing.shown,
        "offersNoScaling": bool(on_no_scaling),
    }

    def placed() -> None:
        if placing and (message := st.session_state[key].get("placed")):
            placing.on_message(msgspec.convert(message, PlacingMessage, str_keys=True))

    def no_scaling() -> None:
        if on_no_scaling and st.session_state[key].get("no_scaling"):
            on_no_scaling()

    data = msgspec.json.encode(options) + b"\n" + payload
    component("replay/component.js", _styles())(
        key=key, data=data, on_placed_change=placed, on_no_scaling_change=no_scaling
    )


@cache
def _styles() -> str:
    return STYLES.read_text("utf-8")
