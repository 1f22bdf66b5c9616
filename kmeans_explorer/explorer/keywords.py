"""Settings as Python keywords."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from kmeans_explorer.errors import InputError
from kmeans_explorer.settings import Declared, declared
from kmeans_explorer.wording import listed


def check_keywords(given: Mapping[str, Any], *kinds: type[Declared]) -> None:
    known = {each.keyword: each.keyword for kind in kinds for each in declared(kind)}
    by_field = {each.name: each.keyword for kind in kinds for each in declared(kind)}
    for keyword in given.keys() - known.keys():
        close = get_close_matches(keyword, by_field | known, n=1)
        hint = (
            f"Did you mean {(by_field | known)[close[0]]}?" if close else f"The settings are {listed(list(known), 40)}."
        )
        raise InputError(f"There is no setting called {keyword} here. {hint}")
