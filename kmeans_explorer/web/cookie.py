"""A browser is known by a random cookie."""

import secrets

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "kmeans_explorer_visitor"

_CONDITIONS = (b"if-none-match", b"if-modified-since")


def browser_token() -> str | None:
    """None where the browser, or a proxy, drops cookies."""
    token = st.context.cookies.get(COOKIE)
    return token if isinstance(token, str) else None


def give_cookies(app: ASGIApp) -> ASGIApp:
    """Middleware."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await app(scope, receive, send)
            return
        is_new = COOKIE not in HTTPConnection(scope).cookies
        if is_new:  # an answer of 304 Not Modified would not say that it is for the page
            scope["headers"] = [header for header in scope["headers"] if header[0] not in _CONDITIONS]

        async def send_with_cookie(message: Message) -> None:
            headers = MutableHeaders(scope=message) if message["type"] == "http.response.start" else None
            # Only the page itself: a shared cache may keep a script or a font, and would hand its cookie to everyone.
            if headers and headers.get("content-type", "").startswith("text/html"):
                headers["cache-control"] = "no-store"  # a restored tab, too, has to ask
                if is_new:
                    flags = "Path=/; HttpOnly; SameSite=Lax" + ("; Secure" if scope["scheme"] == "https" else "")
                    headers.append("set-cookie", f"{COOKIE}={secrets.token_urlsafe(32)}; {flags}")
            await send(message)

        await app(scope, receive, send_with_cookie)

    return serve
