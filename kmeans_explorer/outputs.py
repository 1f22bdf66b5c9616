"""What a person chooses about the labelled file."""

from dataclasses import dataclass
from typing import Literal

from kmeans_explorer.settings import Declared, setting

Extra = Literal["name", "distance", "runner-up", "margin", "pca"]

EXTRAS: dict[Extra, str] = {
    "distance": "Distance to its centre",
    "runner-up": "Runner-up cluster",
    "margin": "Margin over the runner-up",
    "pca": "PCA coordinates",
}


@dataclass(frozen=True)
class Output(Declared):
    extras: tuple[Extra, ...] = setting((), "--add", f"more columns: {', '.join(EXTRAS)}", "COLUMN")
    with_names: bool = setting(True, "--no-names", "leave out the column cluster_name")
    lines: bool = setting(False, "--lines", "with --group-by, write every line of the log and not one row for each")
