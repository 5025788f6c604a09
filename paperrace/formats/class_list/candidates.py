"""The fourth step: what each row says of a possible pupil."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from paperrace.errors import PaperraceError
from paperrace.formats.class_list.columns import Column
from paperrace.formats.class_list.names import JUDGED_OF_CELL, cleaned, is_name, is_title
from paperrace.formats.class_list.spelling import shape_of, spelling_of
from paperrace.formats.class_list.tables import NameTable
from paperrace.formats.grids import Row
from paperrace.formats.workbooks import UNSTORED
from paperrace.messages import Message
from paperrace.options import LONGEST_NAME

_LONGEST_NAME_CELL = 4 * LONGEST_NAME  # characters, with room for addresses and notes


@dataclass
class PossiblePupil:
    """A row that may be a pupil, or its share of a row where lists stand side by side."""

    row: Row
    name: str = ""
    typed: str = ""  # the name with any words that no sign sets off from it
    notes: Sequence[str] = ()  # what was typed beside the name
    name_parts: int = 0  # the cells that the name was put together from
    facts: Mapping[str, list[str]] = field(default_factory=dict)  # the filled cells, by role
    option_cells: dict[str, str] = field(default_factory=dict)  # by the option naming their column
    reason: Message | None = None  # why it is passed over
    doubt: Message | None = None  # why it may be no pupil, though it is kept

    @property
    def remark(self) -> str:
        return ", ".join(self.notes)

    def is_passed_as(self, key: str) -> bool:
        """Return whether it is passed over for the reason with this key."""
        return self.reason is not None and self.reason.key == key


def candidates_of(
    table: NameTable,
    columns: Sequence[Column],
    name_columns: Sequence[int],
    option_columns: Mapping[str, int],
    source: str,
) -> list[PossiblePupil]:
    """Return a candidate for each row of a table. None is judged yet."""
    roles = {column.number: column.role for column in columns if column.role}
    is_whole_name = len(name_columns) == 1
    shapes = {n: shape_of(columns[n].values, is_whole_name=is_whole_name) for n in name_columns}
    candidates = []
    for row in table.rows:
        _check_row(row, table.header, name_columns, source)
        parts = [spelling_of(row.cell(n)[:_LONGEST_NAME_CELL], shapes[n]) for n in name_columns]
        name = " ".join(part.name for part in parts if part.name)
        if len(name) > LONGEST_NAME and not row.hidden and not is_title(row.filled[0]):
            raise PaperraceError.of("names.long", file=source, line=row.line, most=LONGEST_NAME)
        candidates.append(
            PossiblePupil(
                row,
                name if is_name(name) else "",
                typed=" ".join(filter(None, (cleaned(row.cell(n)) for n in name_columns))),
                notes=[note for part in parts for note in part.notes],
                name_parts=sum(bool(part.name) for part in parts),
                facts=_facts_of(row, roles),
                option_cells={option: row.shown(n) for option, n in option_columns.items()},
            )
        )
    return candidates


def _facts_of(row: Row, roles: Mapping[int, str]) -> dict[str, list[str]]:
    facts: dict[str, list[str]] = {}
    for column, role in roles.items():
        if cell := row.cell(column):
            facts.setdefault(role, []).append(cell[:JUDGED_OF_CELL])
    return facts


def _check_row(row: Row, header: Row | None, name_columns: Sequence[int], source: str) -> None:
    """Refuse a row whose name cannot be trusted."""
    if UNSTORED in map(row.cell, name_columns) and not row.hidden:
        raise PaperraceError.of("names.formula", file=source, line=row.line)
    if header is None or len(header.filled) < 2:
        return
    # A separator without quotes may have cut a name in two.
    past_header = row.cells[len(header.cells) :]
    if any(past_header) and is_name(row.cell(max(name_columns) + 1)):
        raise PaperraceError.of("names.spills", file=source, line=row.line)
