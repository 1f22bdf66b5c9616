"""The replay as one HTML file that needs no server and no network."""

import base64
import html
import json
from string import Template

from kmeans_core import Run
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.projection import Projection, default_view
from kmeans_explorer.replay import assets
from kmeans_explorer.replay.payload import replay_payload


def offline_page(analysis: Analysis, view: Projection | None = None, rival: Run | None = None) -> str:
    # A module in a data address has no folder, so the modules find each other by name in an import map.
    sources = {path.name: path.read_bytes().replace(b'from "./', b'from "') for path in assets.MODULES}
    imports = {name: f"data:text/javascript;base64,{_base64(source)}" for name, source in sources.items()}
    return Template(assets.OFFLINE.read_text("utf-8")).substitute(
        name=html.escape(analysis.table.name),
        styles=assets.STYLES.read_text("utf-8"),
        plotly=assets.PLOTLY.read_text("utf-8"),
        import_map=json.dumps({"imports": imports}),
        payload=_base64(replay_payload(analysis, view or default_view(analysis.features), rival)),
    )


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
