"""The column that a person means by the name they typed."""

from collections.abc import Sequence
from difflib import get_close_matches

from kmeans_explorer.errors import InputError
from kmeans_explorer.wording import listed


def alike(typed: str, names: Sequence[str]) -> list[str]:
    return [name for name in names if name.casefold().split() == typed.casefold().split()]


def columns_meant(typed: str, names: Sequence[str]) -> list[str]:
    """A name as it stands, or in another letter case, or several with commas between."""
    if typed in names:
        return [typed]
    if len(matches := alike(typed, names)) == 1:
        return matches
    if "," in typed:
        return [name for part in typed.split(",") for name in columns_meant(part, names)]
    by_lower_case = {name.casefold(): name for name in names}
    close = get_close_matches(typed.casefold(), by_lower_case, n=1)
    hint = f"Did you mean {by_lower_case[close[0]]!r}?" if close else f"The columns are {listed(names)}."
    raise InputError(f"There is no column named {typed!r}. {hint}")
