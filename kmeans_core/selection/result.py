"""What a sweep found. The costlier questions are answered when first asked."""

from dataclasses import dataclass, field

from kmeans_core.arrays import Floats, Progress
from kmeans_core.dataset import Dataset
from kmeans_core.metrics import Scores, cluster_stability
from kmeans_core.run import Run
from kmeans_core.selection.finding import Finding, Verdict
from kmeans_core.selection.segments import USEFUL_ROWS, USEFUL_SHARE, Segments
from kmeans_core.selection.verdict import GapCheck


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    data: Dataset
    runs: dict[int, Run]
    scores: dict[int, Scores]
    reasons: dict[int, str]  # for each candidate, best first
    silhouette_rows: int  # fewer than all rows means a seeded sample
    k_beyond: int | None  # a k above the range that shows signs of groups
    gaps: GapCheck
    _segments: dict[int, Segments] = field(default_factory=dict, init=False)

    def __repr__(self) -> str:
        return f"Sweep(k={min(self.runs)} to {max(self.runs)}, suggested_k={self.suggested_k})"

    @property
    def candidates(self) -> tuple[int, ...]:
        return tuple(self.reasons)

    @property
    def suggested_k(self) -> int:
        return self.candidates[0]

    def shares(self, k: int) -> Floats:
        """Each cluster's share of the rows, or of their weight."""
        return self.runs[k].weights / self.runs[k].weights.sum()

    def finding(self, k: int) -> Finding:
        """Are there gaps between the clusters at this k?"""
        return self.gaps.finding(k)

    def segments(self, k: int, progress: Progress | None = None) -> Segments:
        """Do the clusters at this k recur on other rows, and are they large enough to use?"""
        if k not in self._segments:
            self._segments[k] = Segments(self.shares(k), cluster_stability(self.data, self.runs[k], progress))
        return self._segments[k]

    def most_detailed_k(self, progress: Progress | None = None) -> int | None:
        """The largest k whose segments are all stable and large enough to use, if any is."""
        enough_rows = [k for k, run in self.runs.items() if k > 1 and run.sizes.min() >= USEFUL_ROWS]
        large_enough = [k for k in enough_rows if self.shares(k).min() >= USEFUL_SHARE]
        return next((k for k in reversed(large_enough) if self.segments(k, progress).usable), None)

    @property
    def verdict(self) -> Verdict:
        """Do the rows hold groups at all? Only the suggested k can make it "clear"."""
        if (verdict := self.finding(self.suggested_k).verdict) != "none":
            return verdict
        return "weak" if self._runner_up_with_gaps() or self.k_beyond else "none"

    @property
    def headline(self) -> str:
        suggested = self.finding(self.suggested_k)
        if self.verdict != suggested.verdict:
            return "Signs of groups at another k"
        if suggested.pattern == "no dips" and self.segments(suggested.k).stable:
            return "Stable segments, with no gaps between them"
        return suggested.headline

    @property
    def explanation(self) -> str:
        suggested = self.finding(self.suggested_k)
        sentences = [suggested.explanation]
        if suggested.verdict == "none" and (runner_up := self._runner_up_with_gaps()):
            sentences.append(runner_up.explanation)
        if self.k_beyond:
            sentences.append(f"There are signs of about {self.k_beyond} groups, beyond the range tried.")
        return " ".join(sentences)

    def advice(self, progress: Progress | None = None) -> str:
        """What there is to use, gaps or no gaps. It resamples at several k."""
        suggested, most = self.segments(self.suggested_k, progress), self.most_detailed_k(progress)
        if max(self.runs) == 1:
            return suggested.explanation
        usable = "segments are all stable and large enough to use"
        if most is None:
            return f"{suggested.explanation} The range has no k whose {usable}."
        if most == self.suggested_k:
            return f"{suggested.explanation} No larger k is as dependable."
        return f"{suggested.explanation} The most detailed k whose {usable} is {most}."

    def _runner_up_with_gaps(self) -> Finding | None:
        findings = map(self.finding, self.candidates[1:])
        return next((finding for finding in findings if finding.verdict != "none"), None)
