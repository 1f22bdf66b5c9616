"""A command and a few lines of Python, each of which gives an analysis's labelled file again from its input.

Both follow from the declared settings. Users' text enters only through `repr` and `quoted_for`, so that it stays text.
"""

from dataclasses import replace
from pathlib import PurePath
from pprint import pformat

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.outputs import Output
from kmeans_explorer.settings import Declared
from kmeans_explorer.shells import Shell, quoted_for
from kmeans_explorer.tables import Format

LISTED_COORDINATES = 400  # given centres that take more come from the saved model instead
SNIPPET_WIDTH = 100


def download_name(analysis: Analysis, ending: str) -> str:
    return f"{PurePath(analysis.source.name.removesuffix('.gz')).stem}-{ending}"


def needs_model(analysis: Analysis) -> bool:
    """Whether the code reads the saved model, under its download name, as well as the file."""
    return bool(analysis.model or (analysis.choices.start and analysis.run.centers.size > LISTED_COORDINATES))


def command_line(
    analysis: Analysis, output: Output | None = None, format: Format = "csv", shell: Shell = "posix"
) -> str:
    """It writes under a name of its own, so that it never replaces the app's download."""
    model = ["apply", _path(download_name(analysis, "model.json"))] if needs_model(analysis) else ["fit"]
    flags = [word for settings in (*_settings(analysis), output or Output()) for word in settings.as_flags()]
    written = _path(download_name(analysis, f"labelled-again.{format}"))
    return quoted_for(shell, ["kmeans-explorer", *model, _path(analysis.source.name), *flags, "-o", written])


def python_snippet(analysis: Analysis) -> str:
    keywords = {"model": download_name(analysis, "model.json")} if needs_model(analysis) else {}
    for settings in _settings(analysis):
        keywords |= settings.as_keywords()
    arguments = [repr(analysis.source.name), *(_keyword(name, value) for name, value in keywords.items())]
    call = f"result = explore({', '.join(arguments)})"
    if len(call) > SNIPPET_WIDTH or "\n" in call:
        call = "\n".join(["result = explore(", *(f"    {argument}," for argument in arguments), ")"])
    labels = "labels = result.labels + 1  # the app numbers clusters from 1"
    return f"from kmeans_explorer import explore\n\n{call}\n{labels}\n"


def _settings(analysis: Analysis) -> list[Declared]:
    """The reading is spelled out as it was done, so that nothing is left to a guess."""
    reading = analysis.source.reading
    if needs_model(analysis):
        known = analysis.model.reading.codes if analysis.model else reading.codes
        codes = tuple(code for code in reading.codes if code not in known)
        set_aside = bool(known) and set(known).isdisjoint(reading.codes)  # as --keep-codes does to a model's codes
        return [replace(reading, codes=codes, missing_codes=not set_aside)]
    choices = analysis.choices
    names = analysis.names if analysis.names != analysis.suggested_names else ()
    choices = replace(choices, k=None if choices.start else analysis.run.k, k_min=1, k_max=None, names=names)
    return [reading, analysis.features.recipe, choices]


def _keyword(name: str, value: object) -> str:
    indent = " " * len(f"    {name}=")
    return f"{name}=" + pformat(value, width=SNIPPET_WIDTH - len(indent), compact=True).replace("\n", f"\n{indent}")


def _path(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name
