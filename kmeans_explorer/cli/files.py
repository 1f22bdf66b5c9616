"""Files on disk: an input is never overwritten, and outputs appear whole or not at all."""

import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import combinations, product
from pathlib import Path
from typing import BinaryIO, cast, get_args

from kmeans_explorer.errors import InputError
from kmeans_explorer.limits import MAX_FILE_BYTES
from kmeans_explorer.tables import Format


def read_input(path: Path) -> bytes:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file, or add --dask to read a folder of parts.")
    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        raise InputError(
            f"{path} holds {size / 1e6:,.0f} MB; the limit is {MAX_FILE_BYTES / 1e6:,.0f} MB. "
            "Split it into parts and use --dask."
        )
    return path.read_bytes()


def format_of(path: Path) -> Format:
    if (format := path.suffix.lower().lstrip(".")) not in get_args(Format):
        raise InputError(f"Cannot tell what to write to {path}: its name should end in .csv, .xlsx or .parquet.")
    return cast(Format, format)


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Called before the work, so that nobody waits for a result that has nowhere to go."""
    for output, source in product(outputs, inputs):
        if _same(output, source):
            raise InputError(f"{output} is also an input, and would be overwritten. Choose another name.")
    for first, second in combinations(outputs, 2):
        if _same(first, second):
            raise InputError(f"{first} is named for two outputs. Give each its own name.")
    for output in outputs:
        if output.exists() and not output.is_file():
            raise InputError(f"Cannot write {output}: it is not an ordinary file.")
        if not output.resolve().parent.is_dir():
            raise InputError(f"Cannot write {output}: there is no folder {output.parent}.")


@contextmanager
def all_or_nothing() -> Iterator[Callable[[Path], AbstractContextManager[BinaryIO]]]:
    """Yields a way to open outputs. They are written beside their places, and moved there once all are complete."""
    drafts: dict[Path, Path] = {}

    @contextmanager
    def open_output(path: Path) -> Iterator[BinaryIO]:
        target = path.resolve()
        draft = drafts[target] = target.with_name(f".{secrets.token_hex(6)}.partial")
        try:
            with draft.open("xb") as sink:
                if target.exists():
                    shutil.copymode(target, draft)
                yield sink
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror or error}. No file was changed.") from error

    try:
        yield open_output
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _same(first: Path, second: Path) -> bool:
    return first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()
