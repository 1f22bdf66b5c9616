"""From a file's bytes to a Model that is safe to compute with."""

import msgspec
import numpy as np

from kmeans_explorer.errors import InputError
from kmeans_explorer.saved.checks import first_fault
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
            fault = first_fault(model)
    except (msgspec.MsgspecError, InputError) as error:
        fault = str(error).rstrip(".")
    if fault:
        raise InputError(f"The model {name} is damaged: {fault}.")
    return model
