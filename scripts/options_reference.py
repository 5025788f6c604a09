"""Write docs/options.md from the table of options.

Usage: python scripts/options_reference.py
"""

from pathlib import Path

from paperrace.cli.parsing import default_of, meaning_of
from paperrace.messages import flag
from paperrace.option_kinds import Choice, Option, Whole
from paperrace.options import OPTIONS
from paperrace.product_list import COMMANDS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "options.md"
HEAD = """# Options

Each option has one name: `--same-track` on the command line is `same_track` in Python and in
a web address. The options that name outputs are under [Commands](commands.md#files).
`scripts/options_reference.py` writes this page from the table in `paperrace/options.py`.
"""
PARTS = {
    "track": "The track\n\nThese change the track that a seed gives.",
    "page": "The page\n\nNone of these changes the track, but the time for `--log` "
    "counts against `--minutes`.",
    "pack": "Packs",
    "import": "Importing",
    "files": "Files",
    "server": "The server",
}


def row(name: str, option: Option) -> str:
    values = option.kind.shape
    if isinstance(option.kind, Choice):
        values = ", ".join(f"`{value}`" for value in option.kind.values)
    elif isinstance(option.kind, Whole):
        values = f"{option.kind.low} to {option.kind.high:,}"
    commands = [command for command, product in COMMANDS.items() if name in product.takes]
    cells = (
        f"`{flag(name)}`",
        values,
        meaning_of(option),
        default_of(option),
        ", ".join(commands) or "serve",
    )
    return f"| {' | '.join(cells)} |\n"


def reference() -> str:
    head = "| Option | Values | Meaning | Default | Commands |\n|---|---|---|---|---|\n"
    return HEAD + "".join(
        f"\n## {heading}\n\n{head}"
        + "".join(row(*pair) for pair in OPTIONS.items() if pair[1].part == part)
        for part, heading in PARTS.items()
    )


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
