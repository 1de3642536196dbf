"""Entries that a file holds as text, or that we drew ourselves."""

import io

import pytest
from PIL import Image, PngImagePlugin
from reportlab.pdfbase.pdfdoc import PDFString
from reportlab.pdfgen.canvas import Canvas

import scanner
from scanner.formats.writing import write_puzzles
from scanner.puzzle.grid import OTHER
from scanner.record import Record, split_marks

MADE = scanner.generate(6, "easy", seed="forms")
BLANKS = [cell for cell in MADE.clues.cells() if MADE.clues[cell] == "."]
TYPED = {cell: MADE.solution[cell] for cell in BLANKS[1::2]} | {BLANKS[0]: OTHER[MADE.solution[BLANKS[0]]]}


def worksheet(add=None, typed=TYPED, size=(595, 842), printed=MADE.clues):
    """A vector grid with cells of 40 points. `add` puts a text at a cell's bottom left."""
    file = io.BytesIO()
    pdf = Canvas(file, size)
    pdf.grid(range(60, 301, 40), range(460, 701, 40))
    pdf.setFont("Helvetica", 24)
    for (row, column), value in printed.marks().items():
        pdf.drawCentredString(80 + 40 * column, 671 - 40 * row, value)
    for (row, column), value in typed.items() if add else ():
        add(pdf, value, 60 + 40 * column, 660 - 40 * row)
    pdf.showPage()
    pdf.save()
    return file.getvalue()


def field(pdf, value, x, y):
    pdf.acroForm.textfield(
        value=value, x=x + 10, y=y + 5, width=24, height=30, fontSize=22, borderWidth=0, fillColor=None
    )


def text_box(size, width):
    def add(pdf, value, x, y):
        box = (x + 12, y + 6, x + 12 + width, y + 34)
        pdf.freeTextAnnotation(value, PDFString(f"/Helv {size} Tf 0 g"), box, F=4, Border="[0 0 0]")

    return add


FILLED = {
    "a form that lost its AcroForm": lambda: worksheet(field).replace(b"/AcroForm", b"/LostForm"),
    "text boxes": lambda: worksheet(text_box(24, 22)),
    "small text in wide boxes": lambda: worksheet(text_box(10, 100)),
}


@pytest.mark.parametrize("kind", FILLED)
def test_what_was_typed_onto_a_pdf_is_the_players(kind):
    (puzzle,) = scanner.scan(FILLED[kind]()).puzzles
    assert (puzzle.clues, puzzle.grid) == (MADE.clues, MADE.clues.replace(TYPED))
    assert (puzzle.mistakes, puzzle.unsure) == ((BLANKS[0],), ())


def test_where_the_clues_were_typed_too_they_are_clues():
    blank = MADE.clues.without(MADE.clues.cells())
    (puzzle,) = scanner.scan(worksheet(text_box(24, 22), MADE.clues.marks(), printed=blank)).puzzles
    assert (puzzle.clues, puzzle.entries) == (MADE.clues, ())


def test_typed_text_that_is_no_symbol_or_lies_on_a_clue_is_never_passed_over():
    clue = next(iter(MADE.clues.marks()))
    (puzzle,) = scanner.scan(worksheet(text_box(10, 22), {BLANKS[0]: "?", clue: OTHER[MADE.clues[clue]]})).puzzles
    assert {BLANKS[0], clue} <= set(puzzle.doubtful)


def test_a_web_page_saved_as_one_very_long_pdf_page():
    (puzzle,) = scanner.scan(worksheet(size=(390, 14_400))).puzzles
    assert puzzle.grid == MADE.clues and puzzle.corners[0] == pytest.approx((60, 14_400 - 700), abs=2)


@pytest.mark.parametrize("format", ["png", "pdf"])
@pytest.mark.parametrize("style", ["digits", "xo", "discs", "squares", "sun-moon"])
def test_our_own_drawing_scans_back_with_its_entries(format, style):
    record = Record(*split_marks(MADE.clues.replace(TYPED), TYPED), style=style)
    (puzzle,) = scanner.scan(write_puzzles([record], format)).puzzles
    assert (puzzle.clues, puzzle.grid, set(puzzle.unsure) & TYPED.keys()) == (record.clues, record.marks, set())


def test_a_drawing_that_was_edited_is_read_from_its_pixels():
    drawing = Image.open(io.BytesIO(write_puzzles([Record(*split_marks(MADE.clues.replace(TYPED), TYPED))], "png")))
    notes, file, (row, column) = PngImagePlugin.PngInfo(), io.BytesIO(), BLANKS[0]
    for key, text in drawing.text.items():
        notes.add_text(key, text)
    drawing.paste("white", (70 + 80 * column, 70 + 80 * row, 130 + 80 * column, 130 + 80 * row))
    drawing.save(file, "PNG", pnginfo=notes)
    assert scanner.scan(file.getvalue()).puzzles[0].grid[BLANKS[0]] == "."
