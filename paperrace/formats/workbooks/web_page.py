"""The tables of a web page, which many school systems save under the name of an .xls."""

import re
from html.parser import HTMLParser

from paperrace.formats.grids import MOST_COLUMNS
from paperrace.formats.workbooks.grid import Grid, Merge, TooLargeError

_MOST_TAGS = 400_000
_MOST_TABLES = 1_000
_MOST_CELLS = 1_000_000  # with those that a merge covers
_BREAKS = ("br", "p", "div", "li")
_UNSEEN = ("script", "style")

Attributes = dict[str, str | None]


def grids(text: str) -> list[Grid]:
    """Return a grid for each table, numbered from 1."""
    if text.count("<") > _MOST_TAGS or text.lower().count("<table") > _MOST_TABLES:
        raise TooLargeError
    page = _Page()
    page.feed(text)
    return page.grids


def _is_hidden(attributes: Attributes) -> bool:
    style = attributes.get("style") or ""
    return "hidden" in attributes or bool(re.search(r"(?i)display\s*:\s*none", style))


def _span(attributes: Attributes, name: str) -> int:
    digits = re.match(r"[1-9][0-9]{0,3}", attributes.get(name) or "")
    return int(digits[0]) if digits else 1


class _Table:
    """A table whose tags are still coming. An end tag of a row or a cell may be missing."""

    def __init__(self, title: str) -> None:
        self.rows: list[list[str]] = []
        self.grid = Grid(title, self.rows)
        self.is_in_cell = False
        self.columns_declared = 0
        self.covered_until: dict[int, int] = {}  # by column, the row at which a merge has ended
        self.next_column = 0

    def add_columns(self, attributes: Attributes) -> None:
        first = self.columns_declared
        self.columns_declared = min(first + _span(attributes, "span"), MOST_COLUMNS)
        if _is_hidden(attributes):
            self.grid.hidden_columns.update(range(first, self.columns_declared))

    def add_row(self, attributes: Attributes) -> None:
        if _is_hidden(attributes):
            self.grid.hidden_rows.add(len(self.rows))
        self.rows.append([])
        self.next_column = 0
        self.is_in_cell = False

    def add_cell(self, attributes: Attributes) -> None:
        if not self.rows:
            self.add_row({})
        row = len(self.rows) - 1
        column = self.next_column
        while self.covered_until.get(column, 0) > row:
            column += 1
        rows = range(row, row + _span(attributes, "rowspan"))
        columns = range(column, min(column + _span(attributes, "colspan"), MOST_COLUMNS))
        if len(rows) * len(columns) > 1:
            self.grid.merges.append(Merge(rows, columns))
            self.covered_until.update(dict.fromkeys(columns, rows.stop))
        self.next_column = columns.stop
        self.is_in_cell = bool(columns) and not _is_hidden(attributes)
        if self.is_in_cell:
            self.rows[row] += [""] * (column + 1 - len(self.rows[row]))

    def add_text(self, text: str) -> None:
        if self.is_in_cell:
            self.rows[-1][-1] += text


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.grids: list[Grid] = []
        self.open_tables: list[_Table] = []
        self.cell_count = 0
        self.unseen_tag = ""  # of the element that we are in, if it is not shown

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag == "table":
            self.open_tables.append(_Table(str(len(self.grids) + 1)))
            if not _is_hidden(attributes):
                self.grids.append(self.open_tables[-1].grid)
        if not self.open_tables:
            return
        table = self.open_tables[-1]
        if tag == "col":
            table.add_columns(attributes)
        elif tag == "tr":
            table.add_row(attributes)
        elif tag in ("td", "th"):
            self.unseen_tag = ""
            columns_before = table.next_column
            table.add_cell(attributes)
            self.cell_count += table.next_column - columns_before
            if self.cell_count > _MOST_CELLS:
                raise TooLargeError
        elif tag in _UNSEEN or (tag in ("span", "div") and _is_hidden(attributes)):
            self.unseen_tag = tag
        elif tag in _BREAKS:
            table.add_text(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self.unseen_tag:
            self.unseen_tag = ""
        elif tag == "table" and self.open_tables:
            self.open_tables.pop()
        elif tag in ("td", "th") and self.open_tables:
            self.open_tables[-1].is_in_cell = False

    def handle_data(self, data: str) -> None:
        if self.open_tables and not self.unseen_tag:
            self.open_tables[-1].add_text(data)
