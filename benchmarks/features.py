"""Each kind of job through Python and the command line, at its usual size and ten times that.

python -m benchmarks.features
"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.sales_log import sales_log
from benchmarks.timing import timed
from benchmarks.whole_job import COMMAND, groups, measured
from kmeans_explorer import explore

ANSWERS = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])


def amounts(rows: int) -> pd.DataFrame:
    return np.exp(groups(rows)).round(2)


def survey(rows: int) -> pd.DataFrame:
    scores = (2 + 0.7 * groups(rows, 12)).round().clip(0, 4).astype(int)
    return pd.DataFrame(ANSWERS[scores]).add_prefix("Question ")


def categories(rows: int) -> pd.DataFrame:
    values = groups(rows, 10)
    levels = {f"kind {at}": (f"level {at}." + values.pop(f"x{at}").round().astype(int).astype(str)) for at in range(7)}
    return values.assign(**levels)


def curves(rows: int) -> pd.DataFrame:
    rng, hours = np.random.default_rng(0), np.arange(24)
    shapes = 0.3 + np.exp(-np.square((hours - rng.choice([2, 7, 13, 19], (rows, 1))) / 2.5))
    loads = shapes * rng.lognormal(0, 0.9, (rows, 1)) * rng.lognormal(0, 0.15, (rows, 24))
    return pd.DataFrame(loads.round(3), columns=[f"{hour:02}:00" for hour in hours])


def places(rows: int) -> pd.DataFrame:
    degrees = (groups(rows, 2) + np.array([48, 11])).set_axis(["Latitude", "Longitude"], axis=1).round(4)
    return degrees.assign(Population=np.random.default_rng(0).lognormal(8, 1, rows).round())


# The table, its usual number of rows, and its settings.
JOBS = {
    "skewed amounts": (amounts, 10_000, {}),
    "survey": (survey, 2_000, {}),
    "categories": (categories, 7_000, {"categories": True}),
    "sales log": (lambda lines: sales_log(lines).to_pandas(), 100_000, {"group_by": "CustomerID"}),
    "load curves": (curves, 5_000, {"rows": "shape"}),
    "weighted places": (places, 5_000, {"weight": "Population"}),
}


def as_flags(settings: dict[str, object]) -> list[object]:
    flags = {f"--{name.replace('_', '-')}": value for name, value in settings.items()}
    return [word for flag, value in flags.items() for word in ([flag] if value is True else [flag, value])]


def main(folder: Path) -> None:
    file, output, model = folder / "table.csv", folder / "out.csv", folder / "model.json"
    print(f"{'seconds':16} {'rows':>10} {'explore':>8} {'profile':>8} {'report':>8} {'fit':>8} {'apply':>8}")
    for name, (make, usual, settings) in JOBS.items():
        for rows in usual, 10 * usual:
            frame = make(rows)
            frame.to_csv(file, index=False)
            exploring, result = timed(partial(explore, frame, **settings))
            seconds = [
                exploring,
                timed(partial(getattr, result, "profile"))[0],
                timed(result.report)[0],
                measured(COMMAND, "fit", file, *as_flags(settings), "-o", output, "--save", model)[0],
                measured(COMMAND, "apply", model, file, "-o", output)[0],
            ]
            print(f"{name:16} {rows:10,}", *(f"{each:8.2f}" for each in seconds), flush=True)


if __name__ == "__main__":
    explore(groups(100)).report()  # so that no job pays for the imports
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
