"""All that is worth telling about an analysis, in the order in which the command line and Python give it."""

from dataclasses import dataclass

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Advice, Features, Preparation, Recipe, advise, named, roles_of
from kmeans_explorer.model import model_notes
from kmeans_explorer.notes import Note
from kmeans_explorer.shells import quoted_for
from kmeans_explorer.tables import OddCells, Table

LISTED_FLAG_WORDS = 40


@dataclass(frozen=True)
class Prepared(Note):
    preparation: Preparation

    def __str__(self) -> str:
        return self.preparation.in_brief()


@dataclass(frozen=True)
class AdviceWithFlags(Note):
    advice: Advice

    def __str__(self) -> str:
        flags = self.advice.change.as_flags()
        cut = " ..." if len(flags) > LISTED_FLAG_WORDS else ""
        return f"{self.advice} {self.advice.action}: {quoted_for('posix', flags[:LISTED_FLAG_WORDS])}{cut}"


@dataclass(frozen=True)
class RowsCanBeRestored(Note):
    def __str__(self) -> str:
        return "To read the skipped rows as data: --keep-rows"


def notes_that_matter(table: Table, recipe: Recipe) -> tuple[Note, ...]:
    """Its reading notes, but for those on the numbers of a column that plays no part, such as invoice C536625."""
    ignored = named(roles_of(table, recipe.within(table.names)), "ignore") if table.notes else ()
    return tuple(note for note in table.notes if not (isinstance(note, OddCells) and note.column in ignored))


def remarks_on_reading(source: Table, table: Table, recipe: Recipe) -> list[Note]:
    """`table` holds the rows that are clustered: a log's customers need fewer notes than its lines."""
    restorable = any(rows.reason not in ("above the table", "blank") for rows in source.skipped)
    return [*([RowsCanBeRestored()] if restorable else []), *notes_that_matter(table, recipe)]


def advice_with_flags(source: Table, recipe: Recipe, features: Features | None) -> list[Note]:
    return list(map(AdviceWithFlags, advise(source, recipe, features)))


def remarks_on_features(source: Table, features: Features) -> list[Note]:
    reading = remarks_on_reading(source, features.table, features.recipe)
    advice = advice_with_flags(source, features.recipe, features)
    return [*reading, Prepared(features.preparation), *features.notes, *advice]


def remarks_on(analysis: Analysis) -> list[Note]:
    source, features = analysis.source, analysis.features
    if analysis.model:
        reading = remarks_on_reading(source, features.table, Recipe(use=features.used))
        return [*reading, *features.notes, *model_notes(analysis)]
    return remarks_on_features(source, features)
