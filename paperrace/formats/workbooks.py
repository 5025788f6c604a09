"""The rows of an .xlsx or .ods workbook as its owner sees them.

Both are zipped XML. No library gives hidden rows, merged cells and Strict Open XML together.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from paperrace.errors import PaperraceError
from paperrace.formats.grids import MOST_COLUMNS, Row
from paperrace.formats.text import MOST_BYTES, one_line

UNSTORED = "#FORMULA!"  # stands for a formula that was saved without its value
MOST_MERGED = 100_000  # cells


class Merge(NamedTuple):
    lines: range
    columns: range


def worksheets(data: bytes, source: str, most: int) -> dict[str, list[Row]]:
    """The first `most` filled rows of each visible worksheet, the one left open first."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                raise PaperraceError.of("names.unpacked", file=source)
            found, cells = {}, 0
            read = _ods if "content.xml" in archive.namelist() else _xlsx
            for title, rows, merges in read(archive):
                filled = list(islice((row for row in rows if any(row.cells)), most))
                # A few bytes can repeat a cell a million times.
                if (cells := cells + sum(len(row.cells) for row in filled)) > MOST_BYTES // 2:
                    raise PaperraceError.of("names.unpacked", file=source)
                if filled:
                    found[title] = _merged(filled, merges)
            return found
    except PaperraceError:
        raise
    except Exception:  # A damaged workbook fails in many ways.
        raise PaperraceError.of("names.workbook", file=source) from None


def _merged(rows: list[Row], merges: Iterable[Merge]) -> list[Row]:
    """The rows, all as wide as the widest, each knowing what its merged cells show."""
    width = max(len(row.cells) for row in rows)
    found = {
        row.line: Row(row.line, row.cells + ("",) * (width - len(row.cells)), row.hidden)
        for row in rows
    }
    shown: dict[int, dict[int, str]] = {}
    places = ((m, line, n) for m in merges if m.columns for line in m.lines for n in m.columns)
    for merge, line, column in islice(places, MOST_MERGED):
        if top := found.get(merge.lines[0]):
            shown.setdefault(line, {})[column] = top.cell(merge.columns[0])
    return [row._replace(merged=shown.get(line, {})) for line, row in found.items()]


# Names are matched without their namespaces, which are all that Strict Open XML changes.
def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _get(element: Element, name: str, default: str = "") -> str:
    return next((v for key, v in element.items() if key.rpartition("}")[2] == name), default)


Sheets = Iterator[tuple[str, Iterator[Row], list[Merge]]]  # The merges fill as the rows are read.


def _xlsx(archive: zipfile.ZipFile) -> Sheets:
    book = fromstring(archive.read("xl/workbook.xml"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {_get(n, "Id"): "xl/" + re.sub("^/xl/", "", _get(n, "Target")) for n in links}
    strings = [
        _string(item)
        for link in links
        if _get(link, "Type").endswith("/sharedStrings")
        for item in fromstring(archive.read(paths[_get(link, "Id")]))
    ]
    view = book.find(".//{*}workbookView")
    active = 0 if view is None else int(view.get("activeTab", 0))
    for _, sheet in sorted(enumerate(book.iterfind(".//{*}sheet")), key=lambda s: s[0] != active):
        if sheet.get("state", "visible") == "visible":
            merges: list[Merge] = []
            rows = _xlsx_rows(archive.read(paths[_get(sheet, "id")]), strings, merges)
            yield sheet.get("name", ""), rows, merges


def _xlsx_rows(xml: bytes, strings: list[str], merges: list[Merge]) -> Iterator[Row]:
    line = 0
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}mergeCell"):
            corners = element.attrib["ref"].split(":")
            (top, left), (bottom, right) = _place(corners[0]), _place(corners[-1])
            merges.append(Merge(range(top, bottom + 1), range(left, right + 1)))
        elif element.tag.endswith("}row"):
            line, column, cells = int(element.get("r", line + 1)), -1, {}
            for cell in element:
                column = _place(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                if len(cell) and column < MOST_COLUMNS:
                    cells[column] = one_line(_value(cell, strings))
            texts = tuple(cells.get(n, "") for n in range(max(cells, default=-1) + 1))
            yield Row(line, texts, element.get("hidden") in ("1", "true"))
            element.clear()


def _place(name: str) -> tuple[int, int]:
    """Line 7 and column 1, for B7."""
    letters, column = name.rstrip("0123456789"), 0
    for letter in letters[:3]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(name[len(letters) :]), column - 1


def _value(cell: Element, strings: list[str]) -> str:
    parts = {_tag(part): part for part in cell}
    kind, value = cell.get("t"), (parts["v"].text if "v" in parts else None)
    if "is" in parts:
        return _string(parts["is"])
    if value is None:
        return UNSTORED if "f" in parts and not (kind == "str" and "v" in parts) else ""
    return strings[int(value)] if kind == "s" else _unescaped(value)


def _string(item: Element) -> str:
    """The runs of text, without the guide to their pronunciation."""
    runs = (run for part in item if _tag(part) != "rPh" for run in part.iter())
    return _unescaped("".join(run.text or "" for run in runs if _tag(run) == "t"))


def _unescaped(text: str) -> str:
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), text)


def _ods(archive: zipfile.ZipFile) -> Sheets:
    content = fromstring(archive.read("content.xml"))
    [book] = content.iterfind("{*}body/{*}spreadsheet")
    unseen = {
        _get(style, "name")
        for style in content.iterfind(".//{*}style")
        if any(_get(part, "display") == "false" for part in style)
    }
    has_settings = "settings.xml" in archive.namelist()
    settings = fromstring(archive.read("settings.xml")).iter() if has_settings else ()
    active = [item.text for item in settings if _get(item, "name") == "ActiveTable"]
    for table in sorted(book.iterfind("{*}table"), key=lambda t: _get(t, "name") not in active):
        if _get(table, "style-name") not in unseen:
            merges: list[Merge] = []
            yield _get(table, "name"), _ods_rows(table, merges), merges


def _ods_rows(table: Element, merges: list[Merge]) -> Iterator[Row]:
    line = 1
    for row in table.iterfind(".//{*}table-row"):
        cells: list[str] = []
        for cell in row:
            down, across = (
                int(_get(cell, f"number-{n}-spanned", "1")) for n in ("rows", "columns")
            )
            if down * across > 1:
                merges.append(
                    Merge(range(line, line + down), range(len(cells), len(cells) + across))
                )
            lines = [_ods_text(part) for part in cell if _tag(part) == "p"]
            unstored = _get(cell, "formula") and not lines and not _get(cell, "value-type")
            text = UNSTORED if unstored else one_line(" ".join(lines) or _get(cell, "value"))
            repeats = int(_get(cell, "number-columns-repeated", "1"))
            cells += [text] * min(repeats, MOST_COLUMNS - len(cells))
        while cells and not cells[-1]:
            cells.pop()
        repeats = int(_get(row, "number-rows-repeated", "1"))
        hidden = _get(row, "visibility", "visible") != "visible"
        if cells:
            yield from (Row(line + n, tuple(cells), hidden) for n in range(repeats))
        line += repeats


def _ods_text(element: Element) -> str:
    if _tag(element) in ("s", "tab", "line-break"):
        return " "
    return (element.text or "") + "".join(_ods_text(part) + (part.tail or "") for part in element)
