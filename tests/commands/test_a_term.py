"""A teacher does one thing after another to a set, and no paper ever changes."""

import random
import re

import printouts
import pytest
from papers import NAMES, write_class

import paperrace

LOOKS = {
    "paper": ["a4", "a3", "letter"],
    "style": ["grey", "photocopy", "colour"],
    "large_print": [False, False, True],
    "duplex": [False, True],
}
STEPS = 7


def monday(product, seed):
    options = paperrace.Options(seed=seed, exercises=product == "pack", age=9)
    more = {} if product == "exercises" else {"jobs": 1}
    make = getattr(paperrace, product)
    return make(options, "0.pdf", class_list=write_class(), absent=["Ben"], **more)


def papers_of(printed):
    """What each pupil is asked, and the answers."""
    papers = {}
    for sheet in printed.sheets:
        for exercise in sheet.exercises:
            paper = papers.setdefault(exercise["name"], {"asked": [], "answers": []})
            paper |= {"code": exercise["code"], "race": (sheet.code, sheet.par, sheet.difficulty)}
            paper["asked"].append(exercise["question"])
            paper["answers"].append(exercise["answer"])
    for puzzle in printed.puzzles:
        paper = papers.setdefault(puzzle["name"], {"asked": [], "answers": []})
        paper["code"] = puzzle["code"]
        paper["asked"].append((puzzle["outer"], puzzle["point"], puzzle["last"]))
        paper["answers"].append(puzzle["solution"])
    return papers


@pytest.mark.parametrize("product", ["pack", "exercises", "puzzles"])
def test_no_paper_changes_whatever_the_teacher_does(product):
    chance = random.Random(product)
    printed = monday(product, f"term {product}")
    first = papers_of(printed)
    everyone, present = list(NAMES), set(first)
    files = printed.files
    for step in range(1, STEPS + 1):
        wishes = {name: chance.choice(LOOKS[name]) for name in chance.sample(sorted(LOOKS), 2)}
        action = ["absent", "add", "only", "return", "pupils' file"][(step + len(product)) % 5]
        wanted = None
        if action == "absent":
            wishes["absent"] = [chance.choice(sorted(present))]
            present -= set(wishes["absent"])
        elif action != "pupils' file":
            name = f"Newcomer {step}" if action == "add" else chance.choice(everyone)
            everyone += [name] if action == "add" else []
            wishes["only" if action == "only" else "add"] = [name]
            present.add(name)
            wanted = {name} if action == "only" else None
        source = files[0] if action == "pupils' file" else files[1]
        printed = paperrace.reprint(source, f"{step}.pdf", jobs=1, **wishes)
        papers = papers_of(printed)
        pages = printouts.texts(printed.files[0])
        for name, paper in papers.items():
            assert any(name in page and paper["code"] in page for page in pages)
            if action == "pupils' file":
                paper["answers"] = first[name]["answers"]
                if product == "exercises":  # Its pupils' file has no track.
                    paper["race"] = first[name]["race"]
            assert paper == first.setdefault(name, paper), (step, action, name)
        if action != "pupils' file":
            assert set(papers) == (wanted or present)
            files = printed.files
            key = re.sub(r"\s", "", "".join(printouts.texts(files[1])))
            assert all(paper["code"] in key for paper in papers.values())
