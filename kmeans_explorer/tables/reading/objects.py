"""Columns from Python's values, as workbooks and the libraries for other formats give them."""

import datetime as dt
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from kmeans_explorer.tables.arrow_cells import clock_text
from kmeans_explorer.tables.cells import commonest
from kmeans_explorer.tables.table import Column

_WHOLE_LIMIT = 2**53
_SECONDS_A_DAY = 86_400
_ISO_DURATION = re.compile(r"PT(\d{1,9})H(\d\d)M(\d\d(?:\.\d+)?)S")
_PADDED = re.compile(r"00+([- ]0+)*")
_TIME = re.compile(r"(?:\[?(?P<hours>h+)\]?:)?\[?m+\]?(?P<seconds>:ss?(?:\.(?P<places>0+))?)?")


class Shown(NamedTuple):
    """A workbook's cell that shows something other than the number that it stores."""

    text: str
    stored: float
    number_format: str


def changes_meaning(number_format: str) -> bool:
    """Whether it is that of a percentage, a code with leading zeros, or a time."""
    code = _bare(number_format)
    return "%" in code or bool(_PADDED.fullmatch(code) or _TIME.fullmatch(code))


def shown(cell: Any, number_format: str) -> Any:
    """A percentage keeps all its digits, however few the workbook shows."""
    code = _bare(number_format)
    if isinstance(cell, str) and (iso := _ISO_DURATION.fullmatch(cell)):  # OpenDocument's, past a day
        cell = dt.timedelta(hours=int(iso[1]), minutes=int(iso[2]), seconds=float(iso[3]))
    if isinstance(cell, dt.time):
        cell = dt.datetime.combine(dt.date.min, cell) - dt.datetime.min
    if isinstance(cell, dt.timedelta):
        seconds = cell.total_seconds()
        return Shown(_time_text(seconds, code), seconds / _SECONDS_A_DAY, number_format)
    if type(cell) not in (int, float):
        return cell
    if code == "boolean":
        return bool(cell)
    if "%" in code:
        return Shown(f"{100 * cell:.15g}%", cell, number_format)
    if _PADDED.fullmatch(code) and cell % 1 == 0 and 0 <= cell < 10 ** code.count("0"):
        return Shown(code.replace("0", "{}").format(*f"{cell:0{code.count('0')}.0f}"), cell, number_format)
    return cell


def column_of(name: str, cells: Sequence[Any]) -> Column:
    """In the cells' own type if they share one; otherwise as text, with the numbers among them."""
    types = set(map(type, cells)) - {type(None)}
    is_long_code = types == {int} and any(abs(cell or 0) > _WHOLE_LIMIT for cell in cells)
    if types and types <= {int, float} and not is_long_code:
        numbers = np.array(cells, np.float64)
        gaps = np.isnan(numbers)
        whole = (gaps | ((numbers == np.rint(numbers)) & (np.abs(numbers) < _WHOLE_LIMIT))).all()
        typed = pa.array(numbers, mask=gaps).cast(pa.int64() if whole else pa.float64())
        return Column(name, pa.chunked_array([typed]))
    if types == {dt.date, dt.datetime}:  # midnight is read as a date
        cells = [dt.datetime.combine(cell, dt.time()) if type(cell) is dt.date else cell for cell in cells]
        types = {dt.datetime}
    if len(types) == 1 and types <= {str, bool, dt.date, dt.datetime, dt.time, dt.timedelta}:
        return Column(name, pa.chunked_array([cells]))
    text = pa.chunked_array([[None if cell is None else cell_text(cell) for cell in cells]], pa.string())
    if not types & {int, float, Shown}:
        return Column(name, text)
    usual = commonest(cell.number_format for cell in cells if type(cell) is Shown) or ""
    return Column(name, text, stored=np.array(list(map(_stored, cells)), np.float64), number_format=usual)


def cell_text(cell: object) -> str:
    match cell:
        case str():
            return cell
        case Shown():
            return cell.text
        case bool():
            return str(cell).upper()
        case float():
            return str(cell).removesuffix(".0")
        case dt.timedelta():
            return clock_text(cell.total_seconds())
    return "" if cell is None else str(cell)


def _stored(cell: Any) -> float:
    return cell.stored if type(cell) is Shown else cell if type(cell) in (int, float) else np.nan


@lru_cache
def _bare(number_format: str) -> str:
    """The part for positive numbers, without words, colours or spacing."""
    code = re.sub(r'"([-: ])"|\\([-: ])|"[^"]*"|[\\_*].|\[(?![hm]+\])[^]]*\]', r"\1\2", number_format.lower())
    return code.split(";")[0]


def _time_text(seconds: float, code: str) -> str:
    parts = _TIME.fullmatch(code)
    if not parts or seconds < 0:
        return clock_text(seconds)
    places = len(parts["places"] or "")
    minutes, rest = divmod(round(seconds, places), 60)
    hours = f"{minutes // 60:0{len(parts['hours'])}.0f}:{minutes % 60:02.0f}" if parts["hours"] else f"{minutes:02.0f}"
    return f"{hours}:{rest:0{2 + bool(places) + places}.{places}f}" if parts["seconds"] else hours
