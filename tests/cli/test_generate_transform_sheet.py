"""`binairo generate`, `transform` and `sheet`."""

from datetime import date
from pathlib import Path

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scanner.cli.options import FORMAT_NAMES
from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import FORMATS
from scanner.game.calendar import daily
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import Grid
from scanner.puzzle.solver import solve
from scanner.puzzle.symmetry import SYMMETRIES
from scanner.record import Record

CLUES = generate(6, "easy", seed="commands").clues


def pages(name):
    return [
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(Path(name).read_bytes())
    ]


def test_the_help_names_every_format():
    assert tuple(FORMATS) == FORMAT_NAMES


def test_generate_is_repeatable_and_as_asked(binairo):
    command = ["generate", "--size", "6x8", "--difficulty", "medium", "--count", "3", "--seed", "7", "--format", "json"]
    run = binairo(*command)
    assert binairo(*command).out == run.out
    made = read_puzzles(run.out.encode())
    assert [(r.clues.height, r.clues.width, r.difficulty) for r in made] == [(6, 8, "medium")] * 3
    assert all(solve(record.clues).solution == record.solution for record in made)


def test_full_blanks_and_daily(binairo):
    assert binairo("generate", "--size", "6", "--full").out.count(".") == 0
    assert binairo("generate", "--size", "6", "--blanks", "20").out.count(".") == 20
    (record,) = read_puzzles(binairo("generate", "--daily", "2026-03-02", "--format", "jsonl").out.encode())
    assert (record.clues, record.caption) == (daily(date(2026, 3, 2)).clues, "Daily puzzle 2026-03-02")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("generate --daily --size 6", "leave out --size"),
        ("generate --daily 3/4/2026", "is no date"),
        ("generate --daily --allow-duplicates", "leave out --allow-duplicates"),
        ("generate --effort 200-100", "is not a range"),
        ("generate --size 6 --difficulty easy --effort 500-600", "within about 1-"),
        ("generate --size 30", "from 4 to 20"),
        ("generate --count 2 -o a.png", "holds one puzzle"),
        ("generate -o a.xlsx", "No format goes by .xlsx"),
        ("generate --size 50", "from 4 to 20"),
        ("generate --output=", "name is empty"),
        ("transform a.txt --all -o a.svg", "holds one puzzle"),
        ("sheet a.txt b.txt --set R1C1=1 -o s.pdf", "one input"),
        ("sheet - - -o s.pdf", "only once"),
        ("sheet a.txt -o s.pdf --paper b7", "130x200mm or 6x9in"),
        ("sheet a.txt -o s.pdf --paper 6x9mm", "from 80 to 600 mm"),
        ("sheet a.txt -o s.pdf --inner-margin 18", "such as 18mm"),
        ("sheet a.txt -o s.pdf --paper a5 --inner-margin 6cm", "a third of the page"),
        ("sheet a.txt -o s.pdf --labels size,colour", "no label 'colour'"),
        ("sheet a.txt -o s.png", "sheet.pdf"),
        ("sheet a.txt -o sheets/", "sheet.pdf"),
        ("transform a.txt --rotate 45", "use 90, 180 or 270"),
        ("transform a.txt --all --swap", "already gives every copy"),
        ("sheet a.txt -o - --answers apart", "name a file"),
    ],
)
def test_wrong_usage(binairo, arguments, message):
    run = binairo(*arguments.split())
    assert (run.code, run.out) == (2, "") and message in run.err


def test_generate_to_order(binairo):
    command = ["generate", "--size", "6", "--effort", "50-60", "--allow-duplicates", "--seed", "1", "--count", "2"]
    binairo(*command, "-o", "old.json")
    binairo("transform", "old.json", "--rotate", "90", "--swap", "-o", "turned.json")
    assert binairo(*command, "--exclude", "turned.json", "-o", "new.json").code == 0
    old, new = (read_puzzles(Path(name).read_bytes()) for name in ("old.json", "new.json"))
    assert len({record.clues for record in old + new}) == 4
    assert all(50 <= record.effort <= 60 and record.duplicates_allowed for record in new)
    run = binairo(*command, "--exclude", "old.json", "missing.json")
    assert (run.code, run.out) == (3, "") and "No puzzles were made" in run.err
    assert binairo(*command, "--exclude", "old.json", "-o", "old.json", "--force").code
    assert read_puzzles(Path("old.json").read_bytes()) == old


def test_generated_files_replace_nothing(binairo):
    command = ["generate", "--size", "6", "--count", "2", "--format", "svg", "-o", "new"]
    assert binairo(*command).code == 0
    before = {path.name: path.read_bytes() for path in Path("new").iterdir()}
    assert sorted(before) == ["puzzle-1.svg", "puzzle-2.svg"]
    assert binairo(*command).code == 3
    assert {path.name: path.read_bytes() for path in Path("new").iterdir()} == before
    assert binairo(*command, "--force").code == 0


def test_generate_gives_the_default_sheet_in_one_step(binairo):
    command = ["generate", "--size", "6", "--count", "3", "--seed", "1"]
    binairo(*command, "-o", "direct.pdf")
    binairo(*command, "-o", "made.txt")
    binairo("sheet", "made.txt", "-o", "sheet.pdf")
    assert Path("direct.pdf").read_bytes() == Path("sheet.pdf").read_bytes()


def test_operations_apply_in_their_order_to_clues_and_answer(binairo):
    Path("a.txt").write_text(".1.0\n..0.\n.0..\n11.0\n")
    (copy,) = read_puzzles(
        binairo("transform", "a.txt", "--swap", "--rotate", "90", "--mirror", "--format", "json").out.encode()
    )
    assert (copy.clues, copy.solution) == (Grid("1..1 ..1. 01.0 0..."), Grid("1001 1010 0110 0101"))
    assert copy.copy_of == "a.txt, reflected in the other diagonal, with the symbols swapped"


def test_all_gives_only_distinct_copies(binairo):
    Path("a.txt").write_text(str(CLUES))
    Path("corners.txt").write_text("0..0\n....\n....\n0..0")
    assert len({record.clues for record in read_puzzles(binairo("transform", "a.txt", "--all").out.encode())}) == 16
    assert len(read_puzzles(binairo("transform", "corners.txt", "--all").out.encode())) == 2


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(st.sampled_from([4, 6, (4, 6), (5, 6)]), st.integers(0, 999), st.sampled_from(SYMMETRIES))
def test_a_transformed_record_keeps_its_answer_and_its_doubts(size, seed, symmetry):
    puzzle = generate(size, seed=seed)
    copy = Record(puzzle.clues, solution=puzzle.solution, doubts=tuple(puzzle.clues.marks())).transformed(symmetry)
    assert solve(copy.clues).solution == copy.solution
    assert set(copy.doubts) == set(copy.clues.marks())
    assert puzzle.clues in {copy.transformed(back).clues for back in SYMMETRIES}


def test_a_sheet_is_numbered_rated_and_labels_copies(binairo):
    Path("a.txt").write_text(f"Monday\n{CLUES}")
    binairo("transform", "a.txt", "--flip", "-o", "b.txt")
    run = binairo("sheet", "a.txt", "missing.txt", "b.txt", "-o", "s.pdf", "--title", "Class 4", "--reference")
    front, back = pages("s.pdf")
    assert run.code == 3 and "missing.txt" in run.err
    for words in ("Class 4", "No. 2 · 6×6 · easy", "doublet", "Monday", "Copy of No. 1, flipped", "The laws"):
        assert words in front
    assert "Answer 2" in back and "Answer" not in front
    assert "No. 2 (b.txt) repeats No. 1, flipped" in run.err


def test_a_booklet_is_sorted_and_says_only_what_was_chosen(binairo):
    large, small = generate(8, "easy", seed=1), generate(6, "hard", seed=1)
    Path("a.txt").write_text(f"Puzzle 9 Level 2\n{large.clues}\n\nMonday\n{small.clues}")
    binairo("sheet", "a.txt", "-o", "s.pdf", "--paper", "A5", "--sort", "size", "--labels", "grade,effort")
    first, second, answers = pages("s.pdf")
    assert first.startswith(f"6×6 · hard Binairo No. 1 · effort {small.effort} ")
    assert second.startswith(f"8×8 · Level 2 Binairo No. 2 · Level 2 · effort {large.effort} ")
    assert "Answer 2" in answers and not any(word in first + second for word in ("Needs", "Monday", "Puzzle 9"))


def test_answers_apart_or_left_out(binairo):
    Path("a.txt").write_text(str(CLUES))
    binairo("sheet", "a.txt", "-o", "apart.pdf", "--answers", "apart")
    binairo("sheet", "a.txt", "-o", "none.pdf", "--answers", "none")
    assert pages("apart.pdf") == pages("none.pdf") and len(pages("none.pdf")) == 1
    assert ["Answer 1" in page for page in pages("apart-answers.pdf")] == [True]
    assert not Path("none-answers.pdf").exists()


def test_a_sheet_warns_of_a_puzzle_without_one_answer(binairo):
    Path("a.txt").write_text("0...\n....\n....\n....")
    run = binairo("sheet", "a.txt", "-o", "s.pdf")
    assert "a.txt: it has several solutions" in run.err and len(pages("s.pdf")) == 1


def test_a_grid_that_cannot_be_printed_does_not_stop_the_sheet(binairo, typed):
    run = binairo("sheet", typed(".... .... .... ...."), "puzzle.txt", "-o", "s.pdf")
    assert (run.code, "empty grid" in run.err, "No. 1 · 6×6" in pages("s.pdf")[0]) == (3, True, True)


def test_a_tango_is_made_turned_solved_and_known_again(binairo, tmp_path):
    made, turned = tmp_path / "made.txt", tmp_path / "turned.json"
    assert binairo("generate", "--signs", "--seed", "1", "-o", made).code == 0
    assert binairo("transform", made, "--rotate", "90", "--swap", "-o", turned).code == 0
    solved = binairo("solve", turned)
    assert "only solution" in solved.out and solved.out.count("=") + solved.out.count("×") >= 4
    assert "turned a quarter clockwise" in binairo("digitise", made, turned).err
    assert binairo("generate", "--signs", "--daily").code == 2
