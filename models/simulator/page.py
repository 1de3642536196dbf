"""Draw a grid of symbols flat on a page."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.fonts import GLYPH_HEIGHT, glyph
from models.simulator.look import BLACK, WHITE, Colour, Look
from models.simulator.pen import Writer

SCRIBBLE, CANDIDATES = "#", "?"
_SYMBOLS = {"digits": "01", "xo": "OX", "discs": "●○", "squares": "■□"}
_RULES = "Fill every empty cell by logic alone. There is just 1 solution: find it tomorrow on page 10."


@dataclass(frozen=True)
class Entry:
    """What a cell shows: nothing, printed text, one of ● ○ ■ □ · ☾ ★, or by hand also SCRIBBLE or CANDIDATES."""

    text: str = ""
    by_hand: bool = False


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: np.ndarray  # height × width × 3, uint8, RGB
    mesh: np.ndarray  # (rows + 1) × (columns + 1) × 2
    signed: frozenset[tuple[int, int]] = frozenset()  # cells with a Tango sign on a side


def entries_of(rows: Sequence[str], style: str = "digits", hand: Sequence[str] = ()) -> list[list[Entry]]:
    """Rows as the report gives them, in a style's symbols. Any other character stands for itself."""
    symbols = dict(zip("01.", [*_SYMBOLS[style], ""], strict=True))
    return [
        [Entry(symbols.get(value, value), bool(hand) and hand[r][c] == "h") for c, value in enumerate(row)]
        for r, row in enumerate(rows)
    ]


def draw_page(
    entries: Sequence[Sequence[Entry]],
    look: Look,
    rng: Generator,
    writer: Writer | None = None,
    *,
    cell: int = 48,
    margin: float = 1.0,
    heading: str = "",
) -> Picture:
    """The grid with `margin` cells of paper round it, and with a `heading` also some text below."""
    page = _Page(len(entries), len(entries[0]), cell, margin, look, rng)
    cells = [((r, c), entry) for r, row in enumerate(entries) for c, entry in enumerate(row)]
    for at, entry in cells:
        page.tile(at, entry)
    page.wear(writer or Writer.random(rng))
    page.rule()
    for at, entry in cells:
        if entry.text and entry.by_hand and writer:
            page.write(at, entry.text, writer)
        elif entry.text:
            page.print(at, entry.text)
    if heading:
        page.surround(heading)
    signed = page.sign()
    return Picture(page.pixels.clip(0, 255).astype(np.uint8), page.mesh, signed)


class _Page:
    def __init__(self, rows: int, columns: int, cell: int, margin: float, look: Look, rng: Generator) -> None:
        self.rows, self.columns, self.cell, self.look, self.rng = rows, columns, cell, look, rng
        self.edge = round(margin * cell)
        self.pixels = np.empty((rows * cell + 2 * self.edge, columns * cell + 2 * self.edge, 3), np.float32)
        self.pixels[:] = np.tile(np.array(look.ground, np.float32), (self.pixels.shape[1], 1))
        self.mesh = np.dstack(np.meshgrid(np.arange(columns + 1.0), np.arange(rows + 1.0))) * cell + self.edge

    def paint(self, ink: np.ndarray, at: tuple[float, float], colour: Colour) -> None:
        """Lay float `ink` with its middle on the middle of the (perhaps fractional) cell `at`."""
        top, left = (round(self.edge + (at[axis] + 0.5) * self.cell - ink.shape[axis] / 2) for axis in (0, 1))
        ink = ink[max(0, -top) :, max(0, -left) :]
        top, left = max(0, top), max(0, left)
        part = self.pixels[top : top + ink.shape[0], left : left + ink.shape[1]]
        part += ink[: part.shape[0], : part.shape[1], None] * (np.array(colour, np.float32) - part)

    def lettering(self, text: str, height: float) -> np.ndarray:
        mask = glyph(self.look.font, text)
        scale = height * self.cell / GLYPH_HEIGHT
        size = max(1, round(mask.shape[1] * scale * self.look.symbol_stretch)), max(1, round(mask.shape[0] * scale))
        return cv2.resize(mask, size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255

    def blob(self, size: float, rounding: float = 0.5) -> np.ndarray:
        return _rounded_square(self.cell, round(size, 3), round(rounding, 2))

    def tile(self, at: tuple[int, int], entry: Entry) -> None:
        look, colour = self.look, self.look.tile
        is_clue = bool(entry.text) and not entry.by_hand
        if entry.text in ("■", "□"):
            colour = look.squares[entry.text == "□"]
        elif look.tints and (is_clue if look.tinted == "clues" else self.rng.random() < 0.35):
            colour = look.tints[self.rng.integers(len(look.tints))]
        if colour is not None:
            if look.tile_outline:
                self.paint(self.blob(1 - look.tile_gap, look.tile_rounding), at, look.line_colour)
            self.paint(self.blob(1 - look.tile_gap - 2 * look.tile_outline, look.tile_rounding), at, colour)
        if look.bevels and self.rng.random() < look.bevels:
            size, rounding = self.rng.uniform(0.72, 1), min(look.tile_rounding, 0.2)
            frame = self.blob(size, rounding) - self.blob(size - self.rng.uniform(0.04, 0.14), rounding)
            self.paint(frame * self.rng.uniform(0.2, 1), at, tuple(self.rng.uniform(0, 255, 3)))

    def rule(self) -> None:
        look = self.look
        for axis, cells in enumerate((self.rows, self.columns)):
            for line in range(cells + 1):
                thick = line in (0, cells) or (look.box and line % look.box == 0)
                width = self.cell * (look.frame_width if thick else look.line_width)
                if width:
                    profile = (width / 2 + 0.5 - np.abs(np.arange(-11.5, 12))).clip(0, min(1, width))
                    across = (self.columns, self.rows)[axis]
                    ink = np.tile(np.float32(profile[profile > 0]), (round((across + look.frame_width) * self.cell), 1))
                    at = (line - 0.5, across / 2 - 0.5)
                    self.paint(ink if axis else ink.T, at[::-1] if axis else at, look.line_colour)

    def print(self, at: tuple[int, int], text: str) -> None:
        look, rng = self.look, self.rng
        ink = look.second_ink if look.second_ink and rng.random() < 0.5 else look.ink
        if text in "●○":
            outline = (90.0, 90.0, 90.0) if sum(look.ground) < 200 else BLACK
            self.paint(self.blob(look.disc_size), at, outline)
            self.paint(self.blob(look.disc_size - 2 * look.disc_outline), at, BLACK if text == "●" else self._white())
        elif text == "·":
            self.paint(self.blob(look.symbol_height * 0.2 + 0.07, look.disc_size - 0.45), at, ink)
        elif text in "☾★":
            self.paint(self._icon(text), at, ink)
        elif text not in "■□":
            mask = self.lettering("l" if text == "1" and look.bare_ones else text, look.symbol_height)
            if text == "1" and look.bare_ones:
                mask = np.ones((len(mask), max(1, round(mask.sum(axis=1)[len(mask) // 2]))), np.float32)
            place = at[0] + look.symbol_offset[0], at[1] + look.symbol_offset[1]
            if look.symbol_edge:
                self.paint(
                    cv2.dilate(np.pad(mask, 2), np.ones((3, 3), np.uint8), iterations=2), place, look.symbol_edge
                )
            self.paint(mask, place, ink)
        if text in "●○" and look.disc_dots and rng.random() < 0.5:
            self.paint(self.blob(0.12, 0), at, (140, 140, 140))

    def _white(self) -> Colour:
        """Print has no white ink, so there a white disc is the paper."""
        return self.look.ground if self.look.specks else WHITE

    def _icon(self, text: str) -> np.ndarray:
        disc = self.blob(self.look.disc_size * 0.8)
        if text == "☾":
            return disc * (1 - np.roll(disc, (-self.cell // 8, self.cell // 6), (0, 1)))
        angles = np.arange(10) * np.pi / 5
        tips = np.column_stack([np.sin(angles), -np.cos(angles)]) * np.tile([0.5, 0.22], 5)[:, None]
        points = ((tips * self.look.disc_size + 0.5) * self.cell).astype(np.int32)
        return cv2.fillPoly(np.zeros_like(disc), [points], 1)

    def write(self, at: tuple[int, int], text: str, writer: Writer) -> None:
        rng = self.rng
        if text == CANDIDATES:
            row = rng.choice([-0.27, -0.27, 0.27])
            for symbol, column in zip(rng.choice(["01", "10", "XO"]), (-0.25, rng.uniform(0, 0.28)), strict=True):
                small = writer.write(symbol, self.cell, rng, rng.uniform(0.18, 0.28) / writer.size)
                self.paint(small, (at[0] + row, at[1] + column), writer.colour)
                if rng.random() < 0.25:
                    break
            return
        # A mistake is scribbled out, or written over twice with the other symbol.
        overwritten = text == SCRIBBLE and rng.random() < 0.35
        row, column = at + rng.normal(0, writer.scatter, 2).clip(-0.24, 0.24)
        for symbol in rng.choice(["0110", "OXX"]) if overwritten else [text]:
            self.paint(writer.write(symbol, self.cell, rng), (row, column), writer.colour)

    def wear(self, writer: Writer) -> None:
        """Show-through from the back of the page, erased marks, and specks."""
        look, rng = self.look, self.rng
        cells = self.rows * self.columns
        stain = (BLACK, BLACK, (220, 30, 60))[rng.integers(3)]
        for _ in range(rng.integers(cells) if look.ghosts else 0):
            at = tuple(rng.uniform(-0.5, (self.rows - 0.5, self.columns - 0.5)))
            if rng.random() < 0.25:
                at, ink = tuple(np.round(at)), writer.write(rng.choice(list("01X")), self.cell, rng)
                ink *= min(1, 0.2 / look.ghosts * writer.opacity) / writer.opacity
            elif rng.random() < 0.15:
                ink = np.ones(rng.permutation([self.cell // 12, self.cell * 4]), np.float32)
            else:
                text = rng.choice(_RULES.split() if rng.random() < 0.4 else list("0123456789"))
                ink = self.lettering(text, rng.uniform(0.2, 0.8))[:, :: rng.choice([-1, 1])]
            blurred = cv2.GaussianBlur(np.pad(ink, 4), (0, 0), self.cell * rng.uniform(0.015, 0.05))
            self.paint(blurred * look.ghosts * (1 if stain == BLACK else 1.5), at, stain)
        if look.back_text:
            line = np.pad(
                self.lettering(_RULES, rng.uniform(0.2, 0.55))[:, ::-1], ((2, int(rng.integers(2, 12))), (0, 0))
            )
            column = np.vstack([np.roll(line, rng.integers(999), 1) for _ in range(len(self.pixels) // len(line))])
            column = cv2.GaussianBlur(column[:, : self.pixels.shape[1]], (0, 0), self.cell * rng.uniform(0.02, 0.05))
            self.paint(column * look.back_text, (self.rows / 2 - 0.5, self.columns / 2 - 0.5), BLACK)
        for _ in range(rng.poisson(look.specks * cells)):
            speck = cv2.GaussianBlur(np.pad(rng.random(rng.integers(1, 4, 2), np.float32), 1), (3, 3), 0.6)
            self.paint(speck, tuple(rng.uniform(-0.5, (self.rows - 0.5, self.columns - 0.5))), BLACK)

    def surround(self, heading: str) -> None:
        lines = textwrap.wrap(_RULES, 6 * self.columns)[:2]
        for text, height, row in [
            (heading, 0.42, -1),
            *((t, 0.19, self.rows - 0.1 + 0.38 * i) for i, t in enumerate(lines)),
        ]:
            ink = self.lettering(text, height)
            self.paint(ink, (row, ink.shape[1] / self.cell / 2 - 0.5), self.look.ink)

    def sign(self) -> frozenset[tuple[int, int]]:
        signed: set[tuple[int, int]] = set()
        size, haloed = self.rng.uniform(0.16, 0.4), self.rng.random() < 0.6
        for _ in range(round(2 * self.look.signs * self.rows * self.columns)):
            down = int(self.rng.integers(2))
            row, column = int(self.rng.integers(self.rows - down)), int(self.rng.integers(self.columns - 1 + down))
            at = row + down / 2, column + (1 - down) / 2
            if haloed:
                self.paint(self.blob(size * 0.9), at, self.look.ground)
            self.paint(self.lettering(self.rng.choice(["=", "×"]), size), at, self.look.second_ink or self.look.ink)
            signed |= {(row, column), (row + down, column + 1 - down)}
        return frozenset(signed)


@lru_cache(maxsize=64)
def _rounded_square(cell: int, size: float, rounding: float) -> np.ndarray:
    """An antialiased shape in a cell, from its signed distance."""
    radius = size * cell * rounding
    outside = np.abs(np.arange(cell) + 0.5 - cell / 2) - (size * cell / 2 - radius)
    corner = np.hypot(outside.clip(0)[:, None], outside.clip(0))
    distance = corner + np.maximum(outside[:, None], outside).clip(max=0) - radius
    return (0.5 - distance).clip(0, 1).astype(np.float32)
