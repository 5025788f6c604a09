"""An .xlsx or .ods, whose values python-calamine reads. `display` adds what it does not tell."""

import io
from collections.abc import Iterator
from itertools import chain, repeat
from zipfile import ZipFile

from paperrace.formats.text import MOST_BYTES
from paperrace.formats.workbooks.display import display_of
from paperrace.formats.workbooks.grid import Grid, Merge, TooLargeError


def grids(data: bytes) -> Iterator[Grid]:
    """Yield the visible worksheets, the one left open first."""
    import python_calamine as calamine  # here, since most sheets read no workbook

    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
            raise TooLargeError
        shown = display_of(archive)
        is_xlsx = "content.xml" not in archive.namelist()  # The merges of an .ods are in `shown`.
    book = calamine.load_workbook(io.BytesIO(data))
    visible = {
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == calamine.SheetVisibleEnum.Visible
        and sheet.typ == calamine.SheetTypeEnum.WorkSheet
    }
    for grid in shown:
        if grid.title in visible:
            sheet = book.get_sheet_by_name(grid.title, load_merged_cells=is_xlsx)
            values = sheet.to_python(skip_empty_area=False)
            rows_past_values = max(grid.unstored, default=-1) + 1 - len(values)
            grid.values = chain(values, repeat([], rows_past_values))
            if is_xlsx:
                for (top, left), (bottom, right) in sheet.merged_cell_ranges:
                    grid.merges.append(Merge(range(top, bottom + 1), range(left, right + 1)))
            yield grid
