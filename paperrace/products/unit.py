"""A unit of lessons: one file for the pupils, and one for their teacher."""

from collections.abc import Sequence
from dataclasses import replace

from paperrace.call import Call, Output
from paperrace.formats.class_list.pupil import Needs
from paperrace.lesson.unit import LESSONS, Lesson, Material
from paperrace.options import wished
from paperrace.pages.lesson_plan import Prepared, Run, lesson_title, notes_pages
from paperrace.pages.parts.frame import Frame
from paperrace.pages.projector import example_page, question_page
from paperrace.printing.blank import blank_pages
from paperrace.printing.document import Handout
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.puzzles import PuzzlePaper, draw_asked, draw_puzzles
from paperrace.printing.races import attach, draw_heat, heat_of, sheet_report, track_attachment
from paperrace.printing.worksheets import draw_answers, draw_version, exercises_report, versions_of
from paperrace.sets.advice import advised
from paperrace.sets.codes import named_set
from paperrace.sets.composing import only_draw
from paperrace.sets.content import PaperSet, Part, Roster
from paperrace.sets.lessons import lesson_parts, lesson_specs
from paperrace.sets.proving import Draw
from paperrace.sets.roster import listed_pupils, nameless
from paperrace.sets.seating import groups_report, seat
from paperrace.sets.settling import Settled, settle
from paperrace.sets.spec import Look, Spec

USUAL_CLASS = 30


def _planned(call: Call) -> tuple[Settled, Roster]:
    """Return the settled options, and the class in its groups."""
    pupils, class_notices = listed_pupils(call)
    spec, look, notices = settle(call, to_scale=True)
    pupils = pupils or nameless(call.wishes.get("count", USUAL_CLASS))
    roster, seating_notices = seat(spec, pupils, shuffle=wished(call.wishes, "shuffle"))
    return Settled(spec, look, [*notices, *class_notices, *seating_notices]), roster


def _trial_sheets(call: Call) -> list[tuple[Spec, Draw]]:
    settled, roster = _planned(call)
    lessons = lesson_specs(call, settled.spec, roster)
    return [(spec, only_draw(spec)) for lesson, spec in lessons if lesson.has_race]


@advised(_trial_sheets)
def run(call: Call) -> Output:
    (spec, look, notices), roster = _planned(call)
    parts = lesson_parts(call, spec, roster)
    return print_set(named_set("unit", spec, roster, parts), look, call).after(notices)


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    title = Layout(paper_set.spec, look).words.text("unit.title")
    printout = Printout(paper_set, look, call, title)
    lessons = []
    for number, (lesson, part) in enumerate(zip(LESSONS, paper_set.parts, strict=True), 1):
        printer = _LessonPrinter(printout, part, number)
        printer.hand_out(lesson)
        lessons.append(printer)
        call.progress(number, len(LESSONS))
    if paper_set.spec.key and not call.sample:
        _add_notes(printout, lessons)
    printout.check_names()
    output = printout.output("four lessons")
    if call.sample:
        output.report["groups"] = groups_report(paper_set.roster)
    return output


class _LessonPrinter:
    """It adds one lesson to the pupils' file, and keeps the teacher's pages for later."""

    def __init__(self, printout: Printout, part: Part, number: int) -> None:
        self.printout = printout
        self.part = part
        self.number = number
        self.layout = Layout(part.spec, printout.layout.look)
        self.title = lesson_title(self.layout.setup, number, LESSONS[number - 1])
        self.groups = [
            group
            for group in printout.roster.groups
            if not printout.served.isdisjoint(group.places)
        ]
        self.versions = list(versions_of(printout, part.worksheets).values())
        self.teachers_pages: dict[str, Handout] = {}
        self.logs: list[Handout] = []  # for each group, drawn with its race
        self.runs: list[Run] = []

    def hand_out(self, lesson: Lesson) -> None:
        roster = self.printout.roster
        groups_needs = [group.needs for group in self.groups]
        first_pages = self._add("groups", lesson.for_groups, groups_needs)
        for race in self.part.races:
            for group, page in zip(self.groups, first_pages, strict=True):
                groups_race = replace(race, group=group)
                heat = heat_of(self.layout, roster, groups_race)
                self.printout.sheets.append(sheet_report(roster, groups_race, heat, page))
        if self.layout.spec.log:
            self._add("logs", ("log",), groups_needs)
        if lesson.for_pupils and self.versions:
            self._add("pupils", lesson.for_pupils, [version.needs for version in self.versions])
            asked = exercises_report(self.layout, self.versions)
            self.printout.exercises += [{**exercise, "part": self.part.name} for exercise in asked]

    def project(self) -> None:
        """Put the questions for the whole class before the teacher's other pages."""
        projected = self.part.projected
        assert projected
        words = self.layout.words
        setup = Layout(self.part.spec, replace(self.layout.look, large_print=True)).text_setup

        def frame(name: str) -> Frame:
            return Frame(words.text(f"unit.{name}"), self.title)

        pages = {
            "starter": [question_page(setup, frame("starter"), projected.starter)],
            "examples": [
                example_page(setup, frame("example"), example) for example in projected.examples
            ],
            "exit": [question_page(setup, frame("exit"), projected.exit_question)],
        }
        encoded = {name: self.printout.medium.encode(shown) for name, shown in pages.items()}
        self.teachers_pages = encoded | self.teachers_pages

    def _add(
        self, receivers: str, materials: Sequence[Material], needs: Sequence[Needs]
    ) -> list[int]:
        """Add a handout of these materials for each receiver, and return its first page."""
        document = self.printout.pupils
        pieces_before = document.pieces
        first_pages: list[int] = []
        for shares in zip(*(self._pages(material, needs) for material in materials), strict=True):
            bookmark = None if self.runs or first_pages else self.title
            first_pages.append(document.add([page for share in shares for page in share], bookmark))
        first = first_pages[0]
        both_sides = [(max(begin, first), end) for begin, end in document.both_sides if end > first]
        pieces = document.pieces - pieces_before
        self.runs.append(Run(receivers, first, document.pages, pieces, both_sides))
        return first_pages

    def _pages(self, material: Material, needs: Sequence[Needs]) -> list[Handout]:
        """Return one material's pages for each receiver, as they need them."""
        if material == "race":
            return self._races()
        if material == "log":
            return self.logs
        if material == "blank":
            return self._blanks(needs)
        if material == "puzzles":
            return self._puzzles(needs)
        return self._worksheets(material)

    def _races(self) -> list[Handout]:
        printout, layout = self.printout, self.layout
        (race,) = self.part.races
        shown = heat_of(layout, printout.roster, race)
        if layout.spec.key:
            # The class sees this key, and a command's seed would lead to the test's answers.
            drawn = draw_heat(layout, printout.medium, replace(shown, command=""), with_key=True)
            self.teachers_pages |= {"show": drawn.pages[:1], "race": drawn.key_pages}
        attach(printout, track_attachment(layout, shown, self.number))
        races = [replace(race, group=group) for group in self.groups]
        heats = [heat_of(layout, printout.roster, groups_race) for groups_race in races]
        of_groups = [draw_heat(layout, printout.medium, heat, with_key=False) for heat in heats]
        self.logs = [of_group.log_pages for of_group in of_groups]
        return [of_group.pages for of_group in of_groups]

    def _blanks(self, needs: Sequence[Needs]) -> list[Handout]:
        drawn = {
            need: self.printout.medium.encode(blank_pages(self.layout.meeting(need)))
            for need in {Needs(), *needs}
        }
        self.teachers_pages["show"] = drawn[Needs()][:1]
        return [drawn[need] for need in needs]

    def _puzzles(self, needs: Sequence[Needs]) -> list[Handout]:
        layout, medium = self.layout, self.printout.medium
        words = layout.words
        teachers_frame = self.printout.teachers_frame(words.text("puzzles.answers"))
        frame = Frame(words.text("puzzles.title"))
        is_levelled = self.printout.roster.is_levelled
        paper = PuzzlePaper(frame, self.part.puzzle_pages[0], is_levelled=is_levelled)
        usual, self.teachers_pages["puzzles"] = draw_puzzles(layout, medium, teachers_frame, paper)
        drawn = {Needs(): usual}
        for need in set(needs) - drawn.keys():
            drawn[need] = draw_asked(layout, medium, paper._replace(needs=need))
        return [drawn[need] for need in needs]

    def _worksheets(self, material: Material) -> list[Handout]:
        layout, medium = self.printout.layout, self.printout.medium
        title = layout.words.text("unit.test" if material == "test" else "exercises.title")
        frame = Frame(title, self.title)
        self.teachers_pages[material] = draw_answers(self.printout, frame, self.versions)
        return [draw_version(layout, medium, frame, version) for version in self.versions]


def _add_notes(printout: Printout, lessons: Sequence[_LessonPrinter]) -> None:
    """Fill the teacher's file: the notes, and then the pages that they name."""
    layout = printout.layout
    words = layout.words
    facts = words("unit.facts", age=layout.spec.age, n=len(printout.served))
    frame = replace(
        printout.teachers_frame(words.text("unit.title"), words.text("unit.notes")), facts=facts
    )
    setup = Layout(layout.spec, replace(layout.look, large_print=False)).setup
    for lesson in lessons:
        lesson.project()
    # The notes name the pages after them, so a first draft finds how many they take.
    draft = notes_pages(setup, frame, _prepared(lessons, 0))
    notes = notes_pages(setup, frame, _prepared(lessons, sum(map(len, draft))))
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
        prepared.append(Prepared(lesson, printer.part, printer.runs, places))
    return prepared
