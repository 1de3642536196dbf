import re
from itertools import combinations
from random import Random

import pytest

from scanner.errors import UsageError
from scanner.puzzle.checking import check
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import OTHER, Grid

CLUES = Grid(".1.0 ..0. .0.. 11.0")
SOLUTION = Grid("0110 1001 0011 1100")
NEEDS_A_REPEAT = Grid("010. 101. 010. ....")


def test_a_right_grid_in_progress():
    verdict = check(CLUES.replace({(0, 0): "0"}), CLUES)
    assert verdict.ok
    assert not verdict.finished
    assert str(verdict) == "Nothing is wrong so far.\n1 of 9 blanks filled, 8 to go."


@pytest.mark.parametrize("clues", [CLUES, None])
def test_a_finished_grid_is_congratulated(clues):
    assert str(check(SOLUTION, clues)) == "Solved, and every cell is right. Well done!"


def test_how_much_comes_first_then_laws_then_hidden_mistakes():
    verdict = check("1110 ..0. .00. 11.0", CLUES, style="xo")
    assert verdict.mistakes == ((0, 0), (2, 2))
    assert str(verdict).splitlines() == [
        "Two entries are wrong.",
        "Row 1 has three Xs together. See R1C1, R1C2 and R1C3.",
        "Row 1 has three Xs; it may hold two. See R1C1, R1C2 and R1C3.",
        "Row 1, column 1 is wrong.",
        "Row 3, column 3 breaks no law yet, but cannot be right.",
        "Row 3, column 3 cannot be an O: it leads to a dead end in row 4.",
        "3 of 9 blanks filled, 6 to go.",
    ]
    assert [(finding.kind, len(finding.cells)) for finding in verdict.findings] == [
        ("triplet", 3),
        ("balance", 3),
        ("mistake", 1),
        ("mistake", 1),
        ("remark", 1),
    ]


def test_entries_alone_may_be_given_beside_the_clues():
    assert check("1... .... .... ....", CLUES).mistakes == ((0, 0),)


def test_clues_of_another_size_are_refused():
    with pytest.raises(UsageError, match="same puzzle"):
        check("01 10", CLUES)


def test_no_empty_cell_is_ever_named_and_the_summary_names_none():
    random = Random(0)
    for seed in range(40):
        puzzle = generate(6, seed=seed)
        entries = {cell: puzzle.solution[cell] for cell in random.sample(list(puzzle.clues.cells()), 18)}
        entries = {cell: OTHER[v] if random.random() < 0.15 else v for cell, v in entries.items()}
        grid = puzzle.clues.replace(entries).replace(puzzle.clues.marks())
        for clues in (puzzle.clues, None):
            verdict = check(grid, clues, doubtful=random.sample(list(grid.cells()), 2))
            named = {(int(row) - 1, int(column) - 1) for row, column in re.findall(r"R(\d+)C(\d+)", str(verdict))}
            assert named | {cell for finding in verdict.findings for cell in finding.cells} <= grid.marks().keys()
            assert not re.search(r"R\d", verdict.summary)


def test_without_clues_the_fewest_marks_are_removed(brute):
    random, sizes = Random(3), set()
    for _ in range(120):
        grid = brute.damaged_puzzle(random)
        verdict = check(grid)
        assert verdict.ok == bool(brute.solutions(grid))
        assert verdict.mistakes == ()
        sizes.add(len(verdict.removals))
        assert brute.solutions(grid.replace(dict.fromkeys(verdict.removals, ".")))
        if verdict.removals and grid.height * grid.width < 36:
            for fewer in combinations(grid.marks(), len(verdict.removals) - 1):
                assert not brute.solutions(grid.replace(dict.fromkeys(fewer, ".")))
    assert sizes >= {0, 1, 2}


def test_a_repeated_line_is_wrong_unless_printed_clues_need_it():
    verdict = check(NEEDS_A_REPEAT)
    assert not verdict.ok
    assert "can only be completed by repeating a line" in verdict.summary
    assert "--allow-duplicates" in verdict.summary
    assert check(NEEDS_A_REPEAT, allow_duplicates=True).ok
    assert check("0101 1010 0101 1010", NEEDS_A_REPEAT).finished
    assert check(NEEDS_A_REPEAT, NEEDS_A_REPEAT, strict=True).conflict


def test_with_ambiguous_clues_only_entries_are_removed():
    clues = Grid("00.... ...... ...... ...... ...... ......")
    assert check(clues.replace({(0, 2): "1"}), clues).ok
    assert check(clues.replace({(0, 2): "0"}), clues).removals == ((0, 2),)
    assert check(clues.replace({(0, 0): "1"}), clues).mistakes == ((0, 0),)


def test_contradictory_clues_are_blamed_and_not_the_player():
    verdict = check("000. ...1 .... ....", "000. .... .... ....")
    assert (verdict.mistakes, verdict.conflict) == ((), ((0, 0), (0, 1), (0, 2)))
    assert "clues themselves" in verdict.summary


def test_an_impossible_shape_is_explained():
    assert "without two equal rows or columns" in str(check(["...."] * 8))


@pytest.mark.parametrize("clues", [CLUES, None])
def test_a_doubtful_entry_is_queried_and_not_accused(clues):
    verdict = check(SOLUTION.replace({(0, 0): "1"}), clues, doubtful=[(0, 0), (1, 1)])
    assert (verdict.mistakes, verdict.removals, verdict.violations) == ((), (), ())
    assert (0, 0) in verdict.unsure
    assert "Please look at row 1, column 1" in str(verdict)
    assert not verdict.ok


def test_a_clear_mistake_stands_beside_a_doubtful_one():
    verdict = check(CLUES.replace({(0, 0): "1", (2, 2): "0"}), CLUES, doubtful=[(0, 0)])
    assert (verdict.mistakes, verdict.unsure) == (((2, 2),), ((0, 0),))


def test_a_misread_clue_never_accuses_a_right_entry():
    for seed in range(4):
        puzzle = generate(6, seed=seed)
        for cell, value in puzzle.clues.marks().items():
            misread = {cell: OTHER[value]}
            verdict = check(puzzle.solution.replace(misread), puzzle.clues.replace(misread), doubtful=[cell])
            assert (verdict.mistakes, verdict.removals, verdict.unsure) == ((), (), (cell,))
