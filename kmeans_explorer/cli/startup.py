"""Keeps a third of a second out of every command."""

import sys

import pyarrow as pa


def spare_pandas() -> None:
    """Arrow imports pandas, if it can, the first time it converts anything. It asks once, so hide pandas that once."""
    if "pandas" not in sys.modules:
        sys.meta_path.insert(0, _NoPandas)
        try:
            pa.scalar(0)
        finally:
            sys.meta_path.remove(_NoPandas)


class _NoPandas:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)
