"""The vote, on readings whose faults are known."""

import csv
import io
import random
from dataclasses import replace
from itertools import count

import pytest
from openpyxl import load_workbook

from scanner import generate, solve
from scanner.marking.overview import overview
from scanner.marking.results import mark
from scanner.marking.table import class_table
from scanner.model import Failure, Report
from scanner.pipeline.assessment import assess
from scanner.pipeline.corrections import with_clues
from scanner.puzzle.doubts import cells_of
from scanner.puzzle.grid import OTHER
from scanner.puzzle.symmetry import TURNS
from scanner.record import Record
from tests.assessing import assessed, seen_grid
from tests.classroom import PUZZLES, attempt, blanks_of

PUZZLE = PUZZLES[0]
WORK = attempt(PUZZLE, 12, wrong=[2])
GRID, ENTRIES = WORK.clues.replace(WORK.entries), set(WORK.entries)
CLUE, BLANKS = next(iter(PUZZLE.clues.marks())), blanks_of(PUZZLE)
FLIPPED = GRID.replace({CLUE: OTHER[GRID[CLUE]]})


def unlike(result):
    return cells_of(result.puzzle.doubts, "unlike")


def pictured(grid=GRID, entries=ENTRIES, **fields):
    return assessed(grid, entries, mesh=seen_grid(grid).mesh, picture_size=(600, 600), **fields)


def marked(*puzzles, how="check"):
    return mark([Report(f"{place}.jpg", (puzzle,)) for place, puzzle in enumerate(puzzles)], how=how)


BAD_PHOTOS = {
    "a clue flipped": (FLIPPED, ENTRIES, CLUE),
    "a clue missed": (GRID.without([CLUE]), ENTRIES, CLUE),
    "a clue taken for pen": (GRID, {*ENTRIES, CLUE}, CLUE),
    "an entry taken for print": (GRID, ENTRIES - {BLANKS[0]}, BLANKS[0]),
}


@pytest.mark.parametrize("fault", BAD_PHOTOS)
def test_a_doubtful_cell_is_overruled_and_says_so(fault):
    grid, entries, cell = BAD_PHOTOS[fault]
    marking = marked(pictured(grid, entries, doubtful=[cell]), pictured(), pictured())
    (first,), (second,), _ = marking.results
    assert len(marking.exercises) == 1
    assert (first.puzzle.clues, first.wrong, first.filled) == (PUZZLE.clues, (BLANKS[2],), 12)
    assert (first.puzzle.outvoted, first.is_certain, second.is_certain) == ((cell,), False, True)
    assert "overruled" in first.doubts[-1] and any("overruled" in note.text for note in first.answer.notes)


@pytest.mark.parametrize("fault", BAD_PHOTOS)
def test_a_clear_cell_stands_against_any_majority_and_the_difference_is_named(fault):
    grid, entries, cell = BAD_PHOTOS[fault]
    lone = pictured(grid, entries)
    (first,), (second,), *_ = marked(lone, *[pictured()] * 9).results
    assert (first.puzzle.grid, unlike(first), first.is_certain, second.is_certain) == (lone.grid, (cell,), False, True)


@pytest.mark.parametrize("grid", [FLIPPED, GRID.without([CLUE])], ids=["another symbol", "no clue"])
def test_what_the_user_confirmed_is_no_longer_questioned(grid):
    (own,), (other,), _ = marked(pictured(grid, confirmed=frozenset([CLUE])), pictured(), pictured()).results
    assert (own.puzzle.grid, own.unsure, unlike(own)) == (grid, (), ())
    assert (other.puzzle.grid, other.is_certain) == (GRID, True)


def test_a_right_grid_that_was_overruled_is_not_called_finished():
    good = pictured(PUZZLE.solution, BLANKS)
    bad = pictured(PUZZLE.solution.without([CLUE]), BLANKS, hidden=[CLUE], doubtful=[CLUE])
    results = [result for (result,) in marked(good, good, bad).results]
    assert [(result.state, result.verdict.finished) for result in results] == [
        *[("finished", True)] * 2,
        ("unsure", False),
    ]


def test_of_two_that_disagree_neither_is_certain():
    for (result,), grid in zip(marked(pictured(), pictured(FLIPPED)).results, (GRID, FLIPPED), strict=True):
        assert (result.puzzle.grid, unlike(result), result.is_certain) == (grid, (CLUE,), False)


def finished(clues):
    return pictured(solve(clues).solution, set(clues.cells()) - clues.marks().keys())


def with_one_other_clue():
    """Two proper puzzles, and the one cell in which their clues differ."""
    for clues in (generate(6, seed=seed).clues for seed in count()):
        for cell, symbol in clues.marks().items():
            if solve(other := clues.replace({cell: OTHER[symbol]}), strict=True).solution:
                return clues, other, cell


def by_originals(puzzles, *originals):
    return [assess(with_clues(puzzle.amended(), list(map(Record, originals)))) for puzzle in puzzles]


@pytest.mark.parametrize("with_originals", [False, True])
def test_a_puzzle_that_differs_in_one_clue_is_marked_by_its_own(with_originals):
    one, other, _ = with_one_other_clue()
    pile = [finished(one)] * 6 + [finished(other)] * 3
    marking = marked(*(by_originals(pile, one, other) if with_originals else pile))
    assert [exercise.summary for exercise in marking.exercises] == ["Of 6: 6 finished.", "Of 3: 3 finished."]


def test_a_hidden_clue_in_which_two_versions_differ_stays_open():
    one, other, cell = with_one_other_clue()
    covered = finished(other)
    covered = pictured(covered.grid.without([cell]), covered.entries, hidden=[cell], doubtful=[cell])
    (result,), *_ = marked(covered, *[finished(one)] * 6, finished(other)).results
    assert (result.puzzle, result.wrong) == (covered, ())


@pytest.mark.parametrize("with_originals", [False, True])
@pytest.mark.parametrize(("wrong", "empty"), [(3, 3), (0, 0)])
def test_one_pupil_with_a_harder_version_gets_no_clue_of_the_easier(with_originals, wrong, empty):
    easier, harder = (generate(8, seed="4b", blanks=blanks) for blanks in (42, 48))
    further = sorted(easier.clues.marks().keys() - harder.clues.marks().keys())
    slips = {cell: OTHER[harder.solution[cell]] for cell in further[:wrong]}
    work = harder.solution.replace(slips).without(further[wrong : wrong + empty])
    pile = [pictured(work, finished(harder.clues).entries), *[finished(easier.clues)] * 3]
    (result,), *_ = marked(*(by_originals(pile, easier.clues, harder.clues) if with_originals else pile)).results
    assert (len(result.wrong), result.empty, result.filled, result.is_certain) == (wrong, empty, 48 - empty, True)


@pytest.mark.parametrize("doubtful", [[], [BLANKS[2]]])
def test_a_mistake_that_two_screenshots_share_is_not_written_into_a_third(doubtful):
    third = pictured(GRID.without([BLANKS[2]]), (), doubtful=doubtful)
    marking = marked(pictured(GRID, ()), pictured(GRID, ()), third)
    assert (marking.results[2][0].puzzle, unlike(marking.results[2][0]), len(marking.exercises)) == (third, (), 1)


def test_the_vote_settles_a_doubtful_clue_and_no_other_doubt():
    entry, covered = BLANKS[2], BLANKS[-1]
    unsure = pictured(doubtful=[CLUE, entry, covered], hidden=[covered], size_unsure=True)
    (result,), *_ = marked(unsure, pictured(), pictured()).results
    assert (result.unsure, result.puzzle.hidden, result.puzzle.size_unsure) == ((entry, covered), (covered,), True)
    assert (result.wrong, result.state, result.empty) == ((), "unsure", len(BLANKS) - 13)


def test_doubts_that_agree_make_no_certainty():
    assert all(result.unsure == (CLUE,) for (result,) in marked(*[pictured(doubtful=[CLUE])] * 9).results)


def test_a_blot_that_may_be_a_clue_is_not_held_against_the_pupil():
    blot = BLANKS[-1]
    blotted = pictured(GRID.replace({blot: OTHER[PUZZLE.solution[blot]]}), doubtful=[blot])
    (result,), *_ = marked(blotted, *[pictured()] * 2).results
    assert (result.wrong, result.unsure) == ((BLANKS[2],), (blot,))


def test_a_pen_that_looks_like_print_joins_its_puzzle_and_needs_a_look():
    half = attempt(PUZZLE, 20)
    marking = marked(
        *(pictured(grid, ()) for grid in (half.clues.replace(half.entries), PUZZLE.solution)), *[pictured()] * 2
    )
    told = [(result.exercise, result.filled, result.is_certain) for (result,) in marking.results]
    assert told == [*[(1, None, False)] * 2, *[(1, 12, True)] * 2]


def test_an_easier_version_for_some_pupils_is_a_puzzle_of_its_own():
    easier = pictured(GRID, ENTRIES - {BLANKS[0], BLANKS[1], BLANKS[3]})
    marking = marked(*[pictured()] * 5, easier, easier)
    assert [len(exercise.results) for exercise in marking.exercises] == [5, 2]
    assert all(sheet.is_certain for sheet in marking.sheets)


@pytest.mark.parametrize("turn", TURNS[1:])
def test_a_copy_on_its_side_shares_its_mistakes_with_the_class(turn):
    entries = [turn.move(cell, 6, 6) for cell in ENTRIES]
    turned = pictured(turn.apply(FLIPPED), entries, style="xo", doubtful=[turn.move(CLUE, 6, 6)])
    marking = marked(turned, pictured(), pictured())
    assert marking.exercises[0].mistakes == {BLANKS[2]: 3}
    assert marking.results[0][0].puzzle.outvoted == (turn.move(CLUE, 6, 6),)


def test_a_doubtful_sign_is_overruled_and_stays_in_doubt():
    clues = generate(seed=1, signs=True).clues
    faint = pictured(clues.with_signs(clues.signs[1:]), (), doubtful_walls=[clues.signs[0].cells])
    (result,), *_ = marked(faint, *[pictured(clues, (), clues_known=True)] * 2).results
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
