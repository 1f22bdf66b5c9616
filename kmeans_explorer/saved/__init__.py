"""The saved model's file: its fields, their checks, and the way up from earlier versions."""

from kmeans_explorer.saved.fields import FORMAT, FORMAT_VERSION, ColumnFigures, Model
from kmeans_explorer.saved.opening import decode_model

__all__ = ["FORMAT", "FORMAT_VERSION", "ColumnFigures", "Model", "decode_model"]
