"""Every sample, by the key that a link names it with."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pandas as pd

from kmeans_explorer.features import Recipe
from kmeans_explorer.samples import classics, generated


@dataclass(frozen=True)
class Sample:
    title: str
    about: str
    frame: Callable[[], pd.DataFrame]
    recipe: Recipe = field(default_factory=Recipe)  # that it opens with

    def csv(self) -> bytes:
        return self.frame().to_csv(index=False, lineterminator="\n").encode()


SAMPLES = {
    "customers": Sample("Customers", "600 generated shoppers: age, income, spending and visits.", generated.customers),
    "survey": Sample("Survey", "500 generated shoppers agree or disagree with twelve statements.", generated.survey),
    "sales": Sample(
        "Sales log",
        "A year of a generated shop's orders, line by line, from 500 customers.",
        generated.sales,
        Recipe(group_by="Customer ID"),
    ),
    "load-curves": Sample(
        "Load curves",
        "A day's electricity, hour by hour, in 400 generated buildings large and small.",
        generated.load_curves,
        Recipe(rows="shape"),
    ),
    "towns": Sample(
        "Towns",
        "300 generated towns on islands either side of the date line, with their populations.",
        generated.towns,
        Recipe(weight="Population"),
    ),
    "iris": Sample("Iris", "150 flowers, four measurements (Anderson, Fisher).", classics.iris),
    "wine": Sample("Wine", "178 wines, 13 chemical measurements (Forina).", classics.wine),
    "breast-cancer": Sample(
        "Breast cancer",
        "569 biopsies, 30 measurements of cell nuclei (Wolberg, Street, Mangasarian).",
        classics.breast_cancer,
    ),
    "digits": Sample("Digits", "1,797 handwritten digits, 64 pixels (Alpaydin, Kaynak).", classics.digits),
}
