"""Read one lattice as a whole: trim it, stand it upright, and give every cell a mark, or decline it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from scanner.styles import Style
from scanner.vision.cells import impostors
from scanner.vision.cells.hands import tell_hand
from scanner.vision.cells.ink import discount_ghosts
from scanner.vision.cells.network import TURNED_SHARE, Cells, Shape, classify
from scanner.vision.cells.rims import Part, without_labels
from scanner.vision.cells.style import choose_style, strays, values
from scanner.vision.cells.tiles import face_colours, read_tiles
from scanner.vision.crops import CELL, CROP, cut, cut_middles, straighten
from scanner.vision.lattice.extent import visible_share
from scanner.vision.seen import Mark

UNCLEAR = "Too many cells are unclear to read the grid; try again closer, in focus and in even light."

_SURE = 0.9  # a cell under this probability is doubtful
_DARKEST = 20  # grey level
_SURE_OF_HAND = 2.0  # log-odds
_UPRIGHT_BONUS = 4.0  # log-odds: most pictures are upright, and in some fonts nothing says otherwise


@dataclass(frozen=True, eq=False)
class View:
    """A lattice with its RGB crops (rows × columns × CROP × CROP × 3) and what the model makes of them."""

    mesh: np.ndarray
    crops: np.ndarray
    cells: Cells

    @classmethod
    def of(cls, pixels: np.ndarray, mesh: np.ndarray) -> "View":
        straight = straighten(pixels, mesh)
        grey = cut(cv2.cvtColor(straight, cv2.COLOR_RGB2GRAY))
        cells = classify(grey)
        if _is_tiny_print(grey, cells.shapes) or (
            _is_circled(cells.shapes) and choose_style(cells.shapes)[0] != "discs"
        ):
            middles = cut_middles(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), mesh)
            cells = replace(classify(middles), signs=cells.signs)
        return cls(mesh, cut(straight), cells)

    def __getitem__(self, part: Part) -> "View":
        rows, columns = part
        mesh = self.mesh[rows.start : rows.stop + 1, columns.start : columns.stop + 1]
        return View(mesh, self.crops[part], self.cells[part])


@dataclass(frozen=True, eq=False)
class GridReading:
    """Marks and their style for a Binairo grid; otherwise no marks, and the reason."""

    view: View
    style: Style = "digits"
    marks: tuple[tuple[Mark, ...], ...] = ()
    reason: str = ""


def read_grid(pixels: np.ndarray, mesh: np.ndarray, *, guided: bool = False) -> GridReading:
    """A `guided` mesh is the user's own: it is not trimmed, and is read however unclear it is."""
    view = View.of(pixels, mesh)
    if turns := _turns_from_upright(view.cells):
        view = View.of(pixels, np.rot90(mesh, -turns))
    if not guided:
        view = view[without_labels(view.cells.shapes)]
    if impostors.has_signs(view.cells):
        return GridReading(view, reason=impostors.TANGO)

    shapes = view.cells.shapes
    in_sight = visible_share(view.mesh, pixels.shape) > 0.55
    style, symbols = choose_style(shapes)
    chances, certainty = values(shapes, symbols)
    if not _reads_as_symbols(chances, certainty, strays(shapes, symbols)):
        return _judge_by_colour(view, in_sight)

    hand = tell_hand(view.crops, chances.argmax(axis=2), view.cells.hand)
    chances, certainty = discount_ghosts(view.crops, chances, certainty, hand > 0)
    read = chances.argmax(axis=2)
    sure = in_sight & (certainty > _SURE) & ((read == 2) | (np.abs(hand) > _SURE_OF_HAND))
    if not guided and _is_unclear(view.crops, certainty > _SURE, read < 2):
        return GridReading(view, reason=UNCLEAR)
    return GridReading(view, style, _marks(chances, (read < 2) & (hand > 0), sure))


def _judge_by_colour(view: View, in_sight: np.ndarray) -> GridReading:
    """A grid without legible symbols is one of tiles, or no Binairo."""
    shapes, colours = view.cells.shapes, face_colours(view.crops)
    tiles = read_tiles(colours, shapes)
    lettered = shapes[..., Shape.OTHER].mean() > 0.1
    if tiles and (tiles.style == "squares" or not lettered):
        sure = in_sight & (tiles.chances.max(axis=2) > _SURE)
        return GridReading(view, tiles.style, _marks(tiles.chances, np.zeros_like(sure), sure))
    return GridReading(view, reason=impostors.describe(shapes, colours))


def _is_unclear(crops: np.ndarray, sure: np.ndarray, marked: np.ndarray) -> bool:
    """Whether even the sure cells are not to be trusted: most are in doubt, or it is darker than the model knows."""
    return bool(
        np.percentile(crops[:, :, ::4, ::4], 99) < _DARKEST
        or sure.mean() < 0.7
        or np.sum(sure & marked) <= 0.5 * marked.sum()
    )


def _is_circled(shapes: np.ndarray) -> bool:
    """Whether every cell has a circle drawn in it, so that an empty one passes for a 0."""
    return bool(shapes[..., Shape.BLANK].mean() < 0.03 and shapes[..., Shape.RING].mean() > 0.6)


def _is_tiny_print(grey: np.ndarray, shapes: np.ndarray) -> bool:
    """Whether the symbols keep to the middle third of their cells, where too few pixels of a crop show them."""
    inner = slice((CROP - CELL) // 2 + 4, -(CROP - CELL) // 2 - 4)
    marks = grey[shapes[..., Shape.BLANK] < 0.5][:, inner, inner].astype(np.float32)
    if len(marks) < 4 or shapes[..., Shape.DOT].sum() > len(marks) / 2:
        return False
    ink = np.square(marks - marks[:, 0].mean(axis=1)[:, None, None])
    central = ink[:, 7:-7, 6:-6].sum(axis=(1, 2)) / (ink.sum(axis=(1, 2)) + 1)
    return bool(np.mean(central > 0.95) > 0.85)


def _turns_from_upright(cells: Cells) -> int:
    """Quarter turns anticlockwise by which the digits lie. X, O and discs have no upright, and stay as pictured."""
    if choose_style(cells.shapes)[0] != "digits":
        return 0
    weights = cells.shapes[..., [Shape.ONE, Shape.OTHER]].sum(axis=-1) + 0.3 * cells.shapes[..., Shape.RING]
    if cells.shapes[..., Shape.ONE].sum() < 1:
        return 0
    # The model's own leaning to upright is taken out of each vote, or it would add up over the grid.
    votes = cells.turns - np.log([1 - TURNED_SHARE, *[TURNED_SHARE / 3] * 3])
    # So are slight preferences: a bare stroke looks the same upside down, yet the model errs alike on every copy.
    votes = (votes - votes.max(axis=-1, keepdims=True) + 1.5).clip(-4, 0)
    totals = (weights[..., None] * votes).sum(axis=(0, 1))
    totals[0] += _UPRIGHT_BONUS + 0.25 * weights.sum()
    return int(totals.argmax())


def _reads_as_symbols(chances: np.ndarray, certainty: np.ndarray, foreign: np.ndarray) -> bool:
    """Both symbols are plainly there, and little else is."""
    zeros, ones = (np.sum((chances.argmax(axis=2) == value) & (certainty > 0.7)) for value in (0, 1))
    enough = zeros + ones >= max(3, 0.06 * certainty.size) and min(zeros, ones) >= (zeros + ones) // 9
    return bool(enough and np.sum(foreign > 0.5) <= 0.2 * (zeros + ones))


def _marks(chances: np.ndarray, by_hand: np.ndarray, sure: np.ndarray) -> tuple[tuple[Mark, ...], ...]:
    return tuple(
        tuple(Mark(tuple(cell), hand, not certain) for cell, hand, certain in zip(*row, strict=True))
        for row in zip(chances.tolist(), by_hand.tolist(), sure.tolist(), strict=True)
    )
