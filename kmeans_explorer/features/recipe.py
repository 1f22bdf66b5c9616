"""How a table's columns become coordinates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from kmeans_explorer.audit import ColumnAudit, Role
from kmeans_explorer.errors import InputError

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

    def roles(self, names: Sequence[str]) -> dict[str, Role]:
        """The role of each of a table's columns."""
        use, describe = set(self.use), set(self.describe)
        return {name: "use" if name in use else "describe" if name in describe else "ignore" for name in names}

    def with_roles(self, roles: Mapping[str, Role]) -> "Recipe":
        """`roles` holds every column, in file order. A column that is no longer used loses its logarithm."""
        return replace(
            self,
            use=tuple(name for name, role in roles.items() if role == "use"),
            describe=tuple(name for name, role in roles.items() if role == "describe"),
            log=tuple(name for name in self.log if roles.get(name) == "use"),
        )


def default_recipe(audits: Sequence[ColumnAudit]) -> Recipe:
    return Recipe(use=()).with_roles({column.name: column.role for column in audits})
