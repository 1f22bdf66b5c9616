"""The saved model's file: its fields, their checks, and the way up from earlier versions."""

from kmeans_explorer.saved.decoding import decode_model
from kmeans_explorer.saved.fields import FORMAT, FORMAT_VERSION, ColumnFigures, Model

__all__ = ["FORMAT", "FORMAT_VERSION", "ColumnFigures", "Model", "decode_model"]
