import pytest

from scanner.pipeline.corrections import with_clues, with_corrections
from scanner.puzzle.grid import Grid
from scanner.record import Record
from tests.assessing import reading

CLUES = Grid("00.... ..11.1 ...... .0.... ...1.1 ...1..")
MESH = tuple(tuple((x, y) for x in range(7)) for y in range(7))
PLAYED = reading(CLUES.replace({(0, 2): "1"}), [(0, 2)])


@pytest.mark.parametrize(
    ("cell", "value", "is_entry"),
    [((0, 2), "0", True), ((0, 2), "1p", False), ((0, 2), ".", False), ((0, 0), "1", False), ((0, 0), "0h", True)],
)
def test_a_correction_keeps_or_names_who_made_the_mark(cell, value, is_entry):
    marks = with_corrections(PLAYED, {cell: value})
    assert (marks.grid[cell], cell in marks.entries) == (value[0], is_entry)


def test_a_missed_mark_is_an_entry_unless_the_puzzle_needs_it_as_a_clue():
    assert (2, 0) in with_corrections(PLAYED, {(2, 0): "1"}).entries
    lacking = reading(PLAYED.grid.replace({(0, 0): "."}), PLAYED.entries)
    assert (0, 0) not in with_corrections(lacking, {(0, 0): "0"}).entries


def test_a_correction_ends_the_doubt():
    marks = reading(CLUES, doubtful=frozenset({(0, 0), (1, 1)}), corrected=frozenset({(0, 0)}))
    assert with_corrections(marks, {(0, 0): "0"}) == reading(CLUES, doubtful=frozenset({(1, 1)}))


def test_clues_fit_a_picture_that_lies_on_its_side():
    turned = Grid(column[::-1] for column in PLAYED.grid.columns)
    assert with_clues(reading(turned, mesh=MESH), [Record(Grid(["...."] * 4)), Record(CLUES)]).entries == ((2, 5),)


def test_a_clue_overrules_a_misreading_and_says_so():
    marks = with_clues(reading(PLAYED.grid.replace({(0, 0): "1"}), mesh=MESH), [Record(CLUES)])
    assert (marks.grid, marks.corrected) == (PLAYED.grid, ((0, 0),))


def test_typed_entries_alone_are_laid_over_their_clues():
    laid = with_clues(reading(Grid(["..1..."] + ["......"] * 5)), [Record(CLUES)])
    assert (laid.grid, laid.clues, laid.clues_known) == (PLAYED.grid, CLUES, True)


def test_the_clues_of_another_puzzle_do_not_fit():
    assert with_clues(PLAYED, [Record(Grid("1..1.. .0...0 1.1... ....0. .11... 0....0"))]) is None
