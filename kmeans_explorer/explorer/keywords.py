"""Settings as Python keywords."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from kmeans_explorer.errors import InputError
from kmeans_explorer.settings import Declared, declared
from kmeans_explorer.wording import listed


def check_keywords(given: Mapping[str, Any], *kinds: type[Declared]) -> None:
    settings = [each for kind in kinds for each in declared(kind)]
    keywords = [each.keyword for each in settings]
    meanings = {word: each.keyword for each in settings for word in (each.name, each.keyword)}
    if unknown := next((word for word in given if word not in keywords), None):
        close = get_close_matches(unknown, meanings, n=1)
        hint = f"Did you mean {meanings[close[0]]}?" if close else f"The settings are {listed(keywords, 40)}."
        raise InputError(f"There is no setting called {unknown} here. {hint}")
