"""Cells, names and lists in the notes about a file."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from kmeans_explorer.wording import shortened

_SHOWN = 5

Item = TypeVar("Item")


def first_few(items: Sequence[Item], describe: Callable[[Item], str] = str) -> str:
    """Only those shown are described, since finding a row's line takes work."""
    more = f" and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return ", ".join(map(describe, items[:_SHOWN])) + more


def quoted(text: str) -> str:
    return repr(shortened(text, 40))
