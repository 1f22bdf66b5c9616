"""The replay as a Streamlit component. It plays in the browser, and calls back only with centres placed by hand."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from kmeans_core import Floats
from kmeans_explorer.palette import cluster_colour
from kmeans_explorer.projection import Projection
from kmeans_explorer.replay.files import STYLES
from kmeans_explorer.web.scripts import component

MOST_BY_HAND = 100


@dataclass(frozen=True, eq=False)
class Placing:
    """Lets a person place starting centres, beginning with the (k, d) `centers`, of which there may be none."""

    view: Projection
    centers: Floats
    on_run: Callable[[Floats], None]

    def options(self) -> dict[str, Any]:
        colours = [cluster_colour(slot) for slot in range(max(MOST_BY_HAND, len(self.centers)))]
        return {"positions": self.view.apply(self.centers).tolist(), "colours": colours}

    def finish(self, placed: list[dict[str, Any]]) -> None:
        """In the directions that the view hides, a new centre is average and a moved one stays where it was."""
        bases = [self.view.origin if each["source"] is None else self.centers[each["source"]] for each in placed]
        self.on_run(self.view.move(np.array(bases), np.array([each["position"] for each in placed])))


def player(payload: bytes, key: str, autoplay: bool = False, placing: Placing | None = None) -> None:
    mount = component("replay/component.js", STYLES.read_text("utf-8"))
    options = json.dumps({"autoplay": autoplay, "placing": placing and placing.options()})

    def placed() -> None:
        if placing and (centres := st.session_state[key].get("placed")):
            placing.finish(centres)

    mount(key=key, data=options.encode() + b"\n" + payload, on_placed_change=placed)
