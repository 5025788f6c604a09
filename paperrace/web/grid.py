"""A sheet to fill in on screen. The page draws whatever is described here, and checks each cell."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Column:
    """A column to fill in. A cell takes a number within its limits, or one of its `words`."""

    heading: str  # as in the file that the page sends back
    title: str
    least: int
    most: int
    halves: bool = False
    words: tuple[str, ...] = ()
    optional: bool = False  # It may stay empty in a row that is filled in.


@dataclass(frozen=True)
class Row:
    """One pupil. A row that stays empty is an absence."""

    key: str  # The browser keeps what is typed under it.
    label: str
    is_named: bool = True  # If not, a name can be typed in place of the label.
    note: str = ""
    group: str = ""  # the heading over a run of rows


@dataclass(frozen=True)
class Grid:
    id: str  # the same for every file of one set, so that what was typed comes back
    name_heading: str
    columns: list[Column]
    rows: list[Row]
    note_heading: str = ""
    has_totals: bool = False
