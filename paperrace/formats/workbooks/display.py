"""What python-calamine does not tell of a zipped workbook, looked up in its XML.

That is which rows and columns are hidden, which worksheet was left open, which formulas lack
their values, and the merges of an .ods. No value is read here.
"""

from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from paperrace.formats.grids import MOST_COLUMNS
from paperrace.formats.workbooks.grid import MOST_CELLS, Grid, Merge, TooLargeError

_TRUE = ("1", "true")


def display_of(archive: ZipFile) -> list[Grid]:
    """Return a grid with no values yet for each worksheet, the one left open first."""
    # Programs differ in the folders, slashes and letter case of the parts' names.
    paths = {_part_name(path): path for path in sorted(archive.namelist(), key=len, reverse=True)}
    parts = _Parts(archive, paths)
    sheets = _xlsx_sheets(parts) if "workbook.xml" in paths else _ods_sheets(parts)
    grids = []
    cell_count = 0
    for grid, area in sheets:
        cell_count += area
        if cell_count > MOST_CELLS:  # The library would make room for every one of them.
            raise TooLargeError
        grids.append(grid)
    return grids


def _part_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/").lower()).name


class _Parts:
    def __init__(self, archive: ZipFile, paths: dict[str, str]) -> None:
        self.archive = archive
        self.paths = paths

    def xml(self, path: str) -> Element:
        """Return a part's root, which is empty if there is no such part."""
        if found := self.paths.get(_part_name(path)):
            return fromstring(self.archive.read(found))
        return Element("missing")


def _attribute(element: Element, name: str, default: str = "") -> str:
    """Return the value of an attribute, in whichever namespace."""
    for key, value in element.items():
        if key.rpartition("}")[2] == name:
            return value
    return default


def _xlsx_sheets(parts: _Parts) -> Iterator[tuple[Grid, int]]:
    """Yield each worksheet's grid, with the number of cells from A1 to its last value."""
    book = parts.xml("workbook.xml")
    paths = {link.get("Id"): link.get("Target", "") for link in parts.xml("workbook.xml.rels")}
    sheets = book.findall(".//{*}sheet")
    view = book.find(".//{*}workbookView")
    left_open = 0 if view is None else int(view.get("activeTab", 0))
    for n in sorted(range(len(sheets)), key=lambda n: n != left_open):
        grid = Grid(sheets[n].get("name", ""))
        if path := paths.get(_attribute(sheets[n], "id")):
            yield grid, _note_xlsx_display(parts.xml(path), grid)


def _note_xlsx_display(sheet: Element, grid: Grid) -> int:
    """Add to a grid what its worksheet hides or lacks, and return the worksheet's area."""
    for columns in sheet.iterfind("{*}cols/{*}col"):
        if columns.get("hidden") in _TRUE or columns.get("width") == "0":
            first, last = int(columns.attrib["min"]), int(columns.attrib["max"])
            grid.hidden_columns.update(range(max(first - 1, 0), min(last, MOST_COLUMNS)))
    height = width = 0
    n = -1
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        n = int(row.attrib["r"]) - 1 if "r" in row.attrib else n + 1
        if row.get("hidden") in _TRUE:
            grid.hidden_rows.add(n)
        column = -1
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = _column_of(letters) if letters else column + 1
            if len(cell) == 0:
                continue
            own_line = int(cell.get("r", "").removeprefix(letters) or 0)
            height, width = max(height, n + 1, own_line), max(width, column + 1)
            if column < MOST_COLUMNS and _lacks_its_value(cell):
                grid.unstored.setdefault(n, []).append(column)
    return height * width


def _column_of(letters: str) -> int:
    """Return 0 for A, and 26 for AA."""
    number = 0
    for letter in letters[:9].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _lacks_its_value(cell: Element) -> bool:
    """Return whether a cell has a formula (f) but no value (v), not even an empty text."""
    if not cell[0].tag.endswith("}f"):
        return False
    value = cell.findtext("{*}v")
    return value is None or (not value and cell.get("t") != "str")


def _ods_sheets(parts: _Parts) -> Iterator[tuple[Grid, int]]:
    """Yield each worksheet's grid, with the number of cells from A1 to its last value."""
    settings = parts.xml("settings.xml").iter()
    left_open = [item.text for item in settings if _attribute(item, "name") == "ActiveTable"]
    [book] = parts.xml("content.xml").iterfind("{*}body/{*}spreadsheet")
    tables = book.findall("{*}table")
    for table in sorted(tables, key=lambda table: _attribute(table, "name") not in left_open):
        grid = Grid(_attribute(table, "name"))
        yield grid, _note_ods_display(table, grid)


def _note_ods_display(table: Element, grid: Grid) -> int:
    """Add to a grid what its worksheet hides, merges or lacks, and return the worksheet's area."""
    for column, columns in _placed(table.findall(".//{*}table-column"), "columns"):
        if _attribute(column, "visibility", "visible") != "visible":
            grid.hidden_columns.update(columns[:MOST_COLUMNS])
    height = width = 0
    for row, rows in _placed(table.findall(".//{*}table-row"), "rows"):
        for cell, columns in _placed(list(row), "columns"):
            if _attribute(cell, "value-type"):
                down = int(_attribute(cell, "number-rows-spanned", "1"))
                across = int(_attribute(cell, "number-columns-spanned", "1"))
                if down * across > 1:
                    top, left = rows.start, columns.start
                    grid.merges.append(Merge(range(top, top + down), range(left, left + across)))
            elif _attribute(cell, "formula") and columns.start < MOST_COLUMNS:
                grid.unstored.setdefault(rows.start, []).append(columns.start)
            elif any(text for part in cell.iterfind("{*}p") for text in part.itertext()):
                raise ValueError("The library would lose a text that has no type.")
            else:
                continue
            height, width = rows.stop, max(width, columns.stop)
        is_hidden = _attribute(row, "visibility", "visible") != "visible"
        if is_hidden and height == rows.stop <= MOST_CELLS:
            grid.hidden_rows.update(rows)
    return height * width


def _placed(elements: list[Element], kind: str) -> Iterator[tuple[Element, range]]:
    """Yield each element of an .ods with the "rows" or the "columns" that it is repeated over."""
    start = 0
    for element in elements:
        repeats = max(1, int(_attribute(element, f"number-{kind}-repeated", "1")))
        yield element, range(start, start + repeats)
        start += repeats
