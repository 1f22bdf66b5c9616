"""A saved analysis: enough to restore it, or to label new rows. docs/model-format.md describes the file."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

import kmeans_core
from kmeans_core import Ints
from kmeans_explorer.analysis import Analysis, chosen_run
from kmeans_explorer.choices import Choices, Points, Start
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import FittedRecipe, build_features
from kmeans_explorer.features.building import LARGEST_COORDINATE
from kmeans_explorer.tables import DECIMALS, NoSheetError, ReadOptions, Table, read_table
from kmeans_explorer.wording import counted

FORMAT = "kmeans-explorer-model"
FORMAT_VERSION = 1

# A row is far when it lies half as far again from its centre as 99 in 100 of the original rows did.
USUAL_SHARE = 0.99
FAR_FACTOR = 1.5

IDENTICAL = "This is the file that the model was saved from, and the labels are identical."

Count = Annotated[int, Meta(ge=0, le=2**53)]
Length = Annotated[float, Meta(ge=0)]
Digest = Annotated[str, Meta(pattern="^([0-9a-f]{64})?$")]  # empty in a model of many parts


@dataclass(frozen=True)
class Envelope:
    """What every version of the format starts with."""

    format: str
    format_version: Annotated[int, Meta(ge=1)]


@dataclass(frozen=True)
class Model(Envelope):
    made_by: str
    file_name: str
    reading: ReadOptions
    preparation: FittedRecipe
    choices: Choices
    centers: Points  # in the units of the feature matrix
    names: tuple[str, ...]
    sizes: tuple[Count, ...]
    inertia: Length
    far_distance: Length
    data_digest: Digest  # of the file's bytes
    labels_digest: Digest
    colours: tuple[Count, ...] = ()  # places in the palette

    @property
    def fixed_start(self) -> Start:
        return Start(self.centers, fixed=True)

    @property
    def shares(self) -> list[float]:
        return [size / sum(self.sizes) for size in self.sizes]

    def read(self, data: bytes, name: str, options: ReadOptions) -> Table:
        """The original file is read as it was then, unless `options` say otherwise.

        Any other has its own layout, but a workbook's sheet of the same name comes before its other sheets.
        """
        then, automatic = self.reading, vars(ReadOptions())
        as_then = all(value in (automatic[field], getattr(then, field)) for field, value in vars(options).items())
        if as_then and hashlib.sha256(data).hexdigest() == self.data_digest:
            return read_table(data, name, then)
        options = self.with_codes(options)
        if then.sheet and not options.sheet:
            with suppress(NoSheetError):
                return read_table(data, name, replace(options, sheet=then.sheet))
        return read_table(data, name, options)

    def with_codes(self, options: ReadOptions) -> ReadOptions:
        """What meant "missing" in the model's own file still does."""
        then = self.reading
        missing_codes = options.missing_codes and (then.missing_codes or bool(options.codes))
        return replace(options, missing_codes=missing_codes, codes=(*then.codes, *options.codes))

    def saved_from(self, table: Table) -> bool:
        return table.file_digest == self.data_digest and table.reading.sheet == self.reading.sheet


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
        data_digest=analysis.table.file_digest,
        labels_digest=labels_digest(run.labels),
        colours=analysis.colour_numbers,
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
        _check_clusters(model)
        _check_settings(model)
    except (msgspec.MsgspecError, ValueError) as error:
        raise InputError(f"The model {name} is damaged: {error}.") from error
    return model


def _check_clusters(model: Model) -> None:
    fitted = model.preparation
    with np.errstate(over="ignore"):
        if np.abs(fitted.from_original(fitted.fills)).max() > LARGEST_COORDINATE:
            raise ValueError("preparation holds a fill, offset or scale too extreme to compute with")
    _check_points(model.centers, "centers", fitted)
    if not len(model.centers) == len(model.names) == len(model.sizes) == len(model.colours or model.sizes):
        raise ValueError("it should have as many names, sizes and colours as centers")
    if not sum(model.sizes):
        raise ValueError("its sizes are all 0")


def _check_points(points: Points, field: str, fitted: FittedRecipe) -> None:
    width = len(fitted.coordinates)
    if {len(point) for point in points} != {width} or len(points) > kmeans_core.MAX_K:
        raise ValueError(f"{field} should hold from 1 to {kmeans_core.MAX_K:,} centres of {width} values each")
    values = np.array(points)
    with np.errstate(over="ignore"):
        if np.abs(values).max() > LARGEST_COORDINATE or not np.isfinite(fitted.to_original(values)).all():
            raise ValueError(f"{field} holds a value too large to compute with")


def _check_settings(model: Model) -> None:
    choices, reading = model.choices, model.reading
    last_k = kmeans_core.MAX_SWEEP_K if choices.k_max is None else choices.k_max
    sound = {
        "choices.k": choices.k == len(model.centers),
        "choices.k_min or choices.k_max": 1 <= choices.k_min <= last_k <= kmeans_core.MAX_SWEEP_K,
        "choices.init": choices.init in kmeans_core.INITS,
        "choices.seed": choices.seed >= 0,
        "reading.decimal": reading.decimal in (None, *DECIMALS),
        "reading.header_row": (reading.header_row or 0) >= 0,
    }
    for field, is_sound in sound.items():
        if not is_sound:
            raise ValueError(f"{field} has a value that it cannot take")
    if choices.start:
        _check_points(choices.start.centers, "choices.start", model.preparation)


def apply_model(model: Model, table: Table) -> Analysis:
    """Labels a table with the stored scaling, fills and centres. Nothing is fitted."""
    features = build_features(table, model.preparation)
    choices = replace(model.choices, start=model.fixed_start)
    run = chosen_run(kmeans_core.prepare(features.matrix), choices, None)
    return Analysis(table, features, choices, run, None, model.names, model)


def is_original(model: Model, analysis: Analysis) -> bool:
    """Whether these are the data that the model was saved from, with the very same labels."""
    return model.saved_from(analysis.table) and labels_digest(analysis.run.labels) == model.labels_digest


def model_notes(analysis: Analysis) -> list[str]:
    """What applying a saved model showed."""
    if not analysis.model or analysis.far_rows is None:
        return []
    if is_original(analysis.model, analysis):
        return [IDENTICAL]
    return [far_note(int(analysis.far_rows.sum()))]


def far_note(far_rows: int) -> str:
    if not far_rows:
        return "No row is far from every centre."
    return f"Far from every centre: {counted(far_rows, 'row')}, marked in the column cluster_far."
