"""Tablecloths, graph paper and a grid's own boxes are lattices too."""

from dataclasses import replace

import numpy as np
import pytest

import scanner
from models.simulator.camera import Shot, photograph
from models.simulator.look import Look
from models.simulator.page import draw_page, entries_of
from models.simulator.scenes import Position
from scanner.vision.candidates import read_lattice
from scanner.vision.lattice.extent import Extent
from scanner.vision.lattice.ranking import Lattice

PUZZLE = Position.new(10, 3)


def cloth(kind, step):
    y, x = np.ogrid[:2000, :1500]
    dyes = {
        "ruled": (y % step < 1 + step // 20) | (x % step < 1 + step // 20),
        "chequered": (y // step + x // step) % 2 == 0,
        "gingham": (y // step % 2 + x // step % 2) / 2,
    }
    return (240 - dyes[kind][..., None] * np.array([60, 150, 150])).astype(np.uint8)


@pytest.mark.parametrize(
    ("kind", "step", "cell"),
    [
        ("ruled", 18, 30),
        ("ruled", 40, 30),
        ("chequered", 26, 30),
        ("chequered", 70, 70),
        ("gingham", 26, 30),
        ("gingham", 55, 70),
    ],
)
def test_a_cutting_on_a_tablecloth_is_the_only_puzzle(kind, step, cell, rng):
    cutting, table = PUZZLE.draw("digits", Look(), rng, cell=cell), cloth(kind, step)
    height, width = cutting.pixels.shape[:2]
    table[500 : 500 + height, 300 : 300 + width] = cutting.pixels
    report = scanner.scan(photograph(replace(cutting, pixels=table), Shot(), rng).pixels)
    assert ([puzzle.rows for puzzle in report.puzzles], report.error) == ([PUZZLE.clues.rows], None)


@pytest.mark.parametrize("step", [10, 26, 40])
@pytest.mark.parametrize("kind", ["ruled", "chequered", "gingham"])
def test_a_bare_tablecloth_is_no_puzzle(kind, step, see):
    assert not see(cloth(kind, step)).grids


@pytest.mark.parametrize("side", [30, 46])
def test_a_huge_grid_is_not_taken_for_a_pattern(side, rng, see, rows_of):
    rows = ["".join(row) for row in rng.choice(list("01.."), (side, side))]
    sighting = see(draw_page(entries_of(rows), Look(symbol_height=0.6), rng, cell=30).pixels)
    if side > 40:
        assert not sighting.grids and "limit of 40" in sighting.trouble
    else:
        assert [rows_of(grid) for grid in sighting.grids] == [rows]


@pytest.mark.parametrize("is_boxes_first", [True, False])
def test_of_a_grid_and_its_boxes_the_one_that_reads_well_wins(is_boxes_first, rng, rows_of):
    puzzle = Position.new(12, 1)
    page = puzzle.draw("digits", Look(box=2), rng, cell=40)
    cells, boxes = (Lattice(Extent(mesh), support=100) for mesh in (page.mesh, page.mesh[::2, ::2]))
    first, rival = (boxes, cells) if is_boxes_first else (cells, boxes)
    assert rows_of(read_lattice(page.pixels, replace(first, rivals=(rival,))).reading) == puzzle.rows


@pytest.mark.parametrize("seed", range(3))
def test_faint_cells_in_bold_boxes_are_found_on_a_second_search(seed, read):
    rng, puzzle = np.random.default_rng(seed), Position.new(12, seed)
    page = puzzle.draw("digits", Look(box=2, line_width=0.008, frame_width=0.09), rng, cell=50)
    assert read(photograph(page, Shot(exposure=0.4, noise=7, blur=1), rng).pixels) == [puzzle.rows]
