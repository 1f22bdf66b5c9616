"""Imports run one way, packages are entered by their doors, and the command line loads only what it needs."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = [
    ROOT / "app.py",
    *(path for top in ("pages", "kmeans_core", "kmeans_explorer") for path in (ROOT / top).rglob("*.py")),
]
MODULES = {".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path for path in FILES}
PACKAGES = {name for name, path in MODULES.items() if path.name == "__init__.py"}
# The manual imports the modules of the first, and each page takes the widgets that it needs from the second.
OPEN_PACKAGES = {"kmeans_explorer", "kmeans_explorer.web"}


def imported_by(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                exported = inner in MODULES and f'"{alias.name}"' in MODULES[node.module].read_text("utf-8")
                yield inner if inner in MODULES and not exported else node.module


IMPORTS = {module: set(imported_by(module)) for module in MODULES}


def inside(module, package):
    return f"{module}.".startswith(f"{package}.")


def test_the_core_needs_only_numpy():
    tops = {name.split(".")[0] for module in MODULES if inside(module, "kmeans_core") for name in IMPORTS[module]}
    assert tops - sys.stdlib_module_names == {"kmeans_core", "numpy"}


def test_only_the_pages_and_web_touch_streamlit_and_nothing_below_them_looks_up():
    above = ("app", "pages", "kmeans_explorer.web")
    below = [module for module in MODULES if not any(inside(module, each) for each in above)]
    assert len(below) > 100
    upward = [(m, name) for m in below for name in IMPORTS[m] if any(inside(name, up) for up in (*above, "streamlit"))]
    assert upward == []


def test_a_package_is_entered_through_its_init():
    trespasses = [
        (module, name)
        for module, names in IMPORTS.items()
        for name in names & MODULES.keys()
        if (package := name.rpartition(".")[0]) in PACKAGES - OPEN_PACKAGES
        and not inside(module, package)
        and not (name in PACKAGES and package == "kmeans_core")
    ]
    assert trespasses == []


def test_no_modules_or_packages_import_each_other_in_a_circle():
    """An import counts between the two outermost things that it joins, so a package stands for all that it holds."""
    graph = defaultdict(set)
    for module, names in IMPORTS.items():
        for name in names & MODULES.keys():
            ours, theirs = module.split("."), name.split(".")
            parting = next((at for at, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]), None)
            if parting is not None:
                graph[".".join(ours[: parting + 1])].add(".".join(theirs[: parting + 1]))
    assert len(list(TopologicalSorter(graph).static_order())) > 100  # a circle raises, and names its members


def test_no_two_public_classes_share_a_name():
    homes = defaultdict(list)
    for module, path in MODULES.items():
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(module)
    assert len(homes) > 100
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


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
