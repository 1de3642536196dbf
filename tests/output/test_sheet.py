"""Clean drawings and sheets, read back by the scanner."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from PIL import features

import scanner
from scanner.errors import OutputError, UsageError
from scanner.formats.writing import write_puzzles
from scanner.output.drawing import draw_grid
from scanner.output.sheet import Extras, make_sheet, order_of
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import Grid
from scanner.record import Record

MADE = [generate(size, "easy", seed="sheet") for size in (8, 6, (6, 10), 4, 12, 7)]
ONE = [Record(MADE[0].clues)]
NO_SUCH_LETTER = "\U0003134f"


def read(data):
    report = scanner.scan(data)
    assert not any(puzzle.unsure for puzzle in report.puzzles)
    return report.puzzles + report.answers


@pytest.mark.parametrize("style", ["digits", "xo", "discs", "squares"])
def test_a_png_reads_back(style):
    (puzzle,) = read(write_puzzles([Record(MADE[2].clues, caption="No. 10")], "png", style=style))
    assert (puzzle.clues, puzzle.style) == (MADE[2].clues, style)


def test_the_lattice_of_a_drawing_is_where_the_scanner_finds_it():
    drawing = draw_grid(MADE[1].clues, cell=50)
    (puzzle,) = read(drawing.image)
    assert puzzle.mesh[-1][-1] == pytest.approx(drawing.mesh[-1][-1], abs=3)


@pytest.mark.parametrize(
    ("per_page", "paper", "style"),
    [(1, "a4", "xo"), (2, "letter", "squares"), (4, "a5", "discs"), (6, "7x10in", "digits")],
)
def test_a_sheet_reads_back_with_its_answers_and_captions(per_page, paper, style):
    made = MADE[:per_page]
    puzzles = [Record(m.clues, style=style, solution=m.solution, difficulty="easy") for m in made]
    found = read(make_sheet(puzzles, per_page=per_page, paper=paper, extras=Extras(reference=True, name_line=True)))
    assert [(p.page, p.clues) for p in found] == [(1, m.clues) for m in made] + [(2, m.solution) for m in made]
    for number, (puzzle, answer) in enumerate(zip(found, found[per_page:], strict=False), 1):
        assert puzzle.caption.startswith(f"No. {number} ")
        assert answer.caption == f"Answer {number}"


def test_larger_grids_get_fewer_to_a_page():
    def page_count(side):
        return len(pypdfium2.PdfDocument(make_sheet([Record(Grid(["0" * side] * side))] * 12)))

    assert [page_count(side) for side in (6, 12, 16, 24)] == [2, 3, 6, 12]
    with pytest.raises(UsageError, match="too small to read"):
        make_sheet([Record(Grid(["0" * 40] * 40))], per_page=6)


def installed_fonts_have(language):
    """By fontconfig, which shares nothing with our own search."""
    return shutil.which("fc-list") and subprocess.check_output(["fc-list", f":lang={language}:color=false"])


@pytest.mark.parametrize(("title", "language"), [("Rätsel für Zoë", None), ("Головоломка", "ru"), ("Γρίφος", "el")])
def test_a_title_is_set_as_text(title, language):
    if language and not installed_fonts_have(language):
        pytest.skip("no font for this script")
    assert title in pypdfium2.PdfDocument(make_sheet(ONE, title=title))[0].get_textpage().get_text_range()


@pytest.mark.parametrize(("title", "language"), [("لغز ثنائي", "ar"), ("बाइनरी पहेली", "hi")])
def test_a_title_whose_letters_join_is_set_as_a_picture(title, language):
    if not (installed_fonts_have(language) and features.check("raqm")):
        pytest.skip("no font or no shaping for this script")
    page = pypdfium2.PdfDocument(make_sheet(ONE, title=title))[0]
    assert sum(isinstance(part, pypdfium2.PdfImage) for part in page.get_objects()) == 1
    assert not set(title.replace(" ", "")) & set(page.get_textpage().get_text_range())


def test_a_letter_in_no_font_refuses_a_title_and_is_marked_in_a_caption():
    with pytest.raises(OutputError, match="No installed font"):
        make_sheet(ONE, title=f"A {NO_SUCH_LETTER}")
    page = pypdfium2.PdfDocument(make_sheet([Record(MADE[0].clues, caption=f"From {NO_SUCH_LETTER} today")]))[0]
    assert "From […] today" in page.get_textpage().get_text_range()


def test_the_same_sheet_from_any_thread():
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: make_sheet(ONE), range(4)))) == 1


@pytest.mark.parametrize(
    ("paper", "size"), [("a5", (419.53, 595.28)), ("6x9in", (432, 648)), ("13 x 20,5 cm", (368.5, 581.1))]
)
def test_any_trim_size_with_only_embedded_fonts(paper, size):
    entries = MADE[0].solution.without(MADE[0].clues.marks())
    data = make_sheet([Record(MADE[0].clues, entries)], paper=paper)
    assert pypdfium2.PdfDocument(data)[0].get_size() == pytest.approx(size)
    assert len(re.findall(rb"/BaseFont ", data)) == data.count(b"/FontFile2 ") > 0


@pytest.mark.parametrize("first_page", [1, 4])
def test_the_inner_margin_is_at_the_binding(first_page):
    extras = Extras(reference=True, name_line=True, inner_margin="1in", first_page=first_page)
    for number, page in enumerate(
        pypdfium2.PdfDocument(make_sheet(ONE * 2, per_page=1, paper="a5", extras=extras)), first_page
    ):
        left, _, right, _ = page.render(grayscale=True).to_pil().point(lambda shade: shade < 250).getbbox()
        assert (left, page.get_width() - right) == pytest.approx((72, 33) if number % 2 else (33, 72), abs=2)
        assert page.get_textpage().get_text_range().endswith(str(number))


def test_sections_are_made_only_where_like_puzzles_stand_together():
    small, large = (Record(made.clues, difficulty="easy") for made in (MADE[1], MADE[0]))
    hard = Record(MADE[1].clues, difficulty="hard")

    def headings(puzzles, **extras):
        pages = pypdfium2.PdfDocument(make_sheet(puzzles, per_page=4, extras=Extras(**extras)))
        return [page.get_textpage().get_text_range().splitlines()[0] for page in pages]

    assert headings([small] * 5 + [hard] * 4) == ["6×6 · easy", "6×6 · easy", "6×6 · hard"]
    assert headings([small, hard] * 2 + [large] * 4) == ["6×6", "8×8"]
    assert headings([small, large]) == headings([small, large, small], in_order=True) == ["Binairo"]
    assert headings([small, large], in_order=True) == ["6×6 · easy", "8×8 · easy"]


def test_the_order_by_effort_and_by_size():
    facts = [
        (0, "easy", 60, "two"),
        (1, None, None, None),
        (1, "hard", 70, "two"),
        (1, "medium", 90, "two"),
        (1, "medium", 50, "one"),
    ]
    puzzles = [Record(MADE[n].clues, difficulty=level, effort=effort, grade=grade) for n, level, effort, grade in facts]
    assert order_of(puzzles, "effort", ()) == [4, 0, 2, 3, 1]
    assert order_of(puzzles, "size", ()) == [4, 3, 2, 1, 0]
    assert order_of(puzzles, "size", ["grade"]) == [4, 2, 3, 1, 0]


@pytest.mark.parametrize("repeats", [(False, False), (False, True), (True, True)])
def test_the_box_has_law_3_unless_every_puzzle_is_without_it(repeats):
    puzzles = [Record(MADE[0].clues, duplicates_allowed=allowed) for allowed in repeats]
    text = pypdfium2.PdfDocument(make_sheet(puzzles, extras=Extras(reference=True)))[0].get_textpage().get_text_range()
    assert ("No two rows" in text) == ("Duplication trap" in text) == (not all(repeats))
    assert text.count("Lines may repeat") == sum(repeats)


def test_a_page_of_large_answers_reads_back_without_a_doubt():
    made = [generate(12, "easy", seed=seed) for seed in range(6)]
    found = read(make_sheet([Record.generated(each) for each in made], paper="a5", answers="only"))
    assert [(puzzle.clues, puzzle.doubts) for puzzle in found] == [(each.solution, ()) for each in made]


def test_two_puzzles_stand_side_by_side_on_a_wide_page():
    first, second = (puzzle.mesh[0][0] for puzzle in read(make_sheet(ONE * 2, paper="210x148mm", answers="none")))
    assert first[1] == pytest.approx(second[1], abs=1) and first[0] < second[0]
