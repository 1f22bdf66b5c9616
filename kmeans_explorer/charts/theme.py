"""One palette and one look for every chart. Plotly is not imported here, so that naming a colour costs nothing."""

import html
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Six colours after Okabe and Ito. Each later one is as far as can be from all before it, for full colour vision and
# the three dichromacies alike, at a lightness that shows on white and on near-black.
PALETTE = (
    *("#1f77c4", "#e69f00", "#009e73", "#d5500a", "#cc79a7", "#6cc0f0", "#a02078", "#90e090"),
    *("#9080f8", "#885040", "#98b088", "#6048b0", "#807090", "#d8a8c0", "#28a0d0", "#d8d000"),
    *("#288800", "#58c858", "#f05868", "#10e0e8", "#9050a0", "#b04868", "#b09020", "#b01808"),
    *("#90a0f0", "#e870d0", "#b0c8a8", "#789050", "#6860e0", "#487060", "#c850a8", "#006888"),
)
ACCENT = "#5f72e4"
MUTED = "#8a90a0"
GRID = "rgba(138, 144, 160, 0.2)"
TRANSPARENT = "rgba(0, 0, 0, 0)"

PLOT_CONFIG = {
    "displaylogo": False,
    "showSendToCloud": False,
    "modeBarButtonsToRemove": ["select2d", "lasso2d", "autoScale2d", "zoomIn2d", "zoomOut2d"],
}


def cluster_colour(slot: int) -> str:
    return PALETTE[slot % len(PALETTE)]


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
