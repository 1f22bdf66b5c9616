"""Files that are built on a click, and sent as they are."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st
from starlette.types import ASGIApp, Receive, Scope, Send


def download_button(label: str, build: Callable[[], bytes | str], file_name: str, **look: Any) -> None:
    # Streamlit knows a large file by its name, type, length and three samples of it, so it would send an earlier
    # file, even another visitor's, for one that differs only elsewhere. A type of its own tells each file apart.
    mime = f"application/octet-stream; id={secrets.token_hex(16)}"
    st.download_button(label, build, file_name, mime, key=label, icon=":material/download:", on_click="ignore", **look)


def uncompressed_downloads(app: ASGIApp) -> ASGIApp:
    """Middleware. Streamlit would gzip each download, which takes many times longer than writing it."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and "/media/" in scope["path"]:
            scope["headers"] = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
        await app(scope, receive, send)

    return serve
