"""A unit of lessons: one file for the pupils, and one for their teacher."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from paperrace.file import Files
from paperrace.formats.track_source import Source, attachment
from paperrace.jobs import remake
from paperrace.jobs.binder import Binder
from paperrace.jobs.plan import Plan, sheet_plan
from paperrace.jobs.puzzles import puzzle_frame, solved
from paperrace.jobs.results import Progress, Steps
from paperrace.jobs.seating import class_of, seated
from paperrace.jobs.sheet import Group, draw_sheet, study_of
from paperrace.jobs.worksheets import marking_table, worksheets
from paperrace.lesson.puzzles import puzzle_set
from paperrace.lesson.unit import LESSONS, TEST_LENGTH, Lesson, Material
from paperrace.options import Options, PackOptions, options_of
from paperrace.pages.blank import blank_page
from paperrace.pages.lesson_plan import Prepared, Run, lesson_title, notes_pages
from paperrace.pages.parts.frame import Frame
from paperrace.pages.puzzles import puzzle_pages

USUAL_CLASS = 30
Handout = list[Any]


def unit(
    options: Options,
    own: PackOptions,
    files: Files,
    names: Sequence[str] = (),
    sample: bool = False,
) -> Steps:
    """A sample is the groups, and what one pupil gets as SVG."""
    seed = remake.settled_seed(options.seed)
    names, read = class_of(own, files, names, seed)
    chosen = {name: getattr(options, name, None) for name in options_of("unit")}
    chosen |= {"age": options.settled("age"), "seed": seed}
    plan, notices = sheet_plan(Options.among(chosen), files)
    words, pupils = plan.setup.words, names or [""] * (own.count or USUAL_CLASS)
    seats = seated(pupils, options.settled("players"))
    title, chosen["players"] = words.text("unit.title"), len(seats[0])
    binder = Binder(plan, ".svg" if sample else ".pdf", duplex=own.duplex, title=title)
    command = remake.command(plan, "unit", {"seed": seed, "count": len(pupils)})
    lessons = []
    for n, lesson in enumerate(LESSONS, 1):
        values = chosen | {"seed": f"{seed}-{n}"} | dict(lesson.options)
        own_plan, _ = sheet_plan(Options.among(values), files)
        lessons.append(_Lesson(own_plan, lesson, n, command, binder))
        lessons[-1].hand_out([seats[0]] if sample else seats, pupils[:1] if sample else pupils)
        yield Progress(n, len(LESSONS))
    if not sample:
        facts = words("unit.facts", age=plan.options.settled("age"), n=len(pupils))
        setup = replace(plan, paper=replace(plan.paper, large_print=False)).setup
        notes = notes_pages(setup, command, facts, _prepared(lessons, 0))
        notes = notes_pages(setup, command, facts, _prepared(lessons, sum(map(len, notes))))
        _for_the_teacher(binder, [binder.writer(pages) for pages in notes], lessons)
    notices += (*read, *plan.unprintable(names))
    yield binder.output(f"racetrack unit {seed}", notices, groups=seats if names else [])


class _Lesson:
    """It hands the pupils' pages to the binder, and keeps the teacher's by their part."""

    def __init__(
        self, plan: Plan, lesson: Lesson, number: int, command: str, binder: Binder
    ) -> None:
        self.plan, self.lesson, self.number, self.binder = plan, lesson, number, binder
        self.title, self.command = lesson_title(plan.setup, number, lesson), command
        self.seed = remake.printable(plan.options.seed or "")
        self.group = Group(self.seed, plan.options.players, plan.options.difficulty)
        self.answered = replace(plan, options=replace(plan.options, key=True))
        self.kept: dict[str, Handout] = {}
        self.runs: list[Run] = []

    def hand_out(self, seats: Sequence[tuple[str, ...]], pupils: Sequence[str]) -> None:
        pile, lesson = self.binder.pupils, self.lesson
        for what, parts, people in (
            ("groups", lesson.for_groups, seats),
            ("pupils", lesson.for_pupils, [(name,) for name in pupils]),
        ):
            first, pieces = pile.pages + 1, pile.pieces
            for sides in zip(*(self._pages(part, people) for part in parts), strict=True):
                opens = not self.runs and pile.pages < first
                pile.add([page for side in sides for page in side], self.title if opens else None)
            if parts:
                self.runs.append(Run(what, first, pile.pages, pile.pieces - pieces))

    def _pages(self, part: Material, people: Sequence[tuple[str, ...]]) -> Iterator[Handout]:
        plan, setup, writer = self.plan, self.plan.setup, self.binder.writer
        if part == "race":
            yield from self._races(people)
        elif part == "blank":
            players = plan.options.settled("players")
            command = remake.command(plan, "blank", {"players": players})
            pages = writer(blank_page(setup, plan.instructions, plan.ground, players, command))
            self.kept["show"] = pages[:1]
            yield from [pages] * len(people)
        elif part == "puzzles":
            found = puzzle_set((self.seed, 1), plan.options.settled("age"), self.lesson.puzzles)
            frame = replace(puzzle_frame(plan, self.seed, 1), command=self.command, blank="")
            self.kept[part] = writer(puzzle_pages(setup, solved(plan, frame), found, solved=True))
            yield from [writer(puzzle_pages(setup, frame, found))] * len(people)
        else:
            title = setup.words.text("unit.test" if part == "test" else "exercises.title")
            frame, study = (
                Frame(title, self.title, command=self.command),
                study_of(plan, self.group)[0],
            )
            numbered = zip(count(1), (name for (name,) in people))
            length = TEST_LENGTH if part == "test" else None
            own = worksheets(self.answered, study, self.seed, numbered, frame, writer, length)
            self.kept[part] = writer(marking_table(plan, self.title, own.versions)) + own.key_pages
            yield from own.handouts

    def _races(self, seats: Sequence[tuple[str, ...]]) -> Iterator[Handout]:
        """All groups race on the track that is on the projector."""
        binder = self.binder
        shown = draw_sheet(self.answered, self.group, binder.writer)
        self.kept |= {"show": shown.pages[:1], "race": shown.key_pages}
        file = attachment(Source(shown.track, "", self.plan.remembered, self.number))
        for pile in (binder.pupils, binder.keys):
            pile.attach(file)
        for n, names in enumerate(seats, 1):
            group = self.group._replace(number=n, names=tuple(filter(None, names)))
            drawn = draw_sheet(self.plan, group, binder.writer)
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
