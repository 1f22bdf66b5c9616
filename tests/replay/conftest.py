import gzip
import json

import numpy as np
import pytest

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.projection import default_view
from kmeans_explorer.replay import replay_payload
from kmeans_explorer.tables import read_table


@pytest.fixture
def analysed():
    """The unscaled analysis of a matrix, from the given centres or with the given choices."""

    def make(X, start=None, **choices):
        X = np.asarray(X, dtype=float).reshape(len(X), -1)
        names = tuple(f"c{i}" for i in range(X.shape[1]))
        lines = [",".join(names), *(",".join(map(str, row)) for row in X.tolist())]
        if start is not None:
            choices["start"] = np.asarray(start, dtype=float).reshape(len(start), -1)
        return analyse(
            read_table("\n".join(lines).encode(), "t.csv"), Recipe(names, scaling="none"), Choices(**choices)
        )

    return make


@pytest.fixture
def scene_of():
    """What the browser is sent, with each paint as a list of numbers."""

    def unpack(analysis, view=None, rival=None):
        scene = json.loads(gzip.decompress(replay_payload(analysis, view or default_view(analysis.features), rival)))
        for run in scene["runs"]:
            run["paints"] = [[ord(character) - ord("0") for character in paint] for paint in run["paints"]]
        return scene

    return unpack
