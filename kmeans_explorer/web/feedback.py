"""Telling people things: their own text kept literal, and signs of life during long work."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from kmeans_explorer.tables import AmbiguityError, ReadOptions

PROGRESS_EVERY_SECONDS = 0.3

# Whatever Markdown, or Streamlit's additions to it (links, maths, colours, emoji, arrows), could act on.
_MARKUP = re.compile(r"[\\`*~\[\]<>|$#&@]|\b_|_\b|:\S|www\.|--", re.IGNORECASE)
_LIST_MARK = re.compile(r"[-+]|\d+[.)]")


def literal(text: str) -> str:
    """Users' text for anywhere that Streamlit parses Markdown. Only a code span is safe; backslashes are not."""
    return " ".join(
        _code_span(word) if _MARKUP.search(word) or (place == 0 and _LIST_MARK.fullmatch(word)) else word
        for place, word in enumerate(text.split())
    )


def _code_span(word: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
    return f"{fence} {word} {fence}"


def answer_buttons(question: AmbiguityError, answer: Callable[[ReadOptions], None], key: str) -> None:
    """`answer` is given the one option that settles the question."""
    for value, label in question.choices.items():
        settled = ReadOptions.from_link({question.option: value})
        st.button(literal(label.capitalize()), key=f"{key}_{value}", on_click=answer, args=(settled,))


@contextmanager
def working(label: str, way_out: Callable[[], object] | None = None) -> Iterator[Callable[[], None]]:
    """Yields the core's progress callback. Each time it draws, Streamlit can stop work whose settings have changed.

    `way_out` draws a control beside the progress, for work that may outlast a person's patience.
    """
    slot = st.empty()
    started = shown = time.monotonic()

    @cache
    def line() -> DeltaGenerator:
        with slot.container(horizontal=True, vertical_alignment="center"):
            place = st.empty()
            if way_out:
                way_out()
        return place

    def progress() -> None:
        nonlocal shown
        if time.monotonic() - shown > PROGRESS_EVERY_SECONDS:
            shown = time.monotonic()
            line().caption(f":material/hourglass_top: {label} {shown - started:.0f} s", width=260)

    yield progress
    slot.empty()
