"""Arithmetic in pieces that fit the processor's cache and stay on the calling thread."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from kmeans_core.arrays import Floats

Real = TypeVar("Real", bound=np.floating[Any])

BLOCK_CELLS = 2**17
# OpenBLAS hands a product of this many multiplications to its own threads. They spin while they wait, which starves
# ours and stalls a busy machine, and their number can change the last bits of the result.
THREADED_PRODUCT = 2**19


def blocks(rows: int, width: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Cut `rows` rows of `width` numbers each into slices of about `cells` numbers."""
    size = max(cells // width, 16)
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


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


def squared_norms(rows: Floats) -> Floats:
    return np.einsum("...j,...j->...", rows, rows)


def _rows_per_product(multiplications_per_row: int) -> int:
    return max((THREADED_PRODUCT - 1) // multiplications_per_row // 16 * 16, 32)
