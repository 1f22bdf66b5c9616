"""The used columns as numbers in their own units, with NaN in every gap."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from msgspec import Meta

from kmeans_explorer.audit import words_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.encoded import OTHER, AnswerColumn, CategoryColumn, EncodedColumn, NumberColumn
from kmeans_explorer.features.matching import match_columns
from kmeans_explorer.features.ordering import check_orders, scales_in
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.selecting import named, roles_of, why_nothing_to_cluster
from kmeans_explorer.features.step import Coordinate, Draft, PreparationStep
from kmeans_explorer.limits import MAX_CELLS, MAX_ONE_HOT_WIDTH
from kmeans_explorer.tables import Column
from kmeans_explorer.wording import counted, listed, quoted_list, were

# A column keeps so many categories whatever the table's size, and more while they take so many cells.
ALWAYS_KEPT = 100
ONE_HOT_CELLS = 5_000_000


class Encoding(PreparationStep, frozen=True, tag="encode"):
    columns: Annotated[tuple[EncodedColumn, ...], Meta(min_length=1)]

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self:
        table = draft.table
        chosen_at = {name: at for at, name in enumerate(recipe.use or ())}
        names = sorted(named(roles_of(table, recipe), "use"), key=lambda name: chosen_at.get(name, len(chosen_at)))
        used = list(map(table.column, names))
        if not used:
            raise InputError(why_nothing_to_cluster(table))
        if empty := [column.name for column in used if column.missing == table.rows]:
            raise InputError(f"There are no values in {quoted_list(empty)}. Use other columns.")
        check_orders(table, recipe)
        scales = scales_in(table, recipe)
        _check_one_hot_width([column for column in used if column.numbers is None and column.name not in scales])
        most = max(ALWAYS_KEPT, ONE_HOT_CELLS // len(draft.rows))

        def encoded(column: Column) -> EncodedColumn:
            if column.name in scales:
                return AnswerColumn.fit(column, scales[column.name], draft)
            return CategoryColumn.fit(column, draft, most) if column.numbers is None else NumberColumn.fit(column)

        return cls(tuple(map(encoded, used)))

    @cached_property
    def coordinates(self) -> tuple[Coordinate, ...]:
        return tuple(coordinate for column in self.columns for coordinate in column.coordinates)

    @cached_property
    def used(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def apply(self, draft: Draft) -> Draft:
        shape = (len(draft.rows), len(self.coordinates))
        if shape[0] * shape[1] > MAX_CELLS:
            raise InputError(
                f"With a column for each category, {shape[0]:,} rows by {shape[1]:,} columns is past "
                f"the limit of {MAX_CELLS:,} values. Use fewer columns of text."
            )
        found, values = match_columns(draft.table, self.used), np.zeros(shape, order="F")
        notes, start = [], 0
        for encoded in self.columns:
            end = start + len(encoded.coordinates)
            notes += encoded.write(found[encoded.name], draft, values[:, start:end])
            start = end
        return replace(draft, values=values, coordinates=self.coordinates).noting(*notes)

    @cached_property
    def answers(self) -> dict[str, AnswerColumn]:
        return {column.name: column for column in self.columns if isinstance(column, AnswerColumn)}

    def in_brief(self) -> str:
        scored = [f"scored the answers in {counted(len(self.answers), 'column')}"] if self.answers else []
        pooled = [column for column in self.columns if isinstance(column, CategoryColumn) and column.pooled]
        return "; ".join([*scored, *(f"pooled the {len(each.pooled):,} rarest of {each.name}" for each in pooled)])

    def in_full(self) -> str:
        used = f"Rows were clustered on {counted(len(self.used), 'column')}: {listed(self.used, limit=30)}."
        sentences = [used]
        for categories, scores in dict.fromkeys((each.categories, each.scores) for each in self.answers.values()):
            pairs = [f"{answer} as {score:g}" for answer, score in zip(categories, scores, strict=True)]
            sentences.append(f"Answers were scored {listed(pairs, limit=15)}.")
        if texts := [column for column in self.columns if isinstance(column, CategoryColumn)]:
            sentences.append(f"{were([column.name for column in texts], 'column')} one-hot encoded.")
        for column in texts:
            if column.pooled:
                sentences.append(
                    f"The {len(column.pooled):,} rarest categories of {column.name} were pooled as {OTHER}."
                )
        return " ".join(sentences)


def _check_one_hot_width(texts: list[Column]) -> None:
    width = 0
    for column in texts:
        values = len(words_of(column).names)
        width += values
        if width > MAX_ONE_HOT_WIDTH:
            raise InputError(
                f"{column.name!r} has {values:,} different values, and the text columns in use can have at most "
                f"{MAX_ONE_HOT_WIDTH:,} between them. Use it only to describe the clusters, or ignore it."
            )
