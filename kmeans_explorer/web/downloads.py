"""Files that are built on a click, and sent as they are."""

import secrets
from collections.abc import Callable
from threading import Thread
from typing import Any

import streamlit as st
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx


def download_button(label: str, build: Callable[[], bytes | str], file_name: str, **look: Any) -> None:
    # Streamlit knows a large file by its name, type, length and three samples of it, so it would send an earlier
    # file, even another visitor's, for one that differs only elsewhere. A type of its own tells each file apart.
    mime = f"application/octet-stream; id={secrets.token_hex(16)}"
    context = get_script_run_ctx()

    def built() -> bytes:
        data = content.encode() if isinstance(content := build(), str) else content
        # Streamlit drops an unclaimed file once any two pages have run, which in a class can be before the browser
        # fetches it. Added in this tab's name, it stays until the tab moves on.
        claim = Thread(target=runtime.get_instance().media_file_mgr.add, args=(data, mime, label, file_name, True))
        add_script_run_ctx(claim, context).start()
        claim.join()
        return data

    st.download_button(label, built, file_name, mime, key=label, icon=":material/download:", on_click="ignore", **look)


def uncompressed_downloads(app: ASGIApp) -> ASGIApp:
    """Middleware. Streamlit would gzip each download, which takes many times longer than writing it."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and "/media/" in scope["path"]:
            scope["headers"] = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
        await app(scope, receive, send)

    return serve
