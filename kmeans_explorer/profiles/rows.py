"""The rows that show a cluster best: its most typical, its most borderline and its most outlying."""

from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.analysis import Analysis

ROWS_OF_EACH_KIND = 5


@dataclass(frozen=True, eq=False)
class RowList:
    rows: Ints  # in the table, from 0
    distances: Floats
    runners_up: Ints
    runner_up_distances: Floats


@dataclass(frozen=True, eq=False)
class NotableRows:
    typical: RowList  # nearest to the centre
    borderline: RowList  # nearly as near to another centre; none when there is no other
    outlying: RowList  # farthest from the centre


def notable_rows(analysis: Analysis, cluster: int) -> NotableRows:
    """The cluster must have a row."""
    features, run = analysis.features, analysis.run
    members = np.flatnonzero(run.labels == cluster)
    distances, runner_up_distances = (each[members] for each in analysis.distances)
    runners_up = analysis.assignment.runners_up[members]

    def least(measure: Floats, count: int = ROWS_OF_EACH_KIND) -> RowList:
        count = min(count, len(measure))
        contenders = np.flatnonzero(measure <= np.partition(measure, count - 1)[count - 1])
        best = contenders[np.argsort(measure[contenders], kind="stable")[:count]]
        return RowList(features.rows[members[best]], distances[best], runners_up[best], runner_up_distances[best])

    # In a small cluster, no row is both typical and outlying.
    return NotableRows(
        typical=least(distances, min(ROWS_OF_EACH_KIND, (len(members) + 1) // 2)),
        borderline=least(runner_up_distances - distances, ROWS_OF_EACH_KIND if run.k > 1 else 0),
        outlying=least(-distances, min(ROWS_OF_EACH_KIND, len(members) // 2)),
    )
