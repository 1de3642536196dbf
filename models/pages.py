"""Random training examples: paper, screens, simulated ink on real photos, and real photos as they are."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from models import photos
from models.example import UNKNOWN, Example, Truth
from models.sheets import IN_TYPE, Sheet, Stock, draw_ink, paper_sheet, screen_sheet
from models.simulator import chrome, framing
from models.simulator.camera import Shot, compress, crop_to_grid, photocopy, photograph, rescale
from models.simulator.canvas import Canvas
from models.simulator.colours import WHITE
from models.simulator.covers import COVERS, cover
from models.simulator.look import Look
from models.simulator.overlays import shadows
from models.simulator.page import SYMBOLS, Entry, Picture, draw_board
from models.simulator.signs import draw_regions
from models.simulator.wear import show_through
from scanner.vision.cells.vocabulary import Content, Kind
from scanner.vision.crops import pitch, straighten

_Drawn = TypeVar("_Drawn")
CELL = photos.CELL
ON_PAPER = {
    **{"digits": 42, "xo": 20, "discs": 16, "sun-moon": 3, "grey squares": 2},
    **{"symbols": 12, "lettered": 3.5, "crossword": 1.5},
}
_STAGED = {"digits": 49, "xo": 23, "discs": 17, "symbols": 11}
ON_SCREEN = {
    **{"digits": 21, "xo": 5, "discs": 16, "grey squares": 8, "squares": 16, "sun-moon": 15},
    **{"symbols": 5, "pictures": 5, "lettered": 6, "pattern": 3.5},
}


def random_example(stock: Stock, side: int, rng: Generator) -> Example:
    way = rng.random()
    if way < 0.34:
        return _screen(stock, side, rng)
    if way < 0.72 or side > photos.SIDE or not stock.photos:
        return _paper(stock, side, rng)
    photo = stock.photos[int(rng.integers(len(stock.photos)))]
    has_room = np.sum(photo.cells == ".") >= 15
    if not has_room and rng.random() < 0.8:
        return _paper(stock, side, rng)
    return _staged(stock, photo, side, rng) if way < 0.975 and has_room else real_example(photo, side, rng)


def drawn(draw: Callable[..., _Drawn], *arguments: object) -> _Drawn:
    """With a second throw of the dice, so that one impossible page among a million does not end a run of hours."""
    try:
        return draw(*arguments)
    except (ValueError, IndexError, cv2.error):
        logging.exception("A page could not be drawn; another takes its place.")
        return draw(*arguments)


def pick(weights: Mapping[str, float], rng: Generator) -> str:
    return str(rng.choice(list(weights), p=np.array([*weights.values()]) / sum(weights.values())))


def _paper(stock: Stock, side: int, rng: Generator) -> Example:
    rims, shape = _rims(side, 0.06, rng)
    sheet = paper_sheet(stock, shape, pick(ON_PAPER, rng), rng)
    canvas, truth = Canvas(shape, CELL, 0.25 + rims.max(), sheet.look.ground), sheet.truth()
    draw_board(canvas, sheet.entries, sheet.look, rng)
    if sheet.style in SYMBOLS and min(shape) > 5 and not sheet.look.waver and rng.random() < 0.02:
        draw_regions(canvas, sheet.look, rng)
        truth.kind = Kind.REGIONS
    draw_ink(canvas, sheet, rng)
    if rims.any():
        truth = _with_rims(canvas, truth, rims, sheet.look, rng)
    page, written = Picture.of(canvas), (truth.pens >= 0).any()
    scale = rng.uniform(0.55 if written or sheet.signs or sheet.style == "symbols" else 0.38, 1.1)
    if can_be_copied(sheet) and rng.random() < (0.06 if written else 0.3):
        shot = Shot(scale=scale, curl=0, blur=scale * rng.uniform(0.5, 1.5), noise=rng.uniform(4, 15))
        page = photocopy(photograph(page, shot, rng), rng)
    elif rng.random() < 0.94:
        if _is_covered(stock, rng) and not rims.any():
            truth.hide(cover(canvas, rng, stock.causes.one(COVERS, rng).__name__))
        page = Picture.of(canvas)
        page = photographed(framing.folded(page, rng) if rng.random() < 0.1 else page, scale, sheet, rng)
    return Example(_straightened(page, 0.04, rng), truth, "paper")


def can_be_copied(sheet: Sheet) -> bool:
    """Whether it is still legible in pure black and white."""
    pens = [entry.pen or sheet.writer for row in sheet.entries for entry in row if entry.by_hand]
    is_faint = any(pen and (pen.depth < 0.45 or pen is not sheet.writer) for pen in pens)
    is_coloured = sheet.look.tints or sheet.look.tile or sheet.look.chequer or sheet.style == "sun-moon"
    return not (is_faint or is_coloured or sheet.overlays or sheet.remarks)


def _is_covered(stock: Stock, rng: Generator) -> bool:
    return bool(stock.causes.some(COVERS, 0.19, rng))


def photographed(page: Picture, scale: float, sheet: Sheet, rng: Generator) -> Picture:
    """Mostly no worse than a person could still read; the rest teach doubt. A curl is left to the lattice's error."""
    shot, is_kind = Shot.random(rng, scale), rng.random() < 0.85
    shot = replace(shot, exposure=shot.exposure ** rng.uniform(0.5 if is_kind else 1, 1))
    if shadows in sheet.overlays:
        shot = replace(shot, exposure=max(0.75, shot.exposure), shadow=0)
    finest = min(sheet.look.symbol_height, 0.35 if sheet.signs else 1, sheet.writer.size if sheet.writer else 1)
    faint = is_kind and sheet.writer is not None and sheet.writer.depth < 0.22
    blur = min(shot.blur, (3 if faint else 4.2) * scale * finest)
    moire = rng.uniform(0.02, 0.15) * (not sheet.writer and rng.random() < 0.5)
    shot = replace(shot, tilt=shot.tilt / 2, roll=shot.roll / 2, curl=0, crumple=0, blur=blur, moire=moire)
    return photograph(page, replace(shot, noise=shot.noise / (1 + faint), shake=shot.shake / (1 + faint)), rng)


def _staged(stock: Stock, photo: photos.Photo, side: int, rng: Generator) -> Example:
    sheet = paper_sheet(stock, (side, side), pick(_STAGED, rng), rng)
    sheet.look = replace(sheet.look, ground=WHITE, line_width=0, frame_width=0, waver=0, squared=0, back_text=0)
    sheet.look = replace(sheet.look, tile=None, tile_gap=0, tile_rounding=0, tile_outline=0, tile_shadow=0, backdrop=0)
    sheet.signs = {}
    # An app's white discs would not show without their tiles.
    sheet.look = replace(sheet.look, pieces={text: p for text, p in sheet.look.pieces.items() if text not in "●○"})
    paper, cells = _part(photo.emptied(rng), photo, side, rng)
    for r, c in np.argwhere(cells == photos.NOTES):
        sheet.entries[r][c] = Entry()
    canvas, truth = Canvas((side, side), CELL, photos.EDGE / CELL, WHITE), sheet.truth()
    draw_board(canvas, sheet.entries, replace(sheet.look, ghosts=0), rng)
    if rng.random() < 0.15:
        show_through(canvas, sheet.look, rng)
    draw_ink(canvas, sheet, rng)
    ink = cv2.GaussianBlur(canvas.pixels, (0, 0), photo.blur * rng.uniform(0.55, 1.05))
    canvas.pixels = paper * (1 - (1 - ink / 255) * np.float32(rng.uniform(0.7, 1)))
    if _is_covered(stock, rng):
        truth.hide(cover(canvas, rng, stock.causes.one(COVERS, rng).__name__))
    page = Picture.of(canvas)
    page = replace(page, pixels=compress(page.pixels, int(rng.uniform(55, 95))))
    is_plain_print = truth.contents.max() < 1 << Content.WRITTEN_0 and can_be_copied(sheet)
    if is_plain_print and photo.blur < 1.3 and sheet.look.symbol_height > 0.4 and rng.random() < 0.4:
        page = photocopy(page, rng)
    return Example(_straightened(page, 0.025, rng), truth, "staged")


def real_example(photo: photos.Photo, side: int, rng: Generator) -> Example:
    """The labels do not say which digits are handwritten, so a 1 may be either."""
    pixels, cells = _part(photo.pixels, photo, side, rng)
    truth = Truth.of([[Entry(text.strip(".?")) for text in row] for row in cells], Kind.LETTERED, {})
    truth.contents[cells == "1"] |= 1 << Content.WRITTEN_1
    mesh = Canvas((side, side), CELL, photos.EDGE / CELL, WHITE).mesh
    return Example(_straightened(Picture(pixels, mesh), 0.02, rng), truth, "real")


def _part(pixels: np.ndarray, photo: photos.Photo, side: int, rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    top, left = rng.integers(photos.SIDE - side + 1, size=2)
    span = side * CELL + 2 * photos.EDGE
    return pixels[top * CELL :, left * CELL :][:span, :span], photo.cells[top:, left:][:side, :side]


def _screen(stock: Stock, side: int, rng: Generator) -> Example:
    rims, shape = _rims(side, 0.22, rng)
    sheet = screen_sheet(stock, shape, pick(ON_SCREEN, rng), rng)
    canvas, truth = Canvas(shape, CELL, 0.25 + rims.max(), sheet.look.ground), sheet.truth()
    draw_board(canvas, sheet.entries, sheet.look, rng)
    if rng.random() < 0.25 and "squares" not in sheet.style:
        chrome.highlight(canvas, sheet.look, rng, 1 if sheet.style == "discs" else 0.5)
    if sheet.style in SYMBOLS and min(shape) > 5 and sheet.look.line_width and rng.random() < 0.04:
        draw_regions(canvas, sheet.look, rng)
        truth.kind = Kind.REGIONS
    draw_ink(canvas, sheet, rng)
    if sheet.style == "pattern" and rng.random() < 0.2:
        draw_regions(canvas, sheet.look, rng, tinted=True)
        truth.kind = Kind.REGIONS
    for decorate, chance in ((chrome.outline, 0.22), (chrome.clutter, 0.17)):
        if rng.random() < chance:
            decorate(canvas, sheet.look, rng)
    if rng.random() < 0.06:
        chrome.highlight(canvas, sheet.look, rng, 0.2)
    if rims.any():
        truth = _with_rims(canvas, truth, rims, sheet.look, rng)
    page = Picture.of(canvas)
    smallest = min(1, max(0.6 if sheet.signs else 0.22, 0.12 / sheet.look.symbol_height * (sheet.style in IN_TYPE)))
    scale = rng.uniform(smallest, 1.3) if rng.random() < 0.7 else 1
    if rng.random() < 0.08:
        page = photographed(page, max(scale, 0.6), sheet, rng)
    else:
        page = rescale(page, min(scale, 1))
        if rng.random() < 0.35:
            page = replace(page, pixels=compress(page.pixels, int(rng.uniform(45, 95))))
    return Example(_straightened(page, 0.012, rng), truth, "screen")


def _rims(side: int, chance: float, rng: Generator) -> tuple[np.ndarray, tuple[int, int]]:
    """How many lines above, left, below and right are no part of the puzzle, and the shape that this leaves."""
    usual = [1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 2, 2], [1, 1, 1, 1], rng.integers(3, size=4) % 2
    rims = np.array(usual[rng.integers(len(usual))]) * (side >= 6 and rng.random() < chance)
    return rims, (side - rims[0] - rims[2], side - rims[1] - rims[3])


def _with_rims(canvas: Canvas, truth: Truth, rims: np.ndarray, look: Look, rng: Generator) -> Truth:
    """Draw the rims, and widen the mesh and the truth to take them in."""
    above, left, below, right = rims.tolist()
    for manner, rows, columns in (
        (int(rng.integers(2**31)), range(-above, 0), range(-left, 0)),
        (
            int(rng.integers(2**31)),
            range(canvas.rows, canvas.rows + below),
            range(canvas.columns, canvas.columns + right),
        ),
    ):
        if look.tile and rng.random() < 0.2:  # just what lies beside the board, where the lattice went too far
            continue
        lines = [[(r, c) for c in range(canvas.columns)] for r in rows]
        for line in lines + [[(r, c) for r in range(canvas.rows)] for c in columns]:
            chrome.draw_rim(canvas, line, look, rng, manner)
    spare = np.array([(above, below), (left, right)])
    canvas.mesh = np.pad(canvas.mesh, [*spare, (0, 0)], "reflect", reflect_type="odd")
    return replace(
        truth,
        contents=np.pad(truth.contents, spare, constant_values=1 << Content.RIM),
        shapes=np.pad(truth.shapes, spare, constant_values=UNKNOWN),
        pens=np.pad(truth.pens, spare, constant_values=UNKNOWN),
        walls=np.pad(truth.walls, 2 * spare),
    )


def _straightened(page: Picture, error: float, rng: Generator) -> np.ndarray:
    """As the scanner would, from a lattice that is off by up to about `error` cells."""
    size = pitch(page.mesh)
    if error > 0.02 and size > 32 and rng.random() < 0.1:  # from a steep angle, one way has fewer pixels
        wide, tall = rng.permutation([1, rng.uniform(0.45, 0.8)])
        page = Picture(cv2.resize(page.pixels, None, None, wide, tall, cv2.INTER_AREA), page.mesh * (wide, tall))
        size = pitch(page.mesh)
    if rng.random() < 0.1:
        page = crop_to_grid(page, int(rng.uniform(-0.12, 0.04) * size))
    offsets = rng.normal(0, 0.7 * error * rng.random() ** 3, page.mesh.shape) + rng.normal(0, 0.01 + error / 3, 2)
    if error > 0.02 and rng.random() < 0.18:  # a page bends most at its edge, where the lattice knows least
        outer = np.rot90(offsets, int(rng.integers(4)))[:2]
        along = np.linspace(-1, 1, outer.shape[1])[:, None]
        outer += np.multiply.outer((1, rng.uniform(0, 0.4)), rng.normal(0, 0.1, 2) + along * rng.normal(0, 0.1, 2))
    if error > 0.02 and rng.random() < 0.1:  # and it may not follow a crease
        inner = np.rot90(offsets, int(rng.integers(2)))
        inner[rng.integers(len(inner))] += rng.normal(0, 0.09, 2)
    return straighten(page.pixels, page.mesh + offsets * size)
