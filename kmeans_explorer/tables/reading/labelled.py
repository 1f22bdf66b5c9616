"""Reading the formats that declare their values' labels: SPSS, Stata and ARFF."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.grid import Grid, whole_grid
from kmeans_explorer.tables.reading.decoding import Text
from kmeans_explorer.tables.reading.objects import cell_text, column_of
from kmeans_explorer.tables.size import check_packed_cells, check_shape
from kmeans_explorer.tables.table import Column, ReadOptions

_SPSS = (b"$FL2", b"$FL3")
_STATA = re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\x00")
_ARFF = re.compile(rb"(?:\s*+%[^\r\n]*+)*+\s*+@relation\s", re.IGNORECASE)
_ARFF_TYPE = re.compile(r"""(?im)^[ \t]*@attribute\s+('.*?'|".*?"|\S+)\s+(date|integer|real|numeric)\b.*""")


def is_spss_or_stata(data: bytes) -> bool:
    return data.startswith(_SPSS) or bool(_STATA.match(data))


def is_arff(text: Text) -> bool:
    return bool(_ARFF.match(text.utf8))


def spss_or_stata_grid(data: bytes, encoding: str | None) -> Grid:
    import pyreadstat

    format = "SPSS" if data.startswith(_SPSS) else "Stata"
    read: Any = pyreadstat.read_sav if format == "SPSS" else pyreadstat.read_dta
    try:
        values, about = read(io.BytesIO(data), encoding=encoding, user_missing=format == "SPSS", output_format="dict")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
        raise InputError(f"The {format} file is damaged, or in another encoding. Save it again.") from error
    check_shape(about.number_rows or 0, about.number_columns)
    columns = [
        _labelled(name, list(cells), about.variable_value_labels.get(name, {}), about.missing_ranges.get(name, []))
        for name, cells in values.items()
    ]
    return replace(whole_grid(columns, format), reading=ReadOptions(encoding))


def arff_grid(text: Text) -> Grid:
    import arff

    content = _ARFF_TYPE.sub(_plain_attribute, re.sub(r"(?m)^(@\w+)\t", r"\1 ", text.utf8.decode()))
    check_packed_cells(content.count("\n") * content.lower().count("@attribute"), len(content))  # rows may be sparse
    try:
        relation = arff.loads(content)
    except (arff.ArffException, ValueError) as error:
        raise InputError(f"The ARFF file has a fault on line {getattr(error, 'line', 1)}.") from error
    check_shape(len(relation["data"]), len(relation["attributes"]))
    columns = [
        replace(
            column_of(name, [row[at] for row in relation["data"]]), order=() if isinstance(kind, str) else tuple(kind)
        )
        for at, (name, kind) in enumerate(relation["attributes"])
    ]
    return replace(whole_grid(columns, "ARFF"), reading=ReadOptions(text.encoding), text_sample=text.sample)


def _plain_attribute(declared: re.Match[str]) -> str:
    """The library knows no dates or ranges, and would cut the decimals off a value declared an integer."""
    return f"@attribute {declared[1]} {'string' if declared[2].lower() == 'date' else 'numeric'}"


def _labelled(name: str, cells: list[Any], labels: Mapping[Any, str], missing: Sequence[Mapping[str, Any]]) -> Column:
    """As its labels if every answer has one. A scale with labelled ends keeps its numbers."""
    present = (
        {cell for cell in cells if cell is not None and cell == cell and cell != ""} if labels or missing else set()
    )
    declared = {cell for cell in present if any(span["lo"] <= cell <= span["hi"] for span in missing)}
    if not labels or not present - declared <= labels.keys() or present == declared:
        return replace(column_of(name, cells), missing_labels=tuple(sorted(map(cell_text, declared))))
    words = {value: labels.get(value, cell_text(value)) for value in sorted(present | labels.keys(), key=_in_order)}
    unanswered = [value for value in words if any(span["lo"] <= value <= span["hi"] for span in missing)]
    return replace(
        column_of(name, [words.get(cell) for cell in cells]),
        order=tuple(dict.fromkeys(word for value, word in words.items() if value not in unanswered)),
        missing_labels=tuple(words[value] for value in unanswered),
    )


def _in_order(value: float | str) -> tuple[bool, float | str]:
    return isinstance(value, str), value  # Stata's codes for missing are letters
