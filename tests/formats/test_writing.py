from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scanner.errors import OutputError, UsageError
from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import write_puzzles
from scanner.puzzle.grid import Grid
from scanner.record import Record, completes, split_marks

SMALL, ANSWER = Grid(".1.0 ..0. .0.. 11.0"), Grid("0110 1001 0011 1100")
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)


@st.composite
def grids(draw):
    sides = st.sampled_from([4, 5, 6, 6, 8, 9, 10, 12, 16, 25, 36, 40])
    height = draw(sides)
    width = draw(st.just(height) | sides)
    chance, symbols = (
        draw(st.randoms(use_true_random=True)),
        draw(st.sampled_from(["01....", "01", ".", "1" + "." * 20])),
    )
    return Grid("".join(chance.choices(symbols, k=width)) for _ in range(height))


def cannot_hold(format, puzzles):
    if format == "unruly":
        return any(min(g.height, g.width) in (4, 6, 8) or g.height % 2 or g.width % 2 for g in puzzles)
    if format == "binoxxo" and any(grid.height != grid.width or grid.width % 2 for grid in puzzles):
        return True
    return format[:4] != "json" and any(map(completes, puzzles[1:], puzzles))


@seeded
@given(
    st.lists(grids(), min_size=1, max_size=3), st.sampled_from(["rows", "binoxxo", "csv", "json", "jsonl", "unruly"])
)
def test_puzzles_read_back_or_are_refused_for_a_reason(puzzles, format):
    try:
        data = write_puzzles(map(Record, puzzles), format)
    except OutputError:
        assert cannot_hold(format, puzzles)
    else:
        assert [record.clues for record in read_puzzles(data)] == puzzles


@pytest.mark.parametrize("format", ["json", "jsonl"])
def test_json_keeps_everything(format):
    clues, entries = split_marks(SMALL.replace({(0, 0): "1"}), frozenset({(0, 0)}))
    record = Record(
        clues, entries, ANSWER, "xo", "Nº 7 «数»", "é/\udcff.jpg", 3, "easy", ((1, 2),), True, "a.txt, turned"
    )
    assert read_puzzles(write_puzzles([record, Record(SMALL)], format)) == [record, Record(SMALL)]


@pytest.mark.parametrize("style", ["digits", "xo", "discs", "squares"])
def test_svg_reads_back_with_its_caption_as_text_and_without_the_answer(style):
    record = Record(SMALL, solution=ANSWER, caption="</svg><script>&amp;", source="private/a.jpg")
    data = write_puzzles([record], "svg", style=style)
    assert not [element for element in ElementTree.fromstring(data).iter() if element.tag.endswith("script")]
    assert read_puzzles(data) == [replace(record, solution=None, source=None, style=style)]


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("rows", ".1.0\n..0.\n.0..\n11.0\n"),
        ("binoxxo", "_ X _ O\n_ _ O _\n_ O _ _\nX X _ O\n"),
        ("csv", ",1,,0\n,,0,\n,0,,\n1,1,,0\n"),
    ],
)
def test_typed_formats_hold_nothing_but_the_grid(format, expected):
    assert write_puzzles([Record(SMALL, solution=ANSWER, caption="A title")], format).decode() == expected


@pytest.mark.parametrize(
    ("grids", "format", "reason"),
    [
        ([SMALL, SMALL], "png", "holds one puzzle"),
        ([SMALL, ANSWER], "rows", "pass for the answer"),
        ([Grid(SMALL.rows[:2])], "binoxxo", "even squares"),
        ([Grid("01 10")], "pdf", "too small to scan again"),
        ([Grid(["...."] * 4)], "png", "empty grid"),
        ([Grid(["...."] * 4)], "pdf", "empty grid"),
        ([], "json", "no puzzle"),
    ],
)
def test_refusals_give_the_reason(grids, format, reason):
    with pytest.raises(OutputError, match=reason):
        write_puzzles(map(Record, grids), format)


def test_an_unknown_format():
    with pytest.raises(UsageError, match="Choose one of rows"):
        write_puzzles([Record(SMALL)], "docx")


def test_json_takes_the_chosen_style():
    assert read_puzzles(write_puzzles([Record(SMALL)], "json", style="xo"))[0].style == "xo"
