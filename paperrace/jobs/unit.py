"""A unit of lessons: one file for the pupils, and one for their teacher."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from paperrace.formats.track_source import Source, attachment
from paperrace.jobs import remake
from paperrace.jobs.binder import Binder
from paperrace.jobs.order import Order
from paperrace.jobs.plan import Plan, sheet_plan
from paperrace.jobs.puzzles import puzzle_frame, solved
from paperrace.jobs.results import Progress, Steps
from paperrace.jobs.seating import Table, tables_of
from paperrace.jobs.sheet import Group, draw_sheet, study_of
from paperrace.jobs.worksheets import marking_table, worksheets
from paperrace.lesson.puzzles import puzzle_set
from paperrace.lesson.unit import LESSONS, TEST_LENGTH, Lesson, Material
from paperrace.options import Options, options_of
from paperrace.pages.blank import blank_page
from paperrace.pages.lesson_plan import Prepared, Run, lesson_title, notes_pages
from paperrace.pages.parts.frame import Frame
from paperrace.pages.puzzles import puzzle_pages

USUAL_CLASS = 30
Handout = list[Any]


def unit(order: Order) -> Steps:
    options, seed, files = order.options, order.seed, order.files
    chosen = {name: getattr(options, name, None) for name in options_of("unit")}
    chosen |= {"age": options.settled("age"), "seed": seed}
    plan, notices = sheet_plan(Options.among(chosen), files)
    words, pupils = plan.setup.words, order.everyone(USUAL_CLASS)
    tables, seating = tables_of(order, pupils, plan.players)
    title, chosen["players"] = words.text("unit.title"), max(len(own.pupils) for own in tables)
    binder = Binder(plan, order.suffix, duplex=order.own.duplex, title=title)
    command = remake.command(plan, "unit", {"seed": seed, "count": len(pupils)})
    groups = [(n, table) for n, table in enumerate(tables, 1) if not table.is_empty]
    names = [(n, pupil.name) for n, pupil in enumerate(pupils, 1) if not pupil.absent]
    lessons, most = [], 1 if order.sample else None
    for n, lesson in enumerate(LESSONS, 1):
        values = chosen | {"seed": f"{seed}-{n}"} | dict(lesson.options)
        own_plan, _ = sheet_plan(Options.among(values), files)
        lessons.append(_Lesson(own_plan, lesson, n, command, binder, groups[:most], names[:most]))
        yield Progress(n, len(LESSONS))
    if not order.sample:
        facts = words("unit.facts", age=plan.options.settled("age"), n=len(names))
        setup = replace(plan, paper=replace(plan.paper, large_print=False)).setup
        notes = notes_pages(setup, command, facts, _prepared(lessons, 0))
        notes = notes_pages(setup, command, facts, _prepared(lessons, sum(map(len, notes))))
        _for_the_teacher(binder, [binder.writer(pages) for pages in notes], lessons)
    notices += (*order.notices, *seating, *plan.unprintable(name for _, name in names))
    shown = [table.as_json() for table in tables if order.pupils]
    yield binder.output(f"racetrack unit {seed}", notices, groups=shown)


class _Lesson:
    """It hands the pupils' pages to the binder, and keeps the teacher's by their part."""

    def __init__(
        self,
        plan: Plan,
        lesson: Lesson,
        number: int,
        command: str,
        binder: Binder,
        groups: Sequence[tuple[int, Table]],
        names: Sequence[tuple[int, str]],
    ) -> None:
        self.groups, self.names = groups, names
        self.plan, self.lesson, self.number, self.binder = plan, lesson, number, binder
        self.title, self.command = lesson_title(plan.setup, number, lesson), command
        self.seed = remake.printable(plan.options.seed or "")
        self.group = Group(self.seed, plan.options.players, plan.options.difficulty)
        self.answered = replace(plan, options=replace(plan.options, key=True))
        self.kept: dict[str, Handout] = {}
        self.runs: list[Run] = []
        self._hand_out()

    def _hand_out(self) -> None:
        pile, lesson = self.binder.pupils, self.lesson
        for what, parts, people in (
            ("groups", lesson.for_groups, len(self.groups)),
            ("pupils", lesson.for_pupils, len(self.names)),
        ):
            first, pieces = pile.pages + 1, pile.pieces
            for sides in zip(*(self._pages(part, people) for part in parts), strict=True):
                opens = not self.runs and pile.pages < first
                pile.add([page for side in sides for page in side], self.title if opens else None)
            if parts:
                self.runs.append(Run(what, first, pile.pages, pile.pieces - pieces))

    def _pages(self, part: Material, people: int) -> Iterator[Handout]:
        plan, setup, writer = self.plan, self.plan.setup, self.binder.writer
        if part == "race":
            yield from self._races()
        elif part == "blank":
            players = plan.options.settled("players")
            command = remake.command(plan, "blank", {"players": players})
            pages = writer(blank_page(setup, plan.instructions, plan.ground, players, command))
            self.kept["show"] = pages[:1]
            yield from [pages] * people
        elif part == "puzzles":
            found = puzzle_set((self.seed, 1), plan.options.settled("age"), self.lesson.puzzles)
            frame = replace(puzzle_frame(plan, self.seed, 1), command=self.command, blank="")
            self.kept[part] = writer(puzzle_pages(setup, solved(plan, frame), found, solved=True))
            yield from [writer(puzzle_pages(setup, frame, found))] * people
        else:
            title = setup.words.text("unit.test" if part == "test" else "exercises.title")
            frame, study = (
                Frame(title, self.title, command=self.command),
                study_of(plan, self.group)[0],
            )
            length = TEST_LENGTH if part == "test" else None
            own = worksheets(self.answered, study, self.seed, self.names, frame, writer, length)
            self.kept[part] = writer(marking_table(plan, self.title, own.versions)) + own.key_pages
            yield from own.handouts

    def _races(self) -> Iterator[Handout]:
        """All groups race on the track that is on the projector."""
        binder = self.binder
        shown = draw_sheet(self.answered, self.group, binder.writer)
        self.kept |= {"show": shown.pages[:1], "race": shown.key_pages}
        file = attachment(Source(shown.track, "", self.plan.remembered, self.number))
        for pile in (binder.pupils, binder.keys):
            pile.attach(file)
        for n, table in self.groups:
            drawn = draw_sheet(self.plan, table.on(self.group._replace(number=n)), binder.writer)
            binder.sheets.append(replace(drawn.sheet, page=binder.pupils.pages + 1))
            yield drawn.pages


def _prepared(lessons: Sequence[_Lesson], notes: int) -> list[Prepared]:
    """With where each part will stand, after so many pages of notes."""
    page, prepared = notes + 1, []
    for own in lessons:
        places = {}
        for part, pages in own.kept.items():
            places[part], page = page, page + len(pages)
        prepared.append(Prepared(own.lesson, own.runs, places))
    return prepared


def _for_the_teacher(binder: Binder, notes: Sequence[Handout], lessons: Sequence[_Lesson]) -> None:
    keys = binder.keys
    keys.duplex = False  # One reader has it all, and the notes name its pages.
    for pages, title in zip(notes, (None, *(own.title for own in lessons)), strict=True):
        keys.add(pages, title)
    for own in lessons:
        for pages in own.kept.values():
            keys.add(pages)
