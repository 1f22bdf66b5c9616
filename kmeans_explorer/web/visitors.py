"""Keeps each browser's workspace in memory, under a cookie, so that a refresh loses nothing and nobody else sees it."""

import asyncio
import ctypes
import gc
import os
import secrets
import sys
import threading
import time
from dataclasses import dataclass, field
from functools import partial

import pyarrow as pa
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kmeans_explorer.errors import InputError
from kmeans_explorer.web.workspace import Workspace

COOKIE = "kmeans_explorer_visitor"


@dataclass
class _Visitor:
    workspace: Workspace
    connections: int = 0
    left_at: float = field(default_factory=time.monotonic)

    @property
    def bytes_held(self) -> int:
        return self.workspace.loaded.bytes_held if self.workspace.loaded else 0


class Visitors:
    def __init__(self, keep_seconds: float, max_bytes: int) -> None:
        self.keep_seconds = keep_seconds
        self._max_bytes = max_bytes
        self._by_token: dict[str, _Visitor] = {}
        self._lock = threading.RLock()

    def workspace(self, token: str) -> Workspace:
        return self._visitor(token).workspace

    def arrive(self, token: str) -> None:
        self._visitor(token).connections += 1

    def leave(self, token: str) -> None:
        visitor = self._visitor(token)
        visitor.connections -= 1
        visitor.left_at = time.monotonic()

    def expire(self) -> None:
        with self._lock:
            oldest = time.monotonic() - self.keep_seconds
            expired = [token for token in self._absent() if self._by_token[token].left_at <= oldest]
            for token in expired:
                del self._by_token[token]
        if expired:
            _return_memory()

    def _visitor(self, token: str) -> _Visitor:
        with self._lock:
            if token not in self._by_token:
                self._by_token[token] = _Visitor(Workspace(partial(self._make_room, token)))
            return self._by_token[token]

    def _absent(self) -> list[str]:
        """Longest gone first."""
        absent = [token for token, visitor in self._by_token.items() if not visitor.connections]
        return sorted(absent, key=lambda token: self._by_token[token].left_at)

    def _make_room(self, token: str, size: int) -> None:
        """Those who have left give way to those who are here."""
        with self._lock:
            held = {other: visitor.bytes_held for other, visitor in self._by_token.items() if other != token}
            absent = [other for other in self._absent() if other != token]
            free = self._max_bytes - sum(held.values())
            if size > (within_reach := free + sum(held[other] for other in absent)):
                raise InputError(
                    f"This file needs {size / 1e6:,.0f} MB of memory, and the app has {within_reach / 1e6:,.0f} MB "
                    f"left of its limit of {self._max_bytes / 1e6:,.0f} MB for all visitors. Use a smaller file or "
                    "the command line, or raise KMEANS_EXPLORER_MEMORY_MB."
                )
            while size > free:
                gone = absent.pop(0)
                free += held[gone]
                del self._by_token[gone]


def _return_memory() -> None:
    """Arrow and glibc both keep freed pages for reuse unless told to hand them back."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


VISITORS = Visitors(
    keep_seconds=60 * float(os.environ.get("KMEANS_EXPLORER_KEEP_MINUTES", "30")),
    max_bytes=1_000_000 * int(os.environ.get("KMEANS_EXPLORER_MEMORY_MB", "8000")),
)


class VisitorMiddleware:
    """Gives a new browser its cookie, and counts a known one as present while its websocket is open."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = HTTPConnection(scope).cookies.get(COOKIE) if scope["type"] != "lifespan" else None
        if scope["type"] == "websocket" and token:
            VISITORS.arrive(token)
            try:
                await self._app(scope, receive, send)
            finally:
                VISITORS.leave(token)
                asyncio.get_running_loop().call_later(VISITORS.keep_seconds + 1, VISITORS.expire)
        elif scope["type"] == "http" and not token:
            await self._app(scope, receive, partial(_send_with_cookie, send, scope["scheme"] == "https"))
        else:
            await self._app(scope, receive, send)


async def _send_with_cookie(send: Send, secure: bool, message: Message) -> None:
    if message["type"] == "http.response.start":
        headers = MutableHeaders(scope=message)
        # Only the page itself: a shared cache may keep a script or a font, and would hand its cookie to everyone.
        if headers.get("content-type", "").startswith("text/html"):
            flags = "Path=/; HttpOnly; SameSite=Lax" + ("; Secure" if secure else "")
            headers.append("set-cookie", f"{COOKIE}={secrets.token_urlsafe(32)}; {flags}")
            headers["cache-control"] = "no-store"
    await send(message)
