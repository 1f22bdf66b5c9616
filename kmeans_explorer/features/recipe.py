"""How a table's columns become coordinates."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from kmeans_explorer.errors import InputError

Kind = Literal["number", "category", "identifier", "date", "text", "empty"]
Role = Literal["use", "describe", "ignore"]
Scaling = Literal["standard", "none", "min-max", "robust"]
Gaps = Literal["fill", "drop"]


@dataclass(frozen=True)
class Recipe:
    """What a person chooses. It is hashable, so it can key a cache."""

    use: tuple[str, ...]  # in file order; a column that does not hold numbers is one-hot encoded
    describe: tuple[str, ...] = ()  # any other column is ignored
    log: tuple[str, ...] = ()  # has an effect only on used columns of numbers
    scaling: Scaling = "standard"
    gaps: Gaps = "fill"

    def __post_init__(self) -> None:
        for name, times in Counter(self.use).items():
            if times > 1:
                raise InputError(f"The column {name!r} is chosen more than once.")
