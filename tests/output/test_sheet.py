"""Clean drawings and sheets, read back by the scanner."""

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
from scanner.output.sheet import Extras, make_sheet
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
    [(1, "a4", "xo"), (2, "letter", "squares"), (4, "a4", "discs"), (6, "letter", "digits")],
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
