"""Starts the app, from a checkout or from an installed package."""

import os
from argparse import Namespace
from pathlib import Path

from streamlit.web import cli as streamlit_cli

_PACKAGE = Path(__file__).resolve().parents[1]


def app(arguments: Namespace) -> None:
    installed = _PACKAGE / "site" / "app.py"
    command = ["run", str(installed if installed.exists() else _PACKAGE.parent / "app.py")]
    if arguments.file:
        arguments.file.open("rb").close()  # better to hear of a mistyped name now than in the browser
        os.environ["KMEANS_EXPLORER_FILE"] = str(arguments.file.resolve())
    if arguments.port:
        command.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        command.append("--server.headless=true")
    # Only Streamlit's own command reads the .streamlit folder beside the script.
    streamlit_cli.main(command, prog_name="streamlit")
