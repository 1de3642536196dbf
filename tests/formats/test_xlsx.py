import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Border, Side

from scanner.errors import TooLargeError, UnreadableError
from scanner.formats.puzzle_files import read_puzzles
from scanner.puzzle.grid import Grid

GRID = Grid("1...0. ..0..1 ...... 0.11.. ....0. .1..00")
SHEET = "xl/worksheets/sheet1.xml"


def fill(sheet, grid, top=1, left=1, boxed=False):
    for row, column in grid.cells():
        cell = sheet.cell(top + row, left + column, None if grid[row, column] == "." else int(grid[row, column]))
        if boxed:
            cell.border = Border(*[Side("thin")] * 4)


def saved(workbook):
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def with_sheet(change):
    workbook = openpyxl.Workbook()
    fill(workbook.active, GRID)
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(workbook))) as old, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return stream.getvalue()


@pytest.mark.parametrize(("top", "left"), [(1, 1), (2, 2), (3, 1), (4, 2)])
def test_a_grid_anywhere_on_the_sheet(top, left):
    workbook = openpyxl.Workbook()
    fill(workbook.active, GRID, top, left)
    assert [record.clues for record in read_puzzles(saved(workbook))] == [GRID]


def test_borders_give_the_extent_of_a_grid_with_empty_edges():
    grid = Grid("...... .0..1. ...... ..1... .0.... ......")
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = "Tuesday's puzzle"
    fill(workbook.active, grid, 4, 3, boxed=True)
    (record,) = read_puzzles(saved(workbook))
    assert (record.clues, record.caption) == (grid, "Tuesday's puzzle")


def test_every_visible_sheet_is_read_and_named_in_errors():
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = "Only notes here"
    fill(workbook.create_sheet("One"), GRID)
    for number, row in enumerate(GRID.rows, 1):
        (workbook["Two"] if number > 1 else workbook.create_sheet("Two")).cell(number, 1, row)
    assert [record.clues for record in read_puzzles(saved(workbook))] == [GRID, GRID]
    workbook["Two"]["A2"] = "0.1"
    with pytest.raises(UnreadableError, match="Sheet 'Two': Line 2"):
        read_puzzles(saved(workbook))


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda xml: xml + b" " * 21_000_000, TooLargeError, "unpacks to over the limit"),
        (lambda xml: b'<!DOCTYPE w [<!ENTITY a "aaaa">]>' + xml, UnreadableError, "entities"),
        (lambda xml: ('<!DOCTYPE w [<!ENTITY a "a">]>' + xml.decode()).encode("utf-16"), UnreadableError, "entities"),
        (lambda xml: xml.replace(b'<row r="6"', b'<row r="999999999"'), TooLargeError, "spans over"),
        (lambda xml: xml[:500], UnreadableError, "damaged"),
    ],
)
def test_swollen_and_damaged_spreadsheets_are_refused(change, error, message):
    with pytest.raises(error, match=message):
        read_puzzles(with_sheet(change))


def with_formula(cell):
    return with_sheet(lambda xml: re.sub(rb'<c r="A1".*?</c>', cell, xml, count=1))


def test_a_formula_counts_by_its_stored_value_and_is_refused_without_one():
    assert read_puzzles(with_formula(b'<c r="A1"><f>1-E1</f><v>1</v></c>'))[0].clues == GRID
    assert read_puzzles(with_formula(b'<c r="A1" t="str"><f>""</f><v></v></c>'))[0].clues[0, 0] == "."
    with pytest.raises(UnreadableError, match=r"Cell A1 .* never calculated"):
        read_puzzles(with_formula(b'<c r="A1"><f>1-E1</f><v></v></c>'))


def test_uncalculated_totals_beside_a_grid_do_no_harm():
    workbook = openpyxl.Workbook()
    fill(workbook.active, GRID)
    for row in range(1, 7):
        workbook.active.cell(row, 8, f"=SUM(A{row}:F{row})")
    assert read_puzzles(saved(workbook))[0].clues == GRID
