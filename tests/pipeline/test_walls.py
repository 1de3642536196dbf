"""From the walls that the reader saw to the signs of the report."""

import numpy as np
import pytest
from PIL import Image

import scanner
from scanner.cli.options import parse_corrections
from scanner.output.answer import Answer
from scanner.output.drawing import draw_grid
from scanner.puzzle.grid import cell_name
from scanner.puzzle.symmetry import TURNS
from scanner.vision.seen import WALL_KINDS, Wall
from tests.assessing import assessed, mark, seen_grid

MADE = scanner.generate(6, "easy", signs=True, seed=4)
CLUES = MADE.clues


def without(sign):
    return CLUES.with_signs(other for other in CLUES.signs if other != sign)


NEEDED = next(sign for sign in CLUES.signs if scanner.solve(without(sign), allow_duplicates=True).status != "solved")


def wall(cells, kind, second=None, chance=0.0):
    chances = tuple(1 - chance if each == kind else chance * (each == second) for each in WALL_KINDS)
    return Wall(cells, chances, doubtful=chance > 0.1)


def seen(*special, grid=CLUES, marks=None):
    walls = {cells: wall(cells, kind) for cells, kind in grid.signs} | {each.cells: each for each in special}
    return seen_grid(grid, marks, walls=tuple(walls.values()), style="sun-moon")


def test_sure_signs_reach_the_report(scanned):
    puzzle = scanned(seen())
    told = puzzle.to_dict()
    assert scanner.Grid(told["rows"], told["signs"]) == CLUES and puzzle.solution == MADE.solution.rows
    assert (told["duplicates_allowed"], told["duplicates_assumed"], told["doubtful"]) == (True, False, [])
    assert [note.text.id for note in Answer.of(puzzle, "solve").notes] == ["solved", "difficulty", "effort"]


def test_a_doubtful_sign_puts_its_cells_in_doubt_until_it_is_set(scanned):
    first, second = NEEDED.cells
    unclear = seen(wall(*NEEDED, ".", 0.3), marks={first: mark(CLUES[first], doubtful=True)})
    puzzle = scanned(unclear)
    assert (puzzle.doubtful, puzzle.doubtful_walls, puzzle.corrected_walls) == (NEEDED.cells, (NEEDED.cells,), ())
    assert ("sign-doubt", NEEDED.cells) in [(note.kind, note.cells) for note in Answer.of(puzzle, "check").notes]
    typed = f"{cell_name(second)}{'=' if NEEDED.kind == 'same' else 'x'}{cell_name(first)}"
    mended = scanned(unclear, corrections=dict(parse_corrections(typed)))
    assert (mended.signs, mended.doubtful) == (CLUES.signs, (first,))
    gone = scanned(unclear, corrections=dict(parse_corrections(".".join(map(cell_name, NEEDED.cells)))))
    assert (gone.grid, gone.doubtful_walls) == (without(NEEDED), ())


@pytest.mark.parametrize(("chance", "is_repaired"), [(0.3, True), (0.01, False)])
def test_the_laws_bring_back_a_sign_only_where_the_pixels_leave_it_open(scanned, chance, is_repaired):
    puzzle = scanned(seen(wall(NEEDED.cells, ".", NEEDED.kind, chance)))
    assert (puzzle.grid == CLUES, puzzle.corrected_walls == (NEEDED.cells,)) == (is_repaired, is_repaired)
    assert is_repaired == ("(taken as" in " ".join(note.text for note in Answer.of(puzzle, "solve").notes))


def test_a_plain_binairo_never_grows_a_sign_and_loses_a_smudge(scanned):
    plain = scanner.generate(6, "easy", seed=3)
    cells = (0, 0), (0, 1)
    kind = "same" if plain.solution[0, 0] == plain.solution[0, 1] else "differ"
    lacking = plain.clues.without(list(plain.clues.marks())[:1])
    assert scanned(seen(wall(cells, ".", kind, 0.45), grid=lacking)).signs == ()
    smudged = scanned(seen(wall(cells, kind, ".", 0.3), grid=plain.clues))
    assert (smudged.signs, smudged.duplicates_allowed, smudged.doubtful) == ((), False, cells)


def test_supplied_clues_bring_their_signs_to_a_turned_picture(scanned):
    played = TURNS[1].apply(MADE.solution.with_signs(without(NEEDED).signs))
    puzzle = scanned(seen(grid=played), clues=CLUES)
    assert (puzzle.clues, puzzle.mistakes, len(puzzle.corrected_walls)) == (TURNS[1].apply(CLUES), (), 1)


def test_the_overlay_draws_the_pictures_own_suns_and_ours_where_it_has_none():
    suns = MADE.solution.without(cell for cell in CLUES.cells() if MADE.solution[cell] == "0" or cell[0] == 5)
    drawing = draw_grid(suns, "sun-moon")
    recoloured = Image.fromarray(np.asarray(drawing.image)[..., [0, 2, 1]])  # now they are pink
    puzzle = assessed(suns, style="sun-moon", mesh=drawing.mesh, picture_size=recoloured.size)
    answer = scanner.overlay(recoloured, puzzle)
    assert puzzle.solution == MADE.solution.rows
    for column, value in enumerate(MADE.solution.rows[5]):
        x, y = drawing.mesh[5][column]
        red, green, blue = answer.getpixel((x + 52, y + 48))
        assert (red > blue > green) if value == "1" else (blue > green > red)
