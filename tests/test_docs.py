"""Every example in the manual runs, and every link leads somewhere."""

import re
import shlex
from functools import cache
from pathlib import Path

import pytest

from kmeans_explorer.samples import SAMPLES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@cache
def sample_csv(key):
    return SAMPLES[key].csv()


def examples(language):
    for page in PAGES:
        if blocks := re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
            yield pytest.param("".join(blocks), id=page.name)


@pytest.fixture(autouse=True)
def samples(folder):
    """The manual's examples read these, beside customers.csv."""
    for key in ("survey", "sales", "load-curves", "towns"):
        (folder / f"{key}.csv").write_bytes(sample_csv(key))


@pytest.mark.parametrize("code", list(examples("python")))
def test_python_examples(folder, code):
    exec(code, {})


@pytest.mark.parametrize("script", [block for block in examples("sh") if "kmeans-explorer " in block.values[0]])
def test_command_examples(folder, cli, script):
    lines = [shlex.split(line, comments=True) for line in script.replace("\\\n", " ").splitlines()]
    for arguments in (line[1:] for line in lines if line[:1] == ["kmeans-explorer"]):
        assert cli(*arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
