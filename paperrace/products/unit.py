"""A unit of lessons: one file for the pupils, and one for their teacher."""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.call import Call, Output
from paperrace.lesson.unit import LESSONS, TEST_LENGTH, Lesson, Material
from paperrace.options import RISING, checked, wished
from paperrace.pages.lesson_plan import Prepared, Run, lesson_title, notes_pages
from paperrace.pages.parts.frame import Frame
from paperrace.printing import remake
from paperrace.printing.blank import blank_pages
from paperrace.printing.document import Handout
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.puzzles import draw_puzzles
from paperrace.printing.races import attach, draw_heat, heat_of, sheet_report, track_attachment
from paperrace.printing.worksheets import batch_of, draw_batch, marking_table
from paperrace.sets.composing import only_draw, practice_on, prove, puzzle_page
from paperrace.sets.content import Group, PaperSet, Part, Roster
from paperrace.sets.roster import listed_pupils, nameless, served
from paperrace.sets.seating import groups_report, seat
from paperrace.sets.settling import settle
from paperrace.sets.spec import Look

USUAL_CLASS = 30
_EVERYONE = Group(None, ())  # All groups race on the track that is on the projector.


def run(call: Call) -> Output:
    pupils, class_notices = listed_pupils(call)
    spec, look, notices = settle(call, to_scale=True)
    pupils = pupils or nameless(call.wishes.get("count", USUAL_CLASS))
    roster, seating_notices = seat(spec, pupils, shuffle=wished(call.wishes, "shuffle"))
    players = max(len(group.places) for group in roster.groups)
    parts = []
    for number, lesson in enumerate(LESSONS, 1):
        shared = {"seed": f"{spec.seed}-{number}", "age": spec.age, "players": players}
        wishes = {**call.wishes, **shared, **checked(lesson.options, lesson.options)}
        parts.append(_compose(replace(call, wishes=wishes), lesson, roster))
    output = print_set(PaperSet("unit", spec, roster, tuple(parts)), look, call)
    return output.after([*notices, *class_notices, *seating_notices])


def _compose(call: Call, lesson: Lesson, roster: Roster) -> Part:
    """Return one lesson's track, exercises and puzzles."""
    spec = settle(call, to_scale=True).spec
    materials = (*lesson.for_groups, *lesson.for_pupils)
    race = prove(spec, only_draw(spec)).race(_EVERYONE)
    part = Part(spec)
    if "race" in materials:
        part = replace(part, races=(race,))
    if "exercises" in materials or "test" in materials:
        versions = [(place, place + 1) for place in served(roster.pupils, sample=call.sample)]
        length = TEST_LENGTH if "test" in materials else None
        part = replace(part, practices=(practice_on(spec, race, versions, length),))
    if "puzzles" in materials:
        part = replace(part, puzzle_pages=(puzzle_page(spec, (None, lesson.puzzles or RISING)),))
    return part


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    spec, roster = paper_set.spec, paper_set.roster
    layout = Layout(spec, look)
    printout = Printout(layout, call, layout.words.text("unit.title"))
    command = remake.command(layout, "unit", {"seed": spec.seed, "count": len(roster.pupils)})
    lessons = []
    for number, (lesson, part) in enumerate(zip(LESSONS, paper_set.parts, strict=True), 1):
        printer = _LessonPrinter(printout, roster, part, number, command)
        printer.hand_out(lesson, sample=call.sample)
        lessons.append(printer)
        call.progress(number, len(LESSONS))
    present = [roster.pupils[place] for place in served(roster.pupils, sample=False)]
    if not call.sample:
        _add_notes(printout, command, len(present), lessons)
    printout.tell(layout.unprintable(pupil.name for pupil in present))
    output = printout.output(f"racetrack unit {spec.seed}", "four lessons")
    if call.sample:
        output.report["groups"] = groups_report(roster)
    return output


class _LessonPrinter:
    """It adds one lesson to the pupils' file, and keeps the teacher's pages for later."""

    def __init__(
        self, printout: Printout, roster: Roster, part: Part, number: int, command: str
    ) -> None:
        self.printout = printout
        self.roster = roster
        self.part = part
        self.number = number
        self.command = command
        self.layout = Layout(part.spec, printout.layout.look)
        self.title = lesson_title(self.layout.setup, number, LESSONS[number - 1])
        self.teachers_pages: dict[str, Handout] = {}
        self.runs: list[Run] = []

    def hand_out(self, lesson: Lesson, *, sample: bool) -> None:
        groups = [group for group in self.roster.groups if self.roster.present(group)]
        if sample:
            groups = groups[:1]
        pupils = len(served(self.roster.pupils, sample=sample))
        sides = [self._sides(material, groups, len(groups)) for material in lesson.for_groups]
        first_pages = self._add("groups", sides)
        for race in self.part.races:
            for group, page in zip(groups, first_pages, strict=True):
                heat = heat_of(self.layout, self.roster, replace(race, group=group))
                self.printout.sheets.append(sheet_report(race, heat, page))
        if lesson.for_pupils:
            self._add(
                "pupils", [self._sides(material, (), pupils) for material in lesson.for_pupils]
            )

    def _add(self, receivers: str, sides: Sequence[Sequence[Handout]]) -> list[int]:
        """Add a handout for each receiver, from their share of each side. Return its first page."""
        document = self.printout.pupils
        pieces_before = document.pieces
        first_pages: list[int] = []
        for shares in zip(*sides, strict=True):
            bookmark = None if self.runs or first_pages else self.title
            first_pages.append(document.add([page for share in shares for page in share], bookmark))
        pieces = document.pieces - pieces_before
        self.runs.append(Run(receivers, first_pages[0], document.pages, pieces))
        return first_pages

    def _sides(self, material: Material, groups: Sequence[Group], count: int) -> list[Handout]:
        """Return one material's pages for each of `count` receivers."""
        if material == "race":
            return self._races(groups)
        if material == "blank":
            pages = self.printout.medium.encode(blank_pages(self.layout))
            self.teachers_pages["show"] = pages[:1]
            return [pages] * count
        if material == "puzzles":
            frame = Frame(self.layout.words.text("puzzles.title"), command=self.command)
            page = (frame, self.part.puzzle_pages[0].puzzles)
            pages, solved = draw_puzzles(self.layout, self.printout.medium, page)
            self.teachers_pages[material] = solved
            return [pages] * count
        return self._worksheets(material)

    def _races(self, groups: Sequence[Group]) -> list[Handout]:
        layout, medium = self.layout, self.printout.medium
        (race,) = self.part.races
        shown = heat_of(layout, self.roster, race)
        drawn = draw_heat(layout, medium, shown, with_key=True)
        self.teachers_pages |= {"show": drawn.pages[:1], "race": drawn.key_pages}
        attach(self.printout, track_attachment(layout, shown, self.number))
        heats = [heat_of(layout, self.roster, replace(race, group=group)) for group in groups]
        return [draw_heat(layout, medium, heat, with_key=False).pages for heat in heats]

    def _worksheets(self, material: Material) -> list[Handout]:
        layout, medium = self.layout, self.printout.medium
        title = layout.words.text("unit.test" if material == "test" else "exercises.title")
        frame = Frame(title, self.title, command=self.command)
        batch = batch_of(frame, self.roster, self.part.practices[0])
        handouts, working = draw_batch(layout, medium, batch)
        table = marking_table(layout, medium, self.title, batch.versions)
        self.teachers_pages[material] = table + working
        return handouts


def _add_notes(
    printout: Printout, command: str, pupils: int, lessons: Sequence[_LessonPrinter]
) -> None:
    """Fill the teacher's file: the notes, and then the pages that they name."""
    layout = printout.layout
    facts = layout.words("unit.facts", age=layout.spec.age, n=pupils)
    setup = Layout(layout.spec, replace(layout.look, large_print=False)).setup
    # The notes name the pages after them, so a first draft finds how many they take.
    draft = notes_pages(setup, command, facts, _prepared(lessons, 0))
    notes = notes_pages(setup, command, facts, _prepared(lessons, sum(map(len, draft))))
    teacher = printout.teacher
    teacher.duplex = False  # One reader has it all.
    titles = [None, *(lesson.title for lesson in lessons)]
    for pages, title in zip(notes, titles, strict=True):
        teacher.add(printout.medium.encode(pages), title)
    for lesson in lessons:
        for handout in lesson.teachers_pages.values():
            teacher.add(handout)


def _prepared(printers: Sequence[_LessonPrinter], pages_of_notes: int) -> list[Prepared]:
    """Return the lessons, with the page on which each of their parts will stand."""
    page = pages_of_notes + 1
    prepared = []
    for lesson, printer in zip(LESSONS, printers, strict=True):
        places = {}
        for name, handout in printer.teachers_pages.items():
            places[name] = page
            page += len(handout)
        prepared.append(Prepared(lesson, printer.runs, places))
    return prepared
