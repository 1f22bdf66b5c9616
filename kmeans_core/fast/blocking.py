"""Arithmetic in pieces that fit the processor's cache and stay on the calling thread."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from kmeans_core.arrays import Floats, Ints

Real = TypeVar("Real", bound=np.floating[Any])
Number = TypeVar("Number", bound=np.number[Any])
Selection = slice | Ints  # of rows
Places = TypeVar("Places", slice, Ints)

BLOCK_CELLS = 2**17
# OpenBLAS hands a product of this many multiplications to its own threads. They spin while they wait, which starves
# ours and stalls a busy machine, and their number can change the last bits of the result.
THREADED_PRODUCT = 2**19


def blocks(rows: int | slice, width: int, cells: int = BLOCK_CELLS) -> list[slice]:
    """Cut rows of `width` numbers each (this many, or this slice of them) into slices of about `cells` numbers."""
    # An odd multiple of 16: rows of a result that lie a power of two apart would evict each other from the cache.
    size = max(cells // width // 32 * 32 - 16, 16)
    first, stop = (rows.start, rows.stop) if isinstance(rows, slice) else (0, rows)
    if 0 < stop - first <= size:
        return [slice(first, stop)]
    return [slice(start, min(start + size, stop)) for start in range(first, stop, size)]


def pick(array: NDArray[Number], rows: Selection) -> NDArray[Number]:
    """`array[rows]`, in half the time."""
    return array[rows] if isinstance(rows, slice) else array.take(rows, axis=0)


def within(rows: Selection, places: Places) -> Places | Ints:
    """The rows at these places of a selection."""
    if not isinstance(rows, slice):
        return pick(rows, places)
    if isinstance(places, slice):
        return slice(rows.start + places.start, rows.start + places.stop)
    return places + rows.start if rows.start else places


def dot_products(few: NDArray[Real], rows: NDArray[Real]) -> NDArray[Real]:
    """`few @ rows.T`, as a stack of products too small for BLAS to thread."""
    few = np.asfortranarray(few)  # the layout for which BLAS has a kernel that copies neither factor
    size = _rows_per_product(few.size)
    if len(rows) <= size:
        return few @ rows.T
    count = len(rows) // size
    whole = count * size
    out = np.empty((len(few), len(rows)), rows.dtype)
    stacked_out = out[:, :whole].reshape(len(few), count, size).transpose(1, 0, 2)
    np.matmul(few, rows[:whole].reshape(count, size, -1).transpose(0, 2, 1), out=stacked_out)
    np.matmul(few, rows[whole:].T, out=out[:, whole:])
    return out


def weighted_sums(shares: Floats, rows: Floats) -> Floats:
    """`shares @ rows`, likewise."""
    size = _rows_per_product(len(shares) * rows.shape[1])
    if len(rows) <= size:
        return shares @ rows
    count = len(rows) // size
    whole = count * size
    stacked_shares = shares[:, :whole].reshape(len(shares), count, size).transpose(1, 0, 2)
    return (stacked_shares @ rows[:whole].reshape(count, size, -1)).sum(axis=0) + shares[:, whole:] @ rows[whole:]


def shift(rows: Floats, origin: Floats) -> Floats:
    """`rows - origin`. numpy is slow along short rows, so this makes it one long run of cells."""
    shifted = origin[None].repeat(len(rows), axis=0)
    return np.subtract(rows, shifted, out=shifted)


def squared_norms(rows: Floats) -> Floats:
    return np.einsum("...j,...j->...", rows, rows)


def _rows_per_product(multiplications_per_row: int) -> int:
    return max((THREADED_PRODUCT - 1) // multiplications_per_row // 16 * 16, 32)
