import json
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.cli import main
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.tables import read_table
from kmeans_explorer.web.work import Source
from kmeans_explorer.web.workspace import Workspace

ROOT = Path(__file__).parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def keep_main(monkeypatch):
    """Streamlit leaves its last page as `__main__`, which a later test's worker processes would run again."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def customers_csv():
    return SAMPLES["customers"].csv()


@pytest.fixture(scope="session")
def customers(customers_csv):
    """The generated sample, analysed with no setting touched."""
    return analyse(read_table(customers_csv, "customers.csv"), choices=Choices())


@pytest.fixture
def folder(tmp_path, monkeypatch, customers_csv):
    """The working folder, holding customers.csv."""
    (tmp_path / "customers.csv").write_bytes(customers_csv)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(capsys):
    """Runs a command that should succeed. Returns what it printed, parsed if --json was given."""

    def run(*arguments):
        code = main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert (code, printed.err) == (0, "")
        return json.loads(printed.out) if "--json" in arguments else printed.out

    return run


@pytest.fixture
def open_page():
    """Runs one page without a browser, on a file's bytes or on nothing. Returns the AppTest and its workspace."""
    from streamlit.testing.v1 import AppTest

    from kmeans_explorer.web.state import TAB_WORKSPACE

    def run(name, data=None, file_name="table.csv"):
        workspace = Workspace()
        if data is not None:
            workspace.load(Source(file_name, data))
        page = AppTest.from_file(ROOT / "pages" / f"{name}.py", default_timeout=60)
        page.session_state[TAB_WORKSPACE] = workspace
        page.run()
        assert not page.exception
        return page, workspace

    return run
