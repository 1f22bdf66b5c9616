"""The table that a recipe's names refer to: the file's own, or one row for each customer of a log."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kmeans_explorer.features.logs import Grouping
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft
from kmeans_explorer.tables import Table


def clustered_table(source: Table, recipe: Recipe) -> Table:
    grouping = Grouping.fit(Draft.of(source), _grouping_spelled(recipe, source, Recipe.spelled_as))
    return grouping.table_from(source) if grouping else source


def spelled_for(source: Table, recipe: Recipe) -> Recipe:
    """With each column that it names spelled as in its table. One that is not there is refused."""
    recipe = _grouping_spelled(recipe, source, Recipe.spelled_as)
    return recipe.spelled_as(clustered_table(source, recipe).names)


def in_file_order(source: Table, recipe: Recipe) -> Recipe:
    """The order of the used columns acts like a seed, so the command line does not let it depend on the typing."""
    if not recipe.use:
        return recipe
    recipe = spelled_for(source, recipe)
    used = set(recipe.use or ())
    return replace(recipe, use=tuple(name for name in clustered_table(source, recipe).names if name in used))


def kept_for(source: Table, recipe: Recipe) -> Recipe:
    """Like `spelled_for`, but what it says of a column that is not there is dropped."""
    recipe = _grouping_spelled(recipe, source, Recipe.within)
    recipe = recipe if recipe.group_by else replace(recipe, measures=())
    kept = recipe.within(clustered_table(source, recipe).names)
    return replace(kept, use=kept.use or None) if recipe.use else kept


def _grouping_spelled(recipe: Recipe, source: Table, spell: Callable[[Recipe, Sequence[str]], Recipe]) -> Recipe:
    def meant(typed: str) -> tuple[str, ...]:
        return spell(Recipe(describe=(typed,)), source.names).describe

    if not (recipe.group_by or recipe.measures):
        return recipe
    key = next(iter(meant(recipe.group_by)), None) if recipe.group_by else None
    measures = tuple((name, statistic) for typed, statistic in recipe.measures for name in meant(typed))
    return replace(recipe, group_by=key, measures=measures)
