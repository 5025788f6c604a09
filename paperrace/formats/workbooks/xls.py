"""Excel's old .xls, which xlrd reads with all that is hidden or merged."""

import io
from collections.abc import Iterator
from typing import Any

from paperrace.formats.workbooks.grid import Grid, Merge


def grids(data: bytes) -> Iterator[Grid]:
    """Yield the visible worksheets, the one left open first."""
    import xlrd  # here, since most sheets read no workbook

    _check_chains(xlrd.compdoc.CompDoc(data, logfile=io.StringIO()))
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    # To xlrd, a sheet is "visible" if it was left open, and its "visibility" is 0 unless hidden.
    for sheet in sorted(book.sheets(), key=lambda sheet: not sheet.sheet_visible):
        if sheet.visibility == 0:
            yield Grid(
                sheet.name,
                map(sheet.row_values, range(sheet.nrows)),
                hidden_rows={n for n, row in sheet.rowinfo_map.items() if row.hidden},
                hidden_columns={n for n, column in sheet.colinfo_map.items() if column.hidden},
                merges=[
                    Merge(range(top, bottom), range(left, right))
                    for top, bottom, left, right in sheet.merged_cells
                ],
            )


def _check_chains(container: Any) -> None:
    """Refuse a damaged file whose small sectors form a ring, which xlrd would follow for ever."""
    starts = [
        entry.first_SID
        for entry in container.dirlist[1:]
        if 0 < entry.tot_size < container.min_size_std_stream
    ]
    sectors = [sector for sector in (*starts, *container.SSAT) if sector >= 0]
    if len(set(sectors)) < len(sectors):
        raise ValueError("Two chains lead to one sector.")
