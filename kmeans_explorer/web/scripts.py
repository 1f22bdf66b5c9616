"""Our JavaScript and the installed plotly.js: served without a CDN, and loaded once for all components."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit.components.v2.types import ComponentRenderer

SCRIPTS = {"web/plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js").read_bytes()} | {
    f"{package}/{file.name}": file.read_bytes()
    for package in ("web", "replay")
    for file in (files("kmeans_explorer") / package / "static").iterdir()
    if file.name.endswith(".js")
}
# The address changes with the content, so browsers may keep a script for ever.
FOLDER = "scripts-" + hashlib.sha256(b"".join(SCRIPTS[name] for name in sorted(SCRIPTS))).hexdigest()[:12]

_LOADER = """
const module = import(new URL("%s", document.baseURI));

export default function (host) {
  module.then(({ mount }) => mount(host));
  return () => module.then(({ unmount }) => unmount?.(host));
}
"""


def component(module: str, css: str | None = None) -> ComponentRenderer:
    """`module` is one of SCRIPTS. Its `mount` is called for new data or a new theme, and its `unmount` at the end."""
    # Registered with each use, because a registration lasts only as long as its Streamlit runtime.
    # Plotly's mode bar and clicks do not work inside a shadow root.
    name = module.removesuffix(".js").replace("/", "_")
    return st.components.v2.component(name, js=_LOADER % f"{FOLDER}/{module}", css=css, isolate_styles=False)


@cache
def styles(name: str) -> str:
    return (files("kmeans_explorer.web") / "static" / name).read_text("utf-8")


def preload_scripts() -> None:
    """Takes no room. While a person reads the first screen, the browser gets ready to draw the others."""
    component("web/preload.js", ".st-key-preload { display: none; }")(key="preload")


@cache
def _compressed(name: str) -> bytes:
    """Left to Streamlit, plotly.js would be compressed again for each visitor."""
    return gzip.compress(SCRIPTS[name], compresslevel=5)


def _script(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in SCRIPTS:
        return Response(status_code=404)
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(SCRIPTS[name], headers=headers, media_type="text/javascript")
    return Response(_compressed(name), headers=headers | {"Content-Encoding": "gzip"}, media_type="text/javascript")


# The browser asks relative to its page, so any prefix must do: a base URL, or none.
ROUTES = [Route(f"/{{prefix:path}}{FOLDER}/{{name:path}}", _script)]
