"""Recognise the kind of table, and advise on it. This runs on every fit, so it looks at samples and summaries."""

from collections.abc import Iterator

from kmeans_explorer.audit import audit, suggests, summary_of
from kmeans_explorer.features.advice.record import Advice
from kmeans_explorer.features.advice.row_advice import about_rows
from kmeans_explorer.features.distance_shares import distance_shares
from kmeans_explorer.features.duplicates import duplicated_columns
from kmeans_explorer.features.logs import amount_columns, repeating_identifier
from kmeans_explorer.features.ordering import scales_in
from kmeans_explorer.features.places import place_columns
from kmeans_explorer.features.prepared import Features
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.selecting import named, roles_of
from kmeans_explorer.features.spelling import clustered_table, kept_for
from kmeans_explorer.tables import Table
from kmeans_explorer.wording import counted, percent, quoted, quoted_list

FEWEST_CATEGORIES = 3
UNUSED_SHARE = 0.25  # of the columns, below which unused categories are just a table's background
SPARSE = 0.3  # of the cells


def advise(source: Table, recipe: Recipe, features: Features | None) -> tuple[Advice, ...]:
    """The most pressing comes first. `features` are what the recipe gave, or None if it gave none."""
    recipe = kept_for(source, recipe)
    of_log = () if recipe.group_by else tuple(_about_a_log(source, recipe))
    if of_log and of_log[0].urgent:  # all else would be about lines that should not be clustered
        return of_log
    table = clustered_table(source, recipe)
    used = named(roles_of(table, recipe), "use")
    kinds = (_about_places, _about_weights, about_rows, _about_categories, _about_answers, _about_blanks)
    found = [*of_log, *(advice for about in kinds for advice in about(table, recipe, used))]
    found += _about_the_columns(features) if features else ()
    return tuple(sorted(found, key=lambda advice: not advice.urgent))


def _about_a_log(table: Table, recipe: Recipe) -> Iterator[Advice]:
    if key := repeating_identifier(table):
        sales = any(amount_columns(table, key))
        finding = f"This looks like a log of {'sales' if sales else 'events'}, with several lines for each {key}."
        urgent = recipe.use is None and (sales or suggests(key, "customer"))
        yield Advice(finding, f"One row per {key}", Recipe(group_by=key), urgent)


def _about_places(table: Table, recipe: Recipe, used: tuple[str, ...]) -> Iterator[Advice]:
    places = place_columns(table, used)
    if not places or len(used) == 2 or recipe.use is not None or recipe.scaling != "auto":
        return
    others = [name for name in used if name not in places]
    weight = None if recipe.weight else _population(table, others)
    finding = f"{quoted_list(places)} give each row a place, but are mixed with {quoted_list(others, limit=3)}."
    action = f"Cluster by place, weighted by {weight}" if weight else "Cluster by place"
    yield Advice(finding, action, Recipe(use=places, weight=weight), urgent=len(others) == 1)


def _about_weights(table: Table, recipe: Recipe, used: tuple[str, ...]) -> Iterator[Advice]:
    if recipe.weight:
        return
    unused = [each for each in audit(table) if each.name not in (*used, *recipe.ignore)]
    weight = next((each.name for each in unused if each.offer == "weight"), None)
    if not weight and len(used) == 2 and place_columns(table, used):
        weight = _population(table, [each.name for each in unused if each.role == "use"])
    if weight:
        finding = f"Every row counts the same, though {quoted(weight)} says how many it stands for."
        yield Advice(finding, f"Weight by {weight}", Recipe(weight=weight))


def _population(table: Table, names: list[str]) -> str | None:
    counts = (name for name in names if suggests(name, "population") and not suggests(name, "rate"))
    return next((name for name in counts if (summary := summary_of(table.column(name))) and summary.low >= 0), None)


def _about_categories(table: Table, recipe: Recipe, used: tuple[str, ...]) -> Iterator[Advice]:
    if recipe.categories or recipe.use is not None:
        return
    columns = [each for each in audit(table) if each.role != "ignore"]
    categories = [each for each in columns if each.kind == "category"]
    unused = [each.name for each in categories if each.offer and each.name not in (*recipe.describe, *recipe.ignore)]
    if unused and not used:
        finding = "This table has categories but no measurements."
        yield Advice(finding, "Cluster on the categories", Recipe(categories=True), urgent=True)
    elif len(categories) > len(columns) / 2 and len(unused) >= max(FEWEST_CATEGORIES, UNUSED_SHARE * len(columns)):
        finding = f"Most of this table is categories, and the clusters leave out {quoted_list(unused, limit=4)}."
        yield Advice(finding, "Use the categories too", Recipe(categories=True))


def _about_answers(table: Table, recipe: Recipe, used: tuple[str, ...]) -> Iterator[Advice]:
    known, scored = scales_in(table, Recipe()), scales_in(table, recipe)
    if unscored := [name for name in used if name in known and name not in scored]:
        orders = tuple(dict.fromkeys(known[name].answers for name in unscored))
        finding = f"The answers in {quoted_list(unscored, limit=3)} have an order, but count as categories."
        yield Advice(finding, "Score them in order", Recipe(order=orders))


def _about_blanks(table: Table, recipe: Recipe, used: tuple[str, ...]) -> Iterator[Advice]:
    if recipe.gaps != "fill":
        return
    in_use = set(used)
    waiting = {each.name for each in audit(table) if each.offer == "blanks as zero" and recipe.use is None}
    numbers = [column for column in table.columns if column.name in in_use or column.name in waiting]
    sparse = [
        column
        for column in numbers
        if column.missing >= SPARSE * table.rows and (summary := summary_of(column)) and summary.low > 0
    ]
    if len(sparse) >= max(2, len(numbers) / 2):
        blank = percent(sum(column.missing for column in sparse) / (len(sparse) * table.rows))
        finding = f"{counted(len(sparse), 'column')} of amounts are {blank} blank, and never hold a zero."
        yield Advice(finding, "Read blanks as zero", Recipe(gaps="zero"), urgent=len(waiting) > len(used))


def _about_the_columns(features: Features) -> Iterator[Advice]:
    if features.recipe.scaling not in ("auto", "standard") and len(shares := distance_shares(features)) > 1:
        heaviest = max(shares, key=shares.__getitem__)
        if shares[heaviest] > (0.9 if len(shares) == 2 else 0.6):
            finding = f"{heaviest!r} makes up {shares[heaviest]:.0%} of the distance, so the others count for little."
            yield Advice(finding, "Standardise", Recipe(scaling="standard"))
    if not features.series and (copies := duplicated_columns(features)):
        copy, original = next(iter(copies.items()))
        finding = f"{copy!r} repeats {original!r}, so it counts twice."
        if len(copies) > 1:
            finding = f"{quoted_list(list(copies))} repeat other columns, so they count twice."
        chosen = features.recipe.use
        others = tuple(name for name in chosen or () if name not in copies)
        yield Advice(finding, "Count once", Recipe(use=others) if chosen else Recipe(describe=tuple(copies)))
