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
MOST_CELLS = MOST_BYTES // 2  # as many as a text file can hold
_LONGEST_COLUMN_NAME = 3  # letters


class _Merge(NamedTuple):
    lines: range
    columns: range


class _Worksheet(NamedTuple):
    title: str
    rows: Iterator[Row]
    merges: list[_Merge]  # which fills as the rows are read


def worksheets(data: bytes, source: str, most_rows: int) -> dict[str, list[Row]]:
    """The first filled rows of each visible worksheet, by title, the one left open first."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _read_workbook(archive, source, most_rows)
    except PaperraceError:
        raise
    except Exception:  # A damaged workbook fails in many ways.
        raise PaperraceError.of("names.workbook", file=source) from None


def _read_workbook(archive: zipfile.ZipFile, source: str, most_rows: int) -> dict[str, list[Row]]:
    if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
        raise PaperraceError.of("names.unpacked", file=source)
    read = _ods_worksheets if "content.xml" in archive.namelist() else _xlsx_worksheets
    rows_by_title = {}
    cell_count = 0
    for title, rows, merges in read(archive):
        filled = list(islice((row for row in rows if any(row.cells)), most_rows))
        cell_count += sum(len(row.cells) for row in filled)
        if cell_count > MOST_CELLS:  # A few bytes can repeat a cell a million times.
            raise PaperraceError.of("names.unpacked", file=source)
        if filled:
            rows_by_title[title] = _with_merges(filled, merges)
    return rows_by_title


def _with_merges(rows: list[Row], merges: Iterable[_Merge]) -> list[Row]:
    """The rows, all as wide as the widest, each knowing what its merged cells show."""
    width = max(len(row.cells) for row in rows)
    by_line = {row.line: row for row in rows}
    covered = (
        (merge, line, column)
        for merge in merges
        if merge.columns
        for line in merge.lines
        for column in merge.columns
    )
    shown: dict[int, dict[int, str]] = {}  # by line and column
    for merge, line, column in islice(covered, MOST_MERGED):
        if top_row := by_line.get(merge.lines[0]):
            shown.setdefault(line, {})[column] = top_row.cell(merge.columns[0])
    return [
        Row(line, row.cells + ("",) * (width - len(row.cells)), row.hidden, shown.get(line, {}))
        for line, row in by_line.items()
    ]


def _tag(element: Element) -> str:
    """An element's tag without its namespace, which is all that Strict Open XML changes."""
    return element.tag.rpartition("}")[2]


def _attribute(element: Element, name: str, default: str = "") -> str:
    """The value of an attribute, in whichever namespace."""
    for key, value in element.items():
        if key.rpartition("}")[2] == name:
            return value
    return default


def _xlsx_worksheets(archive: zipfile.ZipFile) -> Iterator[_Worksheet]:
    book = fromstring(archive.read("xl/workbook.xml"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {
        _attribute(link, "Id"): "xl/" + _attribute(link, "Target").removeprefix("/xl/")
        for link in links
    }
    shared_strings = [
        _xlsx_string(item)
        for link in links
        if _attribute(link, "Type").endswith("/sharedStrings")
        for item in fromstring(archive.read(paths[_attribute(link, "Id")]))
    ]
    sheets = book.findall(".//{*}sheet")
    view = book.find(".//{*}workbookView")
    left_open = 0 if view is None else int(view.get("activeTab", 0))
    if 0 <= left_open < len(sheets):
        sheets.insert(0, sheets.pop(left_open))
    for sheet in sheets:
        if sheet.get("state", "visible") == "visible":
            merges: list[_Merge] = []
            xml = archive.read(paths[_attribute(sheet, "id")])
            yield _Worksheet(sheet.get("name", ""), _xlsx_rows(xml, shared_strings, merges), merges)


def _xlsx_rows(xml: bytes, shared_strings: list[str], merges: list[_Merge]) -> Iterator[Row]:
    """A worksheet's rows. Its merges are added to `merges` as they come."""
    line = 0
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}mergeCell"):
            corners = element.attrib["ref"].split(":")
            top, left = _line_and_column(corners[0])
            bottom, right = _line_and_column(corners[-1])
            merges.append(_Merge(range(top, bottom + 1), range(left, right + 1)))
        elif element.tag.endswith("}row"):
            line = int(element.get("r", line + 1))
            hidden = element.get("hidden") in ("1", "true")
            yield Row(line, _xlsx_cells(element, shared_strings), hidden)
            element.clear()


def _xlsx_cells(row: Element, shared_strings: list[str]) -> tuple[str, ...]:
    """A row's texts. A cell that does not name its place follows the one before."""
    texts = {}
    column = -1
    for cell in row:
        if "r" in cell.attrib:
            _, column = _line_and_column(cell.attrib["r"])
        else:
            column += 1
        if len(cell) > 0 and column < MOST_COLUMNS:
            texts[column] = one_line(_xlsx_value(cell, shared_strings))
    width = max(texts, default=-1) + 1
    return tuple(texts.get(n, "") for n in range(width))


def _line_and_column(cell_name: str) -> tuple[int, int]:
    """Line 7 and column 1, for B7."""
    letters = cell_name.rstrip("0123456789")
    column = 0
    for letter in letters[:_LONGEST_COLUMN_NAME]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(cell_name[len(letters) :]), column - 1


def _xlsx_value(cell: Element, shared_strings: list[str]) -> str:
    """A cell's text. Its parts are an inline string (is), or a value (v) and a formula (f)."""
    parts = {_tag(part): part for part in cell}
    if "is" in parts:
        return _xlsx_string(parts["is"])
    kind = cell.get("t")
    value = parts["v"].text if "v" in parts else None
    if value is None:
        stores_empty_text = kind == "str" and "v" in parts
        return UNSTORED if "f" in parts and not stores_empty_text else ""
    return shared_strings[int(value)] if kind == "s" else _xlsx_unescape(value)


def _xlsx_string(item: Element) -> str:
    """A string's text (t), without the guide to its pronunciation (rPh)."""
    elements = (element for part in item if _tag(part) != "rPh" for element in part.iter())
    texts = (element.text or "" for element in elements if _tag(element) == "t")
    return _xlsx_unescape("".join(texts))


def _xlsx_unescape(text: str) -> str:
    """The text with the character that each escape such as _x000D_ stands for."""
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda escape: chr(int(escape[1], 16)), text)


def _ods_worksheets(archive: zipfile.ZipFile) -> Iterator[_Worksheet]:
    content = fromstring(archive.read("content.xml"))
    [book] = content.iterfind("{*}body/{*}spreadsheet")
    hiding_styles = {
        _attribute(style, "name")
        for style in content.iterfind(".//{*}style")
        if any(_attribute(part, "display") == "false" for part in style)
    }
    left_open = []
    if "settings.xml" in archive.namelist():
        settings = fromstring(archive.read("settings.xml")).iter()
        left_open = [item.text for item in settings if _attribute(item, "name") == "ActiveTable"]
    tables = book.findall("{*}table")
    tables.sort(key=lambda table: _attribute(table, "name") not in left_open)
    for table in tables:
        if _attribute(table, "style-name") not in hiding_styles:
            merges: list[_Merge] = []
            yield _Worksheet(_attribute(table, "name"), _ods_rows(table, merges), merges)


def _ods_rows(table: Element, merges: list[_Merge]) -> Iterator[Row]:
    """A worksheet's filled rows. Its merges are added to `merges` as they come."""
    line = 1
    for row in table.iterfind(".//{*}table-row"):
        cells: list[str] = []
        for cell in row:
            column = len(cells)
            down = int(_attribute(cell, "number-rows-spanned", "1"))
            across = int(_attribute(cell, "number-columns-spanned", "1"))
            if down * across > 1:
                merges.append(_Merge(range(line, line + down), range(column, column + across)))
            repeats = int(_attribute(cell, "number-columns-repeated", "1"))
            cells += [_ods_value(cell)] * min(repeats, MOST_COLUMNS - column)
        while cells and not cells[-1]:
            cells.pop()
        repeats = int(_attribute(row, "number-rows-repeated", "1"))
        hidden = _attribute(row, "visibility", "visible") != "visible"
        if cells:
            yield from (Row(line + n, tuple(cells), hidden) for n in range(repeats))
        line += repeats


def _ods_value(cell: Element) -> str:
    paragraphs = [_ods_text(part) for part in cell if _tag(part) == "p"]
    if _attribute(cell, "formula") and not paragraphs and not _attribute(cell, "value-type"):
        return UNSTORED
    return one_line(" ".join(paragraphs) or _attribute(cell, "value"))


def _ods_text(element: Element) -> str:
    if _tag(element) in ("s", "tab", "line-break"):
        return " "
    return (element.text or "") + "".join(_ods_text(part) + (part.tail or "") for part in element)
