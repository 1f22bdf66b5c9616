"""Save an analysis as a model, and label new rows with one."""

import hashlib
from dataclasses import dataclass, replace
from importlib.metadata import version

import msgspec
import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.analysis import Analysis, Plan, build_analysis
from kmeans_explorer.choices import Points
from kmeans_explorer.notes import Note
from kmeans_explorer.saved import FORMAT, FORMAT_VERSION, ColumnFigures, Model, decode_model
from kmeans_explorer.tables import Table
from kmeans_explorer.wording import counted, listed, number

# A row is far when it lies half as far again from its centre as 99 in 100 of the original rows did.
USUAL_SHARE = 0.99
FAR_FACTOR = 1.5
# A column has drifted when its mean has moved by this many deviations, beyond what so few rows could do by chance.
DRIFTED = 0.5
CHANCE_ERRORS = 3


def model_of(analysis: Analysis) -> Model:
    if analysis.model:
        return replace(analysis.model, names=analysis.names)
    run, averages = analysis.run, analysis.averages
    figures = zip(analysis.features.names, averages.overall.tolist(), averages.deviations.tolist(), strict=True)
    return Model(
        format=FORMAT,
        format_version=FORMAT_VERSION,
        made_by=f"kmeans-explorer {version('kmeans-explorer')}",
        file_name=analysis.source.name,
        reading=analysis.source.reading,
        preparation=analysis.features.preparation,
        choices=replace(analysis.choices, k=run.k, names=()),
        centers=as_points(run.centers),
        means=as_points(analysis.original_centers),
        names=analysis.names,
        sizes=tuple(run.sizes.tolist()),
        inertia=float(run.inertia),
        far_distance=FAR_FACTOR * float(np.quantile(analysis.assignment.distances, USUAL_SHARE, method="higher")),
        data_digest=analysis.source.file_digest,
        labels_digest=labels_digest(run.labels),
        colours=analysis.colour_numbers,
        columns=tuple(ColumnFigures(*each) for each in figures if np.isfinite(each[1:]).all()),
    )


def dump_model(model: Model) -> bytes:
    return msgspec.json.format(msgspec.json.encode(model)) + b"\n"


def load_model(data: bytes, name: str) -> Model:
    """Of any format version. A damaged file is refused with the field named."""
    return decode_model(data, name)


def apply_model(model: Model, table: Table) -> Analysis:
    """Labels a table with the stored preparation and centres. Nothing is fitted."""
    return build_analysis(table, Plan(model=model))


def as_points(centers: Floats) -> Points:
    return tuple(map(tuple, centers.tolist()))


def labels_digest(labels: Ints) -> str:
    return hashlib.sha256(labels.astype("<i4").tobytes()).hexdigest()


def is_original(model: Model, analysis: Analysis) -> bool:
    """Whether these are the data that the model was saved from, with the very same labels."""
    return model.saved_from(analysis.source) and labels_digest(analysis.run.labels) == model.labels_digest


@dataclass(frozen=True)
class Drift:
    """One coordinate's mean in the model's own rows and in these."""

    name: str
    then: float
    now: float
    deviation: float  # then, where the model recorded it
    notable: bool

    @property
    def shift(self) -> float:
        """In standard deviations."""
        return (self.now - self.then) / self.deviation if self.deviation else 0.0


def drift_of(analysis: Analysis) -> tuple[Drift, ...]:
    """Under a saved model. The largest shift comes first."""
    if not analysis.model:
        return ()
    averages, places = analysis.averages, {name: at for at, name in enumerate(analysis.features.names)}
    allowance = DRIFTED + CHANCE_ERRORS / len(analysis.run.labels) ** 0.5
    drifts = []
    for then in analysis.model.columns:
        at = places.get(then.name)
        if at is not None and np.isfinite(mean := float(averages.overall[at])):
            deviation = float(averages.deviations[at]) if then.deviation is None else then.deviation
            notable = deviation > 0 and abs(mean - then.mean) > allowance * deviation
            drifts.append(Drift(then.name, then.mean, mean, deviation, notable))
    return tuple(sorted(drifts, key=lambda each: -abs(each.shift)))


@dataclass(frozen=True)
class Identical(Note):
    def __str__(self) -> str:
        return "This is the file that the model was saved from, and the labels are identical."


@dataclass(frozen=True)
class FarRows(Note):
    count: int

    def __str__(self) -> str:
        if not self.count:
            return "No row is far from every centre."
        return f"Far from every centre: {counted(self.count, 'row')}, marked in the column cluster_far."


@dataclass(frozen=True)
class Drifted(Note):
    columns: tuple[Drift, ...]

    def __str__(self) -> str:
        def moved(column: Drift) -> str:
            then, now = (number(mean, column.deviation) for mean in (column.then, column.now))
            return f"{column.name} averaged {then} then and {now} now"

        return f"The data have shifted since the model was made: {listed(self.columns, 4, moved)}."


def change_notes(far_rows: int, drifts: tuple[Drift, ...]) -> list[Note]:
    """How new rows differ from a model's own."""
    notable = tuple(each for each in drifts if each.notable)
    return [FarRows(far_rows), *([Drifted(notable)] if notable else [])]


def model_notes(analysis: Analysis) -> list[Note]:
    """What applying a saved model showed."""
    if not analysis.model or analysis.far_rows is None:
        return []
    if is_original(analysis.model, analysis):
        return [Identical()]
    return change_notes(int(analysis.far_rows.sum()), drift_of(analysis))
