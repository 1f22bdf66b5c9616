"""A first look at every part: settle for all what one alone might guess wrongly."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import TypeVar

import numpy as np
import pyarrow as pa

from kmeans_explorer.audit import ColumnAudit, audit
from kmeans_explorer.distributed.part_notes import EmptyParts, InParts, MostlyText, SharedCode
from kmeans_explorer.distributed.parts import Agreement, Part
from kmeans_explorer.distributed.sampling import draw_sample
from kmeans_explorer.distributed.workers import Workers
from kmeans_explorer.errors import InputError
from kmeans_explorer.notes import Note
from kmeans_explorer.tables import (
    DECIMALS,
    AmbiguityError,
    Codes,
    Column,
    NoRowsError,
    Precedent,
    ReadOptions,
    Table,
    find_codes,
    stored_cells,
)
from kmeans_explorer.wording import counted, quoted, quoted_list

Answer = TypeVar("Answer")

MOST_SUMMARIES = 10


@dataclass(frozen=True)
class Census:
    parts: list[Part]  # those that have rows
    rows: list[int]  # of each
    agreement: Agreement
    sample: Table  # every row is as likely to be in it as any other; its summary and notes speak for all parts
    identifiers: frozenset[str]  # row numbers that start again in each part look like measurements in the sample


@dataclass(frozen=True)
class _Look:
    """One part, on its own evidence."""

    part: Part
    rows: int
    reading: ReadOptions
    summary: str
    manner: Hashable  # equal for parts that were read alike
    columns: dict[str, ColumnAudit]
    types: dict[str, pa.DataType]
    codes: Codes


def take_census(
    workers: Workers, parts: Sequence[Part], name: str, options: ReadOptions, precedent: Precedent | None = None
) -> Census:
    looks = [look for look in workers.run("Reading", partial(_look_at, options, precedent), parts) if look]
    if not looks:
        raise NoRowsError(f"No part of {name} has any rows.")
    _check_columns(looks)
    if not precedent:  # which settles the mark for each part by itself
        _check_decimal_marks(workers, looks, options)
    names = looks[0].columns
    types = {name: _common_type([look.types[name] for look in looks]) for name in names}
    numeric = frozenset(name for name in names if _numeric(name, looks))
    partitions = frozenset(name for look in looks for name in look.part.partitions)
    agreement = Agreement(replace(options, codes=()), types, numeric, partitions, precedent)
    agreement = _with_types_that_hold(workers, looks, agreement)

    filled, rows = [look.part for look in looks], [look.rows for look in looks]
    columns = draw_sample(workers, agreement, filled, rows)
    codes = _settle_codes(columns, looks, options.codes) if options.missing_codes else options.codes
    agreement = replace(agreement, options=replace(options, codes=codes))
    largest = max(looks, key=lambda look: look.rows)
    summary = f"{counted(sum(rows), 'row')} in {counted(len(looks), 'part')}. {largest.part.name}: {largest.summary}"
    reading = replace(largest.reading, missing_codes=options.missing_codes, codes=codes)
    sample = agreement.conform(Table(name, columns, reading, summary, (), digest=""))
    identifiers = (n for n in names if _vote((look.columns[n].kind == "identifier", look.rows) for look in looks))
    notes = tuple(_notes(parts, looks, largest, agreement))
    return Census(filled, rows, agreement, replace(sample, notes=notes), frozenset(identifiers))


def _look_at(options: ReadOptions, precedent: Precedent | None, part: Part) -> _Look | None:
    try:
        table = part.read(options, precedent)
    except NoRowsError:
        return None
    types = {column.name: _stored_type(column, table.reading) for column in table.columns}
    codes = find_codes({column.name: column.numbers for column in table.columns if column.numbers is not None}, ())
    manner = table.reading, table.skipped
    return _Look(
        part, table.rows, table.reading, table.summary, manner, {c.name: c for c in audit(table)}, types, codes
    )


def _vote(answers: Iterable[tuple[Answer, int]]) -> Answer:
    """The answer with the most weight behind it."""
    votes: Counter[Answer] = Counter()
    for answer, weight in answers:
        votes[answer] += weight
    return votes.most_common(1)[0][0]


def _check_columns(looks: Sequence[_Look]) -> None:
    usual = _vote((frozenset(look.columns), look.rows) for look in looks)
    typical = next(look for look in looks if look.columns.keys() == usual)
    for look in looks:
        for first, second in (look, typical), (typical, look):
            if absent := [name for name in second.columns if name not in first.columns]:
                raise InputError(
                    f"{first.part.name} lacks {quoted_list(absent)}, which {second.part.name} has. "
                    "Every part needs the same columns; a glob can leave other files out."
                )


def _check_decimal_marks(workers: Workers, looks: Sequence[_Look], options: ReadOptions) -> None:
    """Parts with one separator should share a mark. One that guessed another is fine if that changes no number."""
    for separator in {look.reading.separator for look in looks}:
        alike = [look for look in looks if look.reading.separator == separator]
        usual = _vote((look.reading.decimal or ".", look.rows) for look in alike)
        others = [look.part for look in alike if (look.reading.decimal or ".") != usual]
        workers.run("Checking decimal marks", partial(_check_mark, options, usual), others)


def _check_mark(options: ReadOptions, usual: str, part: Part) -> None:
    for own, other in zip(
        part.read(options, None).columns, part.read(replace(options, decimal=usual), None).columns, strict=True
    ):
        if own.numbers is None or other.numbers is None:
            continue
        if not np.array_equal(own.numbers, other.numbers, equal_nan=True):
            doubt = f"Its column {quoted(own.name)} reads differently with the other parts' decimal {DECIMALS[usual]}."
            raise AmbiguityError(doubt, "decimal", DECIMALS)


def _numeric(name: str, looks: Sequence[_Look]) -> bool:
    """Whether half or more of the column's values lie in parts that read it as numbers."""
    values = [(look.columns[name].mean is not None, look.rows - look.columns[name].missing) for look in looks]
    return 0 < sum(count for _, count in values) <= 2 * sum(count for numeric, count in values if numeric)


def _stored_type(column: Column, reading: ReadOptions) -> pa.DataType:
    blank = column.missing == len(column.cells) and not "".join(column.text()).strip()
    return pa.null() if blank else stored_cells(column, reading).type


def _common_type(types: Sequence[pa.DataType]) -> pa.DataType:
    """One that holds every part's values; at worst, text."""
    try:
        common = pa.unify_schemas([pa.schema({"": type}) for type in types], promote_options="permissive").types[0]
    except pa.ArrowException:
        return pa.string()
    return pa.string() if common == pa.null() else common


def _with_types_that_hold(workers: Workers, looks: Sequence[_Look], agreement: Agreement) -> Agreement:
    """A wider type may still not hold every value, as with 19-digit whole numbers beside fractions. Text does."""
    widened = [look.part for look in looks if look.types != agreement.types]
    misfits = chain.from_iterable(workers.run("Checking types", partial(_misfits, agreement), widened))
    return replace(agreement, types={**agreement.types, **dict.fromkeys(misfits, pa.string())})


def _misfits(agreement: Agreement, part: Part) -> list[str]:
    table, names = agreement.read(part), []
    for column in table.columns:
        try:
            agreement.stored(column, table)
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            names.append(column.name)
    return names


def _settle_codes(sample: Sequence[Column], looks: Sequence[_Look], known: Codes) -> Codes:
    """A part's 999 may be an ordinary value beside the other parts. Its finds join the sample, which may lack them."""
    suspects = {*known, *(pair for look in looks for pair in look.codes)}
    values = {
        column.name: np.append(column.numbers, [code for name, code in suspects if name == column.name] * 2)
        for column in sample
        if column.numbers is not None
    }
    return find_codes(values, known)


def _notes(parts: Sequence[Part], looks: Sequence[_Look], largest: _Look, agreement: Agreement) -> Iterable[Note]:
    unusual = defaultdict(list)
    for look in looks:
        if look.manner != largest.manner:
            unusual[look.manner].append(look)
    for alike in list(unusual.values())[:MOST_SUMMARIES]:
        yield InParts(tuple(look.part.name for look in alike), alike[0].summary)
    filled = {look.part for look in looks}
    if empty := [part.name for part in parts if part not in filled]:
        yield EmptyParts(tuple(empty))
    for name in agreement.types:
        odd = [look.part.name for look in looks if look.columns[name].mean is not None]
        if odd and name not in agreement.numeric:
            yield MostlyText(name, tuple(odd))
    for code in dict.fromkeys(code for _, code in agreement.options.codes):
        names = [name for name, its_code in agreement.options.codes if its_code == code]
        yield SharedCode(code, tuple(names))
