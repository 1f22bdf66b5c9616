"""Keeps each tab's workspace in memory, within one limit, so that a refresh loses nothing and nobody else sees it."""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from kmeans_explorer.web.internals import Sessions
from kmeans_explorer.web.memory import Blocks, NoRoomError, blocks_of
from kmeans_explorer.web.workspace import Workspace

RECONNECT_SECONDS = 60
WORTH_RETURNING = 30_000_000  # bytes; handing memory back holds everyone up for a moment

Address = tuple[str, dict[str, str]]  # a page, and the settings in its link


@dataclass(eq=False)
class Tab:
    session: str
    browser: str
    address: Address
    workspace: Workspace = field(init=False)
    left_at: float | None = None
    can_reconnect: bool = True
    blocks: Blocks = field(default_factory=dict)  # what it held when last measured
    claims: list[tuple[Blocks, int]] = field(default_factory=list)  # room set aside for what is being computed
    unmeasured: bool = False

    @property
    def seconds_away(self) -> float:
        return time.monotonic() - self.left_at if self.left_at else 0


class Visitors:
    def __init__(self, keep_seconds: float, max_bytes: int, sessions: Sessions) -> None:
        self.keep_seconds, self.max_bytes, self._sessions = keep_seconds, max_bytes, sessions
        self._tabs: dict[str, Tab] = {}
        self._peak = 0
        self._lock = threading.RLock()

    def tab(self, session: str) -> Tab | None:
        return self._tabs.get(session)

    def arrive(self, session: str, browser: str, address: Address) -> Tab:
        """A refreshed tab gets its own work back. Any other gets the browser's latest, unless it follows a link."""
        with self._lock:
            self._notice_departures()
            others = [tab for tab in self._tabs.values() if tab.browser == browser]
            refreshed = _refreshed(others, address)
            _, link = address
            earlier = refreshed if link else _most_wanted(refreshed, others)
            tab = self._tabs[session] = Tab(session, browser, address, blocks=earlier.blocks if earlier else {})
            tab.workspace = Workspace(partial(self._room, tab), earlier.workspace if earlier else None)
            if earlier and earlier.left_at:  # it is taken over, not copied
                tab.workspace.changed_at = earlier.workspace.changed_at
                self._drop(earlier)
            if refreshed:
                self._drop(refreshed)
            return tab

    def tidy(self) -> bool:
        """Drops what has been kept long enough or has no room. Returns whether there is memory to hand back."""
        for tab in list(self._tabs.values()):
            if tab.unmeasured:
                self._measure(tab)
        with self._lock:
            self._notice_departures()
            count = len(self._tabs)
            staying = {tab.browser for tab in self._tabs.values() if tab.seconds_away <= self.keep_seconds}
            for tab in self._absent():
                if tab.browser not in staying:
                    self._drop(tab)
                elif tab.seconds_away > RECONNECT_SECONDS:
                    self._close(tab)
            held, is_busy = self.bytes_held, any(tab.claims for tab in self._tabs.values())
            has_freed = len(self._tabs) < count or (self._peak - held > WORTH_RETURNING and not is_busy)
            self._peak = held if has_freed else max(self._peak, held)
        return has_freed

    @property
    def bytes_held(self) -> int:
        return _total(tab.blocks for tab in list(self._tabs.values()))

    @contextmanager
    def _room(self, tab: Tab, held: object, more: int) -> Iterator[None]:
        """Nobody gives way until the result is really held, so a refusal costs others nothing."""
        needed = blocks_of(held)
        with self._lock:
            self._notice_departures()
            others = [other for other in self._tabs.values() if other is not tab and not other.left_at]
            taken = [each for other in others for each in (other.blocks, *(blocks for blocks, _ in other.claims))]
            promised = sum(max((size for _, size in other.claims), default=0) for other in others)
            free = self.max_bytes - _total(taken) - promised
            size = _total([*taken, needed]) - _total(taken) + more
            self._peak = max(self._peak, self.bytes_held + size)
            if size > free:
                raise NoRoomError(
                    f"This needs {size / 1e6:,.0f} MB of memory, and the app has {max(0, free) / 1e6:,.0f} MB left of "
                    f"its limit of {self.max_bytes / 1e6:,.0f} MB for all visitors. Use fewer rows, columns or "
                    "categories, or the command line, or raise KMEANS_EXPLORER_MEMORY_MB."
                )
            tab.claims.append(claim := (needed, more))
        try:
            yield
            self._measure(tab)
        finally:
            with self._lock:
                tab.claims.remove(claim)

    def _measure(self, tab: Tab) -> None:
        """Past the limit, refused files go first, then the work of those who have left, then this tab's way back."""
        tab.unmeasured, tab.blocks = False, blocks_of(tab.workspace.held())
        with self._lock:
            for other in self._tabs.values():
                if (refused := other.workspace.refused) and refused.source and self.bytes_held > self.max_bytes:
                    other.workspace.refused = replace(refused, source=None)
                    other.blocks = blocks_of(other.workspace.held())
            for other in self._absent():
                if other is not tab and self.bytes_held > self.max_bytes:
                    self._drop(other)
            while tab.workspace.undos and self.bytes_held > self.max_bytes:
                tab.workspace.undos = tab.workspace.undos[1:]
                tab.blocks = blocks_of(tab.workspace.held())

    def _notice_departures(self) -> None:
        for session, tab in self._tabs.items():
            if self._sessions.is_connected(session):
                tab.left_at = None
            elif not tab.left_at:
                tab.left_at = time.monotonic()
                tab.workspace.stop_early_work()

    def _absent(self) -> list[Tab]:
        """Longest gone first."""
        return sorted((tab for tab in self._tabs.values() if tab.left_at), key=lambda tab: -tab.seconds_away)

    def _drop(self, tab: Tab) -> None:
        self._tabs.pop(tab.session, None)
        self._close(tab)

    def _close(self, tab: Tab) -> None:
        if tab.can_reconnect:
            tab.can_reconnect, tab.unmeasured = False, True
            tab.workspace.downloads.clear()
            self._sessions.close(tab.session)


def _refreshed(tabs: list[Tab], address: Address) -> Tab | None:
    """The tab that has left this very address, unless the browser has gone on working elsewhere since."""
    last_change = max((tab.workspace.changed_at for tab in tabs), default=0)
    left = [tab for tab in tabs if tab.address == address and tab.left_at and tab.left_at >= last_change]
    return max(left, key=lambda tab: tab.left_at or 0, default=None)


def _most_wanted(refreshed: Tab | None, tabs: list[Tab]) -> Tab | None:
    """A tab that has only looked at a file catches up with the tab that has worked on it."""
    latest = max(tabs, key=_precedence, default=None)
    if not (refreshed and latest):
        return latest
    loaded = refreshed.workspace.loaded
    is_behind = not refreshed.workspace.changed_at and (not loaded or latest.workspace.work.holds(loaded.source))
    return latest if is_behind else refreshed


def _precedence(tab: Tab) -> tuple[bool, float]:
    """A sample can be had again from its link, and an upload cannot."""
    loaded = tab.workspace.loaded
    return bool(loaded and not loaded.source.sample), tab.workspace.changed_at


def _total(many: Iterable[Blocks]) -> int:
    merged: Blocks = {}
    for blocks in many:
        merged |= blocks
    return sum(merged.values())


VISITORS = Visitors(
    keep_seconds=60 * float(os.environ.get("KMEANS_EXPLORER_KEEP_MINUTES", "30")),
    max_bytes=1_000_000 * int(os.environ.get("KMEANS_EXPLORER_MEMORY_MB", "8000")),
    sessions=Sessions(),
)
