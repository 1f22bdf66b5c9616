"""Keep the rows that a person asked for, by a column's value or range."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from kmeans_explorer.audit import categories_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.matching import match_column, numbers_in
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, Mask, PreparationStep
from kmeans_explorer.notes import RowNote
from kmeans_explorer.tables import Table, loose_name
from kmeans_explorer.wording import exact, listed, quoted, quoted_list


@dataclass(frozen=True, eq=False)
class Filtered(RowNote):
    fate = "Left out {} by the filter."
    beside_row = "Left out by the filter"
    remedy = "No row passes the filter. Loosen it."


class Filtering(PreparationStep, frozen=True, tag="filter"):
    only: tuple[tuple[str, str], ...] = ()
    without: tuple[tuple[str, str], ...] = ()
    at_least: tuple[tuple[str, float], ...] = ()
    at_most: tuple[tuple[str, float], ...] = ()

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        for name, value in (*recipe.only, *recipe.without):
            if not _holds(draft.table, name, [value]).any():
                known = quoted_list(categories_of(draft.table.column(name)).names, limit=8)
                raise InputError(f"No row has {quoted(value)} in {quoted(name)}, which holds {known}.")
        conditions = (recipe.only, recipe.without, recipe.at_least, recipe.at_most)
        return cls(*conditions) if any(conditions) else None

    def apply(self, draft: Draft) -> Draft:
        kept = np.ones(len(draft.rows), bool)
        for passed in self._tests(draft.table):
            kept &= passed[draft.rows]
        return draft if kept.all() else draft.keeping(kept).noting(Filtered(draft.rows[~kept]))

    def in_brief(self) -> str:
        return f"kept rows where {self._conditions()}"

    def in_full(self) -> str:
        return f"Only rows where {self._conditions()} were used."

    def _tests(self, table: Table) -> Iterator[Mask]:
        for name, values in _by_column(self.only).items():
            yield _holds(table, name, values)
        for name, values in _by_column(self.without).items():
            yield ~_holds(table, name, values)
        for name, least in self.at_least:
            yield numbers_in(match_column(table, name), table) >= least
        for name, most in self.at_most:
            yield numbers_in(match_column(table, name), table) <= most

    def _conditions(self) -> str:
        return listed(
            [
                *(f"{name} is {' or '.join(values)}" for name, values in _by_column(self.only).items()),
                *(f"{name} is not {' or '.join(values)}" for name, values in _by_column(self.without).items()),
                *(f"{name} is at least {exact(least)}" for name, least in self.at_least),
                *(f"{name} is at most {exact(most)}" for name, most in self.at_most),
            ]
        )


def _by_column(pairs: tuple[tuple[str, str], ...]) -> dict[str, list[str]]:
    values = defaultdict(list)
    for name, value in pairs:
        values[name].append(value)
    return values


def _holds(table: Table, name: str, values: list[str]) -> Mask:
    categories, wanted = categories_of(match_column(table, name)), set(map(loose_name, values))
    return np.isin(categories.codes, [at for at, each in enumerate(categories.names) if loose_name(each) in wanted])
