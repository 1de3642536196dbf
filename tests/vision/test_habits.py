"""What solvers do besides writing one clean symbol in each cell."""

from dataclasses import replace

import numpy as np
import pytest

import scanner
from models.simulator import habits
from models.simulator.camera import Shot, photograph
from models.simulator.canvas import Canvas
from models.simulator.covers import cover
from models.simulator.look import Look
from models.simulator.page import Picture, draw_board, draw_handwriting, draw_symbols, entries_of
from models.simulator.scenes import Position
from scanner.output.answer import Answer

PLAYED = Position.new(8, 51, filled=0.7, mistakes=1)
WRITTEN = list(PLAYED.entries)
BLANKS = [(r, c) for r, c in np.ndindex(8, 8) if PLAYED.rows[r][c] == "."]


def written(changes, writer, rng, position=PLAYED):
    """`changes` gives the fields of some cells' entries."""
    entries = entries_of(position.rows, hand=position.hand)
    for (row, column), fields in changes.items():
        entries[row][column] = replace(entries[row][column], **fields)
    canvas = Canvas((8, 8), 64, 1.2, Look().ground)
    draw_board(canvas, entries, Look(), rng)
    draw_symbols(canvas, entries, Look(), rng)
    draw_handwriting(canvas, entries, writer, rng)
    return canvas


def scan(canvas, rng):
    (puzzle,) = scanner.scan(photograph(Picture.of(canvas), Shot(shadow=0.2), rng).pixels).puzzles
    return puzzle


def is_as_played(puzzle):
    return {key: puzzle.to_dict()[key] for key in PLAYED.label()} == PLAYED.label()


@pytest.mark.parametrize("habit", [habits.REPLACED, habits.OVERWRITTEN, habits.RETRACED])
def test_a_corrected_entry_is_read_as_the_solver_left_it(habit, rng, biro):
    assert is_as_played(scan(written({cell: {"habit": habit} for cell in WRITTEN[1:4]}, biro, rng), rng))


@pytest.mark.parametrize("change", [{"habit": habits.CROSSED_OUT}, {"text": "-"}, {"text": "·"}, {"text": "✓"}])
def test_a_mark_of_another_shape_is_doubtful_and_not_blamed(change, rng, biro):
    puzzle = scan(written({WRITTEN[1]: change}, biro, rng), rng)
    assert WRITTEN[1] in puzzle.doubtful and puzzle.solution == PLAYED.solution.rows
    assert Answer.of(puzzle, "check").verdict.mistakes == (WRITTEN[0],)


@pytest.mark.parametrize(("text", "shape"), [("-", "dash"), ("·", "dot")])
def test_the_grid_shows_how_this_solver_writes_zero(text, shape, rng, biro):
    puzzle = scan(written({cell: {"text": text} for cell in WRITTEN if PLAYED.entries[cell] == "0"}, biro, rng), rng)
    assert is_as_played(puzzle) and puzzle.zero_shape == shape


def test_notes_erasures_and_tallies_are_no_entries(rng, biro):
    canvas = written({}, biro, rng)
    for cell in BLANKS[:4]:
        habits.jot_notes(canvas, cell, "01", biro, rng)
    for cell in BLANKS[4:8]:
        habits.erase(canvas, cell, "0", replace(biro, colour=(50, 50, 55), opacity=0.12), rng)
    habits.tally(canvas, biro, rng)
    assert is_as_played(scan(canvas, rng))


def test_two_pens_are_both_the_solvers(rng, biro):
    red = replace(biro, colour=(195, 35, 45))
    assert is_as_played(scan(written({cell: {"pen": red} for cell in WRITTEN[::2]}, biro, rng), rng))


@pytest.mark.parametrize("ink", [(20, 20, 25), (195, 35, 45)])
def test_in_a_copy_the_pen_that_makes_a_puzzle_wrote_the_clues(ink, rng, biro):
    pencil = replace(biro, colour=(50, 50, 55), opacity=0.45)
    clues = {cell: {"by_hand": True, "pen": replace(biro, colour=ink)} for cell in PLAYED.clues.marks()}
    puzzle = scan(written(clues, pencil, rng), rng)
    assert is_as_played(puzzle) and puzzle.copied == "two-pens"


@pytest.mark.parametrize("kind", ["finger", "pen", "glare"])
def test_what_is_covered_is_hidden_and_never_praised(kind, rng, biro):
    finished = Position.new(8, 51, filled=1)
    covered = []
    while not covered:
        canvas = written({}, biro, rng, finished)
        lost = cover(canvas, rng, kind)
        covered = [(r, c) for r, c in np.argwhere(lost > 0.8).tolist()]
    puzzle = scan(canvas, rng)
    assert set(covered) <= set(puzzle.doubtful) and set(covered) & set(puzzle.hidden)
    assert all(lost[cell] > 0 for cell in puzzle.hidden)
    summary = Answer.of(puzzle, "check").notes[0].text
    assert "cannot be seen" in summary and "Well done" not in summary
