"""From a text file's bytes to UTF-8."""

import codecs
import re
from dataclasses import dataclass

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.table import ENCODINGS
from kmeans_explorer.wording import shortened

_BLOCK_BYTES = 1 << 16
_TELLING_BYTES = 50_000
_SAMPLE_LENGTH = 80
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
# Signs such as € and £ belong to no language, and would be taken for letters of any. In Polish, \xb3 is ł.
_LETTER = re.compile(rb"[^\0-\x7f%s]|\xb3[a-z]" % "€£°²³µ½’“”–\xa0".encode("cp1252"))
_CELL = re.compile(r'[^,;\t|"\r\n]+')


@dataclass(frozen=True)
class Text:
    utf8: bytes  # without a byte order mark
    encoding: str  # that the file had
    sample: str  # some cells that are not ASCII, by which a person can judge the encoding


def decode(data: bytes, encoding: str | None) -> Text:
    encoding = encoding or _detect(data)
    try:
        encoding = codecs.lookup(encoding).name
        if encoding in ("ascii", "utf-8-sig"):
            encoding = "utf-8"
        text = data if encoding == "utf-8" and data.isascii() else data.decode(encoding).encode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"The file is not {encoding} text on line {line:,}. Choose another encoding.") from error
    except (UnicodeError, LookupError) as error:
        raise InputError(f"The file is not {encoding} text. Choose another encoding.") from error
    text = text.removeprefix(codecs.BOM_UTF8)
    if re.match(rb"[^\r\n]*+\r\r\n", text):  # Python's csv module on Windows, misused
        text = text.replace(b"\r\r\n", b"\n")
    return Text(text, encoding, _sample(text))


def _sample(text: bytes) -> str:
    cells = _CELL.findall(_lines_with(_NOT_ASCII, text).decode(errors="ignore"))
    return shortened(", ".join(dict.fromkeys(shortened(cell) for cell in cells if not cell.isascii())), _SAMPLE_LENGTH)


def _detect(data: bytes) -> str:
    """chardet's guess. Left to choose from all that it knows, it takes Größe for Icelandic on an old Mac."""
    is_lines = b"\0" not in data[:1000]  # UTF-16 is not, byte by byte, and nor is a picture
    if is_lines and data.isascii():
        return "utf-8"
    import chardet

    found = chardet.detect(
        _lines_with(_LETTER, data) if is_lines else data[:_TELLING_BYTES],
        include_encodings=[*ENCODINGS, "ascii", "utf-8-sig"],
        empty_input_encoding="cp1252",
        prefer_superset=True,
        compat_names=False,
    )
    if found["encoding"] is None:
        kind = "a picture" if str(found["mime_type"]).startswith("image/") else "not text"
        raise InputError(f"The file is {kind} ({found['mime_type']}). Choose a CSV, Excel or Parquet file.")
    return found["encoding"]


def _lines_with(pattern: re.Pattern[bytes], data: bytes) -> bytes:
    """The first of them. They are not ASCII, and thousands of lines of figures would drown them."""
    found, start = b"", 0
    while start < len(data) and len(found) < _TELLING_BYTES:
        end = data.find(b"\n", start + _BLOCK_BYTES) + 1 or len(data)
        if not (block := data[start:end]).isascii():
            found += b"".join(filter(pattern.search, block.splitlines(keepends=True)))
        start = end
    return found
