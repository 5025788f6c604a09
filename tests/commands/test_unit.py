"""A unit teaches what it tests, fits its hours, and stays the same unit."""

import re
from itertools import count
from pathlib import Path

import printouts
import pytest
from papers import write_class

import paperrace
from paperrace.file import File
from paperrace.language import LANGUAGES, band_of, entry, for_band
from paperrace.lesson.exercises.kinds import KINDS
from paperrace.lesson.unit import LESSONS
from paperrace.sets.storing import stored_in

PAPERS = ("lesson-2", "lesson-3", "test")


def lessons_in(path):
    return stored_in(File(path, Path(path).read_bytes())).paper_set.parts


@pytest.mark.parametrize("age", range(7, 19))
def test_nothing_is_set_before_it_is_taught_and_the_test_checks_every_aim(age):
    plans = [lesson.plan_at(age) for lesson in LESSONS]
    test = plans[-1].paper
    taught, practised = set(), set()
    for lesson, plan in zip(LESSONS, plans, strict=True):
        assert sum(plan.steps.values()) == 60
        asked = {
            "starter": [plan.starter],
            "examples": plan.examples,
            "practise": plan.paper,
            "test": plan.paper,
            "exit": [plan.exit_question],
        }
        assert {"starter", "examples", "exit"} <= plan.steps.keys() and plan.examples
        assert plan.starter in taught or KINDS[plan.starter].step_at(age) == 1
        today = set()
        for step in plan.steps:
            kinds = set(asked.get(step, ()))
            assert all(KINDS[kind].step_at(age) for kind in kinds)
            if step == "pythagoras":
                taught.add("Pythagoras")
            if any(KINDS[kind].skill == "Pythagoras" for kind in kinds):
                assert "Pythagoras" in taught
            if step in ("starter", "examples"):
                taught |= kinds
                today |= kinds
            assert kinds <= (practised if step == "test" else taught)
            if step == "practise":
                practised |= kinds
        assert set(plan.checks) <= today & set(test)
        for lang in LANGUAGES:
            key = for_band(f"unit.{lesson.name}_aims", band_of(age))
            assert len(entry(lang, "words", key)) == len(plan.checks)


@pytest.mark.parametrize(
    ("age", "seconds", "players", "look"),
    [
        (8, 15, 4, "--lang de --paper letter"),
        (12, 12, 6, ""),
        (16, 10, 4, "--lang ar --large-print"),
    ],
)
def test_the_papers_are_as_planned_and_each_race_fits_its_step(run, age, seconds, players, look):
    options = f"--age {age} --players {players} --count {players} {look}"
    made = run(f"unit --seed a {options} -o a.pdf --json").json
    plans = [lesson.plan_at(age) for lesson in LESSONS]
    for part, plan in zip(PAPERS, plans[1:], strict=True):
        kinds = [own["kind"] for own in made["exercises"] if own["part"] == part]
        assert kinds == [*plan.paper] * players

    pupils, teacher = printouts.texts("a.pdf"), printouts.texts("a-key.pdf")
    for sheet, plan, notes in zip(made["sheets"], plans, teacher[1:], strict=False):
        shared = re.search(r"That is for (\d) cars", notes)
        cars = int(shared[1]) if shared else players
        moves = max(sheet["par"]) * (1.5 if sheet["crash"] == "restart" else 1.25)
        minutes = cars * moves * seconds / 60
        assert cars >= 3 and minutes <= plan.steps["race"]
        assert abs(sheet["minutes"] - minutes) <= 0.5
        if not look:
            assert f"At {seconds} seconds a move" in notes
            assert f"assumes {seconds} s a move" in pupils[sheet["page"] - 1]


def test_the_notes_lead_to_the_projector_which_gives_nothing_away(run):
    run("unit --seed secret --count 2 -o a.pdf")
    teacher = printouts.texts("a-key.pdf")
    lessons = lessons_in("a-key.pdf")
    on_papers = [own for part in lessons for sheet in part.worksheets for own in sheet.exercises]
    for number, notes, part in zip(count(1), teacher[1:], lessons):
        projected = part.projected
        shown = [projected.starter, *projected.examples, projected.exit_question]
        titles = ["Starter", *["Worked example"] * len(projected.examples), "Exit question"]
        timings = notes[notes.index("Timings") : notes.index("Common mistakes")]
        pages = [teacher[int(page) - 1] for page in re.findall(r": page (\d+)", timings)]
        for title, page, exercise in zip(titles, pages, shown, strict=True):
            assert page.startswith(title) and f"Lesson {number}" in page
            assert ("Answer:" in page) == (title == "Worked example")
            assert "secret" not in page and exercise not in on_papers
        boards = notes[notes.index("On the projector") : notes.index("Timings")]
        for page in re.findall(r"(?i)page (\d+)", boards):
            assert "secret" not in teacher[int(page) - 1]
        assert ("calculators" in notes) == (number > 1)
    assert "4.5.6.3: Know that stopping distance is thinking distance plus" in teacher[3]
    assert not any(part.projected for part in lessons_in("a.pdf"))


def test_each_paper_can_be_marked_and_no_reprint_changes_it(run):
    options = paperrace.Options(seed="a", age=9, versions=2)
    monday = paperrace.unit(options, "a.pdf", class_list=write_class(), absent=["Dev"]).exercises
    assert {own["version"] for own in monday} == {1, 2}
    assert len({own["code"] for own in monday}) == 2 * len(PAPERS)

    for part in PAPERS:
        anns = [own for own in monday if (own["name"], own["part"]) == ("Ann Lee", part)]
        run(f"marks a-key.pdf --part {part} -o m.csv")
        heading = Path("m.csv").read_text(encoding="utf-8-sig").splitlines()[0]
        Path("m.csv").write_text(f"{heading}\nAnn Lee,{'1,' * len(anns)}{anns[0]['code']}")
        marked = run(f"feedback a-key.pdf m.csv --part {part} --json").json
        assert [own["kind"] for own in marked["questions"]] == [own["kind"] for own in anns]
        assert marked["pupils"][0]["out_of"] == sum(own["marks"] for own in anns)

    def of(name, exercises):
        return [own for own in exercises if own["name"] == name]

    tuesday = run("reprint a-key.pdf --add Zoe --absent Ben -o b.pdf --json").json["exercises"]
    assert [own for own in tuesday if own["name"] != "Zoe"] == [
        own for own in monday if own["name"] != "Ben Oak"
    ]
    assert [own["kind"] for own in of("Zoe", tuesday)] == [
        own["kind"] for own in of("Ann Lee", monday)
    ]
    alone = run("reprint b-key.pdf --only Ben -o c.pdf --json").json["exercises"]
    assert alone == of("Ben Oak", monday)
    before, after = ([part.projected for part in lessons_in(f"{name}-key.pdf")] for name in "ac")
    assert before == after
