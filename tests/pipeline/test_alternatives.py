"""Where the pixels leave a whole grid open, the laws choose; and what was typed into a form is the player's."""

import io

from reportlab.pdfgen.canvas import Canvas

import scanner
from tests.assessing import mark, seen_grid

MADE = scanner.generate(8, "easy", seed=3)


def marks_of(grid, **changes):
    return seen_grid(grid, {cell: mark(grid[cell], **changes) for cell in grid.cells()}).marks


def test_the_reading_that_makes_a_puzzle_says_which_colour_is_empty(scanned):
    swapped = scanner.Grid([row.translate(str.maketrans("0.", ".0")) for row in MADE.clues.rows])
    puzzle = scanned(seen_grid(swapped, alternatives=(marks_of(swapped), marks_of(MADE.clues))))
    assert (puzzle.grid, puzzle.status) == (MADE.clues, "solved")


def test_without_a_clear_winner_the_doubts_stay(scanned):
    other = scanner.generate(8, "easy", seed=4).clues
    doubts = {cell: mark(value, doubtful=True) for cell, value in MADE.clues.marks().items()}
    puzzle = scanned(seen_grid(MADE.clues, doubts, alternatives=(marks_of(MADE.clues), marks_of(other))))
    assert set(puzzle.doubtful) == set(doubts)


def test_entries_typed_into_a_pdf_form_are_checked():
    blanks = [cell for cell in MADE.clues.cells() if MADE.clues[cell] == "."]
    typed = {cell: MADE.solution[cell] for cell in blanks[1:9]} | {blanks[0]: "10"[int(MADE.solution[blanks[0]])]}
    pdf = Canvas(file := io.BytesIO())
    pdf.grid(range(100, 421, 40), range(400, 721, 40))
    pdf.setFont("Helvetica-Bold", 24)
    for (row, column), value in MADE.clues.marks().items():
        pdf.drawCentredString(120 + 40 * column, 691 - 40 * row, value)
    for row, column in blanks:
        place = {"x": 110 + 40 * column, "y": 685 - 40 * row, "width": 24, "height": 30}
        pdf.acroForm.textfield(value=typed.get((row, column), ""), fontSize=22, borderWidth=0, fillColor=None, **place)
    pdf.showPage()
    pdf.save()
    (puzzle,) = scanner.scan(file.getvalue()).puzzles
    assert (puzzle.clues, set(puzzle.entries), puzzle.mistakes) == (MADE.clues, set(typed), (blanks[0],))
