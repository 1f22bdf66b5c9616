"""What a person chooses about the way from a table's columns to coordinates."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from kmeans_explorer.errors import InputError
from kmeans_explorer.settings import Declared, setting

Scaling = Literal["auto", "standard", "robust", "min-max", "none"]
RowScaling = Literal["as-is", "share", "shape", "direction"]
Statistic = Literal["sum", "mean", "count"]
Names = tuple[str, ...]
Finite = Annotated[float, Meta(ge=-1e300, le=1e300)]
Factor = Annotated[float, Meta(ge=0.001, le=1000)]

_SCALING_SPELLINGS = {"automatic": "auto", "standardise": "standard", "standardize": "standard", "minmax": "min-max"}


@dataclass(frozen=True)
class Recipe(Declared):
    """The default leaves everything to the column audit and to automatic preparation.

    `group_by` and `measures` name a log's own columns. All other names are those of the table that is clustered.
    """

    use: Names | None = setting(None, "--columns", "cluster on these only", "NAME", names_columns=True)
    describe: Names = setting(
        (),
        "--describe",
        "keep these out of the clustering, but compare the clusters on them",
        "NAME",
        names_columns=True,
    )
    log: Names = setting((), "--log", "take the logarithm of these", "NAME", names_columns=True)
    scaling: Scaling = setting("auto", "--scale", "how columns are made comparable", spellings=_SCALING_SPELLINGS)
    gaps: Literal["fill", "drop", "zero"] = setting(
        "fill", "--gaps", "fill a gap with the median, leave its row out, or read it as zero"
    )
    ignore: Names = setting((), "--ignore", "keep these out altogether", "NAME", names_columns=True)
    emphasis: tuple[tuple[str, Factor], ...] = setting(
        (), "--emphasis", "make this column count N times as much", "NAME=N", names_columns=True
    )

    group_by: str | None = setting(None, "--group-by", "cluster one row for each value of this column", "COLUMN")
    measures: tuple[tuple[str, Statistic], ...] = setting(
        (),
        "--measure",
        "with --group-by, add a column's sum, its mean, or the count of its different values",
        "NAME=sum|mean|count",
    )

    categories: bool = setting(False, "--categories", "cluster on the columns of categories too")
    order: tuple[Names, ...] = setting((), "--order", "score these answers 1, 2, 3 and so on", "ANSWER")

    auto_log: bool = setting(True, "--no-auto-log", "with --scale auto, take no logarithm unasked")
    cap: bool = setting(True, "--no-cap", "with --scale auto, do not rein in extreme values")
    learn_distance: bool = setting(
        True, "--no-evening", "with --scale auto, do not even out columns that move together"
    )
    extremes: Literal["keep", "drop"] = setting(
        "keep", "--extremes", "label rows with extreme values, or leave them out"
    )

    rows: RowScaling = setting(
        "as-is", "--rows", "divide each row by its total, standardise each row, or scale each row to length 1"
    )
    weight: str | None = setting(None, "--weight", "how much each row counts", "COLUMN", names_columns=True)

    only: tuple[tuple[str, str], ...] = setting(
        (), "--only", "keep only rows with this value, or one of these", "NAME=VALUE", names_columns=True
    )
    without: tuple[tuple[str, str], ...] = setting(
        (), "--without", "leave out rows with this value", "NAME=VALUE", names_columns=True
    )
    at_least: tuple[tuple[str, Finite], ...] = setting(
        (), "--at-least", "keep only rows with N or more", "NAME=N", names_columns=True
    )
    at_most: tuple[tuple[str, Finite], ...] = setting(
        (), "--at-most", "keep only rows with N or less", "NAME=N", names_columns=True
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, times in Counter(self.use or ()).items():
            if times > 1:
                raise InputError(f"The column {name!r} is chosen more than once.")
        for answers in self.order:
            if not 0 < len(set(answers)) == len(answers):
                raise InputError(f"An order has to give each answer once, unlike {list(answers)}.")
