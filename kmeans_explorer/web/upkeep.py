"""What the server does unasked: it gets ready for the first visitor, and tidies up after each."""

import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kmeans_explorer.analysis import Plan, build_analysis
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.tables import read_table
from kmeans_explorer.web.internals import announce
from kmeans_explorer.web.memory import return_memory
from kmeans_explorer.web.results import Results, unlimited
from kmeans_explorer.web.visitors import VISITORS

TIDY_EVERY_SECONDS = 1


@asynccontextmanager
async def upkeep(app: object) -> AsyncIterator[None]:
    for job in announce, _warm_up, _tidy:
        threading.Thread(target=job, daemon=True).start()
    yield


def _warm_up() -> None:
    """A small job loads the libraries that are imported only when first needed."""
    table = read_table(SAMPLES["customers"].csv(), "customers.csv")
    Results(unlimited).ready_to_draw(build_analysis(table, Plan()))


def _tidy() -> None:
    while True:
        has_freed = VISITORS.tidy()
        time.sleep(TIDY_EVERY_SECONDS)  # meanwhile Streamlit closes the sessions that still refer to it
        if has_freed:
            return_memory()
