"""An archivist with a booklet, and with a folder of scans."""

import os
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from scanner import generate
from scanner.digitise import collating
from scanner.digitise.collating import GridIndex
from scanner.digitise.items import Item, item_of
from scanner.formats.writing import write_puzzles
from scanner.output.sheet import make_sheet
from scanner.puzzle.grid import OTHER, Grid
from scanner.puzzle.symmetry import TURNS
from scanner.record import Record
from tests.assessing import assessed

SAMPLES = Path(__file__).parents[2] / "samples"


def flipped(grid, cell):
    return grid.replace({cell: OTHER[grid[cell]]})


def collated(*grids):
    return collating.collate([replace(item_of(assessed(g)), key=str(n), label=f"#{n}") for n, g in enumerate(grids)])


def test_a_booklets_misprint_and_missing_answer_are_both_named(binairo, made):
    records = [Record(puzzle.clues, solution=puzzle.solution) for puzzle in made[:3]]
    records[1:] = replace(records[1], solution=flipped(made[1].solution, (1, 2))), replace(records[2], solution=None)
    Path("book.pdf").write_bytes(make_sheet(records))
    told = binairo("digitise", "book.pdf", "-o", "all.json", "--no-ocr").err
    assert "3 puzzles from 1 input; 3 ready" in told and "probably wrong" not in told
    assert "(Answer 2): it is the answer to book.pdf page 1 grid 2 (No. 2" in told and "misreading at R2C3." in told
    assert "Puzzles without a printed answer (1):\n  book.pdf page 1 grid 3 (No. 3" in told


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize("is_left_out", [False, True])
def test_a_misprint_is_named_as_the_answer_lies(made, turn, is_left_out):
    printed = turn.apply(made[1].solution)
    found = collated(
        made[0].clues, made[1].clues, printed.without([(0, 4)]) if is_left_out else flipped(printed, (0, 4))
    )
    assert [item.record.answer_from for item in found.puzzles] == [None, "#2"]
    assert (found.puzzles[1].record.solution, found.attached[0].record.doubts) == (made[1].solution, ((0, 4),))


def test_a_strangers_answer_is_tied_to_nothing(made):
    found = collated(made[0].clues, flipped(made[1].solution, (0, 0)))
    assert (len(found.answers), found.attached, found.unanswered) == (1, [], [])


def test_the_index_finds_what_comparing_finds():
    rng = random.Random(0)

    def grid(symbols, side):
        return Grid("".join(rng.choices(symbols, k=side)) for _ in range(4))

    grids = [grid("01", rng.choice((4, 5))) for _ in range(200)]
    index = GridIndex(grids)
    for but_for in (0, 1, 2) * 10:
        puzzle = grid("01....", 4).with_signs([(((0, 0), (0, 1)), "differ")])
        lacking = {g: sum(g[c] != v for c, v in puzzle.marks().items()) + (g[0, 0] == g[0, 1]) for g in grids}
        assert set(index.showing(puzzle, but_for)) == {g for g in grids if g.width == 4 and lacking[g] <= but_for}


def test_a_puzzle_is_compared_only_with_answers_that_show_its_clues(monkeypatch):
    made, compared = [generate(8, "easy", seed=seed) for seed in range(12)], []
    monkeypatch.setattr(collating, "solves", lambda *grids: compared.append(grids) or True)
    records = [record for each in made for record in (Record(each.clues), Record(each.solution, None, each.solution))]
    found = collating.collate([Item(record, key=str(key), label="x") for key, record in enumerate(records)])
    assert len(found.attached) == len(compared) == 12


def test_covers_are_listed_apart_and_may_be_allowed(binairo):
    Path("scans").mkdir()
    shutil.copy(SAMPLES / "digits.jpg", "scans")
    Image.new("RGB", (500, 700), "ivory").save("scans/cover.png")
    command = ["digitise", "scans", "-o", "out", "--no-ocr"]
    assert (binairo(*command).code, binairo(*command, "--allow-no-grid").code) == (3, 0)
    shutil.copy(SAMPLES / "sudoku.jpg", "scans")
    assert binairo(*command, "--allow-no-grid").code == 3
    Path("scans/cut.jpg").write_bytes(b"")
    told = binairo(*command).err.replace(os.sep, "/")
    assert "Without a grid (1):\n  scans/cover.png\nNo puzzle could be read (1):\n  scans/sudoku.jpg" in told
    assert "Failed (1):\n  scans/cut.jpg" in told


@pytest.mark.skipif(os.name != "posix", reason="needs links, and a newline in a name")
def test_odd_names_links_and_equal_files(binairo, made):
    for name in ("a.txt", "b\nFailed.txt"):
        Path(name).write_text(str(made[0].clues))
    Path("scans").mkdir()
    Path("scans/gone.jpg").symlink_to("nowhere.jpg")
    run = binairo("digitise", "a.txt", "b\nFailed.txt", "scans", "-o", "out")
    assert "Repeats (1):\n  b\\nFailed.txt: a.txt" in run.err and "Already read" not in run.err
    assert run.code == 3 and "scans/gone.jpg: It is a link to a file that is not there" in run.err


def test_several_boards_in_one_binoxxo_file_are_warned_of(binairo):
    def warns(*command):
        return "reads a whole file as one board" in binairo(*command).err

    assert warns("generate", "--size", "6", "--count", "2", "-o", "two.binoxxo")
    assert warns("digitise", "two.binoxxo", "-o", "again.binoxxo")
    assert not warns("digitise", "two.binoxxo", "-o", "apart/", "--format", "binoxxo")
    assert not warns("generate", "--size", "6", "-o", "one.binoxxo")


def test_a_sheet_keeps_the_numbers_and_has_a_line_for_the_name(binairo, made):
    records = [Record(p.clues, caption=caption) for p, caption in zip(made, ("Nr. 101", None, "#1"), strict=False)]
    Path("in.json").write_bytes(write_puzzles(records, "json"))
    run = binairo("sheet", "in.json", "-o", "s.pdf", "--keep-numbers", "--name-line")
    questions, answers = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("s.pdf"))
    assert all(words in questions for words in ("Name", "Date", "No. 101 ", "No. 2 ", "No. 1 "))
    assert "Answer 101" in answers and "Name" not in answers and "so it becomes No. 2" in run.err
