"""Several readings of a grid as one: what passes drops out, and what all frames share stays in doubt."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from scanner.vision.cells.network import SURE
from scanner.vision.live.merging import is_same_puzzle, merged
from scanner.vision.seen import Mark, SeenGrid, Wall

ROWS = ["1..0..", "..00.1", ".00..1", "......", "00.1..", ".1..00"]
MESH = tuple(tuple((10.0 * column, 10.0 * row) for column in range(7)) for row in range(7))
HIDDEN = Mark((0, 0, 1), hidden=True)
WALL = (0, 0), (0, 1)


def mark(symbol, chance=0.99, **more):
    chances = tuple(chance if each == symbol else (1 - chance) / 2 for each in "01.")
    return Mark(chances, doubtful=chance <= SURE, **more)


def sign(kind, chance=0.99, cells=WALL):
    return Wall(cells, tuple(chance if each == kind else (1 - chance) / 2 for each in ".=x"), chance <= SURE)


def grid(first=None, rows=ROWS, walls=()):
    marks = [[mark(symbol) for symbol in row] for row in rows]
    marks[0][0] = first or marks[0][0]
    return SeenGrid(MESH, "digits", tuple(map(tuple, marks)), walls)


def together(*grids):
    return merged(grids[0], grids)


def cell(*marks):
    return together(*map(grid, marks)).marks[0][0]


@pytest.mark.parametrize(
    "passing", [HIDDEN, mark("0", 0.5), mark(".", 0.6), mark(".")], ids=["finger", "blur", "haze", "glare"]
)
@pytest.mark.parametrize("by_hand", [False, True])
def test_what_spoils_one_frame_drops_out(passing, by_hand):
    clear = mark("1", by_hand=by_hand)
    pooled = cell(passing, clear, clear)
    assert (pooled.symbol, pooled.by_hand, pooled.doubtful, pooled.hidden) == ("1", by_hand, False, False)


def test_a_cell_that_every_frame_doubts_stays_doubtful():
    pooled = cell(*[mark("1", SURE - 0.02)] * 8)
    assert pooled.doubtful and pooled.chances[1] == pytest.approx(SURE - 0.02)


def test_one_lucky_frame_settles_nothing():
    assert cell(mark("1", 0.999), *[mark("1", SURE - 0.01)] * 7).doubtful
    assert cell(mark("1"), HIDDEN, HIDDEN).doubtful


@pytest.mark.parametrize("rival", [mark("0"), mark("1", by_hand=True)])
def test_frames_that_are_sure_of_different_things_leave_a_doubt(rival):
    assert cell(rival, *[mark("1")] * 4).doubtful


def test_frames_that_see_nothing_do_not_overrule_one_that_saw_a_mark():
    assert cell(mark("1"), *[mark(".")] * 7).doubtful


def test_a_cell_that_is_always_covered_is_hidden():
    assert cell(HIDDEN, HIDDEN, mark("0", 0.4)).hidden


def test_merging_is_never_surer_than_its_surest_frame():
    random = Random(5)
    for _ in range(200):
        marks = [
            mark(random.choice("11.0"), random.choice([0.5, 0.85, 0.95, 0.99])) for _ in range(random.randint(1, 6))
        ]
        pooled = cell(*marks)
        assert max(pooled.chances) <= max(max(each.chances) for each in marks) + 1e-9
        assert pooled.doubtful or sum(each.symbol == pooled.symbol and not each.doubtful for each in marks) >= 2


@pytest.mark.parametrize(
    ("views", "expected"),
    [
        ([(), [sign("=")], [sign("=")]], [("same", False)]),
        ([[sign("x", 0.5)], [sign("=")], [sign("=")]], [("same", False)]),
        ([[sign("x", 0.8)]] * 5, [("differ", True)]),
        ([[sign("x")], [sign("=")], [sign("=")]], [("same", True)]),
        ([[sign("=", 0.6)], (), ()], []),
        ([[sign("=")], (), ()], [(".", True)]),
    ],
)
def test_signs_merge_as_cells_do(views, expected):
    assert [(wall.kind, wall.doubtful) for wall in together(*(grid(walls=tuple(v)) for v in views)).walls] == expected


def test_a_covered_wall_is_no_witness_against_a_sign():
    (wall,) = together(grid(walls=(sign("="),)), grid(HIDDEN), grid(HIDDEN)).walls
    assert (wall.kind, wall.doubtful) == ("same", True)


@pytest.mark.parametrize(("turns", "wall"), [(1, ((4, 0), (5, 0))), (2, ((5, 4), (5, 5))), (3, ((0, 5), (1, 5)))])
def test_frames_may_disagree_on_which_way_is_up(turns, wall):
    upright = grid(walls=(sign("="),))
    rows = ["".join(row) for row in np.rot90([list(row) for row in ROWS], turns)]
    turned = replace(grid(rows=rows, walls=(sign("=", cells=wall),)), mesh=np.rot90(MESH, turns).tolist())
    both = together(upright, turned)
    assert both.rows == ROWS and not any(each.doubtful for row in both.marks for each in row)
    assert [(each.cells, each.doubtful) for each in both.walls] == [(WALL, False)]


def test_two_pens_stay_apart_however_each_frame_numbers_them():
    def written(swapped):
        marks = [
            [replace(m, by_hand=True, pen=int(r < 2) ^ swapped) for m in row] for r, row in enumerate(grid().marks)
        ]
        return replace(grid(), marks=marks)

    marks = together(written(False), written(True)).marks
    assert (marks[0][0].pen, marks[4][0].pen) == (1, 0)


def test_another_puzzle_is_told_from_a_misread_cell():
    assert is_same_puzzle(grid(), grid(mark("0")))
    assert not is_same_puzzle(grid(), grid(rows=ROWS[::-1]))
    one, other = (
        grid(rows=["." * 6] * 6, walls=[sign("=", cells=((r, c), (r, c + 1))) for r in range(6)]) for c in (0, 2)
    )
    assert is_same_puzzle(one, one) and not is_same_puzzle(one, other)
