import os
import shutil
import subprocess

import pytest

from scanner.errors import OutputError, UnreadableError
from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import write_puzzles
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import Grid
from scanner.puzzle.solver import solve
from scanner.record import Record

UNRULY = shutil.which("sgt-unruly", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"]))
needs_unruly = pytest.mark.skipif(not UNRULY, reason="Unruly, of the package sgt-puzzles, is not installed")
SPARSE = Grid(["1.0...", *["......"] * 4, "....1."])


def unruly(*arguments):
    return subprocess.run([UNRULY, *arguments], capture_output=True, timeout=30, check=False)


def game_id(record):
    return write_puzzles([record], "unruly").decode().strip()


def test_black_is_zero_and_z_skips_twenty_five():
    assert game_id(Record(SPARSE)) == "6x6u:aBzgb"
    assert game_id(Record(SPARSE, duplicates_allowed=True)) == "6x6:aBzgb"


@pytest.mark.parametrize(
    "line", ["6x6u:aBzgb", "Game ID: 6x6udn:aBzgb", "https://example.org/unruly.html#6x6u%3AaBzgb"]
)
def test_an_id_is_found_in_its_line(line):
    (record,) = read_puzzles(line.encode())
    assert (record.clues, record.duplicates_allowed) == (SPARSE, False)


def test_a_title_with_a_size_is_no_id():
    for title in ("Binairo 6x6:easy", "Binairo 6x6#3"):
        (record,) = read_puzzles(f"{title}\n{SPARSE}".encode())
        assert record.caption == title


def test_a_task_has_its_colours_the_other_way_round():
    assert read_puzzles(b"0a1z1d00")[0].clues == Grid(["1.0...", *["......"] * 3, ".....0", "....11"])


def test_a_saved_game_keeps_the_moves_that_were_not_undone():
    lines = ["SAVEFILE:41:x", "GAME    :6:Unruly", "PARAMS  :3:6x6", "DESC    :5:aBzgb", "STATEPOS:1:3"]
    moves = ["MOVE    :6:P1,1,0", "MOVE    :6:P0,0,2", "MOVE    :6:P0,5,5"]
    (record,) = read_puzzles("\n".join(lines + moves).encode())
    assert record.marks == SPARSE.replace({(0, 1): "0", (2, 0): "1"})
    assert record.hand == {(0, 1), (2, 0)}
    with pytest.raises(UnreadableError, match="not of Unruly"):
        read_puzzles(b"SAVEFILE:41:x\nGAME    :4:Solo")


@pytest.mark.parametrize(("height", "width"), [(4, 4), (7, 8), (16, 6)])
def test_shapes_that_unruly_refuses_are_refused(height, width):
    with pytest.raises(OutputError, match="Unruly"):
        game_id(Record(Grid(["." * width] * height)))


@needs_unruly
def test_unruly_accepts_our_ids_and_rejects_a_damaged_one():
    grids = [SPARSE, Grid(["." * 10] * 10), *(generate(size, seed=1).clues for size in (6, (6, 14), (12, 8)))]
    for grid in grids:
        echoed = unruly("--generate", "1", game_id(Record(grid)))
        assert echoed.returncode == 0, echoed.stderr
        assert read_puzzles(echoed.stdout)[0].clues == grid
    assert unruly("--generate", "1", "6x6u:aBzg").returncode != 0


@needs_unruly
def test_unrulys_own_puzzles_have_one_solution():
    records = read_puzzles(unruly("--generate", "3", "10x8#1").stdout)
    assert [(record.clues.height, record.clues.width) for record in records] == [(8, 10)] * 3
    assert {solve(record.clues, allow_duplicates=True).status for record in records} == {"solved"}


@pytest.mark.parametrize("flags", ["", "u", "de"])
def test_a_square_may_be_given_by_one_side(flags):
    assert read_puzzles(f"6{flags}:CAddDCHAbg".encode()) == read_puzzles(f"6x6{flags}:CAddDCHAbg".encode())


def test_a_number_and_a_word_are_a_title():
    (record,) = read_puzzles(f"6:Easy\n{SPARSE}".encode())
    assert record.clues == SPARSE
