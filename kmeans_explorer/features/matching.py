"""Find a fitted recipe's columns in a table, which may not be the one that it was fitted on."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.audit import categories_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.fitted import FittedCategory
from kmeans_explorer.tables import Column, Table
from kmeans_explorer.wording import counted, quoted_list


def match_columns(table: Table, names: Sequence[str]) -> dict[str, Column]:
    """By exact name, or else by the one unclaimed name that differs only in letter case and spacing."""
    present, wanted = set(table.names), set(names)
    spare = defaultdict(list)
    for name in present - wanted:
        spare[_loosely(name)].append(name)
    found = {name: name for name in wanted & present}
    for name in names:
        if name not in found and len(spare[_loosely(name)]) == 1:
            found[name] = spare[_loosely(name)].pop()
    if absent := [name for name in names if name not in found]:
        raise InputError(
            f"{table.name} lacks {counted(len(absent), 'column')} that the clusters need: {quoted_list(absent)}."
        )
    return {name: table.column(found[name]) for name in names}


def _loosely(name: str) -> str:
    plain = name.removeprefix("'")  # which a CSV export puts before a name such as +/-
    return " ".join(unicodedata.normalize("NFC", plain).casefold().split())


def numbers_in(column: Column, table: Table, notes: list[str]) -> Floats:
    """NaN where missing. In a short file a word or two can make the reader take a column of numbers for text."""
    if column.numbers is not None:
        return column.numbers
    categories = categories_of(column)
    parsed = np.full(len(categories.names) + 1, math.nan)  # the last is for code -1
    for at, text in enumerate(categories.names):
        with suppress(ValueError):
            parsed[at] = float(text.replace(",", ".") if table.reading.decimal == "," else text)
    parsed[np.isinf(parsed)] = math.nan
    if words := [text for text, value in zip(categories.names, parsed, strict=False) if math.isnan(value)]:
        if len(words) == len(categories.names):
            raise InputError(f"{column.name!r} has to hold numbers, but in {table.name} it holds {quoted_list(words)}.")
        notes.append(f"In {column.name!r}, cells that are not numbers count as missing: {quoted_list(words)}.")
    return parsed[categories.codes]


def codes_in(column: Column, fitted: FittedCategory, notes: list[str]) -> Ints:
    """Each row's position among the fitted categories; -1 where it is missing or was never seen."""
    # As typed: where "01" and "02" stand without the "A" of the first file, they have been read as numbers.
    categories = categories_of(column if column.numbers is None else replace(column, numbers=None))
    positions = {name: at for at, name in enumerate(fitted.categories)}
    if unseen := [name for name in categories.names if name not in positions]:
        notes.append(
            f"In {column.name!r}, categories that the clusters do not know count as missing: {quoted_list(unseen)}."
        )
    return np.array([*(positions.get(name, -1) for name in categories.names), -1], dtype=np.int32)[categories.codes]
