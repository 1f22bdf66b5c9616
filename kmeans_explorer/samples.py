"""Tables to try the app on. Each is a CSV file's bytes, so it takes the same way in as an upload."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd

from kmeans_explorer.features import Recipe


@dataclass(frozen=True)
class Sample:
    title: str
    about: str
    frame: Callable[[], pd.DataFrame]
    recipe: Recipe = field(default_factory=Recipe)  # that it opens with

    def csv(self) -> bytes:
        return self.frame().to_csv(index=False, lineterminator="\n").encode()


def _customers() -> pd.DataFrame:
    # Share of customers, then mean age, income, spending score, visits a month and chance of shopping online.
    segments = np.array(
        [
            [0.32, 45, 56_000, 50, 5.0, 0.4],
            [0.22, 25, 29_000, 76, 9.0, 0.8],
            [0.18, 35, 98_000, 82, 12.0, 0.6],
            [0.16, 55, 104_000, 20, 2.5, 0.3],
            [0.12, 66, 27_000, 22, 2.0, 0.1],
        ]
    )
    rows = 600
    rng = np.random.default_rng(7)
    _, age, income, spending, visits, online = segments[rng.choice(len(segments), rows, p=segments[:, 0])].T
    return pd.DataFrame(
        {
            "Customer ID": [f"{number:04d}" for number in range(1, rows + 1)],
            "Age": np.clip(rng.normal(age, 5.5), 18, 90).astype(int),
            "Income": rng.normal(income, 4_000 + 0.08 * income).round(-2).astype(int),
            "Spending score": np.clip(rng.normal(spending, 8), 1, 100).astype(int),
            "Visits per month": rng.normal(visits, 0.6 + 0.12 * visits).clip(0.2).round(1),
            "Channel": np.where(rng.random(rows) < online, "Online", "In store"),
            "Region": rng.choice(["North", "East", "South", "West"], rows),
        }
    )


def _bundled(name: str, class_column: str) -> pd.DataFrame:
    from sklearn import datasets  # a second to import, so not before it is asked for

    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    return bunch.data.assign(**{class_column: bunch.target_names[bunch.target]})


SAMPLES = {
    "customers": Sample("Customers", "600 generated shoppers: age, income, spending and visits.", _customers),
    "iris": Sample("Iris", "150 flowers, four measurements (Anderson, Fisher).", partial(_bundled, "iris", "species")),
    "wine": Sample("Wine", "178 wines, 13 chemical measurements (Forina).", partial(_bundled, "wine", "cultivar")),
    "breast-cancer": Sample(
        "Breast cancer",
        "569 biopsies, 30 measurements of cell nuclei (Wolberg, Street, Mangasarian).",
        partial(_bundled, "breast_cancer", "diagnosis"),
    ),
    "digits": Sample(
        "Digits", "1,797 handwritten digits, 64 pixels (Alpaydin, Kaynak).", partial(_bundled, "digits", "class")
    ),
}
