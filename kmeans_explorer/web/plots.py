"""Charts on a page. All are drawn by one component, with the one plotly.js that the first screen has loaded."""

from typing import Any

import msgspec
import numpy as np

from kmeans_explorer.charts import PLOT_CONFIG, ChartByK, Spec
from kmeans_explorer.web.scripts import component, styles

# The component's own button saves on white, whatever the page's theme.
CONFIG = PLOT_CONFIG | {"modeBarButtonsToRemove": [*PLOT_CONFIG["modeBarButtonsToRemove"], "toImage"]}


def chart(figure: Spec, key: str, label: str) -> None:
    """`label` is for screen readers, and `key` names the saved SVG."""
    _mount(figure, key, label)


def chart_by_k(charts: ChartByK, key: str, label: str, pinned_k: int | None = None, picks_k: bool = False) -> None:
    """It follows the header's slider, or else shows `pinned_k`. With `picks_k`, x is k and a click moves the slider.

    Nothing that is sent depends on the slider, so Streamlit sends it once and the browser keeps it.
    """
    _mount(charts.figure, key, label, frames=charts.frames, pinnedK=pinned_k, picksK=picks_k and not pinned_k)


def _mount(figure: Spec, key: str, label: str, **by_k: Any) -> None:
    height = figure["layout"]["height"]
    content = {"figure": figure, "config": CONFIG, "name": key, "label": label, **by_k}
    data = msgspec.json.encode(content | {"height": height}, enc_hook=_as_list)
    component("web/chart.js", styles("chart.css"))(key=key, data=data, height=height)


def _as_list(values: Any) -> Any:
    return np.asarray(values).tolist()
