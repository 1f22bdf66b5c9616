"""Names for the array types that the core passes around."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Reals = NDArray[np.floating[Any]]  # float32 where that is precise enough
Ints = NDArray[np.integer[Any]]
Progress = Callable[[], object]  # called often; stops the work by raising


def no_progress() -> None:
    """For work that nobody watches."""
