"""A few sentences that a reader can act on, worked out from the profile."""

import math
import re
from collections.abc import Sequence

import numpy as np

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Globe, RowScaler
from kmeans_explorer.naming import YES, capitalised, is_sentence, spoken, spoken_names
from kmeans_explorer.profiles.amounts import main_amount
from kmeans_explorer.profiles.cards import kilometres
from kmeans_explorer.profiles.columns import ColumnProfile
from kmeans_explorer.profiles.nouns import row_noun
from kmeans_explorer.profiles.spread import quartiles_of
from kmeans_explorer.profiles.table import ProfileTable
from kmeans_explorer.profiles.takeaway import Takeaway, clusters_in_words
from kmeans_explorer.wording import listed, percent, shortened

OUTCOME = re.compile(
    r"\b(respon[sd]|churn|attrition|default|conver[st]|surviv|fraud|outcome|target|renew|cancel|exited)"
)
CONCENTRATED = 0.1  # how far a share of the amount must pass a share of the rows
FEWEST_ROWS = 5  # a smaller cluster is no evidence of anything
SLIGHT, CLEAR = 0.02, 0.1  # on the scale of eta squared
MOST_OUTSIDE = 2


def takeaways(analysis: Analysis, table: ProfileTable) -> list[Takeaway]:
    if np.count_nonzero(table.sizes) < 2:
        return []
    found = (_concentration(analysis, table) or _sizes(analysis), _differences(analysis, table), _outside(table))
    return [each for each in found if each]


def _concentration(analysis: Analysis, table: ProfileTable) -> Takeaway | None:
    """The clusters that hold most beyond their size, as long as they are a minority, against the one with least."""
    if not (amount := main_amount(table)):
        return None
    sizes = analysis.run.weights / analysis.run.weights.sum()
    richest = np.argsort(-amount.shares / np.where(sizes > 0, sizes, np.inf), kind="stable")[:3]
    surplus = np.cumsum(amount.shares[richest] - sizes[richest])
    surplus[1:][np.cumsum(sizes[richest])[1:] > 0.5] = 0
    top, poorest = sorted(richest[: surplus.argmax() + 1].tolist()), int((sizes - amount.shares).argmax())
    if surplus.max() < CONCENTRATED:
        return None
    who, verb = capitalised(clusters_in_words(top, analysis.names)), "hold" if top[1:] else "holds"
    added = f" ({len(amount.columns)} columns added up)" if amount.columns[1:] else ""
    return Takeaway(
        f"Share of the {amount.name}",
        f"{who} {verb} {percent(sizes[top].sum())} of the {_whole(analysis)} "
        f"and {percent(amount.shares[top].sum())} of the {amount.name}{added}. "
        f"Cluster {poorest + 1} holds {percent(sizes[poorest])} of the {_whole(analysis)} "
        f"and {percent(amount.shares[poorest])} of the {amount.name}.",
    )


def _sizes(analysis: Analysis) -> Takeaway:
    sizes = analysis.run.weights / analysis.run.weights.sum()
    largest, smallest = int(sizes.argmax()), int(np.where(sizes > 0, sizes, np.inf).argmin())
    most, least = percent(sizes[largest]), percent(sizes[smallest])
    if most == least:
        return Takeaway("Sizes", f"Each cluster holds {most} of the {_whole(analysis)}.")
    return Takeaway(
        "Sizes",
        f"The largest is {clusters_in_words([largest], analysis.names)}, with {most} of the {_whole(analysis)}. "
        f"The smallest is {clusters_in_words([smallest], analysis.names)}, with {least}.",
    )


def _differences(analysis: Analysis, table: ProfileTable) -> Takeaway | None:
    features = analysis.features
    if features.preparation.step(Globe):
        distances = analysis.distances[0]
        median = quartiles_of(distances, features.weights)[1]
        return Takeaway(
            "Distances",
            f"Half of the {_whole(analysis)} can be found within {kilometres(median)} of a centre. "
            f"The furthest place is {kilometres(distances.max())} from one.",
        )
    if features.preparation.step(RowScaler):
        rows = row_noun(analysis).plural
        return Takeaway("What sets them apart", f"The {rows} were compared by their pattern, whatever their size.")
    used = [column for column in table.columns if column.used]
    if not used or not (extremes := _extremes(used[0])):
        return None
    said = _said([column.name for column in (*used[:3], *used[3:][-1:])])
    text = f"They differ most in {said[0]}, which {extremes}."
    if following := [words for words, column in zip(said[1:], used[1:3], strict=False) if column.strength >= CLEAR]:
        text += f" They also differ in {listed(following)}"
        text += f", and hardly at all in {said[3]}." if said[3:] and used[-1].strength < SLIGHT else "."
    return Takeaway("What sets them apart", text)


def _outside(table: ProfileTable) -> Takeaway | None:
    """An outcome comes first, and then the strongest. Neither is mentioned if chance could explain it."""
    columns = [column for column in table.shareable().columns if not column.used and _beyond_chance(column)]
    columns.sort(key=lambda column: not OUTCOME.search(spoken(column.name).lower()))
    sentences = [
        f"{capitalised(_said([column.name])[0])} {extremes}."
        for column in columns[:MOST_OUTSIDE]
        if (extremes := _extremes(column))
    ]
    return Takeaway("What else goes with them", " ".join(sentences)) if sentences else None


def _beyond_chance(column: ColumnProfile) -> bool:
    """Rows times eta squared is about chi-squared, with one degree of freedom fewer than there are clusters."""
    line = column.telling_line
    freedom, share = np.count_nonzero(line.rows) - 1, line.steady.eta_squared
    return bool(share >= SLIGHT and share * line.rows.sum() > freedom + 4 * math.sqrt(2 * freedom))


def _extremes(column: ColumnProfile) -> str | None:
    """What a sentence says of the column, in its highest and lowest cluster. None if they are alike."""
    line = column.telling_line
    category, means = line.coordinate.category, line.steady.means
    categories = [each.coordinate.category or "" for each in column.lines]
    is_count = len(categories) > 2 and categories[0] == "0" and all(map(str.isdigit, categories))
    if is_count:
        means = 1 - column.lines[0].moments.means
    clusters = np.flatnonzero((line.rows >= min(FEWEST_ROWS, line.rows.max() / 2)) & ~np.isnan(means))
    ends = sorted(clusters, key=means.__getitem__)
    if not ends or (lowest := line.notation(means[ends[0]])) == (highest := line.notation(means[ends[-1]])):
        return None
    bottom, top = f"cluster {ends[0] + 1}", f"cluster {ends[-1] + 1}"
    if category is None:
        reined_in = " (with extreme values reined in)" * column.swayed
        return f"averages {highest} in {top}, against {lowest} in {bottom}{reined_in}"
    if category.lower() in YES and len(categories) == 1:
        return f"runs from {lowest} in {bottom} to {highest} in {top}"
    value = "at least 1" if is_count else f"“{shortened(category)}”"
    return f"is {value} for {highest} of {top}, against {lowest} of {bottom}"


def _said(names: Sequence[str]) -> list[str]:
    return [f"“{words}”" if is_sentence(words) else words for words in spoken_names(names).values()]


def _whole(analysis: Analysis) -> str:
    weight = analysis.features.recipe.weight
    return row_noun(analysis).plural if analysis.features.weights is None else f"total {spoken(weight or '')}"
