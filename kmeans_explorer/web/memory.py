"""Measuring what is held in memory, foreseeing what a stage will hold, and handing back what is free."""

import ctypes
import gc
import sys
from types import FunctionType, MethodType, ModuleType

import numpy as np
import pyarrow as pa

from kmeans_explorer.errors import InputError

# Measured after a sweep: the matrix, the engine's working copies and the rows that it samples take 27 to 38.
BYTES_PER_COORDINATE = 40
BYTES_PER_LABEL = 2

Blocks = dict[int, int]  # sizes by address, so that what two holders share counts once

_CODE = (type, ModuleType, FunctionType, MethodType)


class NoRoomError(InputError):
    """The server's memory limit would be passed."""


def blocks_of(*holders: object) -> Blocks:
    """All the data that can be reached from these objects."""
    blocks: Blocks = {}
    pending = list(holders)
    while pending:
        item = pending.pop()
        if id(item) in blocks or isinstance(item, _CODE):
            continue
        if isinstance(item, pa.Array | pa.ChunkedArray):
            blocks[id(item)] = item.get_total_buffer_size()
        elif isinstance(item, np.ndarray):  # a view keeps the whole of its base
            is_view = isinstance(item.base, np.ndarray)
            blocks[id(item)] = 0 if is_view else item.nbytes
            pending += [item.base] if is_view else []
        else:
            blocks[id(item)] = sys.getsizeof(item)
            pending += gc.get_referents(item)
    return blocks


def bytes_to_cluster(rows: int, width: int, runs: int) -> int:
    return rows * (BYTES_PER_COORDINATE * width + BYTES_PER_LABEL * runs)


def return_memory() -> None:
    """Arrow and glibc both keep freed pages for reuse unless told to hand them back."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
