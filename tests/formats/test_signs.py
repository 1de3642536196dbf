import json

import pytest

from scanner import Grid, ScannerError, generate
from scanner.errors import TooLargeError
from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import write_puzzles
from scanner.model import Failure
from scanner.record import Record

TANGOS = [Record.generated(generate(size, signs=True, seed=n)) for n, size in enumerate((6, (4, 8), (4, 8), (8, 4)))]
PLAIN = Record(generate(6, seed=1).clues)
SMALL = Grid("0... ..1. .... ....", [(((0, 1), (0, 2)), "same"), (((1, 3), (2, 3)), "differ")])


def read(text):
    return [record.clues for record in read_puzzles(text.encode())]


def test_an_oversized_tango_is_refused_as_any_typed_grid_is():
    refusals = []
    for first_row in ("0=" + "." * 41, "01" + "." * 40):
        with pytest.raises(TooLargeError, match="Line 3: the grid is 6x42; the limit is 40 cells a side") as caught:
            read("\n".join(["Title", "", first_row, *["1" + "." * 41] * 5]))
        refusals.append(Failure.of(caught.value).to_dict())
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize(
    "text",
    [
        "0 .=. .\n. . 1 .\n      x\n. . . .\n. . . .",
        "Tango 12\r\nM .=. .\r\n\r\n. . S .\r\n      ×\r\n. . . .\r\n\r\n. . . .\r\n\r\nGood luck!",
        "  m   _ = _   _\n  _   _   s   _\n              X\n  _   _   _   _\n  _   _   _   _\n",
        "=======\n🌙 .=. .\n. . ☀️ .\n      x\n. . . .\n. . . .\n=======",
        "0.=..\n..1.\n   x\n....\n....",
    ],
)
def test_a_tango_as_people_type_it(text):
    assert read(text) == [SMALL]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("0 .=. .\n. . 1 .\n     x\n. . . .\n. . . .", "character 6 of line 3"),
        ("0 . = . .\n      x\n. . 1 .\n. . . .\n. . . .", "character 7 of line 2"),
        ("0 .=. .\n. . . .\n. . 1\n. . . .", "Line 3 has 3 cells"),
        ("0 .=. .\n. . 1 .\n. . . .\n. . . .\nx", "line 5 have no row"),
        ("0 .=. . . .\n" + ". . . . . .\n" * 4 + ". . 2 . . .", "Line 6 is neither"),
        ("0 .=. . . .=\n" + ". .x. . . .\n" * 5, "Line 1 "),
    ],
)
def test_a_slip_is_named_and_never_read_as_another_puzzle(text, fault):
    with pytest.raises(ScannerError, match=fault):
        read(text)


@pytest.mark.parametrize("text", ["0x10\n1xx1\n0x01\n1x10", "0x.0\n.x0.\n0x..\n..x0", "S. 101\n0...\n.1..\n....\n...."])
def test_an_x_that_is_a_cell_is_no_sign(text):
    assert [(grid.width, grid.signs) for grid in read(text)] == [(4, ())]


@pytest.mark.parametrize("format", ["rows", "json", "jsonl", "svg"])
def test_signs_read_back(format):
    upright = Record(SMALL.with_signs([(((0, 0), (1, 0)), "same")]))
    records = TANGOS[:1] if format == "svg" else [*TANGOS, PLAIN, upright, PLAIN, *TANGOS[::-1]]
    assert read(write_puzzles(records, format).decode()) == [record.clues for record in records]


@pytest.mark.parametrize("style", ["digits", "sun-moon"])
def test_a_typed_tango_keeps_its_symbols(style):
    assert read_puzzles(write_puzzles(TANGOS[:1], "rows", style=style))[0].style == style


def test_a_full_grid_after_a_tango_is_its_solution():
    (record,) = read_puzzles(f"{TANGOS[0].clues}\n\n{Grid(TANGOS[0].solution.rows)}".encode())
    assert (record.clues, record.solution) == (TANGOS[0].clues, TANGOS[0].solution)


def test_only_puzzles_with_signs_carry_the_newer_schema():
    lines = [json.loads(line) for line in write_puzzles([PLAIN, TANGOS[0]], "jsonl").splitlines()]
    assert [(line["schema"], "signs" in line) for line in lines] == [(1, False), (2, True)]
    assert [json.loads(write_puzzles(some, "json"))["schema"] for some in ([PLAIN], [PLAIN, *TANGOS])] == [1, 2]
    assert b'"schema": 2' in write_puzzles(TANGOS[:1], "svg")


@pytest.mark.parametrize("format", ["binoxxo", "csv", "unruly"])
def test_a_format_without_a_place_for_signs_refuses(format):
    with pytest.raises(ScannerError, match="no place for the signs"):
        write_puzzles([PLAIN, TANGOS[0]], format)


def test_a_misplaced_sign_in_json_is_named():
    with pytest.raises(ScannerError, match='In "signs"'):
        read(json.dumps({"clues": SMALL.rows, "signs": [{"cells": [[0, 0], [2, 0]], "kind": "same"}]}))
