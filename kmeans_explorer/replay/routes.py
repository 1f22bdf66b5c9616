"""Serves the player's scripts and the installed plotly.js, so that the app needs no CDN."""

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from kmeans_explorer.replay.files import MODULES, PLOTLY

SCRIPTS = {path.name: path for path in [PLOTLY, *MODULES]}


def _script(request: Request) -> Response:
    path = SCRIPTS.get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    # Modules from before an upgrade must not meet a payload from after it.
    caching = "max-age=86400" if path == PLOTLY else "no-store"
    return FileResponse(path, media_type="text/javascript", headers={"Cache-Control": caching})


# The browser asks relative to its page, so any prefix must do: a base URL, or none.
ROUTES = [Route("/{prefix:path}replay-scripts/{name}", _script)]
