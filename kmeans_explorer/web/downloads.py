"""Files that are built on a click, and sent as they are, only to the browser that asked for them."""

import hashlib
import re
import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kmeans_explorer.web import internals
from kmeans_explorer.web.cookie import COOKIE, browser_token
from kmeans_explorer.web.state import this_tab, workspace

_OWNER = re.compile(r"; owner=(\w+)")


def download_button(label: str, build: Callable[[], bytes | str], file_name: str, **look: Any) -> None:
    # Streamlit knows a large file by its name, type, length and three samples of it, so it would send an earlier
    # file, even another visitor's, for one that differs only elsewhere. A type of its own tells each file apart.
    mime = f"application/octet-stream; id={secrets.token_hex(16)}"
    if token := browser_token():
        mime += f"; owner={_digest(token)}"
    context, tab, downloads = internals.this_run(), this_tab(), workspace().downloads

    def built() -> bytes:
        content = build()
        data = downloads[label] = content.encode() if isinstance(content, str) else content
        internals.claim_download(context, data, mime, label, file_name)
        if tab:
            tab.unmeasured = True
        return data

    look.setdefault("key", label)
    st.download_button(label, built, file_name, mime, icon=":material/download:", on_click="ignore", **look)


def private_downloads(app: ASGIApp) -> ASGIApp:
    """Middleware. To any browser but its owner's, a download is not there."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "/media/" not in scope["path"]:
            await app(scope, receive, send)
            return
        asker, withheld = _digest(HTTPConnection(scope).cookies.get(COOKIE, "")), False
        # Streamlit would gzip each download, which takes many times longer than writing it.
        scope["headers"] = [header for header in scope["headers"] if header[0] != b"accept-encoding"]

        async def send_to_owner(message: Message) -> None:
            nonlocal withheld
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["cache-control"] = "no-store"
                owner = _OWNER.search(headers.get("content-type", ""))
                withheld = bool(owner and not secrets.compare_digest(owner[1], asker))
            if not withheld:
                await send(message)

        await app(scope, receive, send_to_owner)
        if withheld:
            await Response("File not found", 404)(scope, receive, send)

    return serve


def _digest(token: str) -> str:
    """Scripts can read a download's type, and must not learn the cookie from it."""
    return hashlib.sha256(token.encode()).hexdigest()
