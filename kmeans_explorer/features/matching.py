"""Find a preparation's columns in a table, which may not be the one that it was fitted on."""

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import categories_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables import Column, Table, loose_name
from kmeans_explorer.wording import counted, quoted_list


def find_columns(table: Table, names: Sequence[str]) -> dict[str, Column]:
    """Those that are there: by exact name, or else by the one unclaimed name that differs in case and spacing only."""
    present, wanted = set(table.names), set(names)
    found = {name: name for name in wanted & present}
    if len(found) < len(wanted):
        spare = defaultdict(list)
        for name in present - wanted:
            spare[loose_name(name)].append(name)
        for name in names:
            if name not in found and len(spare[loose_name(name)]) == 1:
                found[name] = spare[loose_name(name)].pop()
    return {name: table.column(found[name]) for name in names if name in found}


def match_columns(table: Table, names: Sequence[str]) -> dict[str, Column]:
    found = find_columns(table, names)
    if absent := [name for name in names if name not in found]:
        raise InputError(
            f"{table.name} lacks {counted(len(absent), 'column')} that the clusters need: {quoted_list(absent)}."
        )
    return found


def match_column(table: Table, name: str) -> Column:
    return match_columns(table, [name])[name]


def numbers_in(column: Column, table: Table) -> Floats:
    """NaN where missing. In a short file a word or two can make the reader take a column of numbers for text."""
    if column.numbers is not None:
        return column.numbers
    categories = categories_of(column)
    parsed = np.full(len(categories.names) + 1, math.nan)  # the last is for code -1
    for at, text in enumerate(categories.names):
        with suppress(ValueError):
            parsed[at] = float(text.replace(",", ".") if table.reading.decimal == "," else text)
    parsed[np.isinf(parsed)] = math.nan
    if categories.names and np.isnan(parsed).all():
        words = quoted_list(categories.names)
        raise InputError(f"{column.name!r} has to hold numbers, but in {table.name} it holds {words}.")
    return parsed[categories.codes]
