"""Where the browser's half of the player lies, in a checkout or an installed wheel."""

from importlib.resources import files
from pathlib import Path

STATIC = Path(__file__).parent / "static"
MODULES = sorted(STATIC.glob("*.js"))
STYLES = STATIC / "player.css"
OFFLINE = STATIC / "offline.html"
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
