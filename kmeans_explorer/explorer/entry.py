"""The one call that does the whole job."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from kmeans_explorer.analysis import Plan, build_analysis
from kmeans_explorer.choices import Choices
from kmeans_explorer.explorer.keywords import check_keywords
from kmeans_explorer.explorer.pandas_data import Data, File, read_data
from kmeans_explorer.explorer.result import Result
from kmeans_explorer.features import Recipe
from kmeans_explorer.files import read_input
from kmeans_explorer.model import load_model
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import ReadOptions


def explore(data: Data, k: int | None = None, *, model: File | Model | None = None, **settings: Any) -> Result:
    """Finds the groups in a DataFrame, an array or a file. With no `k`, the evidence picks one.

    `settings` are the command line's flags as keywords, such as `columns=["Age", "Income"]` or `scale="standard"`.
    With a saved `model`, its clusters label the rows and nothing is fitted.
    """
    settings |= {} if k is None else {"k": k}
    check_keywords(settings, *([ReadOptions] if model else [ReadOptions, Recipe, Choices]))
    if isinstance(model, str | os.PathLike):
        model = load_model(read_input(Path(model)), Path(model).name)
    table, frame = read_data(data, ReadOptions.from_keywords(settings), model)
    if frame is not None and not isinstance(data, pd.DataFrame):  # an array holds nothing but what is to be clustered
        settings.setdefault("columns", [column.name for column in table.columns if column.numbers is not None] or None)
    plan = Plan(Recipe.from_keywords(settings), Choices.from_keywords(settings), model)
    return Result(build_analysis(table, plan), frame, Path(data) if isinstance(data, str | os.PathLike) else None)
