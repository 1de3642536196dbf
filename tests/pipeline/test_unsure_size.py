"""A grid whose extent is in doubt is never called solved, finished or ready."""

import pytest

import scanner
from scanner.cli import boards
from scanner.digitise.items import item_of
from scanner.output.answer import Answer
from tests.assessing import mark, seen_grid

MADE = scanner.generate(6, "easy", seed=3)
SOLVED = {cell: mark(MADE.solution[cell], by_hand=True) for cell in MADE.clues.cells() if MADE.clues[cell] == "."}
MODES = ["solve", "check", "count", "hint", "hints"]


def printed(puzzle, mode, capsys):
    boards.show_answer(Answer.of(puzzle, mode))
    return capsys.readouterr().out


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("entries", [{}, SOLVED])
def test_the_user_is_asked_and_not_praised(scanned, capsys, mode, entries):
    puzzle = scanned(seen_grid(MADE.clues, entries, size_unsure=True, open_sides=("left",)))
    said = printed(puzzle, mode, capsys)
    assert "may go on at the left. Does the puzzle have 6 rows and 6 columns?" in said and "--size 6x6" in said
    assert not any(praise in said for praise in ("Solved", "Nothing is wrong", "is right", "Well done"))
    told = Answer.of(puzzle, mode).to_dict()
    assert (told["status"], told.get("finished", False), told["open_sides"]) == ("unknown", False, ["left"])


def test_it_needs_review_until_the_original_clues_settle_the_size(scanned):
    seen = seen_grid(MADE.clues, size_unsure=True)
    assert item_of(scanned(seen)).troubles == ("it was read as 6x6, but its size is not certain",)
    assert scanned(seen, clues=MADE.clues).status == "solved"


@pytest.mark.parametrize("mode", MODES)
def test_every_verdict_on_a_picture_names_the_size(scanned, capsys, mode):
    assert "Read as a grid of 6x6." in printed(scanned(seen_grid(MADE.clues)), mode, capsys)
