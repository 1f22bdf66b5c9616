"""Starts the app, from a checkout or from an installed package."""

import os
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def launch_app(arguments: Namespace) -> None:
    installed = _PACKAGE / "site" / "app.py"
    script = installed if installed.exists() else _PACKAGE.parent / "app.py"
    # Only Streamlit's own command reads the .streamlit folder beside the script. -P keeps the working folder's
    # files from being imported in place of a library.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(script)]
    if arguments.file:
        arguments.file.open("rb").close()  # better to hear of a mistyped name now than in the browser
        os.environ["KMEANS_EXPLORER_FILE"] = str(arguments.file.resolve())
    if arguments.port:
        command.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        command.append("--server.headless=true")
    if sys.platform == "win32":  # where one process cannot become another
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
