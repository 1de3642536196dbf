import json

import pytest

import scanner
from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import write_puzzles
from scanner.output.notes import solve_notes
from scanner.puzzle.effort import harder_than
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import Grid
from scanner.puzzle.rating import rate
from scanner.puzzle.symmetry import images
from scanner.record import Record


@pytest.mark.parametrize(
    ("rows", "rating"),
    [
        ("0.01 1010 0110 1001", ("easy", 1)),  # between two 0s
        (".101 1010 0110 1001", ("easy", 2)),  # by counting
        ("0101 1010 ..10 ..01", ("hard", 80)),  # either row would repeat another
        ("0101 1010 0110 1..1", ("easy", 3)),  # beside two 1s, and then by counting
        ("0101 1010 0110 1001", (None, None)),
        ("0... .... .... ....", (None, None)),
        ("00.0 .... .... ....", (None, None)),
    ],
)
def test_effort_is_the_weighted_count_of_moves(rows, rating):
    assert rate(Grid(rows)) == rating


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_every_image_of_a_tango_takes_the_same_effort(level):
    for seed in range(4):
        made = generate(6, level, signs=True, seed=seed)
        assert {rate(copy) for copy in images(made.clues)} == {(level, made.effort)}


def test_a_place_is_given_only_where_published_puzzles_are_known():
    def empty(height, width):
        return Grid(["." * width] * height)

    places = [harder_than(effort, empty(10, 10)) for effort in range(1, 1000)]
    assert places == sorted(places) and set(places) == set(range(0, 100, 10))
    others = empty(10, 12), empty(9, 9), generate(6, signs=True, seed=1).clues
    assert [harder_than(100, grid) for grid in others] == [None] * 3


def test_effort_is_in_the_report_its_words_and_a_file():
    made = generate(8, "hard", seed=1)
    (puzzle,) = scanner.scan(str(made.clues).encode()).puzzles
    reported = json.loads(json.dumps(puzzle.to_dict()))
    assert (reported["effort"], reported["harder_than"]) == (made.effort, made.harder_than)
    sentence = f"Effort: {made.effort}, harder than {made.harder_than}% of published 8x8 puzzles."
    assert sentence in [note.text for note in solve_notes(puzzle)]
    assert read_puzzles(write_puzzles([Record.of(puzzle)], "json"))[0].effort == made.effort
