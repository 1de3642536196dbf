import numpy as np
import pytest

import scanner
from benchmarks.oddities import make
from models.samples import SUDOKU
from models.simulator.camera import Shot, photograph, rescale
from models.simulator.canvas import Canvas
from models.simulator.look import Look
from models.simulator.page import Entry, Picture, draw_board, draw_page, draw_symbols, entries_of
from models.simulator.scenes import Position
from models.simulator.signs import draw_regions

PUZZLE = Position.new(10, 41)
CROSSWORD = [
    "...■.....",
    ".■...■.■.",
    "....■....",
    "■.■...■..",
    "...■.■...",
    "..■...■.■",
    "....■....",
    ".■.■...■.",
    ".....■...",
]
MONTH = [[Entry(str(day) if 0 < day <= 31 else "") for day in range(start, start + 7)] for start in range(-1, 30, 7)]
IMPOSTORS = {
    "sudoku": (entries_of(SUDOKU), Look(box=3)),
    "crossword": (entries_of(CROSSWORD), Look()),
    "calendar": (MONTH, Look(symbol_height=0.35)),
    "empty table": (entries_of(["." * 8] * 6), Look()),
}


@pytest.mark.parametrize("kind", IMPOSTORS)
def test_other_grids_are_named(kind, rng, see):
    entries, look = IMPOSTORS[kind]
    sighting = see(photograph(draw_page(entries, look, rng), Shot(shadow=0.3), rng).pixels)
    (other,) = sighting.others
    assert not sighting.grids
    assert kind in other.reason and kind in sighting.trouble
    assert (len(other.mesh) - 1, len(other.mesh[0]) - 1) == (len(entries), len(entries[0]))


@pytest.mark.parametrize("seed", range(4))
def test_shade_puts_no_marks_in_an_empty_table(seed, see):
    rng = np.random.default_rng(seed)
    page = draw_page(entries_of(["." * 8] * 8), Look(ghosts=0.08), rng)
    assert not see(photograph(page, Shot(exposure=0.5, shadow=0.6, cast=0.1, noise=5), rng).pixels).grids


def test_heavy_lines_are_regions_unless_they_make_boxes(rng, see, read):
    canvas, entries = Canvas((10, 10), 48, 1, Look().ground), entries_of(PUZZLE.rows)
    draw_board(canvas, entries, Look(), rng)
    draw_symbols(canvas, entries, Look(), rng)
    draw_regions(canvas, Look(), rng)
    assert "regions" in see(photograph(Picture.of(canvas), Shot(), rng).pixels).trouble
    for box in (2, 5):
        boxed = draw_page(entries, Look(box=box, frame_width=0.12, line_width=0.02), rng)
        assert read(photograph(boxed, Shot(), rng).pixels) == [list(PUZZLE.rows)]


@pytest.mark.parametrize("rows", [["01" * 4, "10" * 4] * 4, ["0" * 8, "1" * 8] * 4], ids=["chessboard", "banded table"])
def test_patterns_of_two_colours_are_no_puzzle(rows, rng, read):
    look = Look(squares=((120, 80, 40), (240, 220, 170)), line_colour=(0, 0, 0))
    assert read(draw_page(entries_of(rows, "squares"), look, rng).pixels) == []


@pytest.mark.parametrize(
    ("shot", "scale", "cause"),
    [(Shot(blur=14), 1, "too blurred"), (Shot(), 0.07, "too small"), (Shot(exposure=0.02, noise=4), 1, "too dark")],
)
def test_an_illegible_picture_says_why(shot, scale, cause, rng, see):
    sighting = see(rescale(photograph(PUZZLE.draw("digits", Look(), rng), shot, rng), scale).pixels)
    assert not sighting.grids
    assert cause in sighting.trouble


def test_a_fine_chequerboard_is_no_board_of_signs():
    assert not scanner.scan(make(64)[1]).puzzles
