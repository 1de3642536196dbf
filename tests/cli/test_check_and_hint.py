import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

CLUES = "00.... ..11.1 ...... .0.... ...1.1 ...1.."
SOLVED = "001011 001101 110010 101010 010101 110100"
ONE_SLIP = "001... ..11.1 0..... .0.... ...1.1 ...1.."  # R3C1 breaks no law
CELL = re.compile(r"R\d+C\d+|[Rr]ow \d|[Cc]olumn \d")


def test_a_clean_position_and_a_finished_grid_exit_with_0(binairo, typed):
    assert binairo("check", typed(CLUES)).out.startswith("Nothing is wrong")
    finished = binairo("check", typed(SOLVED))
    assert (finished.code, "Well done" in finished.out) == (0, True)


def test_check_says_how_much_then_laws_then_quiet_mistakes_then_progress(binairo):
    ran = binairo("check", "half-solved.jpg")
    assert ran.code == 1
    order = ["Two entries are wrong", "Column 8 has four 1s together", "Row 3, column 4 breaks no law yet", "26 of 48"]
    assert sorted(order, key=ran.out.index) == order


def test_check_shows_no_empty_cells_value(binairo, truth):
    rows = truth["half-solved.jpg"][0]["rows"]
    board = binairo("check", "half-solved.jpg").out.split("As read:\n")[1].splitlines()[1:9]
    assert [re.sub(r"[^01.]", "", line[4:]) for line in board] == rows
    ran = binairo("check", "half-solved.jpg", "--json")
    assert ran.puzzle["solution"] is None
    assert ran.puzzle["mistakes"] == [[2, 3], [5, 7]]
    assert not any(row in ran.out for row in truth["half-solved.jpg"][0]["solution"])


def test_count_names_no_cell_in_text_json_or_picture(binairo):
    ran = binairo("check", "half-solved.jpg", "--count", "-o", "out.png")
    assert (ran.code, ran.out.startswith("Two entries are wrong.")) == (1, True)
    assert not CELL.search(ran.out + ran.err)
    assert np.array_equal(Image.open("out.png"), Image.open("half-solved.jpg"))
    ran = binairo("check", "half-solved.jpg", "--count", "--json")
    assert ran.puzzle["wrong"] == 2
    assert not CELL.search(ran.out)
    assert not re.search(r"\[\[\d+, \d+\]", ran.out)


def test_clues_tell_entries_apart_in_a_typed_grid(binairo, typed):
    ran = binairo("check", typed(ONE_SLIP), "--clues", typed(CLUES, "clues.txt"))
    assert (ran.code, "Row 3, column 1 breaks no law yet" in ran.out) == (1, True)
    assert "Removing one mark" in binairo("check", typed(ONE_SLIP)).out


@pytest.mark.parametrize(
    ("clues", "words"),
    [
        ("0... .... ..1. ....", "another puzzle"),
        (CLUES.replace("00....", "01...."), "differs from its clues at row 1, column 2"),
        ("no puzzle here", "--clues clues.txt"),
    ],
)
def test_clues_that_do_not_fit_are_refused(binairo, typed, clues, words):
    ran = binairo("check", typed(ONE_SLIP), "--clues", typed(clues, "clues.txt"))
    assert (ran.code, ran.out) == (3, "")
    assert words in ran.err


@pytest.mark.parametrize("command", ["check", "hint"])
def test_needing_a_repeated_line_counts_as_wrong_without_known_clues(binairo, typed, command):
    name = typed("0101 010. 1... ....")
    ran = binairo(command, name)
    assert (ran.code, "--allow-duplicates" in ran.out) == (1, True)
    assert binairo(command, name, "--allow-duplicates").code == 0
    assert binairo(command, name, "--clues", name).code == 0


def test_among_several_grids_the_one_with_handwriting_is_checked(binairo):
    pages = [Image.open(name) for name in ("xo.jpg", "half-solved.jpg")]
    pages[0].save("both.tif", save_all=True, append_images=pages[1:])
    assert binairo("check", "both.tif", "--json").puzzle["page"] == 2
    assert binairo("hint", "both.tif", "--json", "--puzzle", "1").puzzle["page"] == 1


def test_a_hint_is_one_move_with_its_technique(binairo, typed):
    puzzle = binairo("hint", "--json", typed(CLUES)).puzzle
    (move,) = puzzle["hints"]
    assert puzzle["solution"] is None
    assert SOLVED.split()[move["cell"][0]][move["cell"][1]] == move["value"]
    assert all(CLUES.split()[row][column] != "." for row, column in move["because"])
    assert binairo("hint", typed(CLUES)).out == f"{move['technique']}: {move['message']}\n"


def test_all_walks_to_the_end(binairo, typed):
    lines = binairo("hint", "--all", typed(CLUES)).out.splitlines()
    assert lines[-2].startswith(f"{CLUES.count('.')}. ")
    assert lines[-1] == "That completes the grid."


def test_a_hint_names_a_mistake_first(binairo):
    ran = binairo("hint", "half-solved.jpg", "-o", "hints")
    assert (ran.code, ran.out.startswith("Two entries are wrong.")) == (1, True)
    assert Path("hints/half-solved-hint.jpg").exists()
    assert json.loads(binairo("hint", "half-solved.jpg", "--json").out)["puzzles"][0]["hints"]


def test_a_puzzle_followed_by_a_wrong_answer_is_not_called_faultless(binairo, typed):
    ran = binairo("check", typed(f"{CLUES}  {SOLVED.replace('110010', '010010')}"))
    assert (ran.code, "Row 3, column 1 is wrong" in ran.out) == (1, True)


def test_a_clue_that_was_hard_to_read_in_the_original_accuses_nobody(binairo, typed):
    Path("clues.json").write_text(json.dumps({"clues": ["01.0", "....", ".0..", ".1.."], "doubts": [[0, 0]]}))
    puzzle = binairo("check", typed(".1.0 .... .0.. 01.."), "--clues", "clues.json", "--json").puzzle
    assert (puzzle["doubtful"], puzzle["wrong"]) == ([[0, 0]], 0)


def test_a_check_does_not_print_an_answer_page(binairo, typed):
    binairo("sheet", typed(CLUES), "-o", "booklet.pdf")
    ran = binairo("check", "booklet.pdf")
    assert ("answers on page 2" in ran.err, ran.out.count("As read:")) == (True, 1)
    assert "As read:" not in binairo("check", "booklet.pdf", "--pages", "2").out


def smudged(name, cell):
    """A puzzle file with one right entry, and a doubt."""
    entries = ["..1..."] + ["......"] * 5
    Path(name).write_text(json.dumps({"clues": CLUES.split(), "entries": entries, "doubts": [cell]}))
    return name


def test_a_result_that_is_not_certain_exits_with_4_unless_another_is_worse(binairo, typed):
    entry, clue = smudged("entry.json", [0, 2]), smudged("clue.json", [3, 1])
    for command, name, code in [("solve", entry, 0), ("hint", entry, 0), ("check", entry, 4), ("solve", clue, 4)]:
        ran = binairo(command, name, "--json")
        assert (ran.code, ran.puzzle["certain"], len(ran.puzzle["doubts"])) == (code, not code, 1)
    assert binairo("solve", clue, typed(CLUES)).code == 4
    assert binairo("solve", typed("000. .... .... ...."), clue).code == 1
    assert binairo("check", entry, "missing.jpg").code == 3
    assert binairo("check", entry, "--count", "--json").puzzle["doubts"] is None


def test_a_hint_comes_in_steps(binairo, typed):
    assert binairo("hint", typed(CLUES), "--step", "where").out == "Look at row 2.\n"
    (how,) = binairo("hint", typed(CLUES), "--step", "how", "--json").puzzle["hints"]
    assert (how["line"], how["technique"], how["cell"]) == ({"side": "row", "index": 1}, "Doublet sandwich", None)
    assert binairo("hint", typed(CLUES), "--step", "how", "--all").code == 2


def test_a_check_names_the_origins_unless_it_only_counts(binairo, typed):
    asked = ("check", typed(ONE_SLIP), "--clues", typed(CLUES, "clues.txt"), "--json")
    assert (binairo(*asked).puzzle["origins"], binairo(*asked, "--count").puzzle["origins"]) == ([[2, 0]], None)


def test_a_saved_report_keeps_its_doubts(binairo):
    Path("report.json").write_text(binairo("solve", smudged("clue.json", [3, 1]), "--json").out)
    assert binairo("solve", "report.json", "--json").puzzle["deciding"] == [{"kind": "unclear", "cells": [[3, 1]]}]


def test_a_smudged_entry_needs_review_only_in_a_file_that_holds_it(binairo):
    binairo("digitise", smudged("entry.json", [0, 2]), smudged("clue.json", [3, 1]), "-o", "out/", "--format", "json")
    assert Path("out/needs-review/clue.json").exists() and binairo("check", "out/entry.json").code == 0
    binairo("digitise", "entry.json", "-o", "out/", "--with-entries")
    assert Path("out/needs-review/entry.txt").exists()
