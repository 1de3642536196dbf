import pytest

from scanner.cli import boards
from scanner.output.answer import Answer
from scanner.output.notes import solve_notes
from scanner.puzzle.grid import Grid
from scanner.puzzle.rules import REPEATS
from tests.assessing import assessed

CLUES = Grid("00.... ..11.1 ...... .0.... ...1.1 ...1..")
PICTURED = {"mesh": tuple(tuple((x, y) for x in range(7)) for y in range(7)), "picture_size": (6, 6)}


def text_of(notes):
    return " ".join(note.text for note in notes)


@pytest.mark.parametrize("doubt", ["doubtful", "corrected"])
def test_an_answer_with_a_doubt_is_not_given_as_certain(doubt, capsys):
    puzzle = assessed(CLUES, **{doubt: [(1, 2)]}, **PICTURED)
    notes = solve_notes(puzzle)
    assert "not for certain" in notes[0].text
    assert [(note.cells, "row 2, column 3" in note.text) for note in notes if note.kind == "doubt"] == [
        (((1, 2),), True)
    ]
    boards.show_board(Answer.of(puzzle, "solve"))
    assert " 1?[1]" in capsys.readouterr().out


def test_solving_a_finished_grid_says_why_nothing_is_added_unless_a_cell_is_wrong_or_in_doubt():
    full, hand = Grid(assessed(CLUES).solution), [cell for cell in CLUES.cells() if CLUES[cell] == "."]
    puzzles = assessed(full, hand), assessed(full, hand, doubtful=hand[:1]), assessed(full.replace({(0, 2): "0"}), hand)
    assert ["nothing is added" in text_of(solve_notes(puzzle)) for puzzle in puzzles] == [True, False, False]


def test_a_repeated_line_in_a_picture_may_be_a_misreading():
    notes = solve_notes(assessed(Grid("0101 010. 1... ...."), **PICTURED))
    assert "either this puzzle allows repeated lines or a clue was misread" in text_of(notes)


def test_a_wrong_looking_doubtful_entry_is_no_accusation():
    puzzle = assessed(CLUES.replace({(0, 2): "0"}), hand=[(0, 2)], doubtful=[(0, 2)], **PICTURED)
    for notes in (Answer.of(puzzle, "check").notes, Answer.of(puzzle, "hint").notes):
        assert text_of(notes).count("Please look at row 1, column 3") == 1
        assert not {note.kind for note in notes} & {"mistake", "triplet", "balance", "conflict"}


@pytest.mark.parametrize("doubt", ["doubtful", "hidden"])
def test_a_doubt_that_the_answer_can_do_without_gets_only_a_quiet_remark(doubt, capsys):
    puzzle = assessed(CLUES.replace({(0, 2): "0"}), hand=[(0, 2)], **{doubt: [(0, 2)]}, **PICTURED)
    boards.show_answer(Answer.of(puzzle, "solve"))
    board, words = capsys.readouterr().out.split("Solved: this is the only solution.")
    assert not {"?", "#", "!"} & set(board)
    assert words.count("row 1, column 3") == 1 and words.endswith("it makes no difference: row 1, column 3.\n")


def test_a_doubt_that_looks_right_is_still_named_but_not_in_the_verdict():
    puzzle = assessed(CLUES, doubtful=[(2, 2)], **PICTURED)
    verdict, *others = Answer.of(puzzle, "check").notes
    assert "One cell was hard to read" in verdict.text
    assert "row 3" not in verdict.text
    assert "row 3, column 3 (read as blank)" in text_of(others)


def test_a_check_admits_that_open_clues_prove_little():
    puzzle = assessed(Grid("0110 1001 0... ...."), hand=[(2, 0)], **PICTURED)
    assert "may go unnoticed" in text_of(Answer.of(puzzle, "check").notes)


def test_a_solution_that_repeats_a_line_always_says_so():
    assert "repeats a line" in text_of(solve_notes(assessed(Grid("0101 010. 1... ...."), rules=REPEATS)))


@pytest.mark.parametrize("mode", ["count", "hint"])
def test_a_count_that_rests_on_assumed_repeats_says_so(mode):
    puzzle = assessed(Grid("0101 0100 1... ...."), hand=[(1, 3)], **PICTURED)
    assert (
        Answer.of(puzzle, mode).notes[0].text
        == "One entry is wrong. This holds only if the puzzle allows repeated lines."
    )
