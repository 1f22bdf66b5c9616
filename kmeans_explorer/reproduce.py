"""A command and a few lines of Python, each of which gives an analysis's labels again from its file.

Users' text enters only through `repr` and `shlex`, so that it stays text.
"""

import json
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from pprint import pformat

import numpy as np

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Recipe, audit, default_recipe
from kmeans_explorer.tables import DECIMALS, SEPARATORS, ReadOptions, Table, find_codes

LISTED_COLUMNS = 40  # with more, only the departures from the column audit are spelled out
LISTED_COORDINATES = 400  # centres placed by hand that take more come from the saved model instead
SNIPPET_WIDTH = 100
MARK_NAMES = SEPARATORS | DECIMALS


def download_name(analysis: Analysis, ending: str) -> str:
    return f"{PurePath(analysis.table.name.removesuffix('.gz')).stem}-{ending}"


def needs_model(analysis: Analysis) -> bool:
    """Whether the code reads the saved model as well as the file."""
    start = analysis.choices.start
    return bool(start and (start.fixed or analysis.run.centers.size > LISTED_COORDINATES))


def command_line(analysis: Analysis) -> str:
    """Quoted for a POSIX shell."""
    file = [_path(analysis.table.name), *_reading_flags(analysis.table)]
    if needs_model(analysis):
        words = ["apply", _path(download_name(analysis, "model.json")), *file]
    else:
        words = ["fit", *file, *_column_flags(analysis), *_run_flags(analysis)]
    return shlex.join(["kmeans-explorer", *words, "-o", _path(download_name(analysis, "labelled.csv"))])


def python_snippet(analysis: Analysis) -> str:
    imports, steps = _applying(analysis) if needs_model(analysis) else _fitting(analysis)
    defaults = vars(ReadOptions())
    reading = {name: value for name, value in vars(_reading(analysis.table)).items() if value != defaults[name]}
    lines = [
        "from pathlib import Path",
        "",
        *(f"from kmeans_explorer.{line}" for line in imports),
        "",
        f"path = Path({analysis.table.name!r})",
        f"reading = ReadOptions({', '.join(f'{name}={value!r}' for name, value in reading.items())})",
        *steps,
        "labels = analysis.run.labels + 1  # one for each table row in analysis.features.rows",
    ]
    return "\n".join(lines) + "\n"


def _applying(analysis: Analysis) -> tuple[list[str], list[str]]:
    return ["model import apply_model, load_model", "tables import ReadOptions"], [
        f"saved = Path({download_name(analysis, 'model.json')!r})",
        "model = load_model(saved.read_bytes(), saved.name)",
        "analysis = apply_model(model, model.read(path.read_bytes(), path.name, reading))",
    ]


def _fitting(analysis: Analysis) -> tuple[list[str], list[str]]:
    recipe, choices, ignored = _recipe(analysis), analysis.choices, _ignored(analysis)
    imports = [
        "analysis import analyse",
        "choices import Choices" + (", Start" if choices.start else ""),
        "features import Recipe" + ("" if ignored is None else ", audit"),
        "tables import ReadOptions, read_table",
    ]
    audited = "columns = tuple(c.name for c in audit(table) if c.role == 'use' and c.name not in ignored)"
    return imports, [
        "table = read_table(path.read_bytes(), path.name, reading)",
        *([_assignment("columns", recipe.use)] if ignored is None else [_assignment("ignored", ignored), audited]),
        f"recipe = Recipe(columns, log={recipe.log!r}, scaling={recipe.scaling!r}, gaps={recipe.gaps!r})",
        _assignment("choices", replace(choices, k=analysis.run.k, k_min=1, k_max=None)),
        "analysis = analyse(table, recipe, choices)",
    ]


def _assignment(name: str, value: object) -> str:
    indent = " " * len(f"{name} = ")
    return f"{name} = " + pformat(value, width=SNIPPET_WIDTH - len(indent), compact=True).replace("\n", f"\n{indent}")


def _recipe(analysis: Analysis) -> Recipe:
    """Only what bears on the labels."""
    fitted = analysis.features.fitted
    logged = tuple(column.name for column in fitted.numbers if column.log_unit)
    return Recipe(fitted.recipe.use, (), logged, fitted.recipe.scaling, fitted.recipe.gaps)


def _ignored(analysis: Analysis) -> list[str] | None:
    """The audit's columns that were not used, if that is the better way to say which were."""
    used = set(analysis.features.fitted.recipe.use)
    if len(used) <= LISTED_COLUMNS:
        return None
    default = default_recipe(audit(analysis.table)).use
    return [name for name in default if name not in used] if used <= set(default) else None


def _reading(table: Table) -> ReadOptions:
    """Without the codes that the reader is sure to find again. Others may be known only from a saved model."""
    codes = table.reading.codes
    values = {
        name: np.append(numbers, [code for column, code in codes if column == name])
        for name in dict(codes)
        if (numbers := table.column(name).numbers) is not None
    }
    sure = set(find_codes(values, ()))
    return replace(table.reading, codes=tuple(pair for pair in codes if pair not in sure))


def _reading_flags(table: Table) -> list[str]:
    reading = _reading(table)
    flags = [
        *_flag("--encoding", reading.encoding),
        *_flag("--separator", MARK_NAMES.get(reading.separator or "", reading.separator)),
        *_flag("--decimal", MARK_NAMES.get(reading.decimal or "")),
        *_flag("--header-row", reading.header_row),
        *_flag("--sheet", reading.sheet),
        *(word for name, code in reading.codes for word in _flag("--code", f"{name}={code:.15g}")),
    ]
    return flags if reading.missing_codes else [*flags, "--keep-codes"]


def _column_flags(analysis: Analysis) -> list[str]:
    recipe, ignored = _recipe(analysis), _ignored(analysis)
    columns = _names_flag("--columns", recipe.use) if ignored is None else _names_flag("--ignore", ignored)
    return [*columns, *_names_flag("--log", recipe.log), "--scale", recipe.scaling, "--gaps", recipe.gaps]


def _run_flags(analysis: Analysis) -> list[str]:
    choices = analysis.choices
    if start := choices.start:
        flags = ["--start", json.dumps(start.centers, separators=(",", ":")), *(["--search"] if start.search else [])]
    else:
        flags = ["-k", str(analysis.run.k), "--init", choices.init, *([] if choices.search else ["--no-search"])]
    return [*flags, "--seed", str(choices.seed)]


def _flag(flag: str, value: object) -> list[str]:
    if value is None:
        return []
    return [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]


def _names_flag(flag: str, names: Sequence[str]) -> list[str]:
    if any(name.startswith("-") for name in names):
        return [f"{flag}={name}" for name in names]
    return [flag, *names] if names else []


def _path(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name
