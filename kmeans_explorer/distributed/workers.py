"""Connecting to Dask workers, and running one function over every part."""

import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any, TypeVar

from dask.system import CPU_COUNT
from distributed import Client, Future, KilledWorker
from distributed.client import ClosedClientError
from distributed.comm.core import CommClosedError

from kmeans_explorer.distributed.local import local_cluster
from kmeans_explorer.distributed.parts import Part
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables import AmbiguityError

Result = TypeVar("Result")

PACKAGE = "kmeans-explorer"
CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 120


@dataclass(frozen=True)
class Workers:
    """Tasks keep no state, so whatever a lost worker held is simply worked out again by another."""

    client: Client
    report: Callable[[str], None]

    def hold(self, work: Callable[..., object], parts: Sequence[Part], *others: Sequence[Any]) -> list[Future[Any]]:
        """Starts `work` on each part and its item of the `others`. Results stay on the workers, or on their disks."""
        return self.client.map(partial(_naming_the_part, work), parts, *others, pure=False)

    def run(
        self, doing: str, work: Callable[..., Result], parts: Sequence[Part], *others: Sequence[Any]
    ) -> list[Result]:
        """Like `hold`, but waits for the results and fetches them."""
        results: list[Result] = []
        for part, future in zip(parts, self.hold(work, parts, *others), strict=True):
            self.report(f"{doing}: part {len(results) + 1:,} of {len(parts):,}")
            try:
                results.append(future.result())
            except (KilledWorker, MemoryError) as error:
                raise InputError(
                    f"Workers ran out of memory on {part.name}. Use smaller parts, or give them more memory or disk."
                ) from error
        return results


def _naming_the_part(work: Callable[..., Result], part: Part, *others: Any) -> Result:
    try:
        return work(part, *others)
    except AmbiguityError as error:
        raise AmbiguityError(f"{part.name}: {error}", error.option, error.choices) from None
    except InputError as error:
        raise InputError(str(error) if part.name in str(error) else f"{part.name}: {error}") from None


@contextmanager
def connect(address: str, parts: int, report: Callable[[str], None]) -> Iterator[Workers]:
    """With no address, starts a worker for each core of this machine, or for each part if those are fewer."""
    with ExitStack() as stack:
        stack.enter_context(_silence())
        report("Waiting for workers")
        count = min(CPU_COUNT, parts)
        client = _reach(address) if address else Client(stack.enter_context(local_cluster(count, 1 / count)))
        stack.enter_context(client)
        try:
            client.wait_for_workers(1, FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            raise InputError(f"No worker joined the Dask scheduler in {FIRST_WORKER_SECONDS} seconds.") from error
        try:
            _check_versions(client)
            yield Workers(client, report)
        except (CancelledError, ClosedClientError, CommClosedError) as error:
            raise InputError("The connection to the Dask scheduler was lost.") from error


def _reach(address: str) -> Client:
    try:
        return Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {address}. Check the address, or use --dask alone for this machine."
        ) from error


def _check_versions(client: Client) -> None:
    with suppress(PackageNotFoundError):
        if {client.run_on_scheduler(version, PACKAGE), *client.run(version, PACKAGE).values()} == {version(PACKAGE)}:
            return
    raise InputError(f"The Dask scheduler and its workers need {PACKAGE} installed, in the same version as here.")


@contextmanager
def _silence() -> Iterator[None]:
    """Dask logs, with tracebacks, what it recovers from and what it goes on to raise."""
    logging.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
