"""How a table's columns become coordinates."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["use", "describe", "ignore"]
Scaling = Literal["standard", "none", "min-max", "robust"]
Gaps = Literal["fill", "drop"]


@dataclass(frozen=True)
class Recipe:
    """What a person chooses. It is hashable, so it can key a cache."""

    use: tuple[str, ...]  # in file order; a column of categories is one-hot encoded
    describe: tuple[str, ...] = ()  # any other column is ignored
    log: tuple[str, ...] = ()
    scaling: Scaling = "standard"
    gaps: Gaps = "fill"
