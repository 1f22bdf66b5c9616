"""From a file's bytes to a Model that is safe to compute with."""

import msgspec
import numpy as np

from kmeans_core import MAX_K
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import LARGEST_COORDINATE, GapFilling
from kmeans_explorer.saved.fields import FORMAT, FORMAT_VERSION, Envelope, Model
from kmeans_explorer.saved.version_1 import ModelV1, upgraded


def decode_model(data: bytes, name: str) -> Model:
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
        with np.errstate(all="ignore"):
            if envelope.format_version == 1:
                model = upgraded(msgspec.json.decode(text, type=ModelV1))
            else:
                model = msgspec.json.decode(text, type=Model)
            _check_centers(model)
        _check_clusters(model)
    except (msgspec.MsgspecError, ValueError) as error:
        raise InputError(f"The model {name} is damaged: {str(error).rstrip('.')}.") from error
    return model


def _check_centers(model: Model) -> None:
    """A trial row goes through every step, which shows whether the steps fit each other and the centres."""
    preparation = model.preparation
    coordinates, gaps = len(preparation.encoding.coordinates), preparation.step(GapFilling)
    if not gaps or len(gaps.fills) != coordinates:
        raise ValueError("preparation should hold a fill for each coordinate")
    try:
        trial = preparation.from_original(np.array([gaps.fills]))
    except (IndexError, ValueError) as error:
        raise ValueError("the steps of preparation do not fit each other") from error
    if (np.abs(trial) > LARGEST_COORDINATE).any():
        raise ValueError("preparation holds a fill, offset or scale too extreme to compute with")
    for field, points, width in (
        ("centers", model.centers, trial.shape[1]),
        ("means", model.means, coordinates),
        ("choices.start", model.choices.start or model.centers, trial.shape[1]),
    ):
        if {len(point) for point in points} != {width} or len(points) > MAX_K:
            raise ValueError(f"{field} should hold from 1 to {MAX_K:,} centres of {width} values each")
        if not np.abs(points).max() <= (np.finfo(float).max if field == "means" else LARGEST_COORDINATE):
            raise ValueError(f"{field} holds a value too large to compute with")


def _check_clusters(model: Model) -> None:
    if {len(model.means), len(model.names), len(model.sizes), len(model.colours or model.sizes)} != {
        len(model.centers)
    }:
        raise ValueError("it should have as many means, names, sizes and colours as centers")
    if model.choices.k != len(model.centers):
        raise ValueError("choices.k is not the number of centers")
    if not sum(model.sizes):
        raise ValueError("its sizes are all 0")
