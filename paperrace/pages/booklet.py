"""Which pages a group gets, and which its teacher does. A new page is one line here."""

from collections.abc import Callable
from typing import NamedTuple

from paperrace.pages.key import key_pages
from paperrace.pages.log import log_pages
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.page import Page, PageSetup
from paperrace.pages.race_sheet import race_sheet


class Part(NamedTuple):
    """It is printed if all the options in `needs` are on. With `key`, it is for the teacher."""

    draw: Callable[[PageSetup, Heat], list[Page]]
    needs: tuple[str, ...] = ()


PARTS = (
    Part(race_sheet),
    Part(log_pages, ("log",)),
    Part(key_pages, ("key",)),
)
