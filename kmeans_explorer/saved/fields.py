"""What a saved model holds. docs/model-format.md describes the file."""

import hashlib
from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta

from kmeans_explorer.choices import Choices, Points
from kmeans_explorer.features import NumberColumn, Preparation
from kmeans_explorer.tables import Precedent, ReadOptions, Table, read_table, reread

FORMAT = "kmeans-explorer-model"
FORMAT_VERSION = 2

Count = Annotated[int, Meta(ge=0, le=2**53)]
Length = Annotated[float, Meta(ge=0)]
Digest = Annotated[str, Meta(pattern="^([0-9a-f]{64})?$")]  # empty where there was no one file


@dataclass(frozen=True)
class Envelope:
    """What every version of the format starts with."""

    format: str
    format_version: Annotated[int, Meta(ge=1)]


@dataclass(frozen=True)
class ColumnFigures:
    """A coordinate over the model's own rows, in original units."""

    name: str
    mean: float
    deviation: Length | None  # None where version 1 did not record it


@dataclass(frozen=True)
class Model(Envelope):
    made_by: str
    file_name: str
    reading: ReadOptions
    preparation: Preparation
    choices: Choices
    centers: Points  # in the units of the feature matrix
    means: Points  # the same clusters in original units
    names: tuple[str, ...]
    sizes: tuple[Count, ...]
    inertia: Length
    far_distance: Length
    data_digest: Digest  # of the file's bytes
    labels_digest: Digest
    colours: tuple[Count, ...] = ()  # places in the palette
    columns: tuple[ColumnFigures, ...] = ()

    @property
    def shares(self) -> list[float]:
        return [size / sum(self.sizes) for size in self.sizes]

    @property
    def precedent(self) -> Precedent:
        columns = self.preparation.source_columns
        numbers = {column.name: column.unit for column in columns if isinstance(column, NumberColumn)}
        texts = {column.name: column.categories for column in columns if not isinstance(column, NumberColumn)}
        return Precedent(
            self.reading.decimal,
            self.reading.sheet,
            tuple(numbers),
            tuple(texts),
            units=tuple((name, unit) for name, unit in numbers.items() if unit is not None),
            na_labels=tuple(name for name, categories in texts.items() if "NA" in categories),
        )

    def read(self, data: bytes, name: str, options: ReadOptions) -> Table:
        """The original file is read as it was then, unless `options` say otherwise. Any other has its own layout."""
        then, codes = self.reading, self.with_codes(options).codes
        as_then = all(value == getattr(then, setting.name) for setting, value in options.changes())
        if as_then and hashlib.sha256(data).hexdigest() == self.data_digest:
            # As a precedent, the decimal mark is not held against cells that plainly use the other one.
            options, codes = replace(then, decimal=options.decimal), then.codes
        return read_table(data, name, replace(options, missing_codes=False, codes=codes), self.precedent)

    def reread(self, table: Table) -> Table:
        """A table that was read without the model, with its numbers as `read` would have given them."""
        return reread(table, self.with_codes(ReadOptions()), self.precedent)

    def with_codes(self, options: ReadOptions) -> ReadOptions:
        """What meant "missing" in the model's own file still does, and a short file cannot add to that."""
        kept = self.reading.codes if options.missing_codes else ()
        return replace(options, missing_codes=False, codes=tuple(dict.fromkeys((*kept, *options.codes))))

    def saved_from(self, table: Table) -> bool:
        return bool(self.data_digest) and (table.file_digest, table.reading.sheet) == (
            self.data_digest,
            self.reading.sheet,
        )
