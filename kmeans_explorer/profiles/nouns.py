"""What the rows are, where the table says so: customers, countries, patients."""

import re
from typing import NamedTuple

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.audit import audit
from kmeans_explorer.naming import spoken

THINGS = "customer client patient respondent participant student employee member user household product store school"
PLURALS = {thing: f"{thing}s" for thing in THINGS.split()} | {
    "town": "towns",
    "city": "cities",
    "country": "countries",
    "company": "companies",
}


class Noun(NamedTuple):
    singular: str = "row"
    plural: str = "rows"

    def counted(self, count: int) -> str:
        return f"{count:,} {self.singular if count == 1 else self.plural}"


def row_noun(analysis: Analysis) -> Noun:
    """From the column that rows were grouped by or that tells them apart, or else from a plural in the file's name."""
    features = analysis.features
    keys = [features.recipe.group_by] if features.recipe.group_by else _own_columns(analysis)
    for word in (word for key in keys for word in _words(key)):
        if (thing := word.removesuffix("id")) in PLURALS:
            return Noun(thing, PLURALS[thing])
    said = [] if features.recipe.group_by else _words(analysis.source.name)
    return next((Noun(thing, plural) for thing, plural in PLURALS.items() if plural in said), Noun())


def _own_columns(analysis: Analysis) -> list[str]:
    """Identifiers that never repeat, and dates such as "Member since"."""
    dates = [column.name for column in audit(analysis.table) if column.kind == "date"]
    identifiers = [column.name for column in audit(analysis.table) if column.kind == "identifier"]
    some_rows = range(min(analysis.table.rows, 1000))
    unique = [
        name for name in identifiers[:3] if len(set(analysis.table.column(name).text(some_rows))) == len(some_rows)
    ]
    return unique and unique + dates


def _words(name: str) -> list[str]:
    return re.findall("[a-z]+", spoken(name).lower())
