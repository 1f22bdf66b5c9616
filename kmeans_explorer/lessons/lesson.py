"""A lesson is one run, and the run after one change."""

from dataclasses import dataclass
from typing import Any

from kmeans_explorer.analysis import Analysis, Plan, build_analysis
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe, Scaling
from kmeans_explorer.lessons.clouds import Cloud
from kmeans_explorer.tables import read_table


@dataclass(frozen=True)
class Experiment:
    cloud: Cloud
    choices: Choices
    claim: str  # what this run shows
    scaling: Scaling = "none"

    def analysis(self, always_sweep: bool = False) -> Analysis:
        plan = Plan(Recipe(self.cloud.columns, scaling=self.scaling), self.choices, always_sweep=always_sweep)
        analysis = build_analysis(read_table(self.cloud.csv(), "lesson.csv"), plan)
        names = tuple(f"Cluster {cluster + 1}" for cluster in range(analysis.run.k))  # "High x" teaches nothing
        return analysis.renamed(names)

    def elbow(self) -> dict[str, Any]:
        """For the player."""
        sweep = self.analysis(always_sweep=True).sweep
        assert sweep
        return {"ks": list(sweep.runs), "inertias": [run.inertia for run in sweep.runs.values()], "k": self.choices.k}


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    before: Experiment
    control: str
    after: Experiment
    shows_working: bool = False
    shows_elbow: bool = False
