"""One look for every chart."""

import html
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

ACCENT = "#5f72e4"
MUTED = "#8a90a0"
GRID = "rgba(138, 144, 160, 0.2)"
TRANSPARENT = "rgba(0, 0, 0, 0)"

PLOT_CONFIG = {
    "displaylogo": False,
    "showSendToCloud": False,
    "modeBarButtonsToRemove": ["select2d", "lasso2d", "autoScale2d", "zoomIn2d", "zoomOut2d"],
}


def plain(text: str) -> str:
    """Users' text, safe from Plotly, which reads tags and %{...} in any string."""
    return html.escape(text, quote=False).replace("%", "&#37;")


def styled(figure: "Figure", height: int | None = None) -> "Figure":
    """Leaves the text colour alone, so that it follows the page into light or dark."""
    figure.update_layout(
        template="none",
        height=height,
        paper_bgcolor=TRANSPARENT,
        plot_bgcolor=TRANSPARENT,
        margin={"l": 8, "r": 28, "t": 28, "b": 8},
        hoverlabel={"align": "left"},
        modebar={"orientation": "v", "bgcolor": TRANSPARENT, "color": MUTED, "activecolor": ACCENT},
    )
    axis = {"gridcolor": GRID, "linecolor": GRID, "zeroline": False, "automargin": True}
    return figure.update_xaxes(axis).update_yaxes(axis)
