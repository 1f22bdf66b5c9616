"""Opening gzip and zip files, within the limit on unpacked bytes."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.size import check_unpacked
from kmeans_explorer.wording import quoted_list

ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
BLOCK = 1 << 24
DAMAGED = "The workbook or zip file is damaged or was cut short. Save it again."

_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}


def unpack(data: bytes) -> bytes:
    """The file inside a gzip file, or inside a zip file that holds just one. Anything else as it is."""
    if data.startswith(b"\x1f\x8b"):
        return _gunzip(data)
    return _unzip(data) if data.startswith(ZIP) else data


def is_workbook(unpacked: bytes) -> bool:
    return unpacked.startswith((ZIP, OLD_EXCEL))


def _gunzip(data: bytes) -> bytes:
    whole = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as packed:
            while block := packed.read(BLOCK):
                whole.write(block)
                check_unpacked(whole.tell(), len(data))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("The gzip file is damaged or was cut short. Download or pack it again.") from error
    return whole.getvalue()


@contextmanager
def opened_zip(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(DAMAGED) from error


def _unzip(data: bytes) -> bytes:
    with opened_zip(data) as archive:
        # Python reads no more of a part than its stated size.
        check_unpacked(sum(part.file_size for part in archive.infolist()), len(data))
        names = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX")]
        if _WORKBOOK_PARTS.intersection(names):
            return data
        if len(names) != 1:
            raise InputError(f"The zip file holds several files ({quoted_list(names)}). Unpack it and choose one.")
        return archive.read(names[0])
