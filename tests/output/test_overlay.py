import itertools

import numpy as np
import pytest
from PIL import Image

from scanner.output.answer import Answer
from scanner.output.drawing import draw_grid
from scanner.output.overlay import KEY, draw_answer, draw_changes
from scanner.output.pictures import overlay
from scanner.puzzle.grid import Grid
from scanner.puzzle.verdict import Note
from tests.assessing import assessed

CLUES = Grid("00.... ..11.1 ...... .0.... ...1.1 ...1..")
SOLUTION = Grid("001011 001101 110010 101010 010101 110100")
BLANKS = {cell for cell in CLUES.cells() if CLUES[cell] == "."}
SIZE = (520, 520)


def flat(row, column):
    return 50 + 70 * column, 50 + 70 * row


def bent(row, column):
    """In perspective, and bowed by over half a cell, which four corners alone would miss."""
    depth = 1 + 0.06 * column
    return 40 + 95 * column / depth, 260 + (65 * (row - 3) - 45 * np.sin(np.pi * column / 6)) / depth


def pictured(grid=CLUES, place=flat, **options):
    mesh = tuple(tuple(place(row, column) for column in range(7)) for row in range(7))
    return assessed(grid, mesh=mesh, picture_size=SIZE, **options)


def drawn(puzzle, ground=(200, 200, 200), **options):
    return np.asarray(overlay(Image.new("RGB", SIZE, ground), puzzle, **options)).astype(int)


def patch(pixels, cell, place=flat, reach=30):
    x, y = map(round, place(cell[0] + 0.5, cell[1] + 0.5))
    return pixels[y - reach : y + reach, x - reach : x + reach]


def marked(pixels, place=flat, reach=30):
    return {cell for cell in CLUES.cells() if (patch(pixels, cell, place, reach) != 200).any()}


@pytest.mark.parametrize("style", ["digits", "xo", "discs", "squares"])
def test_the_answer_follows_the_bend_into_the_blanks_alone(style):
    assert marked(drawn(pictured(place=bent, style=style)), bent, reach=14) == BLANKS


@pytest.mark.parametrize("style", ["digits", "xo"])
def test_each_blank_gets_its_own_symbol(style):
    pixels = drawn(pictured(style=style))
    crossed_in_the_middle = {cell for cell in BLANKS if patch(pixels, cell, reach=1)[..., 0].mean() < 100}
    assert crossed_in_the_middle == {cell for cell in BLANKS if SOLUTION[cell] == "1"}


@pytest.mark.parametrize("ground", [(250, 250, 245), (20, 20, 25)])
def test_a_black_disc_is_0_on_any_ground(ground):
    pixels = drawn(pictured(style="discs"), ground)
    assert all((patch(pixels, cell, reach=4).mean() > 128) == (SOLUTION[cell] == "1") for cell in BLANKS)


def test_tiles_take_the_pictures_own_colours():
    colours, image = {"0": (20, 60, 200), "1": (250, 200, 40)}, Image.new("RGB", SIZE, "grey")
    for (row, column), value in CLUES.marks().items():
        image.paste(colours[value], (*flat(row, column), *flat(row + 1, column + 1)))
    pixels = np.asarray(overlay(image, pictured(style="squares")))
    assert all((patch(pixels, cell, reach=4) == colours[SOLUTION[cell]]).all() for cell in BLANKS)


@pytest.mark.parametrize("level", [15, 240])
def test_the_ink_is_green_and_stands_out_from_light_and_dark(level):
    red, green, blue = patch(drawn(pictured(), (level,) * 3), (0, 2))[30, 32]
    assert green > max(red, blue) + 50
    assert abs(0.3 * red + 0.6 * green + 0.1 * blue - level) > 120


def test_a_wrong_entry_is_struck_out_and_only_solve_puts_the_right_symbol_beside_it():
    puzzle = pictured(CLUES.replace({(2, 0): "0"}), hand=[(2, 0)])
    for mode, has_symbol in (("solve", True), ("check", False)):
        red, green, _ = patch(drawn(puzzle, mode=mode), (2, 0)).T
        assert (red > green + 100).any()
        assert (green > red + 100).any() == has_symbol


def test_a_check_leaves_every_empty_cell_alone():
    puzzle = pictured(CLUES.replace({(0, 2): "0", (2, 0): "0"}), hand=[(0, 2), (2, 0)])
    assert marked(drawn(puzzle, mode="check")) == {(0, 0), (0, 1), (0, 2), (2, 0)}


def test_rows_and_columns_are_numbered_beside_the_grid_or_else_within_it():
    pixels = drawn(pictured(), mode="check")
    for at in range(50, 470, 70):
        assert (pixels[:50, at : at + 70] != 200).any() and (pixels[at : at + 70, :50] != 200).any()
    cropped = drawn(pictured(place=lambda row, column: (70 * column, 70 * row)), mode="check")
    assert (cropped[:20, 350:420] != 200).any() and (cropped[350:420, :20] != 200).any()


def test_a_hint_lights_its_line_and_only_the_last_step_its_cell():
    for mode in ("where", "how", "hint"):
        pixels = drawn(pictured(), mode=mode)
        assert marked(pixels) == {(1, column) for column in range(6)}
        green = {cell for cell in BLANKS if (patch(pixels, cell)[..., 1] > patch(pixels, cell)[..., 2] + 50).any()}
        assert green == ({(1, 1)} if mode == "hint" else set())
    assert marked(drawn(pictured(), mode="hints")) == BLANKS


@pytest.mark.parametrize("mode", ["solve", "check", "hint"])
def test_doubtful_and_corrected_cells_are_ringed(mode):
    assert {(4, 3), (5, 3)} <= marked(drawn(pictured(doubtful=[(4, 3)], corrected=[(5, 3)]), mode=mode))


def test_kinds_of_mark_differ_in_shape():
    def shape(kind):
        image = Image.new("RGB", SIZE, "white")
        draw_answer(image, Answer(pictured(), "check", (Note(kind, "", ((1, 1),)),), True, ()))
        return np.asarray(image).min(axis=2)[50:, 50:] < 150

    for first, second in itertools.combinations(map(shape, KEY), 2):
        assert (first & second).sum() < 0.75 * (first | second).sum()


@pytest.mark.parametrize("place", [lambda r, c: (c * 200 - 300, r * 200 - 300), lambda r, c: (9 + c / 3, 9), flat])
def test_a_mesh_past_the_edge_or_without_area_or_at_another_scale_is_drawn(place):
    assert overlay(Image.new("RGB", (130, 130)), pictured(place=place)).size == (130, 130)


def test_the_answer_does_not_cover_a_cell_that_the_user_must_look_at():
    pixels = drawn(pictured(doubtful=[(2, 2)]))
    assert (patch(pixels, (2, 2), reach=5) == 200).all()


@pytest.mark.parametrize("style", ["sun-moon", "squares"])
def test_a_changed_cell_is_no_model_for_its_own_new_symbol(style):
    def middle(image):
        x, y = np.mean([drawing.mesh[0][0], drawing.mesh[1][1]], axis=0)
        return np.array(image.getpixel((x + 3, y)))

    only_zeros = Grid(["00....", *["......"] * 5])
    changed = only_zeros.replace({(0, 0): "1"})
    drawing = draw_grid(only_zeros, style)
    zero, one = middle(drawing.image), middle(draw_grid(changed, style).image)
    puzzle = assessed(changed, style=style, mesh=drawing.mesh, picture_size=drawing.image.size)
    draw_changes(drawing.image, puzzle, [(0, 0)], [])
    drawn_in = middle(drawing.image)
    assert np.abs(drawn_in - one).sum() < np.abs(drawn_in - zero).sum()
