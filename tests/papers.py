"""A class, and what its PDFs hold besides their ink."""

import json
from pathlib import Path

import pypdf

CLASS = """Name,Table,Level,Language
Ann Lee,Red,easy,
Ben Oak,Red,easy,ar
Mia,Blue,hard,
Dev Rao,Blue,hard,
Mia,Blue,hard,
"""
NAMES = ["Ann Lee", "Ben Oak", "Mia (1)", "Dev Rao", "Mia (2)"]


def write_class(text=CLASS, path="class.csv"):
    Path(path).write_text(text, encoding="utf-8")
    return path


def ink(path):
    """What is drawn on each page."""
    return [page.get_contents().get_data() for page in pypdf.PdfReader(path).pages]


def attached(path):
    return {name: data for name, (data,) in pypdf.PdfReader(path).attachments.items()}


def with_set(path, target, change):
    """Copy a PDF, with its stored set changed. A change that returns None removes the set."""
    files = attached(path)
    files["set.json"] = change(json.loads(files["set.json"]))
    writer = pypdf.PdfWriter()
    writer.append(path)
    for name, data in files.items():
        if data is not None:
            writer.add_attachment(
                name, data if isinstance(data, bytes) else json.dumps(data).encode()
            )
    writer.write(target)
    return target


def questions(report):
    """Each pupil's code, questions and answers, from the JSON."""
    found = {}
    for exercise in (exercise for sheet in report["sheets"] for exercise in sheet["exercises"]):
        asked = (exercise["code"], exercise["question"], exercise["answer"])
        found.setdefault(exercise["name"] or exercise["version"], []).append(asked)
    for puzzle in report["puzzles"]:
        found.setdefault(puzzle["name"], []).append((puzzle["code"], puzzle["solution"]))
    return found
