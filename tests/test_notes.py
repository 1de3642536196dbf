import pytest

from scanner.cli import boards
from scanner.judging import advice_on, judge
from scanner.notes import check_notes, hint_notes, solve_notes
from scanner.puzzle.grid import Grid

CLUES = Grid("00.... ..11.1 ...... .0.... ...1.1 ...1..")
PICTURED = {"mesh": tuple(tuple((x, y) for x in range(7)) for y in range(7)), "picture_size": (6, 6)}


def text_of(notes):
    return " ".join(note.text for note in notes)


@pytest.mark.parametrize("doubt", ["doubtful", "corrected"])
def test_an_answer_with_a_doubt_is_not_given_as_certain(doubt, capsys):
    puzzle = judge(CLUES, **{doubt: [(1, 2)]}, **PICTURED)
    notes = solve_notes(puzzle)
    assert "not for certain" in notes[0].text
    assert [(note.cells, "R2C3" in note.text) for note in notes if note.kind == "doubt"] == [(((1, 2),), True)]
    boards.show_board(puzzle, with_solution=True)
    assert " 1?[1]" in capsys.readouterr().out


def test_a_repeated_line_in_a_picture_may_be_a_misreading():
    notes = solve_notes(judge(Grid("0101 010. 1... ...."), **PICTURED))
    assert "either this puzzle allows repeated lines or a clue was misread" in text_of(notes)


def test_a_wrong_looking_doubtful_entry_is_no_accusation():
    puzzle = judge(CLUES.replace({(0, 2): "0"}), hand=[(0, 2)], doubtful=[(0, 2)], **PICTURED)
    for notes in (solve_notes(puzzle), check_notes(puzzle), hint_notes(puzzle, advice_on(puzzle))):
        assert text_of(notes).count("Please look at R1C3") == 1
        assert not {note.kind for note in notes} & {"mistake", "triplet", "balance", "conflict"}


def test_a_doubt_that_looks_right_is_still_named_but_not_in_the_verdict():
    puzzle = judge(CLUES, doubtful=[(2, 2)], **PICTURED)
    verdict, *others = check_notes(puzzle)
    assert "one cell was unclear" in verdict.text
    assert "R3C3" not in verdict.text
    assert "R3C3 (read as blank)" in text_of(others)
    assert "R3C3 (read as blank)" in text_of(hint_notes(puzzle, advice_on(puzzle)))


def test_a_check_admits_that_open_clues_prove_little():
    puzzle = judge(Grid("0110 1001 0... ...."), hand=[(2, 0)], **PICTURED)
    assert "may go unnoticed" in text_of(check_notes(puzzle))
