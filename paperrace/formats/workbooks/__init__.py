"""The rows of a workbook as its owner sees them: .xlsx, .ods, .xls, or a web page's tables."""

import re
from collections.abc import Callable, Iterable

from paperrace.errors import PaperraceError
from paperrace.file import File
from paperrace.formats.text import OLE_MAGIC, ZIP_MAGIC, check_size, decode
from paperrace.formats.workbooks import web_page, xls, zipped
from paperrace.formats.workbooks.grid import UNSTORED, Grid, TooLargeError, Worksheet

__all__ = ["UNSTORED", "Worksheet", "is_workbook", "worksheets"]

# The parts of a zip or of an old office file are named in plain bytes, even in a damaged one.
_ZIPPED_WORKBOOK = re.compile(rb"(?i)workbook\.|worksheets[/\\]|content\.xml")
_OTHER_OPEN_DOCUMENT = re.compile(rb"opendocument\.(text|presentation|graphics)")
_XLS_PARTS = ("Workbook".encode("utf-16-le"), "Book\0".encode("utf-16-le"))
_MARKUP = re.compile(r"(?is)\s*(MIME-Version:|(?=<).*?<(\?xml|!doctype|html|table|workbook)\b)")


def is_workbook(file: File) -> bool:
    """Return whether a file's bytes are a workbook's, and so no text."""
    check_size(file)
    if file.data.startswith(OLE_MAGIC):
        return any(part in file.data for part in _XLS_PARTS)
    if not file.data.startswith(ZIP_MAGIC) or _OTHER_OPEN_DOCUMENT.search(file.data[:100]):
        return False
    return bool(_ZIPPED_WORKBOOK.search(file.data))


def worksheets(file: File, most_rows: int, advice: str) -> list[Worksheet] | None:
    """Return the visible, filled worksheets, the one left open first; or None for a plain text.

    `advice` is the key of the words for a file that is neither.
    """
    if is_workbook(file):
        reader = xls if file.data.startswith(OLE_MAGIC) else zipped
        return _read(file, lambda: reader.grids(file.data), most_rows)
    text = decode(file, advice)
    if not _MARKUP.match(text):
        return None
    tables = _read(file, lambda: web_page.grids(text), most_rows)
    if not tables:
        raise PaperraceError.of("names.workbook", file=file.name)
    return tables


def _read(file: File, grids: Callable[[], Iterable[Grid]], most_rows: int) -> list[Worksheet]:
    try:
        sheets = [grid.worksheet(most_rows) for grid in grids()]
    except TooLargeError:
        raise PaperraceError.of("names.unpacked", file=file.name) from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A damaged workbook fails in many ways. A panic in Rust is no Exception.
        raise PaperraceError.of("names.workbook", file=file.name) from None
    return [sheet for sheet in sheets if sheet.rows]
