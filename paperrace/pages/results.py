"""For the teacher: the marks by question, what to teach again, and the new questions' answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from paperrace.pages.parts import exercise_words, flow
from paperrace.pages.parts.flow import Block
from paperrace.pages.parts.frame import DOT, Frame
from paperrace.pages.parts.maths import Passage, Snippet
from paperrace.pages.parts.page import LEFT, Page, PageSetup
from paperrace.pages.parts.tables import write_fitted
from paperrace.render.marks import BLACK, WHITE, Box
from paperrace.render.rich_text import joined, rich
from paperrace.sets.marking import Script
from paperrace.sets.results import QuestionResult, question_results

SIZE, ANSWERS_SIZE = 10, 8.5
BAR_HEIGHT, BAR_STEP = 5, 7
NAMES_SHARE, MEANS_SHARE = 0.33, 0.17  # of the width, before the bars and after them
INDENT = 5
_SHADES = ("full", "some", "none")  # of a bar's pieces, by how many marks their pupils have


def results_pages(setup: PageSetup, frame: Frame, scripts: Sequence[Script]) -> list[Page]:
    words = setup.words
    results = question_results(scripts)
    totals = [script.total for script in scripts if script.total is not None]
    out_of = sum(result.exercise.marks for result in results)
    facts = words("feedback.facts", n=len(totals), mean=fmean(totals), out_of=out_of)
    chart = [_bar(setup, result) for result in results]
    sections = {
        "chart": [*chart, Block(BAR_STEP * setup.scale, _draw_legend, break_cost=flow.NEVER)],
        "again": _teaching_again(setup, results),
        "new_answers": [
            block for script in scripts for block in _new_answers(setup, script, out_of)
        ],
    }
    size, width = setup.size_for_paper(SIZE), setup.paper.inside
    blocks = []
    for key, body in sections.items():
        heading = words.text(f"feedback.{key}")
        blocks += flow.set_apart(flow.section(setup, heading, size, width, body))
    return flow.further_pages(setup, replace(frame, facts=facts), 1, blocks)


def _bar(setup: PageSetup, result: QuestionResult) -> Block:
    return Block(BAR_STEP * setup.scale, partial(_draw_bar, result), break_cost=flow.AT_LINE)


def _draw_bar(result: QuestionResult, page: Page, corner: complex) -> None:
    """Draw a question's name, its pupils with all, some and no marks, and its mean."""
    setup = page.setup
    words, width = setup.words, setup.paper.inside
    size = setup.size_for_paper(ANSWERS_SIZE)
    most = result.exercise.marks
    middle = corner + 0.5j * BAR_STEP * setup.scale
    name = f"{result.number}  {exercise_words.kind_name(words, result.exercise.kind)}"
    write_fitted(page, middle, name, size, NAMES_SHARE * width - 2, BAR_STEP * setup.scale)
    mean = words("feedback.mean", mean=result.mean, out_of=most)
    means_start = middle + (1 - MEANS_SHARE) * width + 2
    write_fitted(page, means_start, mean, size, MEANS_SHARE * width - 2, BAR_STEP * setup.scale)
    full, none = result.marks.count(most), result.marks.count(0)
    counts = (full, len(result.marks) - full - none, none)
    left = corner.real + NAMES_SHARE * width
    for shade, count in zip(_SHADES, counts, strict=True):
        length = (1 - NAMES_SHARE - MEANS_SHARE) * width * count / len(result.marks)
        if count:
            height = BAR_HEIGHT * setup.scale
            piece = Box(left, middle.imag - height / 2, length, height)
            _draw_piece(page, piece, shade, str(count))
        left += length


def _draw_piece(page: Page, box: Box, shade: str, text: str = "") -> None:
    """Draw a piece of a bar. Lost marks are dark, so that they catch the eye."""
    setup = page.setup
    box = page.as_read.box(box)
    if shade == "none":
        page.fill([box.corners], setup.style.faint)
    elif shade == "some" and not setup.style.white_grass:
        page.fill([box.corners], setup.style.oil)
    elif shade == "some":  # A copier has no grey.
        page.fill([box._replace(top=box.bottom - 1, height=1).corners])
    page.lines([box.corners], 0.2, closed=True)
    if text and setup.width(text, setup.smallest, bold=True) + 0.6 < box.width:
        page.label(box.centre, text, setup.smallest, WHITE if shade == "none" else BLACK, bold=True)


def _draw_legend(page: Page, corner: complex) -> None:
    setup = page.setup
    size, side = setup.size_for_paper(ANSWERS_SIZE), 3 * setup.scale
    place = corner + NAMES_SHARE * setup.paper.inside + 0.5j * BAR_STEP * setup.scale
    for shade in _SHADES:
        _draw_piece(page, Box(place.real, place.imag - side / 2, side, side), shade)
        text = setup.words(f"feedback.{shade}")
        page.as_read.label(place + side + 1.5, text, size, align=LEFT)
        place += side + setup.width(text, size) + 6


def _teaching_again(setup: PageSetup, results: Sequence[QuestionResult]) -> list[Block]:
    """Return each question that some pupils need again, with their names. The worst is first."""
    words = setup.words
    size, width = setup.size_for_paper(SIZE - 0.5), setup.paper.inside
    needed = [result for result in results if result.struggling]
    if not needed:
        return flow.paragraph(setup, words("feedback.nothing"), size, width)
    blocks = []
    for result in sorted(needed, key=lambda result: result.mean / result.exercise.marks):
        exercise = result.exercise
        names = words.text("direction.between").join(result.struggling)
        if result.is_for_whole_class:
            count = words("feedback.whole_class", n=len(result.struggling), total=len(result.marks))
            whom = joined((count, f"({names})"), " ")
        else:
            whom = words("feedback.small_group", names=names)
        name = rich(exercise_words.kind_name(words, exercise.kind) + ".", bold=True)
        slip = words(f"exercises.slip_{exercise.mistake}")
        what = joined((name, words("exercises.mistake"), slip), " ")
        indent = INDENT * setup.scale
        bullet = str(result.number)
        blocks += flow.set_apart(
            flow.paragraph(setup, what, size, width, bullet=bullet, indent=indent)
        )
        blocks += flow.paragraph(setup, whom, size, width, indent=indent)
    return blocks


def _new_answers(setup: PageSetup, script: Script, out_of: int) -> list[Block]:
    """Return a line with a pupil's marks, and the answers to the questions on their slip."""
    words = setup.words
    size, width = setup.size_for_paper(ANSWERS_SIZE), setup.paper.inside
    if script.total is None:
        marks = words("feedback.absent")
    else:
        marks = words("feedback.of", marks=script.total, out_of=out_of)
    pupil = Snippet(joined((rich(script.name, bold=True), marks), DOT))
    whose = Passage(setup, [pupil], size, NAMES_SHARE * width - 2)
    snippets = []
    for index, retry in script.retries.items():
        _, *answers = exercise_words.answers(words, retry)
        number = Snippet(words("feedback.question", n=index + 1), leads=True)
        snippets += [number, *answers]
    answered = Passage(setup, snippets, size, (1 - NAMES_SHARE) * width)

    def draw(page: Page, corner: complex) -> None:
        page.lines([(corner, corner + width)], 0.15, setup.style.soft)
        whose.draw(page, corner.real, corner.imag + 0.4)
        answered.draw(page, corner.real + NAMES_SHARE * width, corner.imag + 0.4)

    return [Block(max(whose.height, answered.height) + 0.8, draw, space_above=0.2)]
