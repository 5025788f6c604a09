"""Plain English for a terminal: counts, a track's facts, and tables."""

import unicodedata
from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def track_facts(
    name: str,
    grade: str,
    pars: Sequence[int],
    clean_pars: Sequence[int | None] | None,
    minutes: int,
) -> str:
    facts = [name] if name else []
    facts += [grade, f"par {_one_or_each(pars)}"]
    if clean_pars and all(clean_pars):
        facts.append(f"clean par {_one_or_each(clean_pars)}")
    facts.append(f"about {counted(minutes, 'minute')}")
    return ", ".join(facts)


def _one_or_each(pars: Sequence[int | None]) -> str:
    return "/".join(map(str, pars)) if len(set(pars)) > 1 else str(pars[0])


def aligned(rows: Sequence[Sequence[str]], left: Sequence[int]) -> list[str]:
    """Return rows as lines of aligned columns. Those in `left` hold words, and others numbers."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for column, cell in enumerate(row):
            padding = " " * (widths[column] - _width(cell))
            cells.append(cell + padding if column in left else padding + cell)
        lines.append("  ".join(cells).rstrip())
    return lines


def _width(text: str) -> int:
    """Return how many columns of a terminal a text takes."""
    shown = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)
