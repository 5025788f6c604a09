"""Pages of solo puzzles, and their solutions."""

from dataclasses import replace
from functools import partial

from paperrace.call import Call, Output
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.puzzles import draw_puzzles, puzzle_frame
from paperrace.sets.composing import puzzle_page
from paperrace.sets.content import PaperSet, Part, Roster
from paperrace.sets.roster import listed_pupils, nameless, served
from paperrace.sets.settling import settle
from paperrace.sets.spec import Look
from paperrace.terminal import counted


def run(call: Call) -> Output:
    """A pupil's own level picks the grade of their page."""
    pupils, class_notices = listed_pupils(call)
    spec, look, notices = settle(call)
    pupils = pupils or nameless(call.wishes.get("count", 1))
    wanted = [
        (place, pupils[place].difficulty or spec.track.difficulty)
        for place in served(pupils, sample=call.sample)
    ]
    pages = []
    for page in call.map(partial(puzzle_page, spec), wanted):
        pages.append(page)
        call.progress(len(pages), len(wanted))
    part = Part(spec, puzzle_pages=tuple(pages))
    output = print_set(PaperSet("puzzles", spec, Roster(pupils), (part,)), look, call)
    return output.after([*notices, *class_notices])


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    spec, pupils = paper_set.spec, paper_set.roster.pupils
    (part,) = paper_set.parts
    layout = Layout(spec, look)
    title = spec.title or layout.words.text("puzzles.title")
    printout = Printout(layout, call, title)
    framed = []
    for page in part.puzzle_pages:
        assert page.place is not None
        name = pupils[page.place].name
        frame = replace(puzzle_frame(layout, page.difficulty, len(pupils)), title=title, name=name)
        if len(pupils) > 1:
            frame = replace(frame, number=page.place + 1)
        if not name:
            frame = replace(frame, blank=layout.words.text("exercises.name"))
        framed.append((frame, page.puzzles))
    printout.tell(layout.unprintable([title, *(frame.name for frame, _ in framed)]))
    drawings = call.map(partial(draw_puzzles, layout, printout.medium), framed)
    for page, (asked, solved) in zip(part.puzzle_pages, drawings, strict=True):
        number = printout.pupils.add(asked)
        printout.teacher.add(solved)
        printout.puzzles += [puzzle.as_json() | {"page": number} for puzzle in page.puzzles]
    summary = counted(len(printout.puzzles), "puzzle")
    return printout.output(f"racetrack puzzles {spec.seed}", summary)
