"""What the check for gaps between clusters found at one k."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["clear", "weak", "none"]
Pattern = Literal[
    "gaps", "dips", "unsure dips", "some apart", "no dips", "strays", "few rows", "all alike", "one cluster"
]

VERDICTS: dict[Pattern, Verdict] = {"gaps": "clear", "dips": "weak", "unsure dips": "weak", "some apart": "weak"}
HEADLINES: dict[Verdict, str] = {
    "clear": "Clear groups",
    "weak": "Weak or overlapping groups",
    "none": "No natural groups",
}


@dataclass(frozen=True)
class Finding:
    k: int
    pattern: Pattern
    density: float = 1  # of rows midway between neighbouring clusters, next to that at their centres

    @property
    def verdict(self) -> Verdict:
        return VERDICTS.get(self.pattern, "none")

    @property
    def headline(self) -> str:
        return "Too few rows to judge the groups" if self.pattern == "few rows" else HEADLINES[self.verdict]

    @property
    def explanation(self) -> str:
        density = f"{self.density:.0%}" if self.density >= 0.01 else "under 1%"
        midway = f"rows midway between neighbouring clusters are {density} as dense as at the centres"
        at = f"At k = {self.k}"
        sentences: dict[Pattern, str] = {
            "gaps": f"The rows fall into {self.k} groups with gaps between them: {midway}.",
            "dips": f"{at}, {midway}. Some rows could belong to either side.",
            "unsure dips": f"{at}, {midway}. More rows would make this surer.",
            "some apart": f"{at}, some clusters stand apart and the others run into each other.",
            "no dips": f"{at}, rows do not thin out between the clusters, which run into each other.",
            "strays": f"{at}, a few stray rows are split off, and all the others stay together.",
            "few rows": "With so few rows, groups cannot be told from chance.",
            "all alike": "The rows are all alike in the columns used.",
            "one cluster": "With one cluster, there are no gaps to look for.",
        }
        return sentences[self.pattern]
