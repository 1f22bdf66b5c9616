"""A few sentences that a reader can act on, worked out from the profile."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kmeans_core import Floats
from kmeans_core.selection import RECURS
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Globe, RowScaler
from kmeans_explorer.naming import YES, capitalised, is_sentence, spoken, spoken_names
from kmeans_explorer.profiles.amounts import main_amount
from kmeans_explorer.profiles.cards import kilometres
from kmeans_explorer.profiles.columns import ColumnProfile, Line
from kmeans_explorer.profiles.nouns import row_noun
from kmeans_explorer.profiles.spread import quartiles_of
from kmeans_explorer.profiles.table import ProfileTable
from kmeans_explorer.wording import listed, percent, shortened

OUTCOME = re.compile(
    r"\b(respon[sd]|churn|attrition|default|conver[st]|surviv|fraud|outcome|target|renew|cancel|exited)"
)
CONCENTRATED = 0.1  # how far a share of the amount must pass a share of the rows
FEWEST_ROWS = 5  # a smaller cluster is no evidence of anything
LEAST_STRENGTH, CLEAR_STRENGTH = 0.02, 0.1  # on the scale of eta squared
MOST_OUTSIDE = 2


class Takeaway(NamedTuple):
    heading: str
    text: str


def takeaways(analysis: Analysis, table: ProfileTable) -> list[Takeaway]:
    if np.count_nonzero(table.sizes) < 2:
        return []
    found = (_concentration(analysis, table) or _sizes(analysis), _differences(analysis, table), _outside(table))
    return [each for each in found if each]


def reliability(analysis: Analysis) -> Takeaway | None:
    """It may resample the rows, which takes a moment."""
    if not (segments := analysis.segments):
        return None
    rows, sweep, k = row_noun(analysis).plural, analysis.sweep, analysis.run.k
    sentences = []
    if sweep and sweep.runs.get(k) is analysis.run:
        finding = sweep.finding(k)
        overlap = f"The clusters overlap, so some {rows} could belong to either of two."
        plainly = {
            "gaps": "The clusters are natural groups, with gaps between them.",
            "dips": overlap,
            "unsure dips": overlap,
            "some apart": "Some clusters stand apart, and the others run into each other.",
            "no dips": f"There are no gaps between the clusters, so {rows} near a border could go either way.",
        }
        sentences.append(plainly.get(finding.pattern, finding.explanation))
    shaky = np.flatnonzero(segments.overlaps < RECURS).tolist()
    if not shaky:
        sentences.append(f"{'Both' if k == 2 else f'All {k}'} come back when the {rows} are resampled.")
    elif len(shaky) == k:
        sentences.append(f"None comes back reliably when the {rows} are resampled, so treat this as one cut of many.")
    else:
        sentences.append(
            f"Rely less on {_clusters(shaky)}, which did not always come back when the {rows} were resampled."
        )
    return Takeaway("How far to trust it", " ".join(sentences))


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
    who, verb = capitalised(_clusters(top, analysis.names)), "hold" if top[1:] else "holds"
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
        f"The largest is {_clusters([largest], analysis.names)}, with {most} of the {_whole(analysis)}. "
        f"The smallest is {_clusters([smallest], analysis.names)}, with {least}.",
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
    ranges = [text for column in used[:1] if (text := _range(column))]
    if not ranges:
        return None
    labels = spoken_names([column.name for column in (*used[:3], *used[3:][-1:])])
    text = f"Above all, {ranges[0]}."
    if following := [labels[column.name] for column in used[1:3] if column.strength >= CLEAR_STRENGTH]:
        text += f" Next {'come' if following[1:] else 'comes'} {listed(following)}."
    if len(used) > 3 and used[-1].strength < LEAST_STRENGTH:
        text += f" They hardly differ in {labels[used[-1].name]}."
    return Takeaway("What sets them apart", text)


def _outside(table: ProfileTable) -> Takeaway | None:
    """An outcome comes first, and then the strongest. Neither is mentioned if chance could explain it."""
    columns = [column for column in table.shareable().columns if not column.used and _beyond_chance(column)]
    columns.sort(key=lambda column: not OUTCOME.search(spoken(column.name).lower()))
    ranges = [text for column in columns[:MOST_OUTSIDE] if (text := _range(column))]
    return (
        Takeaway("What else goes with them", " ".join(f"{capitalised(text)}." for text in ranges)) if ranges else None
    )


def _beyond_chance(column: ColumnProfile) -> bool:
    """Rows times eta squared is about chi-squared, with one degree of freedom fewer than there are clusters."""
    line = column.telling_line
    freedom, share = np.count_nonzero(line.rows) - 1, line.steady.eta_squared
    return bool(share >= LEAST_STRENGTH and share * line.rows.sum() > freedom + 4 * math.sqrt(2 * freedom))


def _range(column: ColumnProfile) -> str:
    """From the lowest cluster to the highest."""
    line, name = column.telling_line, _said(column.name) if is_sentence(column.name) else shortened(column.name, 60)
    categories = [each.coordinate.category or "" for each in column.lines]
    if len(categories) > 2 and categories[0] == "0" and all(map(str.isdigit, categories)):  # a count
        return _from_to(f"the share with any {name}", column.lines[0], 1 - column.lines[0].moments.means)
    category = line.coordinate.category
    if category is None:
        reined = ", with extreme values reined in" if column.swayed else ""
        text = _from_to(f"the mean {_said(column.name)}", line, line.steady.means)
        return text and text + reined
    subject = name if category.lower() in YES else f"the share whose {name} is {shortened(category)}"
    return _from_to(subject, line, line.moments.means)


def _from_to(subject: str, line: Line, means: Floats) -> str:
    clusters = np.flatnonzero((line.rows >= min(FEWEST_ROWS, line.rows.max() / 2)) & ~np.isnan(means))
    if not len(clusters):
        return ""
    low, high = (int(clusters[pick(means[clusters])]) for pick in (np.argmin, np.argmax))
    if (lowest := line.notation(means[low])) == (highest := line.notation(means[high])):
        return ""
    return f"{subject} runs from {lowest} in cluster {low + 1} to {highest} in cluster {high + 1}"


def _said(name: str) -> str:
    words = spoken_names([name])[name]
    return f"answer to “{words}”" if is_sentence(words) else words


def _whole(analysis: Analysis) -> str:
    weight = analysis.features.recipe.weight
    return row_noun(analysis).plural if analysis.features.weights is None else f"total {spoken(weight or '')}"


def _clusters(clusters: Sequence[int], names: Sequence[str] = ()) -> str:
    """One alone is given its name too."""
    if clusters[1:]:
        return f"clusters {listed([str(cluster + 1) for cluster in clusters])}"
    return f"cluster {clusters[0] + 1}" + (f" (“{names[clusters[0]]}”)" if names else "")
