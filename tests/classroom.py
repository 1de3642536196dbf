"""A simulated class: photos of one sheet of four puzzles, filled in by many pupils, and the truth about each."""

from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from models.simulator.camera import Shot, photograph
from models.simulator.look import Look
from models.simulator.page import draw_page, entries_of
from models.simulator.pen import Writer
from models.simulator.scenes import Position, side_by_side
from scanner.puzzle.grid import BLANK, OTHER

PUZZLES = [Position.new(6, seed) for seed in (11, 12, 13, 14)]
_CELL = 44
_TIDY_HANDS = (1, 2, 3, 5, 7)  # seeds; these tests are about the marking, and others try the reader on bad writing


def blanks_of(puzzle):
    return [cell for cell in puzzle.clues.cells() if puzzle.clues[cell] == BLANK]


def attempt(puzzle, filled, wrong=()):
    """The first so many blanks filled in, those at the places in `wrong` wrongly."""
    answers = ((cell, puzzle.solution[cell]) for cell in blanks_of(puzzle)[:filled])
    return replace(puzzle, entries={c: OTHER[v] if at in wrong else v for at, (c, v) in enumerate(answers)})


def work_of(pupil):
    """By turns finished, half done, with mistakes and untouched. Every mistaken grid has its third blank wrong."""
    kinds = [(36, ()), (8 + pupil % 9, ()), (36 - pupil % 3 * 8, (2, 3 + pupil % 11)[: 1 + pupil % 2]), (0, ())]
    return [attempt(puzzle, *kinds[(pupil + place) % 4]) for place, puzzle in enumerate(PUZZLES)]


def counts_of(position):
    """Filled, empty and wrong."""
    filled = len(position.entries)
    return filled, len(blanks_of(position)) - filled, len(position.label()["mistakes"])


def photo_of(work, pupil):
    rng = np.random.default_rng([pupil, 18])
    writer = Writer.random(np.random.default_rng([_TIDY_HANDS[pupil % len(_TIDY_HANDS)], 18]))
    grids = [draw_page(entries_of(p.rows, "digits", p.hand), Look(), rng, writer, cell=_CELL, margin=1.0) for p in work]
    rows = [side_by_side(grids[start : start + 2]) for start in (0, 2)]
    heading = np.full((90, rows[0].pixels.shape[1], 3), 255, np.uint8)
    cv2.putText(heading, "Name", (30, 62), cv2.FONT_HERSHEY_DUPLEX, 0.7, (20, 20, 20), 1, cv2.LINE_AA)
    cv2.putText(
        heading, f"Pupil {pupil}", (110, 60), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 1.3, (30, 50, 160), 2, cv2.LINE_AA
    )
    page = replace(rows[0], pixels=np.vstack([heading, *(row.pixels for row in rows)]))
    return Image.fromarray(photograph(page, Shot(tilt=0.015, roll=rng.normal(0, 0.03), border=0.03), rng).pixels)


def photograph_class(folder, pupils):
    """Saves pupil1.jpg and so on, and gives each one's work by that name. Every tenth sheet lies upside down."""
    folder.mkdir(parents=True, exist_ok=True)
    truth = {f"pupil{pupil}.jpg": work_of(pupil) for pupil in range(1, pupils + 1)}
    for pupil, (name, work) in enumerate(truth.items(), 1):
        photo_of(work, pupil).rotate(180 * (pupil % 10 == 1)).save(folder / name, quality=88)
    return truth
