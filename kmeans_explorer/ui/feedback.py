"""Telling people things: their own text kept literal, and signs of life during long work."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

PROGRESS_EVERY_SECONDS = 0.3

# Whatever Markdown, or Streamlit's additions to it (links, maths, colours, emoji, arrows), could act on.
_MARKUP = re.compile(r"[\\`*~\[\]<>|$#&@]|\b_|_\b|:\S|www\.|--|^([-+]|\d+[.)])(\s|$)", re.IGNORECASE)


def literal(text: str) -> str:
    """Users' text for anywhere that Streamlit parses Markdown. Only a code span is safe; backslashes are not."""
    text = " ".join(text.split())
    if not _MARKUP.search(text):
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


@contextmanager
def working(label: str) -> Iterator[Callable[[], None]]:
    """Yields the core's progress callback. Each time it draws, Streamlit can stop work whose settings have changed."""
    slot = st.empty()
    started = shown = time.monotonic()

    def progress() -> None:
        nonlocal shown
        if time.monotonic() - shown > PROGRESS_EVERY_SECONDS:
            shown = time.monotonic()
            slot.caption(f":material/hourglass_top: {label} {shown - started:.0f} s")

    yield progress
    slot.empty()
