"""A saved analysis: enough to restore it, or to label new rows. docs/model-format.md describes the file."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version

import msgspec
import numpy as np

import kmeans_core
from kmeans_core.arrays import Ints
from kmeans_explorer.analysis import Analysis, chosen_run
from kmeans_explorer.choices import Choices, Points, Start
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import FittedRecipe, build_features
from kmeans_explorer.tables import ReadOptions, Table, read_table
from kmeans_explorer.wording import counted

FORMAT = "kmeans-explorer-model"
FORMAT_VERSION = 1

# A row is far when it lies half as far again from its centre as 99 in 100 of the original rows did.
USUAL_SHARE = 0.99
FAR_FACTOR = 1.5

IDENTICAL = "This is the file that the model was saved from, and the labels are identical."


@dataclass(frozen=True)
class Envelope:
    """What every version of the format starts with."""

    format: str
    format_version: int


@dataclass(frozen=True)
class Model(Envelope):
    made_by: str
    file_name: str
    reading: ReadOptions
    preparation: FittedRecipe
    choices: Choices
    centers: Points  # in the units of the feature matrix
    names: tuple[str, ...]
    sizes: tuple[int, ...]
    inertia: float
    far_distance: float
    data_digest: str
    labels_digest: str

    @property
    def fixed_start(self) -> Start:
        return Start(self.centers, fixed=True)

    @property
    def shares(self) -> list[float]:
        return [size / sum(self.sizes) for size in self.sizes]

    def read(self, data: bytes, name: str, options: ReadOptions) -> Table:
        """The original file is read exactly as it was then. Any other has its own layout, found afresh."""
        then = self.reading
        with suppress(InputError):
            if (table := read_table(data, name, then)).digest == self.data_digest:
                return table
        return read_table(data, name, replace(options, missing_codes=then.missing_codes, codes=then.codes))


def labels_digest(labels: Ints) -> str:
    return hashlib.sha256(labels.astype("<i4").tobytes()).hexdigest()


def model_of(analysis: Analysis) -> Model:
    if analysis.model:
        return replace(analysis.model, names=analysis.names)
    run = analysis.run
    distances = kmeans_core.two_nearest(analysis.features.matrix, run.centers)[1]
    return Model(
        format=FORMAT,
        format_version=FORMAT_VERSION,
        made_by=f"kmeans-explorer {version('kmeans-explorer')}",
        file_name=analysis.table.name,
        reading=analysis.table.reading,
        preparation=analysis.features.fitted,
        choices=replace(analysis.choices, k=run.k),
        centers=Start.at(run.centers).centers,
        names=analysis.names,
        sizes=tuple(run.sizes.tolist()),
        inertia=float(run.inertia),
        far_distance=FAR_FACTOR * float(np.quantile(distances, USUAL_SHARE, method="higher")),
        data_digest=analysis.table.digest,
        labels_digest=labels_digest(run.labels),
    )


def dump_model(model: Model) -> bytes:
    return msgspec.json.format(msgspec.json.encode(model)) + b"\n"


def load_model(data: bytes, name: str) -> Model:
    try:
        text = data.decode("utf-8-sig")
        envelope = msgspec.json.decode(text, type=Envelope)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(f"{name} is not a saved model, or it is damaged: {error}.") from error
    if envelope.format != FORMAT:
        raise InputError(f"{name} is not a K-Means Explorer model.")
    if envelope.format_version > FORMAT_VERSION:
        raise InputError(
            f"{name} was saved in a newer format (version {envelope.format_version}; this release reads up to "
            f"{FORMAT_VERSION}). Upgrade K-Means Explorer to open it."
        )
    try:
        model = msgspec.json.decode(text, type=Model)
        _check_shapes(model)
    except (msgspec.MsgspecError, ValueError) as error:
        raise InputError(f"The model {name} is damaged: {error}.") from error
    return model


def _check_shapes(model: Model) -> None:
    fitted = model.preparation
    width = len(fitted.numbers) + sum(len(column.categories) for column in fitted.categories)
    if {len(center) for center in model.centers} != {width}:
        raise ValueError(f"each centre should have {width} values")
    if not len(model.centers) == len(model.names) == len(model.sizes):
        raise ValueError("it should have as many names and sizes as centres")
    if min(model.sizes) < 0 or not sum(model.sizes):
        raise ValueError("its cluster sizes are not counts of rows")


def apply_model(model: Model, table: Table) -> Analysis:
    """Labels a table with the stored scaling, fills and centres. Nothing is fitted."""
    features = build_features(table, model.preparation)
    choices = replace(model.choices, start=model.fixed_start)
    run = chosen_run(kmeans_core.prepare(features.matrix), choices, None)
    return Analysis(table, features, choices, run, None, model.names, model)


def is_original(model: Model, analysis: Analysis) -> bool:
    """Whether these are the data that the model was saved from, with the very same labels."""
    return analysis.table.digest == model.data_digest and labels_digest(analysis.run.labels) == model.labels_digest


def model_notes(analysis: Analysis) -> list[str]:
    """What applying a saved model showed."""
    if not analysis.model or analysis.far_rows is None:
        return []
    if is_original(analysis.model, analysis):
        return [IDENTICAL]
    far = int(analysis.far_rows.sum())
    if not far:
        return ["No row is far from every centre."]
    return [f"Far from every centre: {counted(far, 'row')}, marked in the column cluster_far."]
