"""Imports run one way, and the command line loads only what it needs."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_core_needs_only_numpy():
    packages = {name.split(".")[0] for path in (ROOT / "kmeans_core").rglob("*.py") for name in imports(path)}
    assert packages - sys.stdlib_module_names == {"kmeans_core", "numpy"}


def test_only_the_ui_touches_streamlit_and_nothing_below_it_looks_up():
    package = ROOT / "kmeans_explorer"
    below_ui = [path for path in package.rglob("*.py") if package / "web" not in path.parents]
    assert len(below_ui) > 20
    upward = ("streamlit", "kmeans_explorer.web", "pages", "app.")
    assert [(path.name, name) for path in below_ui for name in imports(path) if name.startswith(upward)] == []


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", {"numpy", "pyarrow"}),
        ("fit customers.csv -o out.csv --save model.json", {"sklearn", "scipy", "plotly", "streamlit"}),
    ],
)
def test_the_command_line_leaves_heavy_libraries_alone(folder, arguments, unwanted):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from kmeans_explorer.cli import main; sys.exit(main())"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments.split()], capture_output=True, text=True, check=True
    )
    loaded = set(done.stderr.split())
    assert "kmeans_explorer.cli" in loaded
    assert not unwanted & loaded
