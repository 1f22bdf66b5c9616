"""Flags, turned into the same settings that the app's widgets make."""

from argparse import Namespace
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Annotated

import msgspec

from kmeans_core import MAX_SWEEP_K
from kmeans_explorer.choices import Choices, Points, Start
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe, audit, default_recipe
from kmeans_explorer.tables import ReadOptions, Table
from kmeans_explorer.wording import listed


def read_options(flags: Namespace) -> ReadOptions:
    return ReadOptions(
        encoding=flags.encoding,
        separator=flags.separator,
        decimal=flags.decimal,
        header_row=flags.header_row,
        sheet=flags.sheet,
        missing_codes=not flags.keep_codes,
        codes=tuple(flags.code),
    )


def check_codes(flags: Namespace, table: Table) -> None:
    """The reader passes over a code for a column that is not there, and a slip of the hand would go unnoticed."""
    for name, _ in flags.code:
        if name not in table.names:
            raise _no_column(name, table.names)


def recipe(flags: Namespace, table: Table, identifiers: Collection[str] = ()) -> Recipe:
    chosen, described, ignored, logged = (
        {name for typed in names for name in _columns_meant(typed, table.names)}
        for names in (flags.columns, flags.describe, flags.ignore, flags.log)
    )
    default = default_recipe(audit(table))
    use = (chosen or set(default.use).difference(identifiers)) - described - ignored
    describe = (described | set(default.describe)) - use - ignored
    if unused := logged - use:
        raise InputError(f"--log names {listed(sorted(unused))}, which the clustering does not use.")

    def in_order(names: set[str]) -> tuple[str, ...]:
        return tuple(name for name in table.names if name in names)

    return Recipe(in_order(use), in_order(describe), in_order(logged), flags.scale, flags.gaps)


def choices(flags: Namespace) -> Choices:
    if not flags.k_min <= (flags.k_max or MAX_SWEEP_K) <= MAX_SWEEP_K:
        raise InputError(f"--k-min is {flags.k_min}, and --k-max has to lie between that and {MAX_SWEEP_K}.")
    k, start = getattr(flags, "k", None), None
    if getattr(flags, "start", None) is not None:
        try:
            start = Start(
                msgspec.json.decode(flags.start, type=Annotated[Points, msgspec.Meta(min_length=1)]),
                search=bool(flags.search),
            )
        except msgspec.MsgspecError as error:
            raise InputError(f"--start should look like [[0, 1], [2, 3]]: {error}.") from error
        if k and k != len(start.centers):
            raise InputError(f"-k is {k}, but --start gives {len(start.centers)} centres.")
    return Choices(k, flags.k_min, flags.k_max, flags.init, flags.seed, flags.search is not False, start)


def _columns_meant(typed: str, names: Sequence[str]) -> list[str]:
    """A name as it stands, or in another letter case, or several with commas between."""
    if typed in names:
        return [typed]
    alike = [name for name in names if name.casefold().split() == typed.casefold().split()]
    if len(alike) == 1:
        return alike
    if "," in typed:
        return [name for part in typed.split(",") for name in _columns_meant(part, names)]
    raise _no_column(typed, names)


def _no_column(typed: str, names: Sequence[str]) -> InputError:
    by_lower_case = {name.casefold(): name for name in names}
    close = get_close_matches(typed.casefold(), by_lower_case, n=1)
    hint = f"Did you mean {by_lower_case[close[0]]!r}?" if close else f"The columns are {listed(names)}."
    return InputError(f"There is no column named {typed!r}. {hint}")
