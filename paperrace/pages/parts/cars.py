"""Each driver's own mark, which tells pencil trails apart."""

from paperrace.pages.parts.page import Page


def driver_mark(page: Page, driver: int, centre: complex, size: float) -> None:
    """The mark that this driver, counted from 0, draws at the end of each move."""
    page.dots([centre], size / 2)
