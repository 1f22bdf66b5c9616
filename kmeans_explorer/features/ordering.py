"""Which columns hold answers in an order: as their words say, or as a person has put them."""

from dataclasses import dataclass

from kmeans_explorer.audit import Scale, answers_of, are_yes_and_no, blocks_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.selecting import columns_in, roles_of
from kmeans_explorer.tables import Table, loose_name
from kmeans_explorer.wording import quoted, quoted_list

FEWEST_TO_ORDER = 3


def scales_in(table: Table, recipe: Recipe) -> dict[str, Scale]:
    """By column."""
    known = {name: block.scale for block in blocks_of(table) if block.scale for name in block.columns}
    if recipe.scaling != "auto":  # the textbook's scalings take a chosen column of words as categories
        known = {name: scale for name, scale in known.items() if name not in (recipe.use or ())}
    return known | {name: Scale.given(order) for order in recipe.order for name in columns_in(order, table)}


def check_orders(table: Table, recipe: Recipe) -> None:
    for order in recipe.order:
        if columns_in(order, table):
            continue
        given = set(map(loose_name, order))
        overlaps = [(len(given & set(map(loose_name, answers_of(column)))), column) for column in table.columns]
        shared, nearest = max(overlaps, key=lambda pair: pair[0])
        if not shared:
            raise InputError(f"No column holds the answers {quoted_list(order)}.")
        unplaced = [answer for answer in answers_of(nearest) if loose_name(answer) not in given]
        raise InputError(f"The order gives no place to {quoted_list(unplaced)}, which {quoted(nearest.name)} holds.")


@dataclass(frozen=True)
class AnswerSet:
    answers: tuple[str, ...]
    columns: tuple[str, ...]
    ordered: bool  # if not, they count as categories


def answer_sets(table: Table, recipe: Recipe) -> tuple[AnswerSet, ...]:
    """Those that a person might put in order, or in another order: the answers of the columns in use."""
    roles, scales = roles_of(table, recipe), scales_in(table, recipe)
    sets = []
    for block in blocks_of(table):
        used = tuple(name for name in block.columns if roles[name] == "use")
        first_words = [answer.partition(" ")[0] for answer in block.answers]  # "No internet service" is a no
        if used and len(block.answers) >= FEWEST_TO_ORDER and not are_yes_and_no(first_words):
            scale = scales.get(used[0])
            sets.append(AnswerSet(scale.answers if scale else block.answers, used, bool(scale)))
    return tuple(sets)
