"""Which rows have gaps, which of them are left out, and how to say so."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from kmeans_core import Ints
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.wording import counted, quoted_list

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class RowGaps:
    recipe: Recipe
    missing: Mapping[str, Mask]  # (rows,) for each used column that has a gap
    per_row: Ints  # (rows,) how many gaps each has

    @property
    def kept(self) -> Mask:
        """A row that is mostly filled in would only be clustered with the medians."""
        return self.per_row <= (len(self.recipe.use) // 2 if self.recipe.gaps == "fill" else 0)

    def notes(self) -> list[str]:
        kept, notes = self.kept, []
        filled = {name: int(np.count_nonzero(missing & kept)) for name, missing in self.missing.items()}
        if names := [name for name, count in filled.items() if count]:
            rows = counted(int(np.count_nonzero(self.per_row[kept])), "row")
            notes.append(f"Filled {counted(sum(filled.values()), 'gap')} in {rows}, in {quoted_list(names)}.")
        if left_out := int(np.count_nonzero(~kept)):
            why = "most values missing" if self.recipe.gaps == "fill" else "gaps"
            notes.append(f"Left out {counted(left_out, 'row')} with {why}.")
        return notes

    def row_notes(self) -> pa.Array | None:
        """Each pattern of gaps is put in words once, however many rows share it."""
        if not self.missing:
            return None
        rows, names = np.flatnonzero(self.per_row), np.array(list(self.missing), dtype=object)
        gaps = np.column_stack([missing[rows] for missing in self.missing.values()])
        packed = np.packbits(gaps, axis=1)
        _, firsts, patterns = np.unique(
            packed.view(f"V{packed.shape[1]}")[:, 0], return_index=True, return_inverse=True
        )
        kept = self.kept[rows]
        notes = [None, *(self._row_note(names[gaps[first]].tolist(), kept[first]) for first in firsts)]
        note_of_row = np.zeros(len(self.per_row), dtype=np.int64)
        note_of_row[rows] = patterns + 1
        return pa.array(notes, pa.string()).take(note_of_row)

    def _row_note(self, names: list[str], kept: bool) -> str:
        if kept:
            return f"Filled: {quoted_list(names, limit=10)}"
        if self.recipe.gaps == "drop":
            return f"Left out: no value for {quoted_list(names)}"
        return f"Left out: {len(names)} of {counted(len(self.recipe.use), 'value')} missing"


class AllLeftOutError(InputError):
    """No row can be clustered; `gaps` says why not for each."""

    def __init__(self, message: str, gaps: RowGaps) -> None:
        super().__init__(message)
        self.gaps = gaps


def find_gaps(missing: Mapping[str, Mask], rows: int, recipe: Recipe) -> RowGaps:
    with_gaps = {name: mask for name, mask in missing.items() if mask.any()}
    per_row = np.zeros(rows, dtype=np.int32)
    for mask in with_gaps.values():
        per_row += mask
    gaps = RowGaps(recipe, with_gaps, per_row)
    if not gaps.kept.any():
        emptiest = quoted_list(sorted(with_gaps, key=lambda name: -np.count_nonzero(with_gaps[name])))
        if recipe.gaps == "drop":
            raise AllLeftOutError(f"No row is complete. Fill the gaps instead, or stop using {emptiest}.", gaps)
        raise AllLeftOutError(
            f"Every row has most of its values missing. The emptiest columns in use are {emptiest}.", gaps
        )
    return gaps
