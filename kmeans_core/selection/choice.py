"""The values of k worth a look, best first, each with its reason."""

from collections.abc import Mapping

from kmeans_core.metrics import Scores
from kmeans_core.selection.merit import TINY, GroupEvidence


def by_merit(evidence: Mapping[int, GroupEvidence]) -> list[int]:
    """Best first, but any k with a drawback comes after all those without."""
    return sorted(evidence, key=lambda k: (*_drawbacks(evidence, k), -evidence[k].merit))


def choose(evidence: Mapping[int, GroupEvidence], scores: Mapping[int, Scores]) -> dict[int, str]:
    """The two of most merit, then a second opinion: the highest silhouette among the rest."""
    if not evidence:
        return {1: "Only one cluster was tried."}
    ranked = by_merit(evidence)
    silhouettes = {k: value for k in ranked if (value := scores[k].silhouette) is not None}
    highest = max(silhouettes, key=silhouettes.__getitem__, default=None)
    reasons = {}
    runners_up = [k for k in ranked[1:] if not _for_strays(evidence, k)]
    for k in [ranked[0], *runners_up[:1]]:
        agrees = f" It has the highest silhouette, {silhouettes[k]:.2f}." if k == highest else ""
        reasons[k] = _bend(evidence[k]) + agrees
    if rest := [k for k in runners_up[1:] if k in silhouettes]:
        k = max(rest, key=silhouettes.__getitem__)
        opinion = "The most distinct clusters, with" if k == highest else "A second opinion, by"
        reasons[k] = f"{opinion} a silhouette of {silhouettes[k]:.2f}."
    for k in reasons:
        if k != ranked[0] and _too_thin(evidence[k]):
            reasons[k] += " But it leaves fewer than two rows to a cluster."
    return reasons


def _drawbacks(evidence: Mapping[int, GroupEvidence], k: int) -> tuple[int, bool, bool, bool]:
    """The gravest first."""
    own = evidence[k]
    mere_slices = not (own.shows_groups or own.has_gaps)
    return k if _too_thin(own) else 0, _for_strays(evidence, k), not own.usable, mere_slices


def _for_strays(evidence: Mapping[int, GroupEvidence], k: int) -> bool:
    """Whether all that the k-th cluster does is to split off a few more stray rows."""
    before = evidence[k - 1].strays if k - 1 in evidence else 0
    return evidence[k].strays > before and not _too_thin(evidence[k])


def _too_thin(evidence: GroupEvidence) -> bool:
    """With under two rows to a cluster, inertia falls whatever the rows are."""
    return bool(2 * evidence.k > evidence.sizes.sum())


def _bend(evidence: GroupEvidence) -> str:
    if evidence.cut > 1 - TINY:
        return "Every row lies on its centre."
    bend = "A sharp bend" if evidence.sharpness >= 4 else "A bend" if evidence.sharpness >= 2 else "Little bend"
    cut, next_cut = (f"{share:.{0 if share > 0.095 else 1}%}" for share in (evidence.cut, evidence.next_cut))
    return f"{bend}: inertia falls {cut} on reaching {evidence.k}, and one more split would save {next_cut}."
