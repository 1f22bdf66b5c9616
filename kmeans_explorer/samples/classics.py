"""Tables that come with scikit-learn. Its files are read directly, since importing it takes a second."""

from collections.abc import Sequence
from importlib.metadata import distribution

import numpy as np
import pandas as pd


def iris() -> pd.DataFrame:
    names = [f"{part} {side} (cm)" for part in ("sepal", "petal") for side in ("length", "width")]
    return _read("iris.csv", names, "species", ["setosa", "versicolor", "virginica"])


def wine() -> pd.DataFrame:
    names = """alcohol malic_acid ash alcalinity_of_ash magnesium total_phenols flavanoids nonflavanoid_phenols
        proanthocyanins color_intensity hue od280/od315_of_diluted_wines proline"""
    return _read("wine_data.csv", names.split(), "cultivar", ["class_0", "class_1", "class_2"])


def breast_cancer() -> pd.DataFrame:
    traits = ["radius", "texture", "perimeter", "area", "smoothness", "compactness", "concavity", "concave points"]
    traits += ["symmetry", "fractal dimension"]
    names = [form.format(trait) for form in ("mean {}", "{} error", "worst {}") for trait in traits]
    return _read("breast_cancer.csv", names, "diagnosis", ["malignant", "benign"])


def digits() -> pd.DataFrame:
    names = [f"pixel_{row}_{column}" for row in range(8) for column in range(8)]
    return _read("digits.csv.gz", names, "class", range(10), skipped_lines=0)


def _read(file: str, names: list[str], kind: str, classes: Sequence[object], skipped_lines: int = 1) -> pd.DataFrame:
    """Each line ends with the number of its class."""
    path = distribution("scikit-learn").locate_file(f"sklearn/datasets/data/{file}")
    values = np.loadtxt(str(path), delimiter=",", skiprows=skipped_lines)
    return pd.DataFrame(values[:, :-1], columns=names).assign(**{kind: np.array(classes)[values[:, -1].astype(int)]})
