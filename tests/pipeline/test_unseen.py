"""What cannot be seen, or is seen in an unusual way, is said."""

import numpy as np
import pytest
from PIL import Image

import scanner
from scanner.cli import boards
from scanner.output.answer import Answer
from tests.assessing import mark, seen_grid

MADE = scanner.generate(6, "easy", seed=3)
CLUE = next(iter(MADE.clues.marks()))
ENTRY, *_ = BLANKS = [cell for cell in MADE.clues.cells() if MADE.clues[cell] == "."]
SOLVED = {cell: mark(MADE.solution[cell], by_hand=True) for cell in BLANKS}
THUMB = mark("0", "1", 0.45, hidden=True)


@pytest.mark.parametrize("mode", ["check", "count", "hint", "hints"])
@pytest.mark.parametrize("entries", [{}, SOLVED])
@pytest.mark.parametrize(
    ("unsure", "said"),
    [(THUMB, "cannot be seen"), (mark(MADE.solution[ENTRY], by_hand=True, doubtful=True), "hard to")],
)
def test_what_is_unsure_is_never_praised(scanned, capsys, mode, entries, unsure, said):
    answer = Answer.of(scanned(seen_grid(MADE.clues, entries | {ENTRY: unsure})), mode)
    boards.show_answer(answer)
    printed = capsys.readouterr().out
    assert not any(praise in printed for praise in ("Nothing is wrong", "is right", "Well done"))
    assert answer.ok and not answer.to_dict()["finished"]
    assert answer.certain == (bool(answer.hints) and unsure is THUMB)  # those moves lie elsewhere
    assert ("makes no difference" if answer.certain else said) in printed
    assert mode == "count" or any(note.cells == (ENTRY,) for note in answer.notes)


def test_a_hidden_clue_is_not_guessed_and_a_correction_brings_it_back(scanned, capsys):
    seen = seen_grid(MADE.clues, {CLUE: THUMB})
    puzzle = scanned(seen)
    assert (puzzle.grid[CLUE], puzzle.hidden, puzzle.doubtful, puzzle.corrected) == (".", (CLUE,), (CLUE,), ())
    assert puzzle.to_dict()["hidden"] == [list(CLUE)]
    boards.show_answer(Answer.of(puzzle, "solve"))
    assert "# cannot be seen" in capsys.readouterr().out
    for help in ({"corrections": {CLUE: MADE.clues[CLUE]}}, {"clues": MADE.clues}):
        mended = scanned(seen, **help)
        assert (mended.hidden, mended.unsure, mended.solution) == ((), (), MADE.solution.rows)


def drawn(puzzle, mode):
    return np.asarray(scanner.overlay(Image.new("RGB", (600, 600), "white"), puzzle, mode=mode)).astype(int)


def test_hidden_and_doubtful_cells_look_different(scanned):
    hidden, doubtful = (
        (drawn(scanned(seen_grid(MADE.clues, {ENTRY: unsure})), "check") < 250).any(axis=2)
        for unsure in (THUMB, mark(".", doubtful=True))
    )
    top, left = (60 * at + 80 for at in ENTRY)
    assert hidden[top : top + 20, left : left + 20].any() and not doubtful[top : top + 20, left : left + 20].any()


def test_a_mirror_image_is_named(scanned):
    assert "mirror image" in Answer.of(scanned(seen_grid(MADE.clues, mirrored=True)), "check").notes[1].text


def test_a_dash_for_0_is_named(scanned):
    notes = Answer.of(scanned(seen_grid(MADE.clues, SOLVED, zero_shape="dash")), "check").notes
    assert notes[1].text == "A handwritten dash is read as a 0."
