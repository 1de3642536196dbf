import json
from pathlib import Path

import numpy as np
import pytest

import scanner
from benchmarks.accuracy import ALTERATIONS
from models.simulator.camera import Shot, photocopy, photograph
from models.simulator.look import Look
from models.simulator.scenes import Position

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


def test_a_mirrored_photo_is_read_as_pictured_and_named(rng, see):
    (grid,) = see(photograph(PUZZLE.draw("digits", Look(), rng), Shot(), rng).pixels[:, ::-1]).grids
    assert grid.mirrored and grid.rows == [row[::-1] for row in PUZZLE.rows]


@pytest.mark.parametrize("seed", range(4))
def test_type_that_looks_the_same_upside_down_stays_as_pictured(seed, read):
    rng, look = np.random.default_rng(seed), Look(bare_ones=True)
    assert read(photograph(PUZZLE.draw("digits", look, rng), Shot(blur=1.5, noise=6), rng).pixels) == [PUZZLE.rows]
