"""Turn a log of sales or events into one row for each customer."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from kmeans_core import Ints
from kmeans_explorer.audit import JudgedTable, Judgement, audit
from kmeans_explorer.cache import cache_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.encoded import NumberColumn
from kmeans_explorer.features.logs.log_notes import LinesGrouped, OnlyReturns
from kmeans_explorer.features.logs.purchases import Purchases
from kmeans_explorer.features.logs.tallies import Measure, Tally, at_lines, codes_of, tally_by
from kmeans_explorer.features.matching import find_columns, match_column
from kmeans_explorer.features.recipe import Recipe, Statistic
from kmeans_explorer.features.step import Draft, PreparationStep
from kmeans_explorer.notes import Note
from kmeans_explorer.tables import Column, OddCells, Table
from kmeans_explorer.wording import listed

_NAMES = {"sum": "Total {}", "mean": "Mean {}", "count": "Count of {}"}


@dataclass(frozen=True, eq=False, kw_only=True)
class GroupedTable(JudgedTable):
    row_of_line: Ints  # -1 for a line with no customer
    only_returns: Ints  # the rows of those who bought nothing
    treatment: tuple[Note, ...]  # of the log's lines


class Grouping(PreparationStep, frozen=True, tag="group"):
    """Unlike the other steps, it makes a row from several: all the lines of one customer."""

    key: str
    purchases: Purchases
    measures: tuple[tuple[NumberColumn, Statistic], ...]
    carried: tuple[str, ...]  # the columns that are the same on all of a customer's lines

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> "Grouping | None":
        if recipe.group_by:
            return cache_of(draft.table)(_fit_grouping, recipe.group_by, recipe.measures, log=draft.table)
        if recipe.measures:
            raise InputError("A measure is taken over each customer's lines, so it needs a column to group by.")
        return None

    def table_from(self, log: Table) -> GroupedTable:
        return cache_of(log)(_grouped, self, log=log)

    def apply(self, draft: Draft) -> Draft:
        table = self.table_from(draft.table)
        draft = Draft.of(table).noting(*table.treatment)
        if len(table.only_returns):
            return draft.keeping(~np.isin(draft.rows, table.only_returns)).noting(OnlyReturns(table.only_returns))
        return draft

    @property
    def numbers(self) -> tuple[NumberColumn, ...]:
        """The log's columns that it does arithmetic on."""
        measured = (column for column, statistic in self.measures if statistic != "count")
        return tuple(dict.fromkeys((*self.purchases.numbers, *measured)))

    def in_brief(self) -> str:
        return f"made one row per {self.key}"

    def in_full(self) -> str:
        added = [f"the {statistic} of {column.name}" for column, statistic in self.measures]
        sentences = [
            f"The lines were grouped into one row per {self.key}; lines without one were left out.",
            *self.purchases.in_full(),
            f"Each row was given {listed(added, limit=30)}." if added else "",
        ]
        return " ".join(filter(None, sentences))


def _fit_grouping(key: str, asked: tuple[tuple[str, Statistic], ...], log: Table) -> Grouping:
    purchases, tally = Purchases.fit(log, key), tally_by(log.column(key))
    last_lines = tally.last_lines(purchases.days(log))
    others = [each for each in audit(log) if each.name not in (key, *purchases.sources) and each.kind != "empty"]
    carried = [each.name for each in others if tally.is_constant(log.column(each.name), last_lines)]
    measures = list(asked)
    if not purchases.spending:  # such as a meter's readings, or several recordings of each speaker
        measured = [each.name for each in others if each.role == "use" and each.kind == "number"]
        measures[:0] = [(name, "mean") for name in measured if name not in carried or not purchases.period]
        carried = [name for name in carried if (name, "mean") not in measures]
    fitted = (
        (NumberColumn(name) if log.column(name).numbers is None else NumberColumn.fit(log.column(name)), statistic)
        for name, statistic in dict.fromkeys(measures)
    )
    return Grouping(key, purchases, tuple(fitted), tuple(carried))


def _grouped(step: Grouping, log: Table) -> GroupedTable:
    key = match_column(log, step.key)
    tally = tally_by(key)
    measures, only_returns, notes = step.purchases.measured(log, tally)
    if step.measures and not (step.purchases.period or step.purchases.spending):
        measures = [replace(measure, role="describe") for measure in measures]
    measures += [_measure(log, tally, column, statistic) for column, statistic in step.measures]

    last_lines = tally.last_lines(step.purchases.days(log))
    judged = [(at_lines(key, last_lines), Judgement("identifier", "ignore", "One row for each"))]
    judged += [(_as_column(measure), _judgement(measure)) for measure in measures]
    carried = [at_lines(column, last_lines) for column in find_columns(log, step.carried).values()]
    judged += zip(carried, _describing(log, carried), strict=True)
    columns = _with_unique_names([column for column, _ in judged])
    keyless = int(np.count_nonzero(tally.owners < 0))
    return GroupedTable(
        log.name,
        columns,
        log.reading,
        log.summary,
        _notes_that_hold(log, step),
        hashlib.sha256(f"{log.digest}{step}".encode()).hexdigest(),
        judgements={column.name: judgement for column, (_, judgement) in zip(columns, judged, strict=True)},
        row_of_line=tally.owners,
        only_returns=only_returns,
        treatment=(LinesGrouped(key.name, log.rows, tally.customers, keyless), *notes),
    )


def _notes_that_hold(log: Table, step: Grouping) -> tuple[Note, ...]:
    """Identifiers are taken as typed, so a C536625 among the order numbers is not missing."""
    as_typed = (step.key, step.purchases.order)
    return tuple(note for note in log.notes if not (isinstance(note, OddCells) and note.column in as_typed))


def _measure(log: Table, tally: Tally, measured: NumberColumn, statistic: Statistic) -> Measure:
    name, column = _NAMES[statistic].format(measured.name), match_column(log, measured.name)
    if statistic == "count":
        return Measure(name, f"How many different values of {column.name}", tally.distinct(codes_of(column)))
    values = (tally.sum if statistic == "sum" else tally.mean)(measured.numbers(column, log))
    return Measure(name, f"The {statistic} of {column.name} over the lines", values)


def _as_column(measure: Measure) -> Column:
    gaps = np.isnan(measure.values)
    cells = pa.array(measure.values, mask=gaps)
    if (np.abs(measure.values[~gaps]) < 2**53).all() and not (measure.values[~gaps] % 1).any():
        cells = cells.cast(pa.int64())
    return Column(measure.name, pa.chunked_array([cells]), measure.values, int(gaps.sum()))


def _judgement(measure: Measure) -> Judgement:
    present = measure.values[~np.isnan(measure.values)]
    if not len(present) or present.min() == present.max():
        return Judgement("number", "ignore", "Only one value")
    return Judgement("number", measure.role, measure.meaning)


def _describing(log: Table, carried: Sequence[Column]) -> list[Judgement]:
    audits = {each.name: each for each in audit(log)}
    return [
        Judgement(each.kind, "ignore", each.reason)
        if (each := audits[column.name]).role == "ignore"
        else Judgement(each.kind, "describe", "The same on all of its lines", each.offer)
        for column in carried
    ]


def _with_unique_names(columns: Sequence[Column]) -> tuple[Column, ...]:
    """A log may have a column of its own called Orders."""
    unique: dict[str, Column] = {}
    for column in columns:
        while column.name in unique:
            column = replace(column, name=f"{column.name} (2)", heading=None)
        unique[column.name] = column
    return tuple(unique.values())
