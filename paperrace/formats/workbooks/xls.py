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
    next_sectors = container.SSAT
    for entry in container.dirlist:
        is_small = entry.tot_size < container.min_size_std_stream
        if is_small and entry.name.lower() in ("workbook", "book"):
            sector, seen = entry.first_SID, set()
            while 0 <= sector < len(next_sectors):
                if sector in seen:
                    raise ValueError("The chain comes twice to one sector.")
                seen.add(sector)
                sector = next_sectors[sector]
