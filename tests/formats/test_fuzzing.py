"""Whatever the bytes, the reader gives puzzles or an error meant for the user."""

import io
import json
import os

import openpyxl
from hypothesis import given, settings
from hypothesis import strategies as st

from scanner.errors import NoPuzzleError, TooLargeError, UnreadableError
from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import write_puzzles
from scanner.puzzle.grid import Grid
from scanner.record import Record

seeded = settings(
    derandomize=True, deadline=None, database=None, max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150))
)
RECORD = Record(Grid("1...0. ..0..1 ...... 0.11.. ....0. .1..00"), caption="A title", doubts=((0, 0),))
PIECES = [
    *'01.2xo-_ ,;|\t\n\n\n[]"#●+=/',
    "-1",
    "6",
    "10",
    "4x4",
    "6x6u:",
    "aBz",
    "------",
    ",,,,",
    "    ",
    "0.1.",
    "²",
    "١",
]
KEYS = [
    "clues",
    "rows",
    "grid",
    "hand",
    "entries",
    "solution",
    "doubts",
    "schema",
    "style",
    "page",
    "caption",
    "puzzles",
]


def spreadsheet():
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    for row in RECORD.clues.rows:
        workbook.active.append(list(row))
    workbook.save(stream)
    return stream.getvalue()


SEEDS = [write_puzzles([RECORD], format) for format in ("rows", "binoxxo", "csv", "json", "jsonl", "unruly", "svg")]
SEEDS += [
    b"SAVEFILE:1:x\nPARAMS  :3:6x6\nDESC    :5:aBzgb\nSTATEPOS:1:2\nMOVE    :6:P1,1,0",
    b"0a1z1d00",
    spreadsheet(),
]


def read_or_refuse(data):
    try:
        records = read_puzzles(data)
    except (UnreadableError, TooLargeError, NoPuzzleError) as error:
        assert str(error).endswith(".")
    else:
        assert [record.marks for record in read_puzzles(write_puzzles(records, "json"))] == [r.marks for r in records]


@seeded
@given(st.binary() | st.text().map(str.encode))
def test_any_bytes(data):
    read_or_refuse(data)


@seeded
@given(st.lists(st.tuples(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.integers(1, 6)), max_size=6))
def test_lines_of_likely_pieces(lines):
    read_or_refuse("".join((line + "\n") * times for line, times in lines).encode())


@seeded
@given(st.sampled_from(SEEDS), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(["", *PIECES]))))
def test_damaged_files(data, edits):
    for place, removed, inserted in edits:
        at = int(place * len(data))
        data = data[:at] + inserted.encode() + data[at + removed :]
    read_or_refuse(data)


@seeded
@given(
    st.dictionaries(
        st.sampled_from(KEYS),
        st.recursive(
            st.none()
            | st.booleans()
            | st.integers(-1, 2)
            | st.floats()
            | st.sampled_from(["", "0", "01.0", "h...", "x"]),
            lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2),
            max_leaves=8,
        )
        | st.just([".1.0", "..0.", ".0..", "11.0"]),
    )
)
def test_objects_with_the_wrong_types(fields):
    read_or_refuse(json.dumps(fields).encode())
