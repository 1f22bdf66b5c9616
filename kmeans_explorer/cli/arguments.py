"""The commands and their arguments. The flags for settings follow from their declarations."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from kmeans_explorer.cli.flags import add_flags


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if re.match("unrecognized arguments: [^-]", message):
            message += ". For several files, give their folder or a glob in quotes, and --dask"
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parse(words: Sequence[str]) -> Namespace:
    root = _Parser(prog="kmeans-explorer", description="Find the groups in a table. With no command, starts the app.")
    root.add_argument("--version", action="version", version=f"%(prog)s {version('kmeans-explorer')}")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (summary, add_arguments) in _COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # the settings bring numpy and Arrow with them, which a bare --help can do without
            add_arguments(subparser)
    return root.parse_args(words)


def _app(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table or saved model to open")
    parser.add_argument("--port", type=_port, metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _inspect(parser: ArgumentParser) -> None:
    from kmeans_explorer.features import Recipe

    _reading(parser)
    add_flags(parser, "columns and rows", Recipe)


def _elbow(parser: ArgumentParser) -> None:
    from kmeans_explorer.choices import Choices

    _inspect(parser)
    add_flags(parser, "clustering", Choices, omit=("k", "start", "names"))


def _fit(parser: ArgumentParser) -> None:
    from kmeans_explorer.choices import Choices

    _inspect(parser)
    add_flags(parser, "clustering", Choices)
    add = _writing(parser, required=False)
    add("--save", type=Path, metavar="MODEL.json", help="save a model, to label later files with")
    add("--replay", type=Path, metavar="PAGE.html", help="write the replay as one page; it holds the plotted rows")
    add("--report", type=Path, metavar="PAGE.html", help="write a report as one page")


def _apply(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL.json", help="saved by the app or by fit --save")
    _reading(parser)
    _writing(parser, required=True)


def _reading(parser: ArgumentParser) -> None:
    from kmeans_explorer.tables import ReadOptions

    parser.add_argument("file", type=Path, metavar="FILE", help="delimited text, Excel, Parquet, SPSS, Stata or ARFF")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_flags(parser, "reading (found from the file unless given)", ReadOptions)


def _writing(parser: ArgumentParser, required: bool) -> Callable[..., object]:
    """Returns the way to add further outputs."""
    from kmeans_explorer.outputs import Output

    add_flags(parser, "labelled data", Output)
    add = parser.add_argument_group("outputs").add_argument
    add("-o", "--output", type=Path, required=required, metavar="OUT", help="a .csv, .xlsx or .parquet file")
    add(
        "--dask",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="FILE is a folder or glob of parts and OUT a folder; with no scheduler's address, use this machine",
    )
    return add


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to 65535")
    return int(text)


_COMMANDS = {
    "app": ("open the app in a browser", _app),
    "inspect": ("show how a file is read, and which columns would be used", _inspect),
    "elbow": ("show the evidence for each number of clusters", _elbow),
    "fit": ("find clusters and label every row", _fit),
    "apply": ("label a new file with a saved model", _apply),
}
