import io
import random
import re
import zipfile

import openpyxl
import pytest
import xlrd
from courses import DATA, file
from damage import zipped

from paperrace import PaperraceError
from paperrace.formats.class_list import parse_class_list
from paperrace.formats.marks_sheet import read_filled_sheet
from paperrace.formats.workbooks import xls

ROWS = [["First name", "Last name", "Table"], ["Zoë", "Brandt", 1], ["Sam", "Lee", 2.0]]
TWO = ("Zoë Brandt", "Sam Lee")


def read(data, **columns):
    return parse_class_list(file(data, "list"), (), columns)


def xlsx(rows, *merges, hidden=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    for line in hidden:
        book.active.row_dimensions[line].hidden = True
    book.save(data := io.BytesIO())
    return data.getvalue()


def rewritten(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()))
    return out.getvalue()


def ods(rows):
    def change(xml):
        top, found, rest = xml.partition("<table:table-row>")
        return top + rows + rest[rest.index("</table:table>") :] if found else xml

    rows = re.sub(r"<c(?=[^<>/]*>)", '<c office:value-type="string"', rows)
    for short, long in {"r": "table:table-row", "c": "table:table-cell", "p": "text:p"}.items():
        rows = rows.replace(f"<{short}", f"<{long}").replace(f"</{short}>", f"</{long}>")
    return rewritten((DATA / "school-lists/libreoffice.ods").read_bytes(), change)


def test_strict_open_xml():
    def strict(xml):
        for part in ("spreadsheetml/2006/main", "officeDocument/2006/relationships"):
            new = "purl.oclc.org/ooxml/" + part.replace("2006/", "")
            xml = xml.replace(f"schemas.openxmlformats.org/{part}", new)
        return xml

    assert read(rewritten(xlsx(ROWS), strict)).names == TWO


def test_shared_strings_with_runs_escapes_and_a_reading_guide():
    link = '<Relationship Id="s" Type="a/sharedStrings" Target="sharedStrings.xml"/>'

    def shared(xml):
        xml = xml.replace('t="inlineStr"><is><t>Zoë</t></is>', 't="s"><v>1</v>')
        return xml.replace("</Relationships>", link + "</Relationships>")

    data = io.BytesIO(rewritten(xlsx([["Name"], ["Zoë"], ["Sam_x000D_\nLee"]]), shared))
    with zipfile.ZipFile(data, "a") as archive:
        runs = "<r><t>Zo</t></r><r><t>ë_x000D_Brandt</t></r><rPh><t>zo</t></rPh>"
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t/></si><si>{runs}</si></sst>")
    assert read(data.getvalue()).names == TWO


def test_a_formula_without_its_value_matters_only_where_it_is_read():
    rows = [["Name"], ["Zoë Brandt"], ["=B3"]]
    for data in (xlsx(rows), xlsx([["No", "Name"], [1, "=C2"]]), xlsx([["=B1"], ["=B2"]])):
        with pytest.raises(PaperraceError, match=r"line \d has a formula"):
            read(data)
    stored = rewritten(xlsx(rows), lambda xml: xml.replace("</f><v />", "</f><v>Sam Lee</v>"))
    assert read(stored).names == TWO
    beside = xlsx([ROWS[0], *([*row[:2], "=1+1"] for row in ROWS[1:])])
    assert read(beside).names == TWO
    with pytest.raises(PaperraceError, match="line 2 has a formula"):
        read(beside, group_column="Table")


def test_hidden_rows_are_reported():
    [passed] = read(xlsx(ROWS, hidden=[3])).passed
    assert passed == (3, "Sam Lee", "hidden row")
    with pytest.raises(PaperraceError, match="only in hidden rows"):
        read(xlsx(ROWS, hidden=[2, 3]))


def test_merged_headings_and_groups():
    rows = [["Table", "Name"], ["Red", "Ana María", "de Gil"], [None, "José Luis", "da Paz"]]
    found = read(xlsx(rows, "B1:C1", "A2:A3"), group_column="Table")
    assert [p[:2] for p in found.pupils] == [
        ("Ana María de Gil", "Red"),
        ("José Luis da Paz", "Red"),
    ]


def test_the_visible_worksheet_with_names_is_read():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    for title, state in (("Old", "hidden"), ("New", "visible")):
        sheet = book.create_sheet(title)
        sheet.sheet_state = state
        sheet.append(["Name"])
        sheet.append([f"Al {title}"])
    book.save(data := io.BytesIO())
    found = read(data.getvalue())
    assert found.names == ("Al New",)
    assert found.notes[-1] == "Only the worksheet New was read, and not Sheet."


def test_ods_with_repeats_comments_merges_and_a_filter():
    found = read(
        ods(
            '<r><c table:number-columns-repeated="2"/><c><p>Name</p></c><c><p>Table</p></c></r>'
            '<r table:number-rows-repeated="3"><c table:number-columns-repeated="16384"/></r>'
            "<r><c/><c/><c><office:annotation><p>shy</p></office:annotation>"
            "<p>Zoë<text:s/><text:span>Brandt</text:span></p></c>"
            '<c table:number-rows-spanned="2"><p>Red</p></c></r>'
            "<r><c/><c/><c><p>Sam</p><p>Lee</p></c></r>"
            '<r table:visibility="filter"><c/><c/><c><p>Al Ek</p></c></r>'
            '<r table:number-rows-repeated="1048000"><c/></r>'
        ),
        group_column="D",
    )
    assert [pupil[:2] for pupil in found.pupils] == [(name, "Red") for name in TWO]
    assert found.passed == ((7, "Al Ek", "hidden row"),)
    for repeats, limit in ((12_000, "10,000"), (999_999_999, "20 MB unpacked")):
        with pytest.raises(PaperraceError, match=limit):
            read(ods(f'<r table:number-rows-repeated="{repeats}"><c><p>Al Ek</p></c></r>'))


@pytest.mark.parametrize("name", ["filtered.xlsx", "merged-header.xlsx", "libreoffice.ods"])
def test_damage_inside_the_zip_gives_names_or_a_clear_error(name):
    data, chance, seen = (DATA / "school-lists" / name).read_bytes(), random.Random(name), set()

    def damaged(xml):
        cut = chance.randrange(len(xml))
        return xml[:cut] + chance.choice(["", "9", "9" * 30, "-", "Z"]) + xml[cut + 1 :]

    for _ in range(60):
        try:
            seen.add(bool(read(rewritten(data, lambda x: damaged(x) if "Amara" in x else x)).names))
        except PaperraceError as error:
            seen.add(error.args[0].key)
    assert {True, "names.workbook"} <= seen


def test_a_merge_that_runs_backward_covers_nothing():
    data = rewritten(xlsx(ROWS, "D1:E1"), lambda xml: xml.replace("D1:E1", "E1:A999999"))
    assert read(data).names == TWO


def test_repeated_cells_count_as_unpacked():
    cell = '<table-cell value-type="string" number-columns-repeated="999"><p>Al</p></table-cell>'
    table = f'<table><table-row number-rows-repeated="99999">{cell}</table-row></table>'
    data = zipped({"content.xml": f"<d><body><spreadsheet>{table * 3}</spreadsheet></body></d>"})
    with pytest.raises(PaperraceError, match="20 MB unpacked"):
        read(data)


HIDING = [
    ["First name", "Preferred name", "Last name", "Q1 (2)", "Table"],
    ["Zoraida", "Zoë", "Brandt", 2, 7],
    ["Samuel", "Sam", "Lee", 1.5],
    ["Alan", "Al", "Ek", 0],
]


def hiding(kind):
    """A workbook whose first column and last row are hidden, and whose table is a merged cell."""
    if kind == "xls":
        return (DATA / "school-lists/hidden.xls").read_bytes()
    if kind == "xlsx":
        columns = '<cols><col min="1" max="1" hidden="1"/></cols><sheetData>'
        data = xlsx(HIDING, "E2:E3", hidden=[4])
        return rewritten(data, lambda xml: xml.replace("<sheetData>", columns))
    if kind == "ods":
        rows = ["".join(f"<c><p>{cell}</p></c>" for cell in row) for row in HIDING]
        body = "<r>{}</r><r>{}</r><r>{}</r><r table:visibility='collapse'>{}</r>".format(*rows)
        body = body.replace("<c><p>7", '<c table:number-rows-spanned="2"><p>7')
        return ods('<table:table-column table:visibility="collapse"/>' + body)
    rows = ["".join(f"<td><b>{cell}</b>" for cell in row).replace("ë", "&euml;") for row in HIDING]
    body = "<tr>{}<tr>{}<tr>{}<tr style='display: none'>{}".format(*rows)
    body = body.replace("<td><b>7", "<td rowspan=2><b>7")
    return f"<html><style>td {{}}</style><table><col hidden>{body}</table>".encode()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "html"])
def test_every_kind_is_read_as_its_owner_sees_it(kind):
    found = read(hiding(kind), group_column="E")
    assert [pupil[:2] for pupil in found.pupils] == [(name, "7") for name in TWO]
    assert found.passed == ((4, "Al Ek", "hidden row"),)
    assert "Hidden columns were not read: 1. To use one, unhide it." in found.notes
    assert "Zoraida" not in str(found)
    asked = parse_class_list(file(hiding(kind), "list"), ["First name"])
    assert asked.names == ("Zoraida", "Samuel")
    sheet = read_filled_sheet(file(hiding(kind), "marks"))
    assert [row.marks for row in sheet.rows] == [("2",), ("1.5",), ("0",)]


@pytest.mark.parametrize(
    "data",
    [
        b'<?xml version="1.0"?><Workbook><Table><Row><Cell>Al Ek</Cell></Row></Table></Workbook>',
        b"<!DOCTYPE html><p>Please sign in</p>",
        zipped({"xl/workbook.bin": "Al Ek"}),
        rewritten(ods("<r><c><p>Al</p></c></r>"), lambda xml: xml.replace("value-type", "other")),
    ],
    ids=["xml", "no table", "xlsb", "untyped"],
)
def test_what_cannot_be_read_is_not_seated_tag_by_tag(data):
    with pytest.raises(PaperraceError, match=r"save it as \.xlsx or CSV"):
        read(data)


def test_a_far_cell_is_refused_before_room_is_made_for_it():
    data = rewritten(xlsx(ROWS), lambda xml: xml.replace('r="C3"', 'r="ZZ99999"'))
    with pytest.raises(PaperraceError, match="20 MB unpacked"):
        read(data)


def test_an_xls_whose_small_sectors_form_a_ring_is_refused():
    container = xlrd.compdoc.CompDoc(hiding("xls"))
    container.SSAT = [1, 0]
    container.dirlist[1].first_SID, container.dirlist[1].tot_size = 0, 100
    with pytest.raises(ValueError, match="one sector"):
        xls._check_chains(container)
