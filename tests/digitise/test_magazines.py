"""An editor with a magazine that mixes Binairo with other games."""

import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import write_puzzles
from scanner.inputs.words import other_game_in
from scanner.output.drawing import draw_grid
from scanner.puzzle.grid import Grid
from scanner.record import Record

IMPROPER = Grid(["0..1..", "..1..0", "1.....", "...0..", ".1...1", "..0..."])


def magazine(*pages):
    stream = io.BytesIO()
    canvas = Canvas(stream, (420, 595))
    for page in pages:
        for (caption, grid), bottom in zip(page, (320, 40), strict=False):
            canvas.drawString(115, bottom + 205, caption)
            canvas.drawImage(ImageReader(draw_grid(grid, cell=60).image), 100, bottom, 200, 200)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def test_only_what_is_improper_and_named_as_another_game_is_skipped(binairo, made):
    first = [("Takuzu 12 - very hard", made[0].clues), ("Nonogram 3", IMPROPER)]
    second = [("Sudoku 4", made[1].clues), ("Binary sudoku 5", IMPROPER)]
    Path("m.pdf").write_bytes(magazine(first, second, [("Hitori", IMPROPER)]))
    for _ in range(2):  # the second run has it from the ledger
        run = binairo("digitise", "m.pdf", "-o", "all.json", "--jobs", "1")
        assert run.code == 0 and "Pages without" not in run.err
        assert "Other grids, skipped (2):\n  m.pdf page 1: The grid is not a valid Binairo" in run.err
        assert "its caption says Nonogram.\n  m.pdf page 3: " in run.err and "its caption says Hitori" in run.err
    ready, unsure = (json.loads(Path(name).read_text())["puzzles"] for name in ("all.json", "needs-review/all.json"))
    assert [(each["number"], each["grade"]) for each in ready] == [(12, "very hard"), (None, None)]
    assert [each["caption"] for each in unsure] == ["Binary sudoku 5"]
    assert "Printed number: 12 · Printed grade: very hard" in Path("all-review.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("caption", "number", "grade"),
    [
        ("No. 101 Level 2", 101, "Level 2"),
        ("Niveau 3 · Grille n° 12", 12, "Niveau 3"),
        ("Rätsel 7 · sehr schwer", 7, "sehr schwer"),
        ("Grille TRÈS DIFFICILE", None, "TRÈS DIFFICILE"),
        ("Binaire puzzel 8 ★★☆", 8, "★★☆"),
        ("Takuzu 3: lunar-seal · Difficulty score: 0.50", 3, "Difficulty score: 0.50"),
        ("Schwierigkeitsgrad: 3/5", None, "Schwierigkeitsgrad: 3/5"),
        ("42", 42, None),
        ("Binairo 10x10 #5", 5, None),
        ("Binairo 10 × 10", None, None),
        ("Level 12x12, by Richard Hardy", None, None),
        ("Daily puzzle 2026-03-31", None, None),
    ],
)
def test_number_and_grade_come_from_the_caption_of_a_released_file(caption, number, grade):
    released = {"schema": 1, "puzzles": [{"caption": caption, "clues": IMPROPER.rows}]}
    (record,) = read_puzzles(json.dumps(released).encode())
    assert (record.caption, record.number, record.grade) == (caption, number, grade)


def test_an_editors_own_number_and_grade_stand_and_a_reports_count_does_not(binairo, made):
    record = replace(Record(made[0].clues, caption="No. 1 easy"), number=77, grade="two pencils")
    Path("a.json").write_bytes(write_puzzles([record], "json"))
    (again,) = read_puzzles(binairo("digitise", "a.json", "--format", "json").out)
    assert (again.number, again.grade) == (77, "two pencils")
    assert read_puzzles(json.dumps({"number": 2, "rows": IMPROPER.rows}).encode())[0].number is None


@pytest.mark.parametrize(
    ("caption", "game"),
    [("Mots croisés n° 4", "Mots croisés"), ("KILLER SUDOKU", "SUDOKU"), ("Sudoku binaire", None), ("No. 4", None)],
)
def test_the_game_that_a_caption_names(caption, game):
    assert other_game_in(caption) == game
