import pytest

from scanner import generate
from scanner.digitise.items import item_of
from scanner.output.answer import Answer
from scanner.puzzle.grid import OTHER
from tests.assessing import mark, seen_grid

MADE = generate(8, "easy", seed=3)
CLUES, SOLUTION = MADE.clues, MADE.solution
BLANKS = [cell for cell in CLUES.cells() if CLUES[cell] == "."]


def two_pens(entries, clue_pen=0, clues=CLUES):
    marks = {cell: mark(value, by_hand=True, pen=clue_pen) for cell, value in clues.marks().items()}
    return seen_grid(clues, marks | {c: mark(v, by_hand=True, pen=1 - clue_pen) for c, v in entries.items()})


def words(puzzle, mode="solve"):
    return " ".join(note.text for note in Answer.of(puzzle, mode).notes)


@pytest.mark.parametrize("strays", [0, 2])
def test_with_one_pen_every_mark_is_a_clue(scanned, strays):
    printed = {cell: mark(CLUES[cell], doubtful=True) for cell in list(CLUES.marks())[:strays]}
    puzzle = scanned(seen_grid(CLUES, printed, by_hand=True))
    assert (puzzle.entries, puzzle.solution, puzzle.copied) == ((), SOLUTION.rows, "one-pen")
    assert all("copied puzzle" in words(puzzle, mode) for mode in ("solve", "check", "hint"))


def test_one_sure_printed_clue_makes_it_no_copy(scanned):
    cell = next(iter(CLUES.marks()))
    puzzle = scanned(seen_grid(CLUES, {cell: mark(CLUES[cell])}, by_hand=True))
    assert (puzzle.copied, puzzle.status, list(puzzle.clues.marks())) == (None, "ambiguous", [cell])


@pytest.mark.parametrize("clue_pen", [0, 1])
@pytest.mark.parametrize("filled", [5, len(BLANKS)])
@pytest.mark.parametrize("wrong", [0, 1])
def test_of_two_pens_the_one_with_a_proper_puzzle_wrote_the_clues(scanned, clue_pen, filled, wrong):
    entries = {cell: SOLUTION[cell] for cell in BLANKS[:filled]} | {c: OTHER[SOLUTION[c]] for c in BLANKS[:wrong]}
    puzzle = scanned(two_pens(entries, clue_pen))
    assert (puzzle.clues, puzzle.mistakes, puzzle.copied) == (CLUES, tuple(BLANKS[:wrong]), "two-pens")


def test_where_neither_pen_makes_a_puzzle_it_says_so_and_a_correction_settles_it(scanned):
    missed = next(iter(CLUES.marks()))
    seen = two_pens({cell: SOLUTION[cell] for cell in BLANKS[:5]}, clues=CLUES.without(list(CLUES.marks())[:3]))
    puzzle = scanned(seen)
    assert (puzzle.entries, puzzle.copied) == ((), "pens-unclear")
    assert "two pens" in words(puzzle) and "only solution" not in words(puzzle)
    assert any("two pens" in trouble for trouble in item_of(puzzle).troubles)
    mended = scanned(seen, corrections=dict(list(CLUES.marks().items())[:3]))
    assert (mended.clues, mended.copied, missed in mended.entries) == (CLUES, "two-pens", False)


def test_two_pens_with_two_different_puzzles_are_not_guessed_between(scanned):
    swapped = {cell: OTHER[SOLUTION[cell]] for cell in BLANKS}
    assert scanned(two_pens(swapped)).copied == "pens-unclear"


def test_supplied_clues_overrule_the_pens(scanned):
    puzzle = scanned(seen_grid(SOLUTION, by_hand=True), clues=CLUES)
    assert (puzzle.clues, puzzle.copied) == (CLUES, None)
