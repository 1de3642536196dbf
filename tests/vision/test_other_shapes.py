"""Any two shapes can be a puzzle's symbols, and a third is never taken for one of them."""

from dataclasses import replace

import numpy as np
import pytest

import scanner
from models.grids import nonogram_entries
from models.simulator.camera import Shot, photograph
from models.simulator.figures import Figure
from models.simulator.look import Look
from models.simulator.page import Entry, draw_page, entries_of
from models.simulator.scenes import Position
from models.simulator.themes import on_balls, with_pictures

PUZZLE = Position.new(8, 31)
SWAP = str.maketrans("01", "10")


def printed_in(pair, position=PUZZLE):
    texts = dict(zip("01.", [*pair, ""], strict=True))
    lines = zip(position.rows, position.hand, strict=True)
    return [[Entry(texts[value], hand == "h") for value, hand in zip(*line, strict=True)] for line in lines]


def first_clue_as_zero(position):
    is_swapped = next(iter(position.clues.marks().values())) == "1"
    return [row.translate(SWAP) if is_swapped else row for row in position.rows]


@pytest.mark.parametrize("pair", ["VT", "BA", "–+", "#%"])
def test_any_two_characters_are_a_puzzle_whose_first_clue_is_a_zero(pair, rng):
    photo = photograph(draw_page(printed_in(pair), Look(), rng), Shot(shadow=0.2), rng)
    (puzzle,) = scanner.scan(photo.pixels).puzzles
    assert (list(puzzle.rows), puzzle.style, puzzle.doubtful) == (first_clue_as_zero(PUZZLE), "symbols", ())


def test_in_ones_and_twos_the_one_is_one(rng):
    (puzzle,) = scanner.scan(photograph(draw_page(printed_in("21"), Look(), rng), Shot(), rng).pixels).puzzles
    assert (puzzle.solution, puzzle.style) == (PUZZLE.solution.rows, "symbols")


def test_written_symbols_are_matched_to_the_printed_ones(rng, biro):
    played = Position.new(8, 31, filled=0.5)
    writer = replace(biro, figures={text: Figure(text).traced() for text in "VT"})
    photo = photograph(draw_page(printed_in("VT", played), Look(), rng, writer, cell=56), Shot(), rng)
    (puzzle,) = scanner.scan(photo.pixels).puzzles
    assert (list(puzzle.rows), list(puzzle.hand)) == (first_clue_as_zero(played), played.hand)


def test_two_pictures_that_fill_their_cells(rng):
    page = draw_page(printed_in("ab"), with_pictures(Look(), "ab", rng), rng)
    (puzzle,) = scanner.scan(page.pixels).puzzles
    assert list(puzzle.rows) in (PUZZLE.rows, [row.translate(SWAP) for row in PUZZLE.rows])


@pytest.mark.parametrize("stranger", "TLC7J")
def test_a_stranger_among_the_clues_is_doubted(stranger, rng):
    entries, cells = entries_of(PUZZLE.rows), list(PUZZLE.clues.marks())[3:9:5]
    for row, column in cells:
        entries[row][column] = Entry(stranger)
    (puzzle,) = scanner.scan(photograph(draw_page(entries, Look(), rng), Shot(), rng).pixels).puzzles
    assert (set(puzzle.doubtful), puzzle.style) == (set(cells), "digits")


@pytest.mark.parametrize("seed", range(3))
def test_a_nonogram_is_declined(seed):
    rng = np.random.default_rng(seed)
    page = draw_page(nonogram_entries((10, 10), rng), Look(symbol_height=0.25), rng)
    assert not scanner.scan(page.pixels).puzzles


def test_numbered_discs_are_declined(rng):
    texts = [str(number) for number in range(1, 25)]
    cells = [Entry(str(text)) for text in rng.permutation(texts + [""] * 40)]
    page = draw_page([cells[start : start + 8] for start in range(0, 64, 8)], on_balls(Look(), texts, rng), rng)
    assert not scanner.scan(page.pixels).puzzles
