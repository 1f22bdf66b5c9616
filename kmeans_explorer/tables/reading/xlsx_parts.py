"""The facts about an .xlsx file's sheets, from its parts."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from xml.etree import ElementTree

import numpy as np

from kmeans_core import Ints
from kmeans_explorer import limits
from kmeans_explorer.tables.reading.objects import changes_meaning
from kmeans_explorer.tables.reading.sheet_facts import Place, SheetFacts
from kmeans_explorer.tables.reading.unpack import BLOCK, opened_zip
from kmeans_explorer.tables.table import DECIMAL_PROPERTY

_BUILT_IN = {"9": "0%", "10": "0.00%", "20": "h:mm", "21": "h:mm:ss", "45": "mm:ss", "46": "[h]:mm:ss", "47": "mm:ss.0"}
_CELL, _ADDRESS = rb"<(?:\w+:)?c ", rb"""[^>]*?\br=["']([A-Za-z]+)([0-9]+)["']"""
_VALUE = re.compile(_CELL + _ADDRESS + rb"[^>]*+(?<!/)>")
_SHARED = re.compile(rb""" t=["']s["'][^>]*>\s*<(?:\w+:)?v>([0-9]{1,9})""")
_PAST_COLUMN_Z = rb""" r=["'][A-Za-z](?:[A-Za-z]|[0-9]{%d})"""  # or in a row with so many digits
_SHORTEST_CELL = 20  # bytes


class XlsxParts:
    def __init__(self, data: bytes) -> None:
        self._data = data

    def facts(self, name: str) -> SheetFacts:
        path = self._paths.get(name, "")
        with opened_zip(self._data) as archive:
            if path not in archive.namelist():
                return SheetFacts(name)
            facts = SheetFacts(name, archive.getinfo(path).file_size, formats=self._formats(path))
        outlying = re.compile(_PAST_COLUMN_Z % len(str(facts.most_cells // 26)))
        seen = [(bool(outlying.search(block)), b"mergeCell" in block) for block in self._blocks(path)]
        if not any(has_merges for _, has_merges in seen):
            facts.merges = []  # which spares the library a second pass over the sheet
        if any(is_outlying for is_outlying, _ in seen):
            for cells in filter(None, map(_VALUE.findall, self._blocks(path))):
                columns, rows = zip(*cells, strict=True)
                facts.rows = max(facts.rows, *map(int, set(rows)))
                facts.columns = max(facts.columns, *map(_column_number, set(columns)))
                facts.values += len(cells)
        if self._text_sizes.max() * facts.size > _SHORTEST_CELL * limits.ALWAYS_UNPACKED_BYTES:
            used = (np.array(_SHARED.findall(block), "S9").astype(int) for block in self._blocks(path))
            facts.text_size = sum(int(self._text_sizes.take(texts + 1, mode="clip").sum()) for texts in used)
        return facts

    def decimal(self) -> str | None:
        found = re.search(rf'name="{DECIMAL_PROPERTY}"><vt:lpwstr>([.,])<'.encode(), self._part("docProps/custom.xml"))
        return found[1].decode() if found else None

    def _formats(self, path: str) -> Iterator[tuple[Place, str]]:
        codes = _BUILT_IN | {
            each.get("numFmtId", ""): each.get("formatCode", "")
            for each in self._find("styles.xml", "numFmts/{*}numFmt")
        }
        styles = (codes.get(style.get("numFmtId", ""), "") for style in self._find("styles.xml", "cellXfs/{*}xf"))
        telling = {b"%d" % at: code for at, code in enumerate(styles) if changes_meaning(code)}
        if telling:
            styled = re.compile(_CELL + rb"""(?=[^>]*?\bs=["'](%s)["'])""" % b"|".join(telling) + _ADDRESS)
            for block in self._blocks(path):
                for style, letters, row in styled.findall(block):
                    yield (int(row) - 1, _column_number(letters) - 1), telling[style]

    @cached_property
    def _paths(self) -> dict[str, str]:
        links = self._find("_rels/workbook.xml.rels", "Relationship")
        targets = {link.get("Id"): "xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/") for link in links}
        return {
            sheet.get("name", ""): targets.get(value, "")
            for sheet in self._find("workbook.xml", "sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }

    @cached_property
    def _text_sizes(self) -> Ints:
        """Of what comes before the first shared text, and then of each, with its markup."""
        sizes = np.array([len(text) for text in re.split(rb"<(?:\w+:)?si\b", self._part("xl/sharedStrings.xml"))])
        sizes[0] = 0
        return sizes

    def _part(self, path: str) -> bytes:
        return b"".join(self._blocks(path))

    def _find(self, part: str, steps: str) -> list[ElementTree.Element]:
        try:
            return ElementTree.fromstring(self._part(f"xl/{part}")).findall("{*}" + steps)
        except (
            ElementTree.ParseError,
            LookupError,
            ValueError,
        ):  # the workbook library judges whether the file is damaged
            return []

    def _blocks(self, path: str) -> Iterator[bytes]:
        """Each ends with a row, so that no cell is cut in two."""
        with opened_zip(self._data) as archive:
            if path not in archive.namelist():
                return
            rest = b""
            with archive.open(path) as part:
                while more := part.read(BLOCK):
                    rows, end, rest = (rest + more).rpartition(b"row>")
                    yield rows + end
            yield rest


@lru_cache(maxsize=1 << 14)
def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))
