"""Questions picked from pictures, and their marks typed into the grid."""

from pathlib import Path

import pytest
from papers import ink, write_class
from playwright.sync_api import expect
from using import UNSOUND, options, press, ready, saved, undo, upload

from paperrace.lesson.exercises.kinds import KINDS

HEADINGS = "Name,Q1 (2),Q2 (3)\n"


@pytest.fixture
def key(run):
    """The teacher's file of two questions for four pupils."""
    write_class("Name\nAnn Lee\nBen Oak\n=Cy Ek\nDi Ko")
    run("exercises --seed a --class-list class.csv --kind read-points --kind changes -o test.pdf")
    return Path("test-key.pdf")


def as_upload(path):
    return path.name, path.read_bytes()


def cell(page, name, question):
    return page.get_by_label(f"{name}, Q{question}")


def test_the_grid_has_a_row_for_each_pupil_and_a_sheets_cells_as_they_were_typed(server, key):
    sheet = ("marks.csv", f"{HEADINGS}'=Cy Ek,1.5,9".encode())
    reply = server.post("marks", file=as_upload(key), marks=sheet).json
    rows, columns = reply["grid"]["rows"], reply["grid"]["columns"]
    assert [row["label"] for row in rows] == ["Ann Lee", "Ben Oak", "=Cy Ek", "Di Ko"]
    assert [column["most"] for column in columns] == [2, 3]
    assert reply["entries"] == {rows[2]["key"]: {"name": "", "cells": ["1.5", "9"]}}


def test_the_grid_refuses_the_pupils_file_and_a_stranger(server, key):
    reply = server.post("marks", file=as_upload(Path("test.pdf")))
    assert (reply.status, reply.json["option"]) == (400, "file")
    sheet = ("marks.csv", f"{HEADINGS}Zed,1,1".encode())
    reply = server.post("marks", file=as_upload(key), marks=sheet)
    assert (reply.status, reply.json["option"]) == (400, "marks")
    assert "Zed" in reply.json["error"]


def test_marks_go_from_the_keyboard_to_the_slips(visit, run, key):
    page = visit("marks")
    upload(page, "Drop the teacher’s file", key)
    expect(cell(page, "Ann Lee", 1)).to_be_focused()
    page.keyboard.type("1.53\n09")  # Enter skips Ben, and 9 is too many.
    expect(cell(page, "=Cy Ek", 2)).to_have_attribute("aria-invalid", "true")
    page.reload()
    expect(cell(page, "=Cy Ek", 2)).to_be_focused()
    press(page, "Make the slips and the results")
    expect(page.locator(".grid .notes")).to_contain_text("=Cy Ek: Q2 (3) is wrong")
    page.keyboard.type("221")
    expect(page.locator(".outcome-cell")).to_have_text(["4.5", "absent", "2", "3"])

    sheet = saved(page, "Download the grid as CSV")
    press(page, "Empty the grid")
    undo(page)
    expect(cell(page, "Di Ko", 1)).to_have_value("2")
    press(page, "Empty the grid")
    upload(page, "when it is filled in", sheet)
    expect(cell(page, "Ann Lee", 1)).to_have_value("1.5")
    page.get_by_role("button", name="Make the slips and the results").dblclick()
    Path("typed.csv").write_text(f"{HEADINGS}Ann Lee,1.5,3\n=Cy Ek,0,2\nDi Ko,2,1")
    run("feedback test-key.pdf typed.csv -o slips.pdf")
    assert ink(saved(page, "Download the pupils’ slips")) == ink("slips.pdf")
    assert ink(saved(page, "Download your results")) == ink("slips-key.pdf")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate(UNSOUND) == []


def test_questions_are_picked_from_pictures_and_lead_to_their_grid(visit):
    page = visit("exercises?seed=a&count=2")
    press(page, "Pick from pictures")
    gallery = page.get_by_role("dialog")
    expect(gallery.locator("img")).to_have_count(len(KINDS))
    for kind in ("Speeding up", "Reading moves", "Reading coordinates"):
        gallery.get_by_role("button", name=f"Add: {kind}").dblclick()
    gallery.get_by_role("button", name="Remove Speeding up").dblclick()
    gallery.get_by_role("button", name="Move up: Reading coordinates").press("Enter")
    press(page, "Done")
    assert options(page)["kind"] == "read-points,read-moves"
    page.reload()
    ready(page)
    press(page, "Make the exercises")
    press(page, "Enter the marks")
    expect(page.locator(".grid thead span")).to_have_text(["Reading coordinates", "Reading moves"])
