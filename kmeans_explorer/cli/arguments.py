"""The command line's flags. Whatever can be set in the app has one."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

# Spelled out here because importing their owners would slow --help; a test keeps them equal.
INITS = ("k-means++", "random", "random-range", "farthest")
SCALINGS = ("standard", "none", "min-max", "robust")
EXTRAS = ("name", "distance", "runner-up", "margin", "pca")

_SPELLINGS = {
    **{"comma": ",", "point": ".", "semicolon": ";", "tab": "\t", "\\t": "\t", "bar": "|", "space": " ", "spaces": " "},
    **{"standardise": "standard", "standardize": "standard", "minmax": "min-max", "kmeans++": "k-means++"},
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if re.match("unrecognized arguments: [^-]", message):
            message += ". For several files, give their folder or a glob in quotes, and --dask"
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parser() -> ArgumentParser:
    root = _Parser(prog="kmeans-explorer", description="Find the groups in a table. With no command, starts the app.")
    root.add_argument("--version", action="version", version=f"%(prog)s {version('kmeans-explorer')}")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *flag_groups: Callable[[ArgumentParser], None]) -> None:
        subparser = commands.add_parser(name, help=summary, description=summary)
        for add_flags in flag_groups:
            add_flags(subparser)

    command("app", "open the app in a browser", _serving)
    command("inspect", "show how a file is read, and which columns would be used", _reading)
    command("elbow", "show the evidence for each number of clusters", _reading, _preparing, _sweeping)
    command("fit", "find clusters and label every row", _reading, _preparing, _sweeping, _fitting, _writing)
    command("apply", "label a new file with a saved model", _model, _reading, partial(_writing, required=True))
    return root


def _serving(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table or saved model to open")
    parser.add_argument("--port", type=_whole(1, 65535), metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _model(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL.json", help="saved by the app or by fit --save")


def _reading(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="delimited text (also gzipped), Excel or Parquet")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    group = parser.add_argument_group("reading (found from the file unless given)")
    add = group.add_argument
    add("--encoding", metavar="NAME", help="such as utf-8, utf-16, cp1252 or gb18030")
    add("--separator", type=_spelled, metavar="MARK", help="comma, semicolon, tab, bar, space, or the character")
    add("--decimal", type=_spelled, choices=(".", ","), metavar="MARK", help="point or comma")
    add("--header-row", type=_whole(0), metavar="N", help="the line that holds the names; 0 if there is none")
    add("--sheet", metavar="NAME", help="a workbook's sheet")
    add = group.add_mutually_exclusive_group().add_argument
    add("--keep-codes", action="store_true", help="treat codes such as -999 as values, not as missing")
    add("--code", action="append", type=_code, default=[], metavar="NAME=N", help="in this column, N means missing")


def _preparing(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("columns (see what inspect would choose)").add_argument
    add_names = partial(add, action="extend", nargs="+", default=[], metavar="NAME")
    add_names("--columns", help="cluster on these only")
    add_names("--describe", help="keep these out of the clustering, but describe the clusters by them")
    add_names("--ignore", help="keep these out altogether")
    add_names("--log", help="take the logarithm of these")
    add("--scale", type=_spelled, choices=SCALINGS, default="standard", help="default: standard")
    add("--gaps", choices=("fill", "drop"), default="fill", help="fill with the median (default), or leave the row out")


def _sweeping(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("clustering").add_argument
    add("--k-min", type=_whole(1), default=1, metavar="N", help="the smallest k to try; default: 1")
    add("--k-max", type=_whole(1), metavar="N", help="the largest; default: 10, or more if the evidence calls for it")
    add("--init", type=_spelled, choices=INITS, default=INITS[0], help="where the centres start; default: k-means++")
    add("--seed", type=_whole(0), default=0, metavar="N", help="default: 0")
    add("--no-search", dest="search", action="store_false", default=None, help="run the textbook algorithm only")


def _fitting(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("one run").add_argument
    add("-k", type=_whole(1), metavar="N", help="the number of clusters; default: the suggestion")
    add("--start", metavar="JSON", help="start from these centres: a list of lists, in scaled units")
    add("--search", action="store_true", default=None, help="search after --start too")
    add("--save", type=Path, metavar="MODEL.json", help="save a model, to label later files with")
    add("--replay", type=Path, metavar="PAGE.html", help="write the replay as one page; it holds the plotted rows")
    add("--report", type=Path, metavar="PAGE.html", help="write a report as one page")


def _writing(parser: ArgumentParser, required: bool = False) -> None:
    add = parser.add_argument_group("labelled data").add_argument
    add("-o", "--output", type=Path, required=required, metavar="OUT", help="a .csv, .xlsx or .parquet file")
    add("--add", action="extend", nargs="+", choices=EXTRAS, default=[], metavar="COLUMN", help=", ".join(EXTRAS))
    add(
        "--dask",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="FILE is a folder or glob of parts and OUT a folder; with no scheduler's address, use this machine",
    )


def _spelled(text: str) -> str:
    return text if len(text) == 1 else _SPELLINGS.get(text.lower(), text.lower())


def _code(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    with suppress(ValueError):
        if name and math.isfinite(float(number)):
            return name, float(number)
    raise ArgumentTypeError(f"{text!r} is not a column's name and a number, such as Age=99")


def _whole(least: int, most: int | None = None) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= (most or int(text)):
            wanted = f"from {least} to {most}" if most else f"of {least} or more"
            raise ArgumentTypeError(f"{text!r} is not a whole number {wanted}")
        return int(text)

    return parse
