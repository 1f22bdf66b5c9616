"""Any column as categories. Each distinct cell is looked at once, however many rows hold it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import Ints
from kmeans_explorer.cache import once_each
from kmeans_explorer.tables import Column, as_text


@dataclass(frozen=True, eq=False)
class Categories:
    names: tuple[str, ...]  # sorted, so that they do not depend on row order
    codes: Ints  # (rows,) positions in `names`; -1 where missing


@once_each
def categories_of(column: Column) -> Categories:
    if column.numbers is None:
        return words_of(column)
    found, codes = _distinct(pa.chunked_array([pa.array(column.numbers + 0.0, from_pandas=True)]))  # -0 becomes 0
    values, places = np.unique(found.to_numpy(), return_inverse=True)
    return Categories(tuple(repr(value).removesuffix(".0") for value in values.tolist()), _recoded(codes, places))


@once_each
def words_of(column: Column) -> Categories:
    """Spellings that differ only in letter case are one category, under the commonest of them."""
    typed = spellings_of(column)
    words = list(map(caseless, typed.names))
    if len(set(words)) in (1, len(words)):  # in AA, Aa and aa, the case is all that there is
        return typed
    commonest: dict[str, str] = {}
    for at in np.argsort(-np.bincount(typed.codes + 1)[1:], kind="stable"):
        commonest.setdefault(words[at], typed.names[at])
    places = {name: at for at, name in enumerate(sorted(commonest.values()))}
    return Categories(tuple(places), _recoded(typed.codes, [places[commonest[word]] for word in words]))


@once_each
def spellings_of(column: Column) -> Categories:
    """The cells as typed, even if they are numbers. Stray spaces and Unicode forms do not split a category."""
    names, codes = coded_labels(column)
    return Categories(tuple(names.to_pylist()), codes)


def coded_labels(column: Column, sort: bool = True) -> tuple[pa.Array, Ints]:
    """The different labels, and each row's place among them or -1."""
    found, codes = _distinct(as_text(column.cells) if pa.types.is_nested(column.cells.type) else column.cells)
    names, places = _distinct(replace(column, cells=pa.chunked_array([found])).labels())
    if sort:
        order = pc.sort_indices(names).to_numpy()
        names, places = names.take(order), _recoded(places, np.argsort(order))
    return names, _recoded(codes, places)


def caseless(name: str) -> str:
    """North, NORTH and north are ways to type one word. In hId or mW the capitals mean something."""
    return name.casefold() if name in (name.lower(), name.upper(), name.title(), name.capitalize()) else name


def _distinct(cells: pa.ChunkedArray) -> tuple[pa.Array, Ints]:
    coded = cells.dictionary_encode()
    if not coded.num_chunks:
        return pa.array([], cells.type), np.empty(0, np.int32)
    codes = np.concatenate([chunk.indices.fill_null(-1).to_numpy() for chunk in coded.chunks])
    return coded.chunks[-1].dictionary, codes


def _recoded(codes: Ints, places: Sequence[int] | Ints) -> Ints:
    return np.append(places, -1).astype(np.int32).take(codes)
