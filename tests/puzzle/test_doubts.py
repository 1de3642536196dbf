"""An answer is certain only if every way that its doubts can fall gives that answer, or no puzzle at all."""

from collections import Counter
from itertools import product
from random import Random

import pytest

import scanner
from scanner.puzzle.doubts import Doubt, deciding, doubts_at
from scanner.puzzle.grid import OTHER, Grid
from scanner.puzzle.rules import REPEATS, STRICT, USUAL
from scanner.puzzle.signs import pairs_of
from scanner.puzzle.solver import solutions_and_rules
from tests.assessing import assessed

CLUES = Grid("00.... ..11.1 ...... .0.... ...1.1 ...1..")
SOLUTION = scanner.solve(CLUES).solution
PICTURED = {"mesh": tuple(tuple((x, y) for x in range(7)) for y in range(7)), "picture_size": (6, 6)}


def doubtful_reading(brute, random):
    """Just enough of a full grid to be a puzzle, with or without law 3, and a few places misread or in doubt."""
    height, width = random.choice([(4, 4), (4, 6), (6, 6), (6, 6)])
    text, rules = random.choice(brute.grids(height, width, True)), random.choice([USUAL] * 4 + [STRICT, REPEATS])
    full = Grid(text[at : at + width] for at in range(0, len(text), width))
    walls = random.sample(pairs_of(height, width), random.choice([0, 0, 0, 1, 3]))
    clues = full.with_signs((wall, "same" if full[wall[0]] == full[wall[1]] else "differ") for wall in walls)
    for cell in random.sample(list(full.cells()), height * width):
        if len(solutions_and_rules(clues.without([cell]), rules)[0]) == 1:
            clues = clues.without([cell])
    cells = random.sample(list(full.cells()), random.choice([1, 1, 2, 3]))
    grid = clues.replace({cell: random.choice([clues[cell], full[cell], ".", "0"]) for cell in cells})
    entries = [cell for cell in cells if random.random() < 0.3]
    walls = random.choice([[], [], walls[:1], random.sample(pairs_of(height, width), 1)])
    return assessed(grid, entries, rules, doubtful=cells, doubtful_walls=walls)


def ways(puzzle):
    """The clues, for each way that the doubts can fall, and whether that takes an entry for the other printed value."""
    cells, walls = puzzle.doubtful_marks, puzzle.doubtful_walls
    signs = [sign for sign in puzzle.signs if sign.cells not in walls]
    for values in product("01.", repeat=len(cells)):
        marks = dict(zip(cells, values, strict=True))
        is_far = any(marks.get(cell) == OTHER[puzzle.grid[cell]] for cell in puzzle.entries)
        for kinds in product(["same", "differ", None], repeat=len(walls)):
            more = [(wall, kind) for wall, kind in zip(walls, kinds, strict=True) if kind]
            yield puzzle.clues.replace(marks).with_signs(signs + more), is_far


def test_a_certain_answer_holds_whichever_way_the_doubts_fall(brute):
    random, seen = Random(1), Counter()
    for _ in range(250):
        puzzle = doubtful_reading(brute, random)
        if not puzzle.solution:
            assert not puzzle.certain
            continue
        others = False
        for clues, is_far in ways(puzzle):
            solutions, kept = solutions_and_rules(clues, puzzle.rules)
            if not (is_far and kept == REPEATS and puzzle.rules == USUAL and not clues.signs):
                others |= any(solution.rows != puzzle.solution for solution in solutions)
        assert not (puzzle.certain and others), puzzle
        seen[puzzle.certain, others] += 1
    assert seen[True, False] > 50 and seen[False, True] > 50
    assert seen[False, False] < seen[True, False] / 4  # doubted without need


def test_a_hidden_clue_of_a_puzzle_without_law_3_does_not_leave_a_lawful_answer_certain(brute):
    random, found = Random(2), 0
    for text in random.sample(sorted({*brute.grids(6, 6, True)} - {*brute.grids(6, 6, False)}), 20):
        clues = full = Grid(text[at : at + 6] for at in range(0, 36, 6))
        for cell in random.sample(list(full.cells()), 36):
            read = clues.without([cell])
            if len(solutions_and_rules(read, REPEATS)[0]) == 1:
                clues = read
            elif (puzzle := assessed(read, hidden=[cell])).solution not in (None, full.rows):
                found += 1
                assert puzzle.deciding == (Doubt("hidden", (cell,)),)
    assert found


def test_the_clue_that_the_answer_needs_is_asked_about_first_and_a_smudged_entry_not_at_all():
    sure_of = scanner.generate(8, "easy", seed=3)
    clue = next(cell for cell in sure_of.clues.marks() if scanner.solve(sure_of.clues.without([cell])).open)
    undecided = scanner.solve(sure_of.clues.without([clue]), allow_duplicates=True).open
    blanks = [cell for cell in sure_of.clues.cells() if sure_of.clues[cell] == "."]
    near, far = (next(cell for cell in blanks if (cell in undecided) == is_open) for is_open in (True, False))
    assert assessed(sure_of.clues.replace({far: "0"}), [far], doubtful=[far, near]).certain
    puzzle = assessed(sure_of.clues.replace({far: "0"}), [far], doubtful=[far, near, clue])
    assert [doubt.place for doubt in puzzle.deciding] == [clue, near]


@pytest.mark.parametrize(
    ("kind", "grid", "facts"),
    [
        ("size", CLUES, {"size_unsure": True}),
        ("pens", CLUES, {"copied": "pens-unclear"}),
        ("repeats", Grid("0101 010. 1... ...."), PICTURED),
        ("improper", CLUES.without([(0, 0), (0, 1)]), PICTURED),
    ],
)
def test_a_doubt_about_the_whole_grid_decides_everything(kind, grid, facts):
    puzzle = assessed(grid, **facts)
    assert puzzle.to_dict()["doubts"] == [{"kind": kind, "cells": []}] and not puzzle.certain
    for result in (scanner.check(grid, grid, doubts=puzzle.doubts), scanner.hint(grid, grid, doubts=puzzle.doubts)):
        assert not result.certain


def test_a_typed_puzzle_that_repeats_lines_is_certain():
    assert assessed(Grid("0101 010. 1... ....")).certain and scanner.solve("0101 010. 1... ....").certain


def test_a_file_of_clues_depends_on_all_but_the_entries_and_a_check_on_all():
    entry, blank = doubts_at(unclear=[(2, 0), (2, 1)])
    grid = CLUES.replace({(2, 0): SOLUTION[2, 0]})
    found = [deciding([entry, blank], asked, grid, CLUES, STRICT) for asked in ("solution", "clues", "marks")]
    assert found == [(), (blank,), (entry, blank)]


def test_a_hint_depends_on_the_cells_that_it_fills_and_cites():
    move = scanner.hint(CLUES).hints[0]
    assert scanner.hint(CLUES, CLUES, strict=True, doubtful=[(2, 0)]).certain
    assert not scanner.check(CLUES, CLUES, strict=True, doubtful=[(2, 0)]).certain
    for cell in (move.cell, *move.because):
        assert not scanner.hint(CLUES, CLUES, strict=True, doubtful=[cell]).certain
