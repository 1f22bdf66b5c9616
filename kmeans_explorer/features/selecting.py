"""The part that each column plays: what the audit proposes, as a recipe amends it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from kmeans_explorer.audit import Role, answers_of, audit
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.tables import Table, loose_name
from kmeans_explorer.wording import quoted_list

MOST_SET_ASIDE = 50  # measurements that are not used go on to describe the clusters, unless they would bury the rest


def roles_of(table: Table, recipe: Recipe) -> dict[str, Role]:
    """For every column, in file order."""
    roles = {column.name: column.role for column in audit(table)}
    taken_up = {"categories": recipe.categories, "blanks as zero": recipe.gaps == "zero" and recipe.use is None}
    offered = [column.name for column in audit(table) if column.offer and taken_up.get(column.offer)]
    if recipe.use is None:
        offered += [name for order in recipe.order for name in columns_in(order, table)]
    else:
        set_aside = {name for name, role in roles.items() if role == "use"}.difference(recipe.use)
        roles.update(dict.fromkeys(set_aside, "describe" if len(set_aside) <= MOST_SET_ASIDE else "ignore"))
    roles.update(dict.fromkeys(offered, "use"))
    roles.update(dict.fromkeys(recipe.describe, "describe"))
    roles.update(dict.fromkeys(recipe.use or (), "use"))
    roles.update(dict.fromkeys(recipe.ignore, "ignore"))
    if recipe.weight:
        roles[recipe.weight] = "weight"
    return {name: roles[name] for name in table.names}


def columns_in(order: tuple[str, ...], table: Table) -> list[str]:
    """The columns whose every answer has a place in this order."""
    given = set(map(loose_name, order))
    asked = (column for column in table.columns if answers_of(column))
    return [column.name for column in asked if given.issuperset(map(loose_name, answers_of(column)))]


def named(roles: Mapping[str, Role], role: Role) -> tuple[str, ...]:
    return tuple(name for name, its_role in roles.items() if its_role == role)


def with_roles(table: Table, recipe: Recipe, roles: Mapping[str, Role]) -> Recipe:
    """The recipe that gives these roles and names the fewest columns. Settings of columns no longer in use go."""
    used = set(named(roles, "use"))
    amended = replace(
        recipe,
        weight=next(reversed(named(roles, "weight")), None),
        log=tuple(name for name in recipe.log if name in used),
        emphasis=tuple(pair for pair in recipe.emphasis if pair[0] in used),
    )

    def departures(use: tuple[str, ...] | None) -> Recipe:
        base = replace(amended, use=use, describe=(), ignore=())
        implied = roles_of(table, base)
        differing = {name: role for name, role in roles.items() if role != implied[name]}
        return replace(base, describe=named(differing, "describe"), ignore=named(differing, "ignore"))

    options = [each for each in (departures(None), departures(named(roles, "use"))) if roles_of(table, each) == roles]
    return min(options, key=lambda each: len(each.use or ()) + len(each.describe) + len(each.ignore))


def why_nothing_to_cluster(table: Table) -> str:
    if table.rows == 1:
        return f"There is nothing to cluster: {table.name} has only one row."
    audits = audit(table)
    if any(column.role == "use" for column in audits):
        return "There is nothing to cluster: no column is in use. Choose at least one."
    by_cause = defaultdict(list)
    for column in audits:
        by_cause["categories" if column.kind == "category" else column.reason.lower()].append(column.name)
    causes = "; ".join(f"{quoted_list(names)} ({cause})" for cause, names in by_cause.items())
    has_categories = any(column.kind == "category" for column in audits)
    advice = " To cluster on categories, choose them as the columns to use." if has_categories else ""
    return f"There is nothing to cluster: {table.name} has no column of numeric measurements, only {causes}.{advice}"
