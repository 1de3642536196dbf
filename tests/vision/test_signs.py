"""Tango and Binairo+: what stands on the walls."""

from dataclasses import replace

import numpy as np
import pytest

import scanner
from models.simulator.camera import Shot, photograph
from models.simulator.canvas import Canvas
from models.simulator.look import Layer, Look
from models.simulator.page import Picture, draw_board, draw_symbols, entries_of, surround
from models.simulator.shapes import DISC
from models.simulator.signs import draw_regions, draw_signs
from models.simulator.themes import with_suns_and_moons
from scanner.output.sheet import make_sheet
from scanner.record import Record

TANGO = scanner.generate(6, "easy", seed=4, signs=True)
SIGNS = {((r + y) / 2, (c + x) / 2): "=" if kind == "same" else "×" for ((r, c), (y, x)), kind in TANGO.clues.signs}
LIGHT = Look(line_colour=(225, 222, 215), line_width=0.02, frame_width=0.02, tints=((238, 234, 228),))
DARK = Look(ground=(28, 30, 34), ink=(230, 230, 230), line_colour=(70, 72, 76), frame_width=0, tints=((52, 54, 58),))


def drawn(entries, look, rng, signs=SIGNS):
    canvas = Canvas((6, 6), 64, 1.6, look.ground)
    draw_board(canvas, entries, look, rng)
    draw_symbols(canvas, entries, look, rng)
    draw_signs(canvas, signs, look, rng)
    surround(canvas, "Tango", look)
    return canvas


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("look", [LIGHT, DARK], ids=["light", "dark"])
def test_a_screenshot_of_suns_and_moons(look, seed):
    rng = np.random.default_rng(seed)
    canvas = drawn(entries_of(TANGO.clues.rows, "sun-moon"), with_suns_and_moons(look, rng), rng)
    (puzzle,) = scanner.scan(Picture.of(canvas).pixels).puzzles
    assert (puzzle.grid, puzzle.style, puzzle.solution) == (TANGO.clues, "sun-moon", TANGO.solution.rows)


@pytest.mark.parametrize("style", ["digits", "xo", "discs"])
def test_signs_on_paper(style, rng):
    page = Picture.of(drawn(entries_of(TANGO.clues.rows, style), Look(specks=0.1), rng))
    (puzzle,) = scanner.scan(photograph(page, Shot(shadow=0.2), rng).pixels).puzzles
    assert puzzle.grid == TANGO.clues


def test_unshaded_marks_are_the_players_so_a_mistake_is_named(rng):
    blanks = [cell for cell in TANGO.clues.cells() if TANGO.clues[cell] == "."]
    moves = {cell: TANGO.solution[cell] for cell in blanks[1:12]} | {blanks[0]: "10"[int(TANGO.solution[blanks[0]])]}
    entries = entries_of(TANGO.clues.replace(moves).rows, "sun-moon")
    for row, column in moves:
        entries[row][column] = replace(entries[row][column], played=True)
    look = replace(with_suns_and_moons(LIGHT, rng), faces={}, tints=LIGHT.tints)
    (puzzle,) = scanner.scan(Picture.of(drawn(entries, look, rng)).pixels).puzzles
    assert (puzzle.clues, puzzle.mistakes) == (TANGO.clues, (blanks[0],))


def test_a_board_whose_clues_are_all_alike_is_read_without_doubt(rng):
    suns = [row.replace("0", ".") for row in TANGO.solution.rows[:2]] + ["......"] * 4
    look = replace(LIGHT, pieces={"☀": [(Layer(DISC, (255, 175, 30), 0.48),)]})
    (puzzle,) = scanner.scan(Picture.of(drawn(entries_of(suns, "sun-moon"), look, rng)).pixels).puzzles
    assert (list(puzzle.rows), puzzle.signs, puzzle.doubtful) == (suns, TANGO.clues.signs, ())


def test_a_colour_for_each_symbol_is_no_shading_of_clues(rng):
    look = replace(with_suns_and_moons(LIGHT, rng), faces={"☾": (210, 228, 246), "☀": (255, 240, 205)}, tints=())
    (puzzle,) = scanner.scan(Picture.of(drawn(entries_of(TANGO.solution.rows, "sun-moon"), look, rng)).pixels).puzzles
    assert (puzzle.rows, puzzle.entries) == (TANGO.solution.rows, ())


def test_a_printed_sheet_scans_back():
    made = [scanner.generate(6, level, seed=7, signs=True) for level in ("easy", "medium", "expert")]
    puzzles = scanner.scan(make_sheet([Record.generated(each) for each in made]), pages=1).puzzles
    assert [(p.grid, p.doubtful) for p in puzzles] == [(each.clues, ()) for each in made[: len(puzzles)]] != []


PLAIN = scanner.generate(6, "easy", seed=4).clues


@pytest.mark.parametrize("marks", ["<", "○", "234"], ids=["inequalities", "dots", "numbers"])
def test_other_marks_on_the_walls_are_declined(marks, rng):
    signs = {at: marks[index % len(marks)] for index, at in enumerate(SIGNS)}
    report = scanner.scan(Picture.of(drawn(entries_of(PLAIN.rows), Look(), rng, signs)).pixels)
    assert not report.puzzles and "variant with other rules" in report.error.message


def test_a_grid_in_regions_is_declined(rng):
    canvas = drawn(entries_of(PLAIN.rows), Look(line_width=0.02), rng, {})
    draw_regions(canvas, Look(line_width=0.02), rng)
    report = scanner.scan(Picture.of(canvas).pixels)
    assert not report.puzzles and "regions" in report.error.message


def test_specks_and_show_through_grow_no_sign(rng):
    page = Picture.of(drawn(entries_of(PLAIN.rows, "xo"), Look(specks=1.5, ghosts=0.12), rng, {}))
    (puzzle,) = scanner.scan(photograph(page, Shot(), rng).pixels).puzzles
    assert (puzzle.grid, puzzle.doubtful_walls) == (PLAIN, ())
