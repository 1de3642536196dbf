from dataclasses import replace

import cv2
import numpy as np
import pytest

import scanner
from models.simulator.camera import Shot, crop_to_grid, photograph
from models.simulator.look import Look
from models.simulator.page import draw_page, entries_of
from models.simulator.scenes import Position, side_by_side
from scanner.vision.crops import pitch
from scanner.vision.lattice.search import find_lattices

PUZZLE, SMALL = Position.new(10, 21), Position.new(8, 31)


def test_the_mesh_follows_a_bent_page(rng):
    photo = photograph(PUZZLE.draw("digits", Look(), rng), Shot(tilt=0.1, curl=0.02, crumple=0.003), rng)
    (lattice,) = find_lattices(photo.pixels).lattices
    assert np.linalg.norm(lattice.mesh - photo.mesh, axis=2).max() < 0.1 * pitch(photo.mesh)


def test_a_frame_cut_by_the_edge_of_the_picture(rng, read):
    photo = photograph(PUZZLE.draw("digits", Look(), rng), Shot(tilt=0.004, roll=0), rng)
    assert read(crop_to_grid(photo, -9).pixels) == [PUZZLE.rows]


def test_several_grids_come_in_reading_order(rng, read):
    today, tomorrow, below = Position.new(8, 1), Position.new(6, 2), Position.new(6, 3)
    yesterday = replace(below, clues=below.solution)
    lines = [
        side_by_side([p.draw("digits", Look(), rng, cell=48) for p in pair])
        for pair in ((today, tomorrow), (yesterday, today))
    ]
    page = replace(lines[0], pixels=np.vstack([line.pixels for line in lines]))
    assert read(photograph(page, Shot(), rng).pixels) == [today.rows, tomorrow.rows, yesterday.rows, today.rows]


def test_corners_pick_out_one_grid_in_any_order(rng, read):
    page = side_by_side([PUZZLE.draw("digits", Look(), rng), Position.new(6, 2).draw("digits", Look(), rng)])
    photo = photograph(page, Shot(), rng)
    corners = photo.mesh[(0, -1, 0, -1), (0, -1, -1, 0)] + rng.uniform(-10, 10, (4, 2))
    assert read(photo.pixels, corners=corners.tolist()) == [PUZZLE.rows]


def test_size_divides_a_frame_that_has_no_lines_inside(rng, read):
    photo = photograph(PUZZLE.draw("digits", Look(line_width=0), rng), Shot(curl=0), rng)
    assert read(photo.pixels) == []
    assert read(photo.pixels, size=(10, 10)) == [PUZZLE.rows]


def test_corners_that_enclose_nothing_are_refused(rng, see):
    with pytest.raises(scanner.ScannerError, match="do not enclose"):
        see(PUZZLE.draw("digits", Look(), rng).pixels, corners=[(0, 0), (10, 10), (20, 20), (30, 30)])


def test_debug_saves_each_stage(rng, see, tmp_path):
    see(PUZZLE.draw("digits", Look(), rng).pixels, debug=tmp_path)
    saved = sorted(tmp_path.iterdir())
    assert [path.stem[7:] for path in saved] == ["1-walls", "2-holes", "3-lattices", "4-cells-1"]
    assert all(cv2.imread(str(path)).std() > 10 for path in saved)


def test_a_wrong_size_is_answered_with_the_right_one(rng):
    report = scanner.scan(PUZZLE.draw("digits", Look(), rng).pixels, size=(6, 6)).to_dict()
    assert not report["puzzles"] and "The grid is 10x10, not 6x6" in report["error"]["message"]


@pytest.mark.parametrize("size", [(4, 4), (6, 10), (12, 8), (9, 9), (30, 30)])
def test_sizes_touching_the_edge(size, rng, read):
    rows = ["".join(row) for row in rng.choice(list("01.."), size)]
    assert read(crop_to_grid(draw_page(entries_of(rows), Look(), rng, cell=32)).pixels) == [rows]


def test_a_frame_on_squared_paper(rng, read):
    paper = draw_page(entries_of(["." * 16] * 14), Look(line_colour=(190, 190, 190), frame_width=0.03), rng).pixels
    grid = crop_to_grid(draw_page(entries_of(SMALL.rows), Look(), rng), 2).pixels
    corner = 4 * 48 - 2
    paper[corner : corner + len(grid), corner : corner + len(grid)] = grid
    assert read(paper) == [SMALL.rows]


@pytest.mark.parametrize("visible_rows", [6.3, 7.65, 8.5])
def test_a_grid_partly_outside_the_picture_is_not_solved(visible_rows, rng, see):
    photo = photograph(PUZZLE.draw("digits", Look(), rng), Shot(tilt=0.01, roll=0), rng)
    sighting = see(photo.pixels[: round(np.interp(visible_rows, range(11), photo.mesh[:, 5, 1]))])
    assert not sighting.grids
    assert "outside the picture" in sighting.trouble


def test_a_grid_over_the_limit_names_it(rng, see):
    rows = ["".join(row) for row in rng.choice(list("01.."), (6, 42))]
    assert (
        "limit of 40"
        in see(draw_page(entries_of(rows), replace(Look(), symbol_height=0.6), rng, cell=24).pixels).trouble
    )
