import datetime
import io
import zipfile
from pathlib import Path

import pytest

from bot.notation.draft import Draft
from bot.roster import read_file

FIXTURES = Path(__file__).parents[1] / "fixtures/rosters"
ROWS = [["Name", "AR", "Side"], ["Tex", 6.0, "Posse"], ["Doc", "7"]]
SHEET = "xl/worksheets/sheet1.xml"


def read(data):
    return read_file("posse.xlsx", data)


def patched(data, old, new):
    """The workbook with its first sheet's XML edited."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(SHEET)
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new) if name == SHEET else part)
    return out.getvalue()


def test_the_sheet_with_the_roster_is_found_and_the_others_named(workbook):
    reading = read(workbook(Notes=[["Bring dice"]], Posse=ROWS, Spare=ROWS[:2], Empty=[]))
    assert reading.roster.size == 2
    assert reading.notes == ("Only the sheet “Posse” was looked at, not “Notes” or “Spare”.",)


def test_a_hidden_sheet_gives_way_to_a_visible_one(workbook):
    def hide(book):
        book.active = 1
        book["Old"].sheet_state = "hidden"

    assert read(workbook(hide, Old=ROWS, New=ROWS[:2])).roster.size == 1


def test_a_cell_merged_down_belongs_to_each_combatant(workbook):
    data = workbook(lambda book: book["Posse"].merge_cells("C2:C3"), Posse=ROWS)
    assert [combatant.side for combatant in read(data).roster.figures] == ["Posse", "Posse"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (datetime.date(2024, 1, 2), "made a date or time"),
        (datetime.time(12, 5), "made a date or time"),
        ("=A1", "formula with no saved result"),
        ("#REF!", "spreadsheet error"),
    ],
)
def test_a_cell_that_lost_its_text_is_refused(workbook, refusal, value, cause):
    message = refusal(workbook(Posse=[["AR", "Name"], [6, value]]), "posse.xlsx")
    assert "Row 2, column B (Name)" in message
    assert cause in message


def test_such_cells_do_no_harm_in_an_unknown_column(workbook):
    rows = [["Name", "Painted", "Cost"], ["Tex", datetime.date(2024, 1, 2), "=1+1"]]
    assert read(workbook(Posse=rows)).roster.size == 1


def test_a_formula_gives_its_saved_result(workbook):
    data = workbook(Posse=[["Name", "AR"], ["Tex", "=2*3"]])
    cell = b'<c r="B2"><f>2*3</f><v /></c>'
    six = patched(data, cell, b'<c r="B2"><f>2*3</f><v>6</v></c>')
    blank = patched(data, cell, b'<c r="B2" t="str"><f>""</f><v></v></c>')
    assert read(six).roster.figures[0].stats["armor"] == 6
    assert "armor" not in read(blank).roster.figures[0].stats


@pytest.mark.parametrize("size", [b"A1:XFD1048576", b"A1:A1"])
def test_the_declared_size_is_not_believed(workbook, size):
    assert read(patched(workbook(Posse=ROWS), b"A1:C3", size)).roster.size == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"</sheetData>", b" " * 10_000_000 + b"</sheetData>", "more than 10 MB"),
        (b"</sheetData>", b"", "damaged"),
    ],
    ids=["unpacked size", "broken XML"],
)
def test_a_workbook_past_reason_is_refused(workbook, refusal, old, new, cause):
    assert cause in refusal(patched(workbook(Posse=ROWS), old, new), "posse.xlsx")


@pytest.mark.parametrize("ending", ["ods", "xls"])
def test_the_other_formats_read_as_libreoffice_saves_them(ending):
    """With a formula, a merged side, ticks, a margin, and a hidden sheet that has more columns."""
    reading = read_file(f"posse.{ending}", (FIXTURES / f"calc-posse.{ending}").read_bytes())
    assert reading.roster.figures == (
        Draft.of(name="Zoë", armor=6, hp=6, side="Posse", hidden=True),
        Draft.of(name="Doc Dusty", armor=7, hp=7, side="Posse"),
    )
    assert reading.notes == ("Only the sheet “Posse” was looked at, not “Notes” or “Old”.",)


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        ("ods", "Row 4, column D (HP): This holds the spreadsheet error “#DIV/0!”"),
        ("ods", "Row 5, column C (Move): The spreadsheet has made a date"),
        ("xls", "Row 5, column C (Move): The spreadsheet has made a date"),
    ],
)
def test_their_spoilt_cells_are_refused(refusal, ending, said):
    assert said in refusal((FIXTURES / f"calc-spoilt.{ending}").read_bytes(), f"posse.{ending}")
