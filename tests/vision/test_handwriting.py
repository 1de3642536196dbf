from dataclasses import replace

import pytest

import scanner
from models.simulator.camera import Shot, photograph
from models.simulator.look import Look
from models.simulator.page import draw_page, entries_of
from models.simulator.scenes import Position

PLAYED = Position.new(8, 51, filled=0.7, mistakes=3)
PENCIL = {"colour": (50, 50, 55), "opacity": 0.35, "grain": 0.25}
WRITERS = {
    "blue ballpoint": ("digits", {}),
    "black ballpoint": ("digits", {"colour": (20, 20, 20)}),
    "red felt pen": ("digits", {"colour": (200, 30, 40), "width": 0.09}),
    "faint pencil": ("digits", PENCIL),
    "small bare strokes": ("digits", {"upstroke": 0, "size": 0.36}),
    "continental upstroke": ("digits", {"upstroke": 0.85}),
    "footed ones and slashed zeros": ("digits", {"footed": True, "slashed": True}),
    "across the lines": ("digits", {"size": 0.75, "scatter": 0.1}),
    "X and O": ("xo", {}),
    "discs": ("discs", {}),
    "discs in black pen": ("discs", {"colour": (20, 20, 20)}),
}


def scan(page, rng):
    (puzzle,) = scanner.scan(photograph(page, Shot(shadow=0.2), rng).pixels).puzzles
    return puzzle


@pytest.mark.parametrize(("style", "habits"), WRITERS.values(), ids=WRITERS)
def test_print_is_told_from_hand_and_the_mistakes_are_found(style, habits, rng, biro):
    puzzle = scan(PLAYED.draw(style, Look(), rng, replace(biro, **habits)), rng).to_dict()
    assert {key: puzzle[key] for key in PLAYED.label()} == PLAYED.label()


def test_erased_marks_are_blanks(rng, biro):
    everything = Position.new(8, 51, filled=1).draw("digits", Look(), rng, replace(biro, opacity=0.13))
    page = PLAYED.draw("digits", Look(), rng, biro)
    assert list(scan(replace(page, pixels=page.pixels.clip(max=everything.pixels)), rng).rows) == PLAYED.rows


def test_a_single_entry_is_noticed(rng, biro):
    begun = Position.new(8, 51, filled=0.025)
    assert list(scan(begun.draw("digits", Look(), rng, biro), rng).hand) == begun.hand != ["." * 8] * 8


def test_in_a_grid_copied_out_by_hand_every_mark_is_a_clue(rng, biro):
    rows = PLAYED.clues.rows
    puzzle = scan(draw_page(entries_of(rows, hand=["h" * 8] * 8), Look(), rng, biro, cell=64), rng)
    assert (puzzle.rows, puzzle.hand, puzzle.status) == (rows, ("." * 8,) * 8, "solved")
