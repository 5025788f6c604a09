"""Pages of solo puzzles, and their solutions."""

from functools import partial

from paperrace.call import Call, Output
from paperrace.pages.parts.frame import Frame
from paperrace.printing.layout import Layout
from paperrace.printing.printout import Printout
from paperrace.printing.puzzles import PuzzlePaper, draw_puzzles
from paperrace.sets.codes import named_set
from paperrace.sets.composing import puzzle_page
from paperrace.sets.content import PaperSet, Part, Roster
from paperrace.sets.roster import listed_pupils, nameless, provided_for
from paperrace.sets.settling import settle
from paperrace.sets.spec import Look
from paperrace.terminal import counted


def run(call: Call) -> Output:
    pupils, class_notices = listed_pupils(call)
    spec, look, notices = settle(call)
    roster = Roster(pupils or nameless(call.wishes.get("count", 1)))
    seats = [(place, roster.pupils[place]) for place in provided_for(roster, call)]
    pages = []
    for page in call.map(partial(puzzle_page, spec), seats):
        pages.append(page)
        call.progress(len(pages), len(seats))
    paper_set = named_set("puzzles", spec, roster, [Part(spec, puzzle_pages=tuple(pages))])
    return print_set(paper_set, look, call).after([*notices, *class_notices])


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    (part,) = paper_set.parts
    layout = Layout(paper_set.spec, look)
    words = layout.words
    title = paper_set.spec.title or words.text("puzzles.title")
    printout = Printout(paper_set, look, call, title)
    printout.check_names(title)
    papers = []
    for page in part.puzzle_pages:
        if page.place in printout.served:
            pupil = paper_set.roster.pupils[page.place]
            if pupil.name:
                frame = Frame(title, pupil.shown)
            else:
                frame = Frame(title, number=pupil.number, blank=words.text("exercises.name"))
            papers.append(PuzzlePaper(frame, page, pupil.needs, paper_set.roster.is_levelled))
    teachers_frame = printout.teachers_frame(words.text("puzzles.answers"))
    drawings = call.map(partial(draw_puzzles, layout, printout.medium, teachers_frame), papers)
    for (frame, page, *_), (asked, solved) in zip(papers, drawings, strict=True):
        whose = {"page": printout.pupils.add(asked), "name": frame.name, "code": page.code}
        printout.teacher.add(solved)
        printout.puzzles += [puzzle.as_json() | whose for puzzle in page.puzzles]
    return printout.output(counted(len(printout.puzzles), "puzzle"))
