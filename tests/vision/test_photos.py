import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

import scanner
from benchmarks.accuracy import ALTERATIONS
from models.simulator.camera import Shot, crop_to_grid, photocopy, photograph
from models.simulator.look import Look
from models.simulator.scenes import Position, side_by_side
from scanner.vision.crops import pitch
from scanner.vision.lattice.search import find_lattices

SAMPLES = Path(__file__).parents[2] / "samples"
LABELS = [json.loads(line) for line in (SAMPLES / "labels.jsonl").read_text().splitlines()]
PUZZLE = Position.new(10, 21)


@pytest.mark.parametrize("label", LABELS, ids=lambda label: label["file"])
def test_samples_are_read_as_labelled_and_without_doubt(label):
    puzzles = scanner.scan(SAMPLES / label["file"]).to_dict()["puzzles"]
    keys = ("rows", "hand", "solution", "mistakes")
    assert [{key: puzzle[key] for key in keys} for puzzle in puzzles] == label["puzzles"]
    assert all(puzzle["style"] == label["style"] and not puzzle["doubtful"] for puzzle in puzzles)


HARD = {
    "hard shadow": (Look(), Shot(shadow=0.6)),
    "glare": (Look(), Shot(glare=0.55)),
    "dim and noisy": (Look(), Shot(exposure=0.2, noise=3)),
    "blurred": (Look(), Shot(blur=2.8)),
    "shaken": (Look(), Shot(shake=6)),
    "steep": (Look(), Shot(tilt=0.2, roll=0.3, border=0.05)),
    "curled": (Look(), Shot(curl=0.025)),
    "crumpled": (Look(), Shot(crumple=0.006)),
    "small in the frame": (Look(), Shot(scale=0.4, border=2)),
    "show-through": (Look(back_text=0.1, ghosts=0.05, specks=0.5), Shot()),
    "tinted": (Look(tints=((150, 170, 200),)), Shot()),
    "thick boxes": (Look(box=2, frame_width=0.12, line_width=0.015), Shot()),
}


@pytest.mark.parametrize(("look", "shot"), HARD.values(), ids=HARD)
def test_hard_photos(look, shot, rng, read):
    assert read(photograph(PUZZLE.draw("digits", look, rng), shot, rng).pixels) == [PUZZLE.rows]


def test_the_mesh_follows_a_bent_page(rng):
    photo = photograph(PUZZLE.draw("digits", Look(), rng), Shot(tilt=0.1, curl=0.02, crumple=0.003), rng)
    (lattice,) = find_lattices(photo.pixels)
    assert np.linalg.norm(lattice.mesh - photo.mesh, axis=2).max() < 0.1 * pitch(photo.mesh)


@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_altered_copies_read_the_same(alteration, rng, read):
    photo = photograph(PUZZLE.draw("xo", Look(), rng), Shot(shadow=0.3), rng)
    assert read(ALTERATIONS[alteration](photo.pixels)) == [PUZZLE.rows]


def test_pale_print_is_not_taken_for_pencil(rng, see):
    look = Look(ink=(130, 175, 120), line_colour=(130, 175, 120), symbol_height=0.4)
    (grid,) = see(photograph(PUZZLE.draw("xo", look, rng), Shot(blur=1.5, noise=5), rng).pixels).grids
    assert not any(mark.by_hand for row in grid.marks for mark in row)


def test_a_photocopy(rng, read):
    photo = photograph(PUZZLE.draw("xo", Look(), rng), Shot(scale=0.6, noise=6), rng)
    assert read(photocopy(photo, rng).pixels) == [PUZZLE.rows]


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_turned_digits_come_back_upright(turns, rng, see, rows_of):
    photo = photograph(PUZZLE.draw("digits", Look(), rng), Shot(), rng)
    turned = np.rot90(photo.pixels, turns)
    (grid,) = see(turned).grids
    assert rows_of(grid) == PUZZLE.rows
    x, y = grid.mesh[0][0]
    assert (x < turned.shape[1] / 2, y < len(turned) / 2) == [(True, False), (False, False), (False, True)][turns - 1]


def test_symbols_without_an_upright_stay_as_pictured(rng, read):
    photo = photograph(PUZZLE.draw("xo", Look(), rng), Shot(), rng)
    assert read(np.rot90(photo.pixels, 2)) == [[row[::-1] for row in PUZZLE.rows[::-1]]]


def test_ones_that_are_bare_strokes_do_not_turn_the_grid_over(rng, read):
    assert read(photograph(PUZZLE.draw("digits", Look(bare_ones=True), rng), Shot(), rng).pixels) == [PUZZLE.rows]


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
