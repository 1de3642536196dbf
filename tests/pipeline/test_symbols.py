"""A puzzle in two shapes that we have no name for."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import scanner
from scanner.cli import boards
from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import write_puzzles
from scanner.messages import speaking, words
from scanner.output.answer import Answer
from scanner.puzzle.grid import OTHER, Grid
from scanner.puzzle.symmetry import Symmetry
from scanner.record import Record
from scanner.vision import read_page
from scanner.vision.seen import Sighting
from tests.assessing import in_two_shapes, mark, seen_grid

CLUES = Grid("00.... ..11.1 ...... .0.... ...1.1 ...1..")
SOLUTION = scanner.solve(CLUES).solution
UNSURE = mark(".", doubtful=True)


def report_of(monkeypatch, grid, special=None, **keywords):
    seen = seen_grid(grid, special, style="symbols")
    monkeypatch.setattr(read_page, "read_page", lambda page, **_: Sighting((seen,), ()))
    return scanner.scan(Image.new("RGB", (600, 600), "white"), **keywords)


@pytest.mark.parametrize(
    ("grid", "special"),
    [
        (CLUES.without([(3, 1)]), {}),
        (CLUES.replace({(0, 2): "0"}), {}),
        (Grid(["010101", "101010"] * 3), {}),
        (Grid(["01...."] + ["......"] * 5), {cell: UNSURE for cell in CLUES.cells() if cell[0]}),
    ],
    ids=["ambiguous", "contradictory", "chequered", "mostly doubt"],
)
def test_two_shapes_that_make_no_proper_puzzle_are_another_game(monkeypatch, grid, special):
    report = report_of(monkeypatch, grid, special)
    assert (report.puzzles, report.error.code, report.skipped[0].height) == ((), "no-puzzle", 6)
    assert "no proper Binairo" in report.error.message and "no proper Binairo" in report.skipped[0].reason
    assert report_of(monkeypatch, grid, special, corners=[(60, 60), (420, 60), (420, 420), (60, 420)]).puzzles


def test_a_played_grid_is_known_by_its_lack_of_triplets_though_its_clues_pass_for_handwriting(monkeypatch):
    def played(grid):
        return report_of(monkeypatch, grid, {cell: mark(grid[cell], by_hand=True) for cell in grid.cells() if cell[0]})

    assert played(SOLUTION.replace({(5, 5): OTHER[SOLUTION[5, 5]]})).puzzles
    assert not played(Grid("001110 011000 111010 100011 000111 110100")).puzzles


def test_a_doubt_may_hold_the_clue_that_it_lacks(monkeypatch):
    (puzzle,) = report_of(monkeypatch, CLUES, {(3, 1): UNSURE}).puzzles
    assert (puzzle.status, puzzle.certain, puzzle.doubtful) == ("ambiguous", False, ((3, 1),))


def test_the_original_fits_whichever_shape_was_taken_for_0(monkeypatch):
    played = Symmetry(swap=True).apply(CLUES.replace({(0, 2): OTHER[SOLUTION[0, 2]]}))
    assert report_of(monkeypatch, played, clues=CLUES).puzzles[0].mistakes == ((0, 2),)


def test_the_words_call_each_shape_after_a_sure_cell(scanned, capsys):
    special = {(0, 0): mark("0", doubtful=True), (1, 4): mark("1", by_hand=True)}
    puzzle = scanned(seen_grid(CLUES, special, style="symbols"))
    boards.show_answer(Answer.of(puzzle, "check"))
    printed = capsys.readouterr().out
    assert "Row 2 has four symbols like R2C3 together" in printed
    assert "0 symbol like R1C2   1 symbol like R2C3" in printed
    move = Answer.of(scanned(seen_grid(CLUES, style="symbols")), "hint").hints[0]
    assert move.message.endswith("so it is a symbol like R1C1.")
    with speaking("de"):
        assert "ein Symbol wie in R1C1" in words(move.message)


def test_the_answer_is_drawn_with_the_pictured_shapes(scanned):
    picture = in_two_shapes(CLUES)
    answer = np.asarray(scanner.overlay(picture, scanned(seen_grid(CLUES, style="symbols")))).astype(int)
    for row, column in CLUES.cells():
        red, _, blue = answer[60 * row + 90, 60 * column + 90]
        assert red - blue > 100 if SOLUTION[row, column] == "0" else blue - red > 100


def test_away_from_the_picture_they_are_digits(scanned):
    record = Record.of(scanned(seen_grid(CLUES, style="symbols")))
    assert json.loads(write_puzzles([record], "jsonl"))["style"] == "symbols"
    assert read_puzzles(write_puzzles([record], "svg"))[0].clues == CLUES
    assert write_puzzles([record], "pdf") == write_puzzles([replace(record, style="digits")], "pdf")
