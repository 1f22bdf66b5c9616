"""Sweeps take turns. Side by side, they would spend much of their time passing the interpreter lock to and fro."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kmeans_explorer.analysis import Progress

TURN_SECONDS = 2  # most sweeps end within one turn, and a long one holds nobody up for more
POLL_SECONDS = 0.2

_PROCESSOR = threading.Lock()


class _Turn:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._ends: float | None = None

    def begin(self) -> None:
        while not _PROCESSOR.acquire(timeout=POLL_SECONDS):
            self._progress()
        self._ends = time.monotonic() + TURN_SECONDS

    def end(self) -> None:
        if self._ends:
            self._ends = None
            _PROCESSOR.release()

    def progress(self) -> None:
        self._progress()
        if self._ends and time.monotonic() > self._ends:
            self.end()
            time.sleep(0.005)  # or this thread would have the lock again before another woke
            self.begin()


@contextmanager
def taking_turns(progress: Progress | None) -> Iterator[Progress]:
    """Yields the callback for the work to call often. `progress` is also called while it waits, and can stop it."""
    turn = _Turn(progress or (lambda: None))
    try:
        turn.begin()
        yield turn.progress
    finally:
        turn.end()
