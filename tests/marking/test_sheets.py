"""Every sheet that was handed in has one place in the table."""

import csv
import io
import random
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from scanner import generate, solve
from scanner.marking.results import mark
from scanner.marking.table import class_table
from scanner.messages import say
from scanner.model import Failure, Report, Skipped, Unread
from scanner.puzzle.grid import OTHER
from scanner.puzzle.symmetry import TURNS
from scanner.vision.rejection import TOO_BLURRED, cut_off
from tests.marking.test_voting import PUZZLE, pictured, with_one_other_clue

SUDOKU = Skipped(page=1, corners=(), height=9, width=9, reason=say("other-sudoku", "It is a sudoku."))


def rows_of(marking):
    return list(csv.DictReader(io.StringIO(class_table(marking, "csv").decode("utf-8-sig"))))


def test_another_kind_of_grid_is_no_trouble_but_a_cut_off_one_is():
    cut = replace(SUDOKU, reason=cut_off(["top"]))
    marking = mark([Report("a", (pictured(),), (SUDOKU, SUDOKU)), Report("b", (pictured(),), (cut, cut))])
    assert [(row["source"], row["state"]) for row in rows_of(marking)] == [
        ("a", "wrong"),
        ("b", "wrong"),
        ("b", "unread"),
    ]
    assert [sheet.is_certain for sheet in marking.sheets] == [True, False]


def test_the_same_picture_twice_is_one_pupil_and_the_same_work_twice_is_two():
    anna, ben = pictured(fingerprint="a"), pictured(fingerprint="b")
    marking = mark([Report("anna", (anna,)), Report("again", (anna,))])
    assert (marking.exercises[0].hardest, marking.sheets[1].same_as) == (None, "anna")
    assert [row["state"] for row in rows_of(marking)] == ["wrong", "duplicate"]
    assert mark([Report("anna", (anna,)), Report("ben", (ben,))]).exercises[0].hardest


def test_a_sheets_name_reaches_the_table_with_its_spaces():
    names = {(0, 1): "山田\u3000花子", (0, 2): "Anne\u00a0de\u202fWit", (1, None): "Ben"}
    pdf = Report("class.pdf", (pictured(), pictured(page=3)), unread=(Unread(2, TOO_BLURRED),))
    marking = mark([pdf, Report("image.jpg", error=Failure("unreadable", "It is damaged."))], names=names)
    assert [sheet.name for sheet in marking.sheets] == [names[0, 1], names[0, 2], "class.pdf page 3", "Ben"]
    sources = [names[0, 1], "class.pdf", names[0, 2], "Ben"]
    assert [row["source"] for row in rows_of(marking)] == sources
    assert [row[0] for row in load_workbook(io.BytesIO(class_table(marking, "xlsx"))).active.values][1:] == sources


def test_printed_answers_in_a_file_of_their_own_are_no_pupil():
    answer, screenshot = (pictured(PUZZLE.solution, (), caption=caption) for caption in ("Lösung 1", "No. 1"))
    marking = mark([Report("answers", (answer,)), Report("anna", (pictured(),)), Report("ben", (screenshot,))])
    assert [row["source"] for row in rows_of(marking)] == ["anna", "ben"]


@pytest.fixture(scope="module")
def versions():
    """Puzzles that are easily taken for each other, each with its solution."""
    grids = [*with_one_other_clue()[:2], *(generate(8, seed="4b", blanks=n).clues for n in (42, 47, 48)), PUZZLE.clues]
    return [(clues, solve(clues).solution) for clues in grids]


def any_copy(rng, clues, solution, **fields):
    """A photo or a screenshot, any way up, with mistakes, with doubts, and with misreadings in doubt or not."""
    cells, done = list(clues.cells()), rng.choice([0, 0.5, 1])
    entries = [cell for cell in cells if clues[cell] == "." and rng.random() < done]
    grid = clues.replace({cell: OTHER[solution[cell]] if rng.random() < 0.05 else solution[cell] for cell in entries})
    doubtful = rng.sample(cells, rng.choice([0, 0, 1, 3]))
    grid = grid.replace({cell: rng.choice("01.") for cell in doubtful + rng.sample(cells, rng.random() < 0.1)})
    turn = rng.choice(TURNS)
    entries, doubtful = ([turn.move(cell, grid.height, grid.width) for cell in some] for some in (entries, doubtful))
    return pictured(turn.apply(grid), entries if rng.random() < 0.8 else (), doubtful=doubtful, **fields)


@pytest.mark.parametrize("seed", range(20))
def test_in_any_pile_no_sure_cell_changes_and_rows_match_sheets(versions, seed):
    rng, reports, expected = random.Random(seed), [], {}
    handed_out = rng.sample(versions, 3)
    for name in map(str, range(8)):
        puzzles, unread = [], []
        for page in range(1, rng.choice([1, 1, 4]) + 1):
            expected[name, str(page)] = "unread" if rng.random() < 0.15 else "marked"
            if expected[name, str(page)] == "unread":
                unread.append(Unread(page, TOO_BLURRED))
            else:
                puzzles.append(any_copy(rng, *rng.choice(handed_out), page=page, fingerprint=f"{name}/{page}"))
        reports.append(Report(name, tuple(puzzles), (SUDOKU,) * rng.randrange(2), unread=tuple(unread)))
        if puzzles and rng.random() < 0.2:
            reports.append(Report(f"{name} again", (replace(puzzles[0], page=1),)))
            expected[f"{name} again", "1"] = "duplicate"
    marking = mark(reports)

    kinds = {"unread": "unread", "duplicate": "duplicate"}
    rows = [((row["source"], row["page"]), kinds.get(row["state"], "marked")) for row in rows_of(marking)]
    assert sorted(rows) == sorted(expected.items())
    for report, results in zip(reports, marking.results, strict=True):
        for read, result in zip(report.puzzles, results, strict=False):
            for row, column in set(read.grid.cells()) - set(read.unsure):
                before, after = ((each.rows[row][column], each.hand[row][column]) for each in (read, result.puzzle))
                assert before == after
