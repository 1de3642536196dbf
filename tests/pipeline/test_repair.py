import pytest

from scanner import ScannerError, generate, solve
from scanner.pipeline.corrections import with_corrections
from scanner.pipeline.settling import repaired, transcribe
from scanner.puzzle.rules import USUAL
from scanner.vision.seen import Mark
from tests.assessing import mark, seen_grid

PUZZLE = generate(8, "easy", seed=3)
CLUES = PUZZLE.clues
OTHER = {"0": "1", "1": "0"}


def breaks_it(cell):
    return solve(CLUES.replace({cell: OTHER[CLUES[cell]]}), strict=True).status == "contradictory"


FRAGILE = [cell for cell in CLUES.marks() if breaks_it(cell)]


def misread(cell, chance=0.4, **flags):
    return mark(OTHER[CLUES[cell]], CLUES[cell], chance, **flags)


def seen(special):
    return seen_grid(CLUES, special)


def settle(seen, corrections=None):
    return repaired(with_corrections(transcribe(seen), corrections or {}), seen, USUAL)


def test_the_laws_choose_where_the_pixels_leave_it_open():
    reading = settle(seen({FRAGILE[0]: misread(FRAGILE[0], doubtful=True)}))
    assert (reading.grid, reading.corrected) == (CLUES, (FRAGILE[0],))


@pytest.mark.parametrize(
    "flags", [{"chance": 0.001}, {"chance": 0.001, "doubtful": True}, {"doubtful": True, "by_hand": True}]
)
def test_a_clear_mark_or_handwriting_is_never_repaired(flags):
    cell = FRAGILE[0]
    reading = settle(seen({cell: misread(cell, **flags)}))
    assert (reading.grid[cell], reading.corrected) == (OTHER[CLUES[cell]], ())


def test_a_proper_puzzle_keeps_its_likeliest_reading_and_its_doubt():
    cell = FRAGILE[0]
    reading = settle(seen({cell: mark(CLUES[cell], OTHER[CLUES[cell]], 0.4, doubtful=True)}))
    assert (reading.grid, reading.doubtful, reading.corrected) == (CLUES, (cell,), ())


def test_no_more_than_two_cells_are_changed():
    assert len(settle(seen({cell: misread(cell, doubtful=True) for cell in FRAGILE[:4]})).corrected) <= 2


def test_two_equally_good_repairs_are_no_repair():
    cell = next(cell for cell in CLUES.cells() if CLUES[cell] == ".")
    wrong, right = OTHER[PUZZLE.solution[cell]], PUZZLE.solution[cell]
    unclear = Mark(tuple({wrong: 0.4, right: 0.3, ".": 0.3}[symbol] for symbol in "01."), doubtful=True)
    reading = settle(seen({cell: unclear}))
    assert (reading.doubtful, reading.corrected) == ((cell,), ())


def test_the_users_correction_is_certain():
    cell = FRAGILE[0]
    reading = settle(seen({cell: misread(cell, doubtful=True)}), corrections={cell: CLUES[cell]})
    assert (reading.grid, reading.doubtful, reading.corrected) == (CLUES, (), ())


def test_a_correction_outside_the_grid_is_refused():
    with pytest.raises(ScannerError, match="R9C1 lies outside the 8x8 grid"):
        settle(seen({}), corrections={(8, 0): "1"})
