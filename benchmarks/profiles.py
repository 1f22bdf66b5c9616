"""How long the Clusters page's parts and the report take: `python -m benchmarks.profiles`."""

import numpy as np
import pandas as pd

from benchmarks.timing import timed
from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.naming import suggest_names
from kmeans_explorer.profiles import (
    cluster_cards,
    contrasts_of,
    find_rules,
    notable_rows,
    profile_table,
    spread_of,
    takeaways,
)
from kmeans_explorer.report import report_page
from kmeans_explorer.tables import read_table

SHAPES = [(20_000, 10, 8), (1_000_000, 10, 8), (200, 5_000, 8), (20_000, 10, 100)]  # rows, columns, k


def grouped_analysis(rows, columns, k):
    rng = np.random.default_rng(0)
    groups = rng.integers(k, size=rows)
    frame = pd.DataFrame(rng.normal(size=(k, columns))[groups] * 2 + rng.normal(size=(rows, columns))).add_prefix("x")
    frame["kind"] = np.array(list("abcde"))[groups % 5]
    return analyse(read_table(frame.to_parquet(), "groups.parquet"), choices=Choices(k=k, search=False))


def jobs(analysis):
    contrasts = contrasts_of(analysis)
    return {
        "names": lambda: suggest_names(analysis.features, analysis.run, analysis.averages),
        "cards": lambda: cluster_cards(analysis, contrasts_of(analysis)),
        "profile and findings": lambda: takeaways(analysis, profile_table(analysis)),
        "distribution": lambda: spread_of(analysis, "x0"),
        "rows": lambda: notable_rows(analysis, 0),
        "rules": lambda: find_rules(analysis, contrasts),
        "report": lambda: report_page(analysis),
    }


if __name__ == "__main__":
    for rows, columns, k in SHAPES:
        named = jobs(grouped_analysis(rows, columns, k)).items()
        times = (f"{name} {1000 * timed(job, repeats=3)[0]:.0f} ms" for name, job in named)
        print(f"{rows:,} x {columns:,}, k={k}:", ", ".join(times))
