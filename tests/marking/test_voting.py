"""The vote, on readings whose faults are known."""

import csv
import io
import random
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from scanner import generate
from scanner.marking.overview import overview
from scanner.marking.results import mark
from scanner.marking.table import class_table
from scanner.puzzle.grid import OTHER
from scanner.puzzle.symmetry import TURNS
from scanner.report import Failure, Report
from tests.assessing import assessed, seen_grid
from tests.classroom import PUZZLES, attempt, blanks_of

PUZZLE = PUZZLES[0]
WORK = attempt(PUZZLE, 12, wrong=[2])
GRID, ENTRIES = WORK.clues.replace(WORK.entries), set(WORK.entries)
CLUE, BLANKS = next(iter(PUZZLE.clues.marks())), blanks_of(PUZZLE)
FLIPPED = GRID.replace({CLUE: OTHER[GRID[CLUE]]})


def pictured(grid=GRID, entries=ENTRIES, **fields):
    return assessed(grid, entries, mesh=seen_grid(grid).mesh, picture_size=(600, 600), **fields)


def marked(*puzzles, how="check"):
    return mark([Report(f"{place}.jpg", (puzzle,)) for place, puzzle in enumerate(puzzles)], how=how)


BAD_PHOTOS = {
    "a clue flipped": (pictured(FLIPPED), [CLUE]),
    "a clue missed": (pictured(GRID.without([CLUE])), [CLUE]),
    "a clue hidden": (pictured(GRID.without([CLUE]), hidden=[CLUE], doubtful=[CLUE]), [CLUE]),
    "a clue taken for pen": (pictured(GRID, {*ENTRIES, CLUE}), [CLUE]),
    "an entry taken for print": (pictured(GRID, ENTRIES - {BLANKS[0]}), [BLANKS[0]]),
}


@pytest.mark.parametrize("fault", BAD_PHOTOS)
def test_one_bad_photo_is_overruled_and_says_so(fault):
    bad, cells = BAD_PHOTOS[fault]
    marking = marked(bad, pictured(), pictured())
    (first,), (second,), _ = marking.results
    assert len(marking.exercises) == 1
    assert (first.puzzle.clues, first.wrong, first.filled) == (PUZZLE.clues, (BLANKS[2],), 12)
    assert (list(first.puzzle.outvoted), first.is_certain, second.is_certain) == (cells, False, True)
    assert "overruled" in first.doubts[-1] and any("overruled" in note.text for note in first.answer.notes)


@pytest.mark.parametrize("grid", [FLIPPED, GRID.without([CLUE])], ids=["another symbol", "no clue"])
def test_what_the_user_confirmed_stands_in_that_copy_alone(grid):
    (own,), (other,), _ = marked(pictured(grid, confirmed=frozenset([CLUE])), pictured(), pictured()).results
    assert (own.puzzle.grid, own.unsure, own.exercise) == (grid, (), other.exercise)
    assert (other.puzzle.grid, other.is_certain) == (GRID, True)


def test_confirming_a_clue_ends_the_doubt_of_a_tied_vote_there():
    results = marked(pictured(confirmed=frozenset([CLUE])), pictured(FLIPPED)).results
    assert [result.unsure for (result,) in results] == [(), (CLUE,)]


def test_a_right_grid_that_was_overruled_is_not_called_finished():
    good = pictured(PUZZLE.solution, BLANKS)
    bad = pictured(PUZZLE.solution.replace({CLUE: OTHER[GRID[CLUE]]}), BLANKS)
    results = [result for (result,) in marked(good, good, bad).results]
    assert [(result.state, result.verdict.finished) for result in results] == [
        *[("finished", True)] * 2,
        ("unsure", False),
    ]


def test_a_tied_vote_is_a_doubt_on_both_sheets():
    for (result,), grid in zip(marked(pictured(), pictured(FLIPPED)).results, (GRID, FLIPPED), strict=True):
        assert (result.puzzle.grid, result.unsure, result.is_certain) == (grid, (CLUE,), False)


def test_the_vote_settles_a_doubtful_clue_and_no_other_doubt():
    entry, covered = BLANKS[2], BLANKS[-1]
    unsure = pictured(doubtful=[CLUE, entry, covered], hidden=[covered], size_unsure=True)
    (result,), *_ = marked(unsure, pictured(), pictured()).results
    assert (result.unsure, result.puzzle.hidden, result.puzzle.size_unsure) == ((entry, covered), (covered,), True)
    assert (result.wrong, result.state, result.empty) == ((), "unsure", len(BLANKS) - 13)


def test_doubts_that_agree_make_no_certainty():
    assert all(result.unsure == (CLUE,) for (result,) in marked(*[pictured(doubtful=[CLUE])] * 9).results)


def test_a_blot_that_passed_for_a_clue_is_not_held_against_the_pupil():
    blot = BLANKS[-1]
    (result,), *_ = marked(pictured(GRID.replace({blot: OTHER[PUZZLE.solution[blot]]})), *[pictured()] * 2).results
    assert (result.wrong, result.unsure) == ((BLANKS[2],), (blot,))


def test_a_pen_that_looks_like_print_joins_its_puzzle_without_a_voice():
    half = attempt(PUZZLE, 20)
    marking = marked(
        *(pictured(grid, ()) for grid in (half.clues.replace(half.entries), PUZZLE.solution)), *[pictured()] * 2
    )
    assert [(result.filled, result.is_certain) for (result,) in marking.results] == [
        (20, False),
        (len(BLANKS), False),
        *[(12, True)] * 2,
    ]


def test_an_easier_version_for_some_pupils_is_a_puzzle_of_its_own():
    easier = pictured(GRID, ENTRIES - {BLANKS[0], BLANKS[1], BLANKS[3]})
    marking = marked(*[pictured()] * 5, easier, easier)
    assert [len(exercise.results) for exercise in marking.exercises] == [5, 2]
    assert all(sheet.is_certain for sheet in marking.sheets)


@pytest.mark.parametrize("turn", TURNS[1:])
def test_a_copy_on_its_side_shares_its_mistakes_with_the_class(turn):
    turned = pictured(turn.apply(FLIPPED), [turn.move(cell, 6, 6) for cell in ENTRIES], style="xo")
    marking = marked(turned, pictured(), pictured())
    assert marking.exercises[0].mistakes == {BLANKS[2]: 3}
    assert marking.results[0][0].puzzle.outvoted == (turn.move(CLUE, 6, 6),)


def test_a_missed_sign_is_overruled_and_stays_in_doubt():
    clues = generate(seed=1, signs=True).clues
    (result,), *_ = marked(pictured(clues.with_signs(clues.signs[1:]), ()), *[pictured(clues, ())] * 2).results
    assert (result.puzzle.signs, result.puzzle.corrected_walls) == (clues.signs, (clues.signs[0].cells,))


def test_different_puzzles_and_typed_grids_are_left_alone():
    rng, pile = random.Random(1), [assessed(FLIPPED, ENTRIES), pictured(), pictured()]
    for seed in range(20, 60):
        made = generate(6, "easy", seed=seed)
        entries = [cell for cell in made.clues.cells() if made.clues[cell] == "." and rng.random() < 0.7]
        pile.append(pictured(made.clues.replace({cell: made.solution[cell] for cell in entries}), entries))
    marking = marked(*pile)
    assert len(marking.exercises) == len(pile) - 1
    assert [result.puzzle for (result,) in marking.results] == pile


def test_a_puzzle_that_one_sheet_lacks_is_missed_aloud():
    both = pictured(), pictured(PUZZLES[1].clues, (), number=2)
    marking = mark([Report("a", both), Report("b", both), Report("c", both[:1])])
    assert [sheet.troubles for sheet in marking.sheets] == [(), (), ("Puzzle 2 was not found on this sheet.",)]
    assert marking.results[0][1].state == "untouched"


def test_counting_names_no_cell_anywhere():
    marking = marked(pictured(FLIPPED, doubtful=[BLANKS[0]]), pictured(), pictured(), how="count")
    assert (marking.exercises[0].mistakes, marking.exercises[0].hardest) == ({}, None)
    told = class_table(marking, "csv") + b"".join(overview(marking, {}))
    assert not [cell for cell in GRID.cells() if f"R{cell[0] + 1}C{cell[1] + 1}".encode() in told]


def test_names_and_captions_stay_text():
    names = ["=1+1.jpg", "-2.jpg", "Zoë\n\x07\udcff.jpg", "<script>.jpg"]
    reports = [Report(name, (replace(pictured(), caption="@SUM(A1)"),)) for name in names]
    marking = mark([*reports, Report("+cut.jpg", error=Failure("unreadable", "It is damaged."))])
    rows = list(csv.DictReader(io.StringIO(class_table(marking, "csv").decode("utf-8-sig"))))
    sources = ["'=1+1.jpg", "'-2.jpg", "Zoë\\n\\x07\\udcff.jpg", "<script>.jpg", "'+cut.jpg"]
    assert ([row["source"] for row in rows], rows[0]["caption"], rows[-1]["state"]) == (sources, "'@SUM(A1)", "unread")
    sheet = load_workbook(io.BytesIO(class_table(marking, "xlsx"))).active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["D2"].value) == ("=1+1.jpg", "s", 12)
    assert b"<script>" not in b"".join(overview(marking, {}))
