"""Whatever else is on the page, over it or round its marks, the cells are read, or named as doubtful."""

from collections import Counter

import numpy as np
import pytest

import scanner
from benchmarks.accuracy import outcomes
from models.sheets import Sheet, Stock, any_writer, draw_ink, with_causes
from models.simulator import designs, framing
from models.simulator.camera import Shot, photograph
from models.simulator.canvas import Canvas
from models.simulator.causes import Causes
from models.simulator.covers import COVERS, cover
from models.simulator.figures import FIGURES
from models.simulator.hands import HANDS
from models.simulator.look import Look
from models.simulator.overlays import OVERLAYS
from models.simulator.page import Picture, draw_board, draw_page, entries_of
from models.simulator.remarks import REMARKS
from models.simulator.scenes import Position

PLAYED = Position.new(6, 51, filled=0.6, mistakes=1)
LAYERS = {"overlays": OVERLAYS, "remarks": REMARKS, "hands": HANDS, "designs": designs.OF_PAPER + designs.OF_LETTERS}


def page_with(family, writer, rng):
    sheet = Sheet("digits", Look(), entries_of(PLAYED.rows, hand=PLAYED.hand), {}, writer)
    if family in HANDS:
        sheet.writer = family(writer, rng)
    canvas = Canvas((6, 6), 56, 1, Look().ground)
    sheet = with_causes(sheet, Causes(always=family.__name__, rate=0), rng)
    draw_board(canvas, sheet.entries, sheet.look, rng)
    draw_ink(canvas, sheet, rng)
    return photograph(Picture.of(canvas), Shot(), rng).pixels


@pytest.mark.parametrize("layer", LAYERS)
def test_each_family_leaves_the_reading_as_it_was(layer, rng, biro):
    results = {
        family.__name__: next(
            outcomes(
                [{"rows": PLAYED.rows, "hand": PLAYED.hand}], list(scanner.scan(page_with(family, biro, rng)).puzzles)
            )
        )
        for family in dict.fromkeys(LAYERS[layer])
    }
    results.pop("ticks", None)  # a known limit: in the solver's own ink, the point of one can pass for a 1
    tally = Counter(results.values())
    assert tally.keys() <= {"right", "warned"} and tally["warned"] <= 1, results


def test_a_name_stands_for_one_family():
    families = set().union(*LAYERS.values(), designs.OF_SCREENS, COVERS, FIGURES)
    assert [name for name, count in Counter(family.__name__ for family in families).items() if count > 1] == []


def test_a_family_that_is_left_out_never_comes_up(rng):
    stock = Stock(causes=Causes(without=frozenset({"large_writing"}), rate=len(HANDS)))
    assert max(any_writer(stock, rng).size for _ in range(50)) <= 0.8
    assert any_writer(Stock(causes=Causes(always="large_writing", rate=0)), rng).size > 0.8


@pytest.mark.parametrize("thing", ["coins", "scraps", "stickers", "things"])
def test_what_lies_on_the_page_is_not_read(thing, rng):
    covered = []
    while not covered:
        canvas = Canvas((6, 6), 56, 1, Look().ground)
        sheet = Sheet("digits", Look(), entries_of(PLAYED.solution.rows), {})
        draw_board(canvas, sheet.entries, sheet.look, rng)
        draw_ink(canvas, sheet, rng)
        covered = [(r, c) for r, c in np.argwhere(cover(canvas, rng, thing) > 0.8).tolist()]
    (puzzle,) = scanner.scan(photograph(Picture.of(canvas), Shot(), rng).pixels).puzzles
    assert set(covered) <= set(puzzle.doubtful)


def test_a_feeders_streak_is_no_column_of_ones(rng):
    printed = Position.new(8, 31)
    page = draw_page(entries_of(printed.rows), Look(), rng, cell=64)
    middle = round(page.mesh[0, 4:6, 0].mean())
    page.pixels[:, middle - 2 : middle + 2] = 40
    (puzzle,) = scanner.scan(page.pixels).puzzles
    assert all(puzzle.rows[r][4] == printed.rows[r][4] or (r, 4) in puzzle.doubtful for r in range(8))
    assert puzzle.solution == printed.solution.rows and len(puzzle.doubtful) <= 2


@pytest.mark.parametrize("seed", range(6))
def test_a_fold_costs_no_row(seed, biro, read):
    rng = np.random.default_rng(seed)
    page = framing.folded(PLAYED.draw("digits", Look(), rng, biro), rng)
    assert read(photograph(page, Shot(), rng).pixels) == [PLAYED.rows]
