"""One column by cluster: its means or its categories' shares, and how strongly it separates the clusters."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.audit import audit, categories_of, scale_of, summary_of
from kmeans_explorer.features import CategoryColumn, Coordinate, Globe, Logarithm, numbers_in, signed_log
from kmeans_explorer.naming import NO, SHARE, YES, Moments, Notation, notation_of, reined_in, spoken, sway
from kmeans_explorer.profiles.association import adjusted_rand_index, cramers_v

Measure = Literal["eta squared", "eta squared of logs", "Cramér's V"]

MOST_CATEGORIES = 100  # the rarer ones share a line
OTHERS = "(others)"
# A few extreme values that make up most of a column's variance are reined in for its effect size. A long tail is not.
STRAY_SHARE, SWAYED = 0.005, 0.5
NEGLIGIBLE = 0.01  # of eta squared
HIDDEN_BY_TAIL = 2  # times: the effect size of a column's logarithm, against its own
KNOWN_CLASSES = re.compile(r"\b(class|classe|klasse|label|species|variety|cultivar|diagnosis|digit|truth|cluster)s?\b")
LIKE_CLASSES = 0.5  # an adjusted Rand index


@dataclass(frozen=True, eq=False)
class Line:
    """A column of numbers, or one category, whose value is 1 for its own rows and 0 for the others."""

    coordinate: Coordinate
    notation: Notation
    moments: Moments
    steady: Moments  # the same, but with extreme values reined in, or longitudes unwrapped
    rows: Ints  # (k,) those with a value
    adds_up: bool  # it is an amount, so that an index and a share of the total mean something
    own_rows: Ints | None = None  # (k,) those that have the category

    @property
    def count(self) -> int:
        """How many rows it speaks of."""
        return int((self.rows if self.own_rows is None else self.own_rows).sum())

    @property
    def deviations(self) -> Floats:
        """(k + 1,) the sample standard deviation in each cluster, and then of all rows."""
        moments = self.moments
        weights = np.append(moments.weights, moments.weights.sum())
        counts = np.maximum(weights, np.append(self.rows, self.rows.sum()))  # small weights are not parts of a row
        with np.errstate(invalid="ignore", divide="ignore"):
            variances = np.append(moments.squares, moments.total_squares) / weights * counts / (counts - 1)
        return np.where(counts > 1, np.sqrt(np.abs(variances)), np.nan)

    def margins(self, confidence: float) -> Floats:
        """(k,) half the width of Student's interval around each score. Its precision is the rows', not the weights'."""
        from scipy.special import stdtrit  # slow to import

        steady, freedom = self.steady, self.rows - 1
        with np.errstate(invalid="ignore", divide="ignore"):
            errors = np.sqrt(steady.squares / steady.weights / freedom) / steady.spread
            return np.asarray(stdtrit(freedom, (1 + confidence) / 2) * errors)


@dataclass(frozen=True, eq=False)
class ColumnProfile:
    name: str
    used: bool
    lines: tuple[Line, ...]
    measure: Measure
    effect: float
    agreement: float | None = None  # for known classes: the adjusted Rand index

    @property
    def strength(self) -> float:
        """The two measures on one scale: for a column of two values, V squared is eta squared."""
        return self.effect**2 if self.holds_categories else self.effect

    @property
    def holds_categories(self) -> bool:
        return self.measure == "Cramér's V"

    @property
    def telling_line(self) -> Line:
        """Of a column's categories, the one that differs most can stand for it."""
        return max(self.lines, key=lambda line: line.steady.eta_squared)

    @property
    def swayed(self) -> bool:
        return any(line.steady.total_squares < line.moments.total_squares for line in self.lines)


def profile_columns(analysis: Analysis) -> list[ColumnProfile]:
    """The used columns, and then those that describe."""
    features = analysis.features
    used = {each.name: isinstance(each, CategoryColumn) for each in features.preparation.encoding.columns}
    coded = {column.name for column in audit(analysis.table) if column.kind == "category"}
    described = {name: name in coded or features.column(name).numbers is None for name in features.described}
    return [
        (_of_categories if categorical else _of_numbers)(analysis, name, name in used)
        for name, categorical in (used | described).items()
    ]


def clustered_numbers(analysis: Analysis, name: str) -> Floats:
    """A column's values for the rows that have a label, before any filling or scaling, with NaN in the gaps."""
    features = analysis.features
    if name in features.used:
        return features.original(name)[:, 0]
    return numbers_in(features.column(name), features.table)[features.rows]


def _of_numbers(analysis: Analysis, name: str, used: bool) -> ColumnProfile:
    features, labels, k = analysis.features, analysis.run.labels, analysis.run.k
    column, values = features.column(name), clustered_numbers(analysis, name)
    if used and features.preparation.step(Globe):
        return _of_degrees(analysis, name, values)
    steady = moments = Moments.of(values, labels, features.weights, k)
    if sway(column):
        reined = reined_in(values)
        calmer = Moments.of(reined, labels, features.weights, k)
        few = np.count_nonzero(np.abs(reined - values) > 0) <= 2 + STRAY_SHARE * len(values)
        steady = calmer if few and calmer.total_squares < (1 - SWAYED) * moments.total_squares else moments
    rows = np.bincount(labels[~np.isnan(values)], minlength=k)
    notation, summary = notation_of(features, name, steady.overall, steady.spread), summary_of(column)
    # A few refunds do not stop spending from being an amount.
    is_amount = bool(summary and (summary.low >= 0 or summary.lower_quartile > 0) and not (moments.means < 0).any())
    line = Line(Coordinate(name), notation, moments, steady, rows, is_amount)
    of_logs = _effect_of_logs(analysis, name, values)
    if of_logs > HIDDEN_BY_TAIL * max(steady.eta_squared, NEGLIGIBLE):
        return ColumnProfile(name, used, (line,), "eta squared of logs", of_logs)
    return ColumnProfile(name, used, (line,), "eta squared", steady.eta_squared)


def _effect_of_logs(analysis: Analysis, name: str, values: Floats) -> float:
    """0 unless it was clustered on its logarithm. A long tail can make even a tenfold difference look slight."""
    features, run = analysis.features, analysis.run
    step = features.preparation.step(Logarithm)
    if not step or name not in step.names:
        return 0
    logs = signed_log(values, step.units[step.names.index(name)])
    return Moments.of(logs, run.labels, features.weights, run.k).eta_squared


def _of_degrees(analysis: Analysis, name: str, degrees: Floats) -> ColumnProfile:
    """Means are the centres on the globe, and differences are taken the short way round it."""
    features, labels, place = analysis.features, analysis.run.labels, analysis.features.used.index(name)
    middle = np.average(features.matrix, axis=0, weights=features.weights)
    overall, centres = features.preparation.to_original(middle[None])[0, place], analysis.original_centers[:, place]
    unwrapped = overall + _turn(centres - overall)[labels] + _turn(degrees - centres[labels])
    spread_out = Moments.of(unwrapped, labels, features.weights, analysis.run.k)
    moments = replace(spread_out, means=centres, overall=overall)
    line = Line(Coordinate(name), Notation("°", 1, 1), moments, spread_out, analysis.run.sizes, adds_up=False)
    return ColumnProfile(name, True, (line,), "eta squared", spread_out.eta_squared)


def _turn(degrees: Floats) -> Floats:
    return (degrees + 180) % 360 - 180


def _of_categories(analysis: Analysis, name: str, used: bool) -> ColumnProfile:
    names, counts, weighted = _cross_table(analysis, name)
    present, rows = weighted.sum(axis=1), counts.sum(axis=1)
    with np.errstate(invalid="ignore"):
        shares = weighted / present[:, None]
    shown = [at for at, category in enumerate(names) if category.lower() not in NO]
    if not (len(names) == 2 and len(shown) == 1 and names[shown[0]].lower() in YES):  # of yes and no, one says it all
        shown = list(range(len(names)))
    lines = []
    for at in shown:
        moments = Moments.from_parts(present, shares[:, at], weighted[:, at] * (1 - np.nan_to_num(shares[:, at])))
        lines.append(Line(Coordinate(name, names[at]), Notation(SHARE), moments, moments, rows, True, counts[:, at]))
    agreement = adjusted_rand_index(counts)
    known = not used and len(names) > 1 and (agreement >= LIKE_CLASSES or KNOWN_CLASSES.search(spoken(name).lower()))
    effect = cramers_v(weighted[:, [category != OTHERS for category in names]])
    return ColumnProfile(name, used, tuple(lines), "Cramér's V", effect, agreement if known else None)


def _cross_table(analysis: Analysis, name: str) -> tuple[list[str], Ints, Floats]:
    """The categories that the clustered rows have, with (k, categories) rows and weights."""
    features, k = analysis.features, analysis.run.k
    column = features.column(name)
    categories = categories_of(column)
    codes = categories.codes[features.rows]
    known = codes >= 0
    totals = np.bincount(codes[known], minlength=len(categories.names))
    met = np.sort(np.argsort(-totals, kind="stable")[: min(np.count_nonzero(totals), MOST_CATEGORIES)]).tolist()
    scale = scale_of(column)
    stated = {label: place for place, label in enumerate(scale.answers if scale else column.order)}
    met.sort(key=lambda code: stated.get(categories.names[code], len(stated)))
    names = [categories.names[code] for code in met] + ([OTHERS] if np.count_nonzero(totals) > len(met) else [])

    places = np.full(len(totals), len(met))
    places[met] = np.arange(len(met))
    cells = analysis.run.labels[known].astype(np.intp) * len(names) + places[codes[known]]
    counts = np.bincount(cells, minlength=k * len(names)).reshape(k, len(names))
    if features.weights is None:
        return names, counts, counts.astype(np.float64)
    return names, counts, np.bincount(cells, features.weights[known], counts.size).reshape(counts.shape).astype(float)
