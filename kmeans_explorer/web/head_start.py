"""Work that is begun while a person reads, before any page asks for it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from kmeans_core import Run
from kmeans_explorer.analysis import Progress
from kmeans_explorer.errors import InputError

POLL_SECONDS = 0.05

Result = TypeVar("Result")
OnRun = Callable[[Run], None]

# For the whole server, so that work which nobody may want never crowds out work that somebody is waiting for.
_ONE_AT_A_TIME = threading.Lock()


class _UnwantedError(Exception):
    pass


class HeadStart:
    """`job` leaves its results in a cache. If it fails, whoever asks for them meets the same error.

    `afterwards` is given the job's result, and goes on only for as long as nobody is waiting.
    """

    def __init__(
        self, job: Callable[[OnRun, Progress], Result], afterwards: Callable[[Result, Progress], object]
    ) -> None:
        self._runs: list[Run] = []
        self._begun = self._awaited = self._unwanted = False
        self._thread = threading.Thread(target=self._work, args=(job, afterwards), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._unwanted = True

    def wait(self, on_run: OnRun | None, progress: Progress | None) -> None:
        """Reports on the job until it ends. One that is still waiting for its turn is left to the caller."""
        if not self._begun:
            self.stop()
            return
        self._awaited, reported = True, 0
        while self._thread.is_alive():
            for run in self._runs[reported:]:
                reported += 1
                if on_run:
                    on_run(run)
            if progress:
                progress()
            self._thread.join(POLL_SECONDS)

    def _work(self, job: Callable[[OnRun, Progress], Result], afterwards: Callable[[Result, Progress], object]) -> None:
        with _ONE_AT_A_TIME, suppress(_UnwantedError, InputError):
            self._check()
            self._begun = True
            result = job(self._runs.append, self._check)
            self._check_idle()
            afterwards(result, self._check_idle)

    def _check_idle(self) -> None:
        if self._awaited or self._unwanted:
            raise _UnwantedError

    def _check(self) -> None:
        if self._unwanted:
            raise _UnwantedError
