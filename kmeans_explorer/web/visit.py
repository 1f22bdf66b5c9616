"""What happens around each run of a page."""

from collections.abc import Iterator
from contextlib import contextmanager

from kmeans_explorer.web import internals
from kmeans_explorer.web.cookie import browser_token
from kmeans_explorer.web.links import link_settings, open_link, write_link
from kmeans_explorer.web.state import this_tab
from kmeans_explorer.web.undo import undo_bar
from kmeans_explorer.web.visitors import VISITORS


@contextmanager
def visiting(page: str, shows_work: bool) -> Iterator[None]:
    if not (tab := this_tab()):
        session = internals.this_run().session_id
        tab = VISITORS.arrive(session, browser_token() or session, (page, link_settings()))
    try:
        open_link()
        if shows_work:
            write_link()
            undo_bar()
        tab.address = (page, link_settings())
        tab.workspace.downloads.clear()
        yield
    finally:
        tab.unmeasured = True
