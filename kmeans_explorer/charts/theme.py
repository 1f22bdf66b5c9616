"""One look for every chart."""

import html
from dataclasses import dataclass
from typing import Any

ACCENT = "#5f72e4"
MUTED = "#8a90a0"
GRID = "rgba(138, 144, 160, 0.2)"
TRANSPARENT = "rgba(0, 0, 0, 0)"
AXIS = {"gridcolor": GRID, "linecolor": GRID, "zeroline": False, "automargin": True}
AXIS_TITLE = {"title": {"font": {"size": 13}}}  # Plotly's own would be larger than the page's text

PLOT_CONFIG: dict[str, Any] = {
    "displaylogo": False,
    "showSendToCloud": False,
    "showTips": False,
    "modeBarButtonsToRemove": ["select2d", "lasso2d", "autoScale2d", "zoomIn2d", "zoomOut2d"],
    "toImageButtonOptions": {"format": "svg"},
}

# A figure, or a part of one, as plotly.js takes it. Checking one as a Figure takes many times longer than making it.
Spec = dict[str, Any]


@dataclass(frozen=True, eq=False)
class ChartByK:
    """A chart for every k at once, so that a browser can move between them alone."""

    figure: Spec
    frames: dict[int, Spec]  # what each k adds to the layout, and to each trace in turn and its marker


def plain(text: str) -> str:
    """Users' text, safe from Plotly, which reads tags and %{...} in any string."""
    return html.escape(text, quote=False).replace("%", "&#37;")


def base_layout(height: int, **parts: Any) -> Spec:
    """Leaves the text colour alone, so that it follows the page into light or dark."""
    parts = {"xaxis": {}, "yaxis": {}} | parts
    axes = {name: AXIS | axis for name, axis in parts.items() if name.startswith(("xaxis", "yaxis"))}
    look: Spec = {
        "template": {"layout": {"xaxis": AXIS_TITLE, "yaxis": AXIS_TITLE}},
        "height": height,
        "showlegend": False,
        "paper_bgcolor": TRANSPARENT,
        "plot_bgcolor": TRANSPARENT,
        "margin": {"l": 8, "r": 28, "t": 28, "b": 8},
        "hoverlabel": {"align": "left"},
        "modebar": {"orientation": "v", "bgcolor": TRANSPARENT, "color": MUTED, "activecolor": ACCENT},
    }
    return look | parts | axes


def heading(text: str, top: float = 1) -> Spec:
    """An annotation above the left end of a plot."""
    place = {"xref": "paper", "yref": "paper", "x": 0, "y": top, "xanchor": "left", "yanchor": "bottom"}
    return {**place, "text": text, "align": "left", "showarrow": False}
