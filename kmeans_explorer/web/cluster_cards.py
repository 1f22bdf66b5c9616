"""A card for each cluster, with a name to edit."""

import hashlib
import math
from functools import partial

import streamlit as st

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.errors import InputError
from kmeans_explorer.profiles import Card
from kmeans_explorer.report import fragment
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.state import workspace
from kmeans_explorer.web.widgets import bound

CARDS_PER_PAGE = 12
PIXELS_PER_LETTER = 6


def version_of(analysis: Analysis) -> str:
    """Changes with the clusters, and not with their names."""
    return hashlib.sha256(analysis.table.digest.encode() + analysis.run.centers.tobytes()).hexdigest()[:16]


def show_cards(analysis: Analysis, cards: list[Card]) -> None:
    version = version_of(analysis)
    place = st.container()
    pages = math.ceil(len(cards) / CARDS_PER_PAGE)
    page = st.pagination(pages, key=f"cards_page_{pages}") - 1 if pages > 1 else 0
    shown = cards[page * CARDS_PER_PAGE : (page + 1) * CARDS_PER_PAGE]
    # A text box cannot wrap, so long names get fewer and wider cards.
    name_width = 50 + PIXELS_PER_LETTER * max(len(card.name) for card in shown)
    grid = place.grid(2 if len(cards) <= 4 else 3, min_column_width=max(270, min(name_width, 380)), gap="xsmall")
    for card in shown:
        with grid.container(border=True, gap="xsmall", height="stretch"):
            st.html(fragment("card_head", card))
            st.text_input(
                f"Name of cluster {card.number}",
                label_visibility="collapsed",
                autocomplete="off",
                **bound(f"name_{card.number}_{version}", card.name, partial(_rename, version, card.number - 1)),
            )
            st.html(fragment("card_facts", card))


def _rename(version: str, cluster: int, name: str) -> None:
    # While the name was being typed, another tab may have changed the clusters.
    if workspace().loaded and version_of(workspace().analysis()) == version:
        try:
            workspace().rename(cluster, name)
        except InputError as error:
            st.toast(literal(str(error)))
