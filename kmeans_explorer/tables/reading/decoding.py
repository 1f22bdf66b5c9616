"""From a text file's bytes to UTF-8."""

import codecs
import re
from dataclasses import dataclass

from kmeans_explorer.errors import InputError
from kmeans_explorer.wording import shortened

_BLOCK_BYTES = 1 << 16
_TELLING_BYTES = 50_000
_SAMPLE_LENGTH = 80
_CELL = re.compile(r'[^,;\t|"\r\n]+')


@dataclass(frozen=True)
class Text:
    utf8: bytes  # without a byte order mark
    encoding: str  # that the file had
    sample: str  # some cells that are not ASCII, by which a person can judge the encoding


def decode(data: bytes, encoding: str | None) -> Text:
    is_lines = b"\0" not in data[:1000]  # UTF-16 is not, byte by byte, and nor is a picture
    encoding = encoding or _detect(_telling_lines(data) if is_lines else data[:_TELLING_BYTES])
    try:
        encoding = codecs.lookup(encoding).name
        if encoding in ("ascii", "utf-8-sig"):
            encoding = "utf-8"
        text = data if encoding == "utf-8" and data.isascii() else data.decode(encoding).encode()
    except (UnicodeError, LookupError) as error:
        raise InputError(f"The file is not {encoding} text. Choose another encoding.") from error
    text = text.removeprefix(codecs.BOM_UTF8)
    if re.match(rb"[^\r\n]*+\r\r\n", text):  # Python's csv module on Windows, misused
        text = text.replace(b"\r\r\n", b"\n")
    cells = dict.fromkeys(
        shortened(cell)
        for cell in _CELL.findall(_telling_lines(text)[:_TELLING_BYTES].decode(errors="ignore"))
        if not cell.isascii()
    )
    return Text(text, encoding, shortened(", ".join(cells), _SAMPLE_LENGTH))


def _detect(lines: bytes) -> str:
    if not lines:
        return "utf-8"
    import chardet

    found = chardet.detect(lines, prefer_superset=True, compat_names=False)
    if found["encoding"] is None:
        kind = "a picture" if str(found["mime_type"]).startswith("image/") else "not text"
        raise InputError(f"The file is {kind} ({found['mime_type']}). Choose a CSV, Excel or Parquet file.")
    return found["encoding"]


def _telling_lines(data: bytes) -> bytes:
    """The first lines that are not ASCII. Thousands of lines of figures would drown them."""
    telling, start = b"", 0
    while start < len(data) and len(telling) < _TELLING_BYTES:
        end = data.find(b"\n", start + _BLOCK_BYTES) + 1 or len(data)
        if not (block := data[start:end]).isascii():
            telling += b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
        start = end
    return telling
