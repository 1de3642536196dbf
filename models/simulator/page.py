"""Draw a grid of symbols flat on a page."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator import shapes
from models.simulator.canvas import Canvas, Place, waves
from models.simulator.colours import BLACK, WHITE, Colour, grey
from models.simulator.habits import write_entry
from models.simulator.look import Layer, Look, Piece
from models.simulator.pen import Writer
from models.simulator.wear import PROSE, backdrop, wear

SYMBOLS = {"digits": "01", "xo": "OX", "discs": "●○", "squares": "■□", "sun-moon": "☾☀"}


@dataclass(frozen=True)
class Entry:
    """What a cell shows: nothing, text, or one of SYMBOLS.

    An entry `by_hand` may have one of the `habits`, and another `pen` than the page's. One that is `played` was
    entered in an app.
    """

    text: str = ""
    by_hand: bool = False
    habit: str = ""
    pen: Writer | None = None
    played: bool = False
    scale: float = 1.0  # below 1, it is written small and in the middle, to leave room round it

    @property
    def is_clue(self) -> bool:
        return bool(self.text) and not (self.by_hand or self.played)


Entries = Sequence[Sequence[Entry]]


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: np.ndarray  # height × width × 3, uint8, RGB
    mesh: np.ndarray  # (rows + 1) × (columns + 1) × 2

    @classmethod
    def of(cls, canvas: Canvas) -> "Picture":
        return cls(canvas.pixels.clip(0, 255).astype(np.uint8), canvas.mesh)


def entries_of(rows: Sequence[str], style: str = "digits", hand: Sequence[str] = ()) -> list[list[Entry]]:
    """Rows as the report gives them, in a style's symbols. Any other character stands for itself."""
    symbols = dict(zip("01.", [*SYMBOLS[style], ""], strict=True))
    return [
        [Entry(symbols.get(value, value), bool(hand) and hand[r][c] == "h") for c, value in enumerate(row)]
        for r, row in enumerate(rows)
    ]


def draw_page(
    entries: Entries,
    look: Look,
    rng: Generator,
    writer: Writer | None = None,
    *,
    cell: int = 48,
    margin: float = 1.0,
    heading: str = "",
) -> Picture:
    """The grid with `margin` cells of paper round it, and with a `heading` also some text below."""
    canvas = Canvas((len(entries), len(entries[0])), cell, margin, look.ground)
    draw_board(canvas, entries, look, rng)
    draw_symbols(canvas, entries, look, rng)
    if writer:
        draw_handwriting(canvas, entries, writer, rng)
    if heading:
        surround(canvas, heading, look)
    return Picture.of(canvas)


def draw_board(canvas: Canvas, entries: Entries, look: Look, rng: Generator) -> None:
    """The paper, its tiles and its lines."""
    if look.backdrop:
        backdrop(canvas, look.backdrop, rng)
    if look.squared:
        _square_the_paper(canvas, look.squared, rng)
    tiles: dict[Colour, Piece] = {}
    for r, c in np.ndindex(canvas.shape):
        if colour := _tile_colour(entries[r][c], (r + c) % 2 == 1, look, rng):
            canvas.stamp(tiles.get(colour) or tiles.setdefault(colour, _tile(colour, look)), (r, c))
    wear(canvas, look, rng)
    _rule(canvas, look, rng)


def draw_symbols(canvas: Canvas, entries: Entries, look: Look, rng: Generator) -> None:
    pieces = {**_plain_discs(look), "■": [()], "□": [()], **look.pieces}
    for at in np.ndindex(canvas.rows, canvas.columns):
        entry = entries[at[0]][at[1]]
        text = "" if entry.by_hand else entry.text
        canvas.stamp(look.clue_ground if entry.is_clue and look.clue_ground else look.under.get(text, ()), at)
        if look.numbering:
            number = canvas.lettering(str(1 + at[0] * canvas.columns + at[1]), look.font, look.numbering)
            canvas.paint(number, (at[0] - 0.33, at[1] - 0.29), look.ink)
        if text in pieces:
            piece = pieces[text][int(rng.integers(len(pieces[text])))]
            ink = entry.is_clue and look.clue_ink
            canvas.stamp(tuple(replace(layer, colour=ink) for layer in piece) if ink else piece, at)
        elif text:
            _print(canvas, at, entry, look, rng)
        if entry.is_clue:
            canvas.stamp(look.clue_badge, at)


def draw_handwriting(canvas: Canvas, entries: Entries, writer: Writer, rng: Generator) -> None:
    for r, c in np.ndindex(canvas.shape):
        if (entry := entries[r][c]).by_hand and entry.text:
            pen = entry.pen or writer
            if entry.scale < 1:
                pen = replace(pen, size=pen.size * entry.scale, scatter=0.03, drift=(0, 0))
            write_entry(canvas, (r, c), entry.text, entry.habit, pen, rng)


def surround(canvas: Canvas, heading: str, look: Look) -> None:
    lines = textwrap.wrap(PROSE, 6 * canvas.columns)[:2]
    below = [(text, 0.19, canvas.rows - 0.1 + 0.38 * index) for index, text in enumerate(lines)]
    for text, height, row in [(heading, 0.42, -1), *below]:
        ink = canvas.lettering(text, look.font, height)
        canvas.paint(ink, (row, ink.shape[1] / canvas.cell / 2 - 0.5), look.ink)


def _tile_colour(entry: Entry, odd: bool, look: Look, rng: Generator) -> Colour | None:
    if entry.text in look.faces:
        return look.faces[entry.text]
    if entry.text in ("■", "□") and entry.text not in look.pieces:
        return look.squares[entry.text == "□"]
    if look.tints and (entry.is_clue if look.tinted == "clues" else rng.random() < 0.35):
        return look.tints[rng.integers(len(look.tints))]
    return look.chequer if odd and look.chequer else look.tile


def _tile(colour: Colour, look: Look) -> Piece:
    mask, size = shapes.square(look.tile_rounding), 1 - look.tile_gap
    outline = [Layer(shapes.rim(mask, look.tile_outline), look.line_colour, size)] if look.tile_outline else []
    shadow = [Layer(mask * 0.4, BLACK, size, (look.tile_shadow, look.tile_shadow / 2))] if look.tile_shadow else []
    return *shadow, Layer(mask, colour, size), *outline


def _plain_discs(look: Look) -> dict[str, Sequence[Piece]]:
    """Print has no white ink, so there a white disc is an outline."""
    edge = grey(90) if sum(look.ground) < 200 else look.ink if look.specks else BLACK
    outline = Layer(shapes.rim(shapes.DISC, look.disc_outline / look.disc_size), edge, look.disc_size)
    black, white = (look.ink, look.ground) if look.specks else (BLACK, WHITE)
    return {s: [(Layer(shapes.DISC, colour, look.disc_size), outline)] for s, colour in (("●", black), ("○", white))}


def _rule(canvas: Canvas, look: Look, rng: Generator) -> None:
    for axis, cells in enumerate(canvas.shape):
        for line in range(cells + 1):
            thick = line in (0, cells) or (look.box and line % look.box == 0 and look.frame_width)
            if width := look.frame_width if thick else look.line_width:
                ink = canvas.bar(canvas.shape[1 - axis] + look.frame_width + 8 * look.waver, width)
                ink = ink if thick else ink * look.line_strength
                if look.dashes and not thick:
                    period, share = look.dashes
                    along = (np.arange(ink.shape[1]) - ink.shape[1] / 2) / canvas.cell + canvas.shape[1 - axis] / 2
                    ink = ink * ((along / period + share / 2) % 1 < share)
                ink = _wavering(ink, look.waver * canvas.cell, rng) if look.waver else ink
                at = line - 0.5, canvas.middle[1 - axis]
                canvas.paint(ink.T if axis else ink, at[::-1] if axis else at, look.line_colour)


def _wavering(bar: np.ndarray, reach: float, rng: Generator) -> np.ndarray:
    bar = np.pad(bar, ((12, 12), (0, 0)))
    drift = cv2.resize(rng.normal(0, reach, (1, 8)), (bar.shape[1], 1), interpolation=cv2.INTER_CUBIC)
    ys, xs = np.indices(bar.shape, np.float32)
    return cv2.remap(bar, xs, ys + np.float32(drift), cv2.INTER_LINEAR)


def _square_the_paper(canvas: Canvas, squares: float, rng: Generator) -> None:
    colour = ((120, 160, 215), (150, 150, 160), (150, 130, 200))[rng.integers(3)]
    ink = canvas.bar(max(canvas.shape) + 4, rng.uniform(0.012, 0.035)) * rng.uniform(0.3, 0.9)
    lined = squares % 1 and rng.random() < 0.4
    for place in np.arange(-2 * round(squares), (max(canvas.shape) + 2) * squares) / squares - 0.5:
        canvas.stain(ink, (place, canvas.middle[1]), colour)
        if not lined:
            canvas.stain(ink.T, (canvas.middle[0], place), colour)


def _print(canvas: Canvas, at: Place, entry: Entry, look: Look, rng: Generator) -> None:
    text = entry.text
    ink = (entry.played and look.played_ink) or look.inks.get(text, look.ink)
    ink = (entry.is_clue and look.clue_ink) or ink
    font = (entry.played and look.played_font) or look.font
    bare = text == "1" and look.bare_ones
    height = min(look.symbol_height, 1.1 / len(text))
    mask = canvas.lettering("l" if bare else text, font, height, look.symbol_stretch)
    if bare:
        mask = np.ones((len(mask), max(1, round(mask.sum(axis=1)[len(mask) // 2]))), np.float32)
    if look.symbol_pixels:
        blocks = max(2, round(look.symbol_pixels * mask.shape[1] / len(mask))), look.symbol_pixels
        coarse = cv2.resize(mask, blocks, interpolation=cv2.INTER_AREA)
        mask = cv2.resize(np.float32(coarse > 0.4 * coarse.max()), mask.shape[::-1], interpolation=cv2.INTER_NEAREST)
    if text == "0" and look.zero_mark:
        size, reach = np.array(mask.shape[::-1]), 0.25 if look.zero_mark == "slash" else 0.02
        ends = [(size * (0.5 + side * np.array([reach, -reach]))).astype(int).tolist() for side in (-1, 1)]
        cv2.line(mask, ends[0], ends[1], 1, max(1, len(mask) // 9))
    mask = _restyled(mask, look, rng)
    place = at[0] + look.symbol_offset[0], at[1] + look.symbol_offset[1]
    if look.symbol_edge:
        canvas.paint(cv2.dilate(np.pad(mask, 2), np.ones((3, 3), np.uint8)), place, look.symbol_edge)
    canvas.paint(mask, place, ink)


def _restyled(mask: np.ndarray, look: Look, rng: Generator) -> np.ndarray:
    if look.symbol_slant:
        spare = round(look.symbol_slant * len(mask))
        mask = cv2.warpAffine(
            mask, np.array([[1, -look.symbol_slant, spare], [0, 1, 0]]), (mask.shape[1] + spare, len(mask))
        )
    if look.symbol_weight:
        reach = max(1, round(look.symbol_weight * len(mask)))
        thin = np.pad(mask, reach)
        mask = cv2.dilate(thin, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2))
        mask = mask - thin if look.symbol_hollow else mask
    if look.symbol_wear:
        mask = mask * (1 - look.symbol_wear * (0.4 + waves(mask.shape, 7, rng)).clip(0, 1))
    return mask
