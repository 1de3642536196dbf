import io
import json
import sys
from pathlib import Path

import pytest
from PIL import Image

CLUES = "00.... ..11.1 ...... .0.... ...1.1 ...1.."
SOLUTION = ["001011", "001101", "110010", "101010", "010101", "110100"]


def test_clues_are_set_off_from_the_answer(binairo, typed):
    ran = binairo("solve", typed(CLUES))
    assert ran.code == 0
    assert " 1  [0][0] 1  0  1  1\n" in ran.out
    assert "only solution" in ran.out
    assert ran.err == ""


def test_the_answer_is_in_the_puzzles_own_symbols(binairo, typed):
    assert "[O][O] X  O  X  X" in binairo("solve", typed(CLUES.replace("0", "O").replace("1", "X"))).out


def test_the_json_report_has_every_key(binairo, typed):
    (report,) = binairo("solve", "--json", typed(CLUES)).reports
    assert report == {
        "schema": 1,
        "source": "typed.txt",
        "error": None,
        **{key: [] for key in ["skipped", "unread", "answers"]},
        "puzzles": [
            {
                **{"page": 1, "number": 1, "style": "digits", "rows": CLUES.split(), "hand": ["......"] * 6},
                **{"status": "solved", "solution": SOLUTION, "duplicates_allowed": False, "difficulty": "easy"},
                **dict.fromkeys(["duplicates_assumed", "distinct_assumed", "mirrored", "size_unsure"], False),
                **{"open_sides": [], "certain": True, "doubts": [], "deciding": [], "effort": 43, "harder_than": 40},
                **dict.fromkeys(["corners", "mesh", "picture_size", "caption", "zero_shape", "copied", "fingerprint"]),
                **{
                    key: []
                    for key in ["signs", "hidden", "outvoted", "doubtful_marks", "doubtful_walls", "corrected_walls"]
                },
                **{key: [] for key in ["doubtful", "corrected", "open", "conflict", "violations", "mistakes"]},
            }
        ],
    }


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("0110 1001 .... ....", "R3C1, R3C2"),
        ("000. .... .... ....", "Row 1 has three 0s together"),
        ("00.... ..1... ..1... ...... ...... ......", "R1C1, R1C2, R2C3 and R3C3 cannot all be right"),
    ],
)
def test_no_single_solution_is_explained_and_exits_with_1(binairo, typed, rows, words):
    ran = binairo("solve", typed(rows))
    assert ran.code == 1
    assert words in ran.out


def test_law_3_is_dropped_only_as_a_last_resort_and_says_so(binairo, typed):
    name = typed("0101 010. 1... ....")
    assert "repeats a line" in binairo("solve", name).out
    assert binairo("solve", "--strict", name).code == 1
    allowed = binairo("solve", "--allow-duplicates", name)
    assert allowed.code == 0
    assert "taken to allow" in allowed.out and "mistyped" not in allowed.out


def test_one_bad_input_stops_no_other_and_the_highest_code_wins(binairo, typed):
    Path("empty.jpg").touch()
    Path("cut.jpg").write_bytes(Path("digits.jpg").read_bytes()[:5000])
    names = ["empty.jpg", typed("0110 1001 .... ....", "open.txt"), "absent", "cut.jpg", "sudoku.jpg", typed(CLUES)]
    ran = binairo("solve", "--json", *names)
    assert ran.code == 3
    assert [report["source"] for report in ran.reports] == names
    codes = [report["error"] and report["error"]["code"] for report in ran.reports]
    assert codes == ["unreadable", None, "unreadable", "unreadable", "no-puzzle", None]
    assert [(grid["height"], grid["width"]) for grid in ran.reports[4]["skipped"]] == [(9, 9)]
    assert len(ran.err.splitlines()) == 4


def test_a_fault_of_ours_costs_only_its_own_input(binairo, typed, monkeypatch):
    monkeypatch.setattr("scanner.vision.read_page.read_page", lambda *_, **__: 1 / 0)
    ran = binairo("solve", "xo.jpg", typed(CLUES))
    assert (ran.code, "ZeroDivisionError" in ran.err, "only solution" in ran.out) == (3, True, True)


@pytest.mark.parametrize("name", ["digits.jpg", "xo.jpg", "discs.jpg", "screenshot.png", "two-puzzles.jpg"])
def test_photos_are_solved(binairo, truth, name):
    (report,) = binairo("solve", "--json", name).reports
    assert [puzzle["solution"] for puzzle in report["puzzles"]] == [puzzle["solution"] for puzzle in truth[name]]


def test_a_page_with_wrong_entries_is_solved_from_its_clues(binairo):
    ran = binairo("solve", "half-solved.jpg")
    assert ran.code == 0
    assert "Wrong entries: row 3, column 4 and row 6, column 8." in ran.out


def test_a_picture_on_standard_input_is_read_and_drawn_on(binairo, monkeypatch, truth):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("xo.jpg").read_bytes())))
    assert binairo("solve", "-", "--json", "-o", "out.png").puzzle["rows"] == truth["xo.jpg"][0]["rows"]
    assert Image.open("out.png").size == Image.open("xo.jpg").size


def test_puzzle_and_pages_select(binairo, truth):
    pages = [Image.open(name) for name in ("xo.jpg", "sudoku.jpg", "two-puzzles.jpg")]
    pages[0].save("book.pdf", save_all=True, append_images=pages[1:], quality=95)
    whole = binairo("solve", "book.pdf")
    assert whole.code == 0
    assert "== book.pdf, page 3, puzzle 3 ==" in whole.out
    assert "skipped a grid of 9x9 on page 2" in whole.err
    chosen = binairo("solve", "--json", "book.pdf", "--pages", "2-", "--puzzle", "2").puzzle
    assert (chosen["page"], chosen["rows"]) == (3, truth["two-puzzles.jpg"][1]["rows"])
    assert "ends at page 3" in binairo("solve", "book.pdf", "--pages", "4-9").err
    assert "no puzzle 5" in binairo("solve", "puzzle.txt", "--puzzle", "5").err


def test_reported_corners_can_be_given_back(binairo):
    first = binairo("solve", "--json", "digits.jpg").puzzle
    helped = binairo("solve", "--json", "digits.jpg", "--corners", json.dumps(first["corners"]), "--size", "10x10")
    assert helped.puzzle["solution"] == first["solution"]


def test_set_corrects_cells(binairo, typed):
    name = typed(CLUES.replace("00....", "1.1..."))
    assert binairo("solve", "--json", name, "--set", "R1C1=0,r1c2=O", "--set", "R1C3=.").puzzle["rows"] == CLUES.split()


def test_debug_saves_the_stages_of_each_input_apart(binairo):
    binairo("solve", "xo.jpg", "discs.jpg", "--debug", "stages")
    assert {path.parent.name for path in Path("stages").rglob("*.png")} == {"input-1", "input-2"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "usage"),
        ("solve", "INPUT"),
        ("solve puzzle.txt --size 0x4", "2 to 40"),
        ("solve puzzle.txt --size big", "10x10"),
        ("solve puzzle.txt --corners 1,2,3", "four corners"),
        ("solve xo.jpg --corners 0,0,1e12,0,1e12,1e12,0,1e12", "four corners"),
        ("solve xo.jpg --corners 0,0,90,90,90,0,0,90", "clockwise"),
        ("solve puzzle.txt --pages 7-3", "lower one first"),
        ("solve puzzle.txt --puzzle 0", "1 or more"),
        ("solve puzzle.txt --set R1C1=2", "R3C4=1"),
        ("solve puzzle.txt --set R7C1=1", "outside the 6x6 grid"),
        ("solve two-puzzles.jpg --set R1C1=1", "--puzzle"),
        ("solve xo.jpg puzzle.txt --set R1C1=1", "one input"),
        ("solve puzzle.txt --strict --allow-duplicates", "not allowed"),
        ("solve - -", "only once"),
        ("solve xo.jpg -o answer.docx", ".png"),
        ("solve xo.jpg digits.jpg -o answer.png", "folder"),
    ],
)
def test_wrong_usage_exits_with_2_and_says_what_to_write(binairo, arguments, words):
    ran = binairo(*arguments.split())
    assert ran.code == 2
    assert words in ran.err


def test_options_may_stand_between_inputs(binairo):
    assert len(binairo("solve", "puzzle.txt", "--json", "puzzle.txt").reports) == 2
    assert binairo("solve", "puzzle.txt", "--jsno").code == 2
