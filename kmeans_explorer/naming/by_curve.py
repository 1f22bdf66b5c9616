"""Names for clusters of curves: how high each runs, and where it peaks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.features import RowScaler
from kmeans_explorer.naming.by_traits import clashes
from kmeans_explorer.naming.contrasts import NOTABLE, Contrasts
from kmeans_explorer.naming.speech import together
from kmeans_explorer.naming.traits import capitalised
from kmeans_explorer.wording import roughly, shortened_apart

FLAT = 0.2  # of the swing of the cluster that swings most
FLAT_AMOUNT = 0.3  # of a curve's own mean
SECOND_PEAK, DIP = 0.7, 0.35  # of a curve's swing: how high a second peak rises, and how far the curve falls before it
POINTS_PER_WINDOW = 30  # a longer series is smoothed before its peaks are found
PERIOD = re.compile(
    r"(19|20)\d\d|\b(jan|feb|fév|ma[ryi]|a[pv]r|ju[nli]|aug|aoû|sep|o[ck]t|nov|d[eé]c|week|w\d|q\d)", re.I
)


class Outline(NamedTuple):
    """Places along the series."""

    peaks: list[int]  # the highest first
    trough: int
    swing: float


def outline(curve: Floats) -> Outline:
    reach = len(curve) // POINTS_PER_WINDOW
    smooth = np.convolve(np.pad(curve, reach, mode="edge"), np.ones(2 * reach + 1), mode="valid")
    heights = (smooth - smooth.min()) / (np.ptp(smooth) or 1)
    top = int(heights.argmax())
    # The lowest that the curve falls on its way from the top to each point.
    lowest = np.r_[np.minimum.accumulate(heights[top::-1])[:0:-1], np.minimum.accumulate(heights[top:])]
    apart = np.where((heights >= SECOND_PEAK) & (heights - lowest >= DIP), heights, 0)
    size = curve.mean() if curve.min() >= 0 and curve.any() else 1
    return Outline([top, int(apart.argmax())] if apart.any() else [top], int(heights.argmin()), np.ptp(curve) / size)


def curve_names(contrasts: Contrasts, series: Sequence[int]) -> tuple[list[str], list[list[int]]]:
    """With each name, the columns that it speaks of."""
    labels = shortened_apart([contrasts.coordinates[column].source.removesuffix(".0") for column in series], 20)
    at = "in" if PERIOD.search(labels[0]) else "at"
    curves = np.where(np.isnan(contrasts.values), contrasts.overall, contrasts.values)[:, series]
    outlines = [outline(curve) for curve in curves]
    flat = min(FLAT * max(each.swing for each in outlines), FLAT_AMOUNT if curves.min() >= 0 else np.inf)

    def shape(peaks: list[int], trough: int, swing: float) -> str:
        last = len(series) - 1
        if swing <= flat:
            return "flat"
        if peaks == [last] and trough <= last // 4:
            return f"rising to {labels[last]}"
        if peaks == [0] and trough >= last - last // 4:
            return f"falling from {labels[0]}"
        return f"{'peaks' if peaks[1:] else 'peak'} {at} {together([labels[peak] for peak in sorted(peaks)], 'and')}"

    shapes = [shape(*each) for each in outlines]
    if contrasts.features.preparation.step(RowScaler):
        names = shapes
        details = [f"lowest {at} {labels[each.trough]}" for each in outlines]
    else:
        names = [
            f"{level}{' and' if shape == 'flat' else ','} {shape}"
            for level, shape in zip(_levels(contrasts, series), shapes, strict=True)
        ]
        notation, means = contrasts.notation(series[0]), curves.mean(axis=1)
        details = [f"average {notation.exactly(roughly(mean, np.ptp(means), 2))}" for mean in means]
    for rivals in clashes(names):
        for cluster in rivals:
            names[cluster] += f", {details[cluster]}"
    return list(map(capitalised, names)), [[series[peak] for peak in each.peaks] for each in outlines]


def _levels(contrasts: Contrasts, series: Sequence[int]) -> list[str]:
    """Of several that run low, or high, the furthest is "very" so."""
    standing, scores = contrasts.standing[:, series].mean(axis=1), contrasts.scores[:, series].mean(axis=1)
    levels = ["medium" if abs(own) < NOTABLE else "high" if own > 0 else "low" for own in standing]
    for furthest in {int(scores.argmin()), int(scores.argmax())}:
        if levels[furthest] != "medium" and levels.count(levels[furthest]) > 1:
            levels[furthest] = f"very {levels[furthest]}"
    return levels
