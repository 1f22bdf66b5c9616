"""How far the clusters can be trusted, in plain words."""

import numpy as np

from kmeans_core.selection import RECURS
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.profiles.nouns import row_noun
from kmeans_explorer.profiles.takeaway import Takeaway, clusters_in_words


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
        shaky_ones = clusters_in_words(shaky)
        sentences.append(f"Rely less on {shaky_ones}, which did not always come back when the {rows} were resampled.")
    return Takeaway("How far to trust it", " ".join(sentences))
