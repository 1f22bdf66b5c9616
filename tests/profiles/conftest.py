import pandas as pd
import pytest

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.tables import read_table


@pytest.fixture(scope="session")
def table_of():
    return lambda columns: read_table(pd.DataFrame(columns).to_csv(index=False).encode(), "table.csv")


@pytest.fixture(scope="session")
def clustered(table_of):
    """Clusters a mapping of columns. Those not named in `describe` are used."""

    def run(columns, k, describe=(), scaling="standard", **recipe):
        use = tuple(name for name in columns if name not in describe)
        return analyse(
            table_of(columns), Recipe(use, describe, scaling=scaling, **recipe), Choices(k=k, search=k <= 10)
        )

    return run
