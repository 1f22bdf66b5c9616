"""Files on disk: an input is never overwritten, and outputs appear whole or not at all."""

import errno
import json
import os
import re
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import combinations, product
from pathlib import Path
from typing import BinaryIO, cast, get_args

from kmeans_explorer.errors import InputError
from kmeans_explorer.limits import MAX_FILE_BYTES
from kmeans_explorer.tables import Format

CONTENTS = ".kmeans-explorer.json"  # lists what was written to a folder, so that nothing else is ever replaced


def refuse_remote(path: Path) -> None:
    if (scheme := re.match(r"([a-z][a-z0-9+]+):[/\\]", str(path), re.IGNORECASE)) and not path.exists():
        raise InputError(
            f"Remote paths such as {scheme[1]}:// are not supported. Copy or mount the data on this machine."
        )


def read_input(path: Path) -> bytes:
    refuse_remote(path)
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
    for output in outputs:
        refuse_remote(output)
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(output.stat().st_mode):
                raise InputError(f"Cannot write {output}: it is not an ordinary file.")
    for output, source in product(outputs, inputs):
        if _same(output, source):
            raise InputError(f"{output} is also an input, and would be overwritten. Choose another name.")
    for first, second in combinations(outputs, 2):
        if _same(first, second):
            raise InputError(f"{first} is named for two outputs. Give each its own name.")
    for output in outputs:
        _check_writable(output)


def check_output_folder(folder: Path, others: Sequence[Path]) -> None:
    """`others` are the command's inputs and other outputs."""
    refuse_remote(folder)
    place = folder.resolve()
    for other in others:
        if other.resolve().is_relative_to(place) or place.is_relative_to(other.resolve()):
            raise InputError(f"The output folder {folder} has to be apart from {other}. Choose another.")
    if folder.suffix.lower() in (".csv", ".xlsx") or (folder.exists() and not folder.is_dir()):
        raise InputError(f"With --dask, -o names a folder for Parquet parts, and {folder} is the name of a file.")
    _check_writable(folder)
    _check_replaceable(folder)


def _check_writable(output: Path) -> None:
    place = output.resolve()
    if not place.parent.is_dir():
        raise InputError(f"Cannot write {output}: there is no folder {output.parent}.")
    if not os.access(place.parent, os.W_OK):
        raise InputError(f"Cannot write {output}: its folder is read-only.")
    if place.exists() and not os.access(place, os.W_OK):
        raise InputError(f"Cannot write {output}: it is read-only.")
    if place.is_file():
        try:
            place.open("r+b").close()  # Windows refuses this while a spreadsheet has the file open
        except OSError as error:
            raise InputError(f"Cannot write {output}: {error.strerror}. Is it open in another program?") from error


def _check_replaceable(folder: Path) -> None:
    ours = []
    with suppress(OSError, ValueError):
        ours = json.loads((folder / CONTENTS).read_bytes())
    if others := sorted(set(_files_in(folder)).difference(ours)):
        raise InputError(f"Cannot replace {folder}: it holds other files, such as {others[0]}. Name a new folder.")


def _files_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()]


@contextmanager
def all_or_nothing() -> Iterator[Callable[[Path], AbstractContextManager[BinaryIO]]]:
    """Yields a way to open outputs. They are written beside their places, and moved there once all are complete."""
    drafts: dict[Path, Path] = {}

    @contextmanager
    def open_output(path: Path) -> Iterator[BinaryIO]:
        target = path.resolve()
        draft = drafts[target] = _spare_name(target)
        try:
            with draft.open("xb") as sink:
                if target.exists():
                    shutil.copymode(target, draft)
                yield sink
        except OSError as error:
            raise _cannot_write(path, error) from error

    try:
        yield open_output
        for target, draft in drafts.items():
            try:
                draft.replace(target)
            except OSError as error:
                raise InputError(
                    f"Cannot replace {target}: {error.strerror}. Is it open in another program?"
                ) from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """Yields an empty folder beside `path`, which takes its place once it is complete."""
    target = path.resolve()
    draft, discarded = _spare_name(target), _spare_name(target)
    try:
        draft.mkdir()
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        (draft / CONTENTS).write_text(json.dumps([CONTENTS, *_files_in(draft)]))
        _check_replaceable(path)  # again, as the work may have taken hours
        if target.exists():
            target.rename(discarded)
        draft.rename(target)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise _cannot_write(path, error) from error
        raise
    finally:
        if draft.exists():
            if discarded.exists():
                discarded.rename(target)
            draft.rename(discarded)  # so that a worker that is still running cannot add to it
        shutil.rmtree(discarded, ignore_errors=True)


def _spare_name(target: Path) -> Path:
    return target.with_name(f".{secrets.token_hex(6)}.partial")


def _cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write {path}: {error.strerror or error}. No file was changed.")


def _same(first: Path, second: Path) -> bool:
    return first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()
