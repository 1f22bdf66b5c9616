"""Workers on this machine: out of the network's reach, silent, and gone with the command."""

import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from tempfile import TemporaryDirectory

import dask
from distributed import LocalCluster

from kmeans_explorer.errors import STOP_SIGNALS

SETTINGS = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    # A worker with one thread that pauses for want of memory has nothing to wait for, and would never resume.
    "distributed.worker.memory.pause": False,
    "distributed.worker.profile.enabled": False,
}


@contextmanager
def local_cluster(workers: int, memory_limit: float) -> Iterator[LocalCluster]:
    """The limit is each worker's: in bytes, or as a share of the machine's memory."""
    stack = ExitStack()
    try:
        with _ctrl_c_held_back():
            spill_folder = stack.enter_context(TemporaryDirectory())
            stack.enter_context(dask.config.set({**SETTINGS, "temporary-directory": spill_folder}))
            cluster = LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                memory_limit=memory_limit,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # an HTTP server starts even with no dashboard
                silence_logs=logging.CRITICAL + 1,
            )
            stack.enter_context(cluster)
        yield cluster
    finally:
        with _ctrl_c_held_back():
            stack.close()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A cluster cannot be stopped half-way up or down. Workers started meanwhile never hear Ctrl-C: we stop them."""
    heard: list[int] = []

    def pass_on() -> None:
        if heard:
            signal.raise_signal(heard[0])

    with ExitStack() as undo:
        undo.callback(pass_on)
        for number in STOP_SIGNALS:
            undo.callback(signal.signal, number, signal.signal(number, lambda number, _: heard.append(number)))
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # if it started later, it would undo the next line
            undo.callback(
                signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            )
        yield
