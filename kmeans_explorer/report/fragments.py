"""The templates. Cards, sizes and tables are written once, as HTML, for both the Clusters page and the report."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from kmeans_explorer.wording import counted, percent

TEMPLATES = Environment(
    loader=PackageLoader("kmeans_explorer.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(percent=percent, counted=counted)


def fragment(macro: str, *arguments: Any) -> str:
    return str(getattr(TEMPLATES.get_template("fragments.html").module, macro)(*arguments))
