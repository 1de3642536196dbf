"""A part of a puzzle is often a fine puzzle itself: the whole grid is found, or the lack is named."""

from dataclasses import replace

import numpy as np
import pytest

import scanner
from models.simulator.camera import Shot, crop_to_grid, photograph
from models.simulator.framing import cut_off, in_gutter
from models.simulator.look import Look
from models.simulator.page import draw_page, entries_of
from models.simulator.scenes import Position, side_by_side
from scanner.vision.candidates import read_lattice
from scanner.vision.crops import pitch
from scanner.vision.lattice import search, survey
from scanner.vision.lattice.extent import Extent
from scanner.vision.lattice.ranking import Lattice

PUZZLE = Position.new(8, 31)
STRAIGHT = Shot(tilt=0.01, roll=0)


@pytest.mark.parametrize("narrowest", [0.45, 0.6, 0.8])
def test_a_column_in_a_books_gutter_is_kept(narrowest, rng, read):
    page = in_gutter(PUZZLE.draw("digits", Look(), rng), narrowest, rng)
    photo = photograph(page, Shot(), rng)
    (lattice,) = search.find_lattices(photo.pixels).lattices
    assert np.linalg.norm(lattice.mesh - photo.mesh, axis=2).max() < 0.1 * pitch(photo.mesh)
    assert read(photo.pixels) == [PUZZLE.rows]


@pytest.mark.parametrize("size", [None, (8, 8)])
def test_a_grid_with_inner_lines_only_keeps_its_outer_ring(size, rng, read):
    page = PUZZLE.draw("xo", Look(frame_width=0), rng)
    assert read(page.pixels, size=size) == read(photograph(page, Shot(), rng).pixels, size=size) == [PUZZLE.rows]


@pytest.mark.parametrize("size", [None, 8])
@pytest.mark.parametrize("squares", [1, 2])
def test_a_copy_on_squared_paper_is_cut_out_and_solved(squares, size, rng, biro):
    look = Look(line_colour=biro.colour, line_width=0.04, frame_width=0.04, waver=0.012, squared=squares)
    page = draw_page(entries_of(PUZZLE.rows, hand=["h" * 8] * 8), look, rng, biro, cell=56, margin=2)
    (puzzle,) = scanner.scan(photograph(page, Shot(), rng).pixels, size=size).puzzles
    assert (puzzle.status, puzzle.solution, puzzle.copied) == ("solved", PUZZLE.solution.rows, "one-pen")


def test_a_screen_photographed_with_moire(rng, read):
    assert read(photograph(PUZZLE.draw("digits", Look(), rng), Shot(moire=0.12), rng).pixels) == [PUZZLE.rows]


@pytest.mark.parametrize("size", [None, (8, 8)])
@pytest.mark.parametrize(
    ("side", "cells"), [("bottom", 0.85), ("bottom", 1.7), ("top", 0.9), ("left", 1), ("right", 1.8)]
)
def test_a_grid_that_leaves_the_picture_is_refused_with_the_side(side, cells, size, rng, see):
    photo = photograph(PUZZLE.draw("digits", Look(), rng), STRAIGHT, rng)
    sighting = see(cut_off(photo, side, cells).pixels, size=size)
    assert not sighting.grids
    assert f"outside the picture, at the {side};" in sighting.trouble


def test_marks_beyond_a_lattice_that_stopped_short_put_its_size_in_doubt(rng):
    page = draw_page(entries_of(PUZZLE.rows), Look(line_colour=(250, 250, 250), frame_width=0), rng)
    part, whole = (Lattice(Extent(mesh), support=30) for mesh in (page.mesh[1:-1, 1:-1], page.mesh))
    assert set(read_lattice(page.pixels, part).shortfall.sides) >= {"top", "left"}
    assert read_lattice(page.pixels, whole).shortfall is None


def odd_one(rng):
    """Nothing shows where this grid ends, and its shape is no puzzle's."""
    page = draw_page(entries_of(PUZZLE.solution.rows[:7]), Look(frame_width=0.03), rng, cell=56)
    return photograph(page, STRAIGHT, rng).pixels


def test_an_unsure_size_is_asked_about_until_the_user_gives_it(rng):
    pixels = odd_one(rng)
    (asked,), (told,) = scanner.scan(pixels).puzzles, scanner.scan(pixels, size=(7, 8)).puzzles
    assert (asked.size_unsure, asked.status, asked.height) == (True, "unknown", 7)
    assert (told.size_unsure, told.status) == (False, "solved")


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_sheet_is_numbered_in_its_own_order(turns, rng, read):
    puzzles = [Position.new(6, seed) for seed in range(4)]
    lines = [side_by_side([p.draw("digits", Look(), rng, cell=48) for p in puzzles[at : at + 2]]) for at in (0, 2)]
    sheet = replace(lines[0], pixels=np.vstack([line.pixels for line in lines]))
    assert read(np.rot90(photograph(sheet, Shot(), rng).pixels, turns)) == [puzzle.rows for puzzle in puzzles]


def crowded_page(rng):
    small = Position.new(6, 2)
    return small, np.tile(draw_page(entries_of(small.rows), Look(), rng, cell=30, margin=0.7).pixels, (12, 9, 1))


def test_a_crowded_page_loses_no_grid(rng, read):
    small, page = crowded_page(rng)
    assert read(page) == [small.rows] * 108


def test_a_search_that_gives_up_says_so(rng, monkeypatch):
    small, page = crowded_page(rng)
    strips = draw_page(entries_of(["." * 6] * 3), Look(), rng, cell=30, margin=0.7).pixels
    page[len(page) // 2 :] = 255
    page[len(page) // 2 :][: 9 * len(strips)] = np.tile(strips, (9, 9, 1))
    monkeypatch.setattr(survey, "_BUDGET", 300)
    report = scanner.scan(page)
    assert {puzzle.rows for puzzle in report.puzzles} == {small.clues.rows}
    assert f"cut short after {len(report.puzzles)} grids" in report.error.message


def test_a_scrolling_screenshot_gives_every_board(rng, read):
    page = np.full((20_000, 1080, 3), 255, np.uint8)
    board = crop_to_grid(draw_page(entries_of(PUZZLE.rows), Look(), rng, cell=90), 6).pixels
    for top in (300, 9_000, 19_100):
        page[top : top + len(board), 150 : 150 + len(board)] = board
    assert read(page) == [PUZZLE.rows] * 3


FAINT = Look(line_colour=(225, 225, 225), line_width=0.03, frame_width=0.03)
HARD_TO_FIND = {
    "faint lines in noise": (FAINT, Shot(noise=14, blur=0.8)),
    "far away": (Look(), Shot(scale=0.25, border=6)),
    "dotted lines": (Look(dashes=(0.25, 0.3)), Shot()),
}


@pytest.mark.parametrize(("look", "shot"), HARD_TO_FIND.values(), ids=HARD_TO_FIND)
def test_a_grid_that_is_hard_to_find(look, shot, rng, read):
    assert read(photograph(PUZZLE.draw("digits", look, rng), shot, rng).pixels) == [PUZZLE.rows]


@pytest.mark.parametrize("seed", range(4))
def test_a_grid_full_of_large_handwriting_is_found_beside_an_untouched_one(seed, biro, see):
    rng, sprawling = np.random.default_rng(seed), replace(biro, size=0.8, scatter=0.08, footed=True)
    pages = [Position.new(6, seed, filled).draw("digits", Look(), rng, sprawling, cell=48) for filled in (1, 0)]
    assert len(see(photograph(side_by_side(pages), Shot(), rng).pixels).grids) == 2
