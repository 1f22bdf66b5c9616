"""Format version 1, and its migration. The steps made here do the very arithmetic that release 1.0 did."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from kmeans_explorer.choices import Choices, Points
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import (
    AnyStep,
    CategoryColumn,
    CategoryScaler,
    Encoding,
    GapFilling,
    Logarithm,
    NumberColumn,
    Preparation,
    Recipe,
    Scaler,
)
from kmeans_explorer.saved.fields import FORMAT_VERSION, ColumnFigures, Count, Digest, Envelope, Length, Model
from kmeans_explorer.tables import ReadOptions

Positive = Annotated[float, Meta(gt=0)]


@dataclass(frozen=True)
class _Recipe:
    use: Annotated[tuple[str, ...], Meta(min_length=1)]
    describe: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    scaling: Literal["standard", "none", "min-max", "robust"] = "standard"
    gaps: Literal["fill", "drop"] = "fill"


@dataclass(frozen=True)
class _Number:
    name: str
    fill: float
    offset: float
    scale: Positive
    log_unit: Annotated[float, Meta(ge=1e-100, le=1)] | None = None


@dataclass(frozen=True)
class _Category:
    name: str
    categories: tuple[str, ...]
    shares: tuple[Annotated[float, Meta(ge=0, le=1)], ...]
    scale: Positive


@dataclass(frozen=True)
class _Preparation:
    recipe: _Recipe
    numbers: tuple[_Number, ...]
    categories: tuple[_Category, ...] = ()


@dataclass(frozen=True)
class _Start:
    centers: Points
    search: bool = False


@dataclass(frozen=True)
class _Choices:
    k: int | None = None
    k_min: int = 1
    k_max: int | None = None
    init: str = "k-means++"
    seed: int = 0
    search: bool = True
    start: _Start | None = None


@dataclass(frozen=True)
class ModelV1(Envelope):
    made_by: str
    file_name: str
    reading: ReadOptions
    preparation: _Preparation
    choices: _Choices
    centers: Points
    names: tuple[str, ...]
    sizes: tuple[Count, ...]
    inertia: Length
    far_distance: Length
    data_digest: Digest
    labels_digest: Digest
    colours: tuple[Count, ...] = ()


def upgraded(old: ModelV1) -> Model:
    preparation = _preparation(old.preparation, from_workbook=old.reading.sheet is not None)
    width = len(preparation.encoding.coordinates)
    if {len(center) for center in old.centers} != {width} or len(old.sizes) != len(old.centers):
        raise InputError(f"centers should hold a centre of {width} values for each of the sizes")
    means = preparation.to_original(np.array(old.centers))
    start = old.choices.start
    choices: dict[str, Any] = vars(old.choices) | ({"start": start.centers, "search": start.search} if start else {})
    changed: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "preparation": preparation,
        "choices": Choices(**choices),
        "means": tuple(map(tuple, means.tolist())),
        "columns": _figures(old, preparation, (np.array(old.sizes, float) @ means / sum(old.sizes)).tolist()),
    }
    return Model(**vars(old) | changed)


def _preparation(old: _Preparation, from_workbook: bool) -> Preparation:
    unordered: tuple[_Number | _Category, ...] = (*old.numbers, *old.categories)
    if sorted(column.name for column in unordered) != sorted(old.recipe.use):
        raise InputError("the prepared columns are not the ones that the recipe uses")
    by_name = {column.name: column for column in unordered}
    encoded: list[NumberColumn | CategoryColumn] = []
    fills: list[float] = []
    numbers: dict[int, _Number] = {}  # by coordinate
    category_scales: dict[int, float] = {}
    for column in map(by_name.__getitem__, old.recipe.use):
        if isinstance(column, _Number):
            # Release 1.0 read a workbook's 12.5% as the 0.125 that it stores.
            small = abs(column.fill) <= 1
            unit = "" if from_workbook and small else None  # so that the sheet's CSV is taken in the same way
            encoded.append(NumberColumn(column.name, unit, fractions=from_workbook or small))
            numbers[len(fills)] = column
            fills.append(column.fill)
        else:
            encoded.append(CategoryColumn(column.name, column.categories, column.shares))
            category_scales |= dict.fromkeys(range(len(fills), len(fills) + len(column.shares)), column.scale)
            fills += column.shares

    scaling = old.recipe.scaling
    steps: list[AnyStep] = [Encoding(tuple(encoded)), GapFilling(old.recipe.gaps, tuple(fills))]
    if units := {at: column.log_unit for at, column in numbers.items() if column.log_unit}:
        steps.append(Logarithm(tuple(units), tuple(numbers[at].name for at in units), tuple(units.values())))
    if numbers and scaling != "none":
        offsets, scales = zip(*((column.offset, column.scale) for column in numbers.values()), strict=True)
        steps.append(Scaler(scaling, tuple(numbers), offsets, scales))
    if category_scales:
        unit_variance = scaling in ("standard", "robust")
        steps.append(CategoryScaler(unit_variance, tuple(category_scales), tuple(category_scales.values())))
    used = set(old.recipe.use)
    logged = tuple(name for name in old.recipe.log if name in used)
    return Preparation(Recipe(old.recipe.use, old.recipe.describe, logged, scaling, old.recipe.gaps), tuple(steps))


def _figures(old: ModelV1, preparation: Preparation, overall: list[float]) -> tuple[ColumnFigures, ...]:
    """The centres give each column's mean, unless it was logged. Only standardising recorded its deviation."""
    numbers = {column.name: column for column in old.preparation.numbers}
    figures = []
    for coordinate, mean in zip(preparation.encoding.coordinates, overall, strict=True):
        if not (number := numbers.get(coordinate.source)):
            figures.append(ColumnFigures(coordinate.name, mean, math.sqrt(max(0, mean * (1 - mean)))))
        elif not number.log_unit:
            standardised = old.preparation.recipe.scaling == "standard"
            figures.append(ColumnFigures(coordinate.name, mean, number.scale if standardised else None))
    return tuple(figures)
