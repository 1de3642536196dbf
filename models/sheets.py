"""What a random page is to show, on paper or on a screen, and the truth about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from models.example import UNKNOWN, Truth
from models.grids import lettered_entries, pattern_entries, puzzle_entries, random_values
from models.photos import Photo
from models.simulator import shapes
from models.simulator.canvas import Canvas
from models.simulator.colours import WHITE, any_colour, mix
from models.simulator.fonts import BUNDLED
from models.simulator.look import Families, Layer, Look, random_print
from models.simulator.page import SYMBOLS, Entry, draw_handwriting, draw_symbols
from models.simulator.pen import Specimens, Writer
from models.simulator.signs import VARIANTS, Signs, draw_signs, random_signs
from models.simulator.solver import leave_traces, second_pen, with_corrections
from models.simulator.themes import random_screen, with_suns_and_moons
from scanner.vision.cells.vocabulary import Content, Kind, Zero

_KINDS = {
    "digits": Kind.DIGITS,
    "xo": Kind.XO,
    "discs": Kind.DISCS,
    "grey squares": Kind.GREY_TILES,
    "squares": Kind.COLOURED_TILES,
    "sun-moon": Kind.SUN_MOON,
    "lettered": Kind.LETTERED,
    "crossword": Kind.CROSSWORD,
    "pattern": Kind.PATTERN,
}


@dataclass(frozen=True)
class Stock:
    """What pages are made from. Training and judging each have their own."""

    families: Families = (BUNDLED,)
    specimens: Specimens = field(default_factory=Specimens)
    photos: Sequence[Photo] = ()


@dataclass(eq=False)
class Sheet:
    """A page about to be drawn."""

    style: str
    look: Look
    entries: list[list[Entry]]
    signs: Signs
    writer: Writer | None = None
    zero: Zero = Zero.RING

    def truth(self) -> Truth:
        truth = replace(Truth.of(self.entries, _KINDS[self.style], self.signs), zero=self.zero)
        texts = np.array([[entry.text for entry in row] for row in self.entries])
        if self.zero == Zero.RING:
            truth.set(np.isin(texts, ("-", "·")), Content.MUDDLE)
        if self.style in ("crossword", "pattern"):
            truth.contents[:] = 0
        elif np.sum(texts != "") < 2:
            truth.kind = truth.pose = UNKNOWN
        return truth


def paper_sheet(stock: Stock, shape: tuple[int, int], style: str, rng: Generator) -> Sheet:
    look, writer = random_print(rng, stock.families), Writer.random(rng, stock.specimens)
    if style == "lettered":
        return Sheet(style, look, lettered_entries(shape, rng.choice([0, 0.5]), rng), {}, writer)
    if style == "crossword":
        return _crossword(look, shape, writer, rng)
    values = random_values(shape, rng)
    if style == "grey squares":  # as Unruly prints them: a dot marks a white square
        dot = Layer(shapes.DISC, look.ink, rng.uniform(0.12, 0.25))
        look = replace(look, squares=(look.ink, look.ground), pieces={"□": [(dot,)]}, tints=())
        return Sheet(style, look, puzzle_entries(values, "squares", rng.uniform(0.2, 0.5), 0, False, rng), {})
    if style == "discs" and rng.random() < 0.6:  # people copy the printed discs' size, often in black
        writer = replace(writer, size=min(0.8, look.disc_size * rng.uniform(0.8, 1.05)))
        writer = replace(writer, colour=look.ink, opacity=rng.uniform(0.85, 1)) if rng.random() < 0.4 else writer
    if style == "sun-moon":
        look = with_suns_and_moons(look, rng)
    signs = _signs(values, 0.8 if style == "sun-moon" else 0.17, rng)
    copied = rng.random() < 0.13
    clues = 0 if copied else rng.uniform(0.08 if signs else 0.16, 0.45) if rng.random() < 0.97 else 1
    filled = rng.uniform(0.2, 1) if copied else rng.choice([0, 0, 0.03, 0.06, 1, *rng.uniform(0.1, 1, 8)])
    if copied and rng.random() < 0.85:
        look = ruled_by_hand(look, writer, rng)
    sheet = Sheet(style, look, puzzle_entries(values, style, clues, filled, True, rng), signs, writer)
    add_habits(sheet, two_pens=rng.random() < (0.5 if copied else 0.17), rng=rng)
    return sheet


def screen_sheet(stock: Stock, shape: tuple[int, int], style: str, rng: Generator) -> Sheet:
    look = random_screen({"lettered": "digits", "pattern": "squares"}.get(style, style), rng, stock.families)
    if style == "pattern":
        entries = pattern_entries(shape, rng)
        if rng.random() < 0.4:  # a heat map, a palette or a gallery
            base, icons = any_colour(rng), rng.random() < 0.5
            masks = [shapes.emblem(rng) if icons else shapes.square() for _ in range(12)]
            many = [(Layer(mask, mix(base, any_colour(rng), rng.random()), 0.9 - 0.2 * icons),) for mask in masks]
            look = replace(look, pieces=dict.fromkeys("■□", many))
        return Sheet(style, look, entries, {})
    if style == "lettered":
        return Sheet(style, replace(look, faces={}, under={}), lettered_entries(shape, 0, rng), {})
    values = random_values(shape, rng)
    signs = _signs(values, 0.88 if style == "sun-moon" else 0.22, rng)
    if style == "sun-moon" and rng.random() < 0.55 and not (look.faces or look.chequer):
        under = look.tile or look.ground
        shade = mix(under, (128, 122, 110), rng.uniform(0.09, 0.3))
        look = replace(look, tints=look.tints or (shade,), tinted="clues")
    clues = rng.uniform(0.04 if signs else 0.15, 0.45)
    filled = rng.choice([0, 0, 0, 1, 1, *rng.random(3)])
    return Sheet(style, look, puzzle_entries(values, style.removeprefix("grey "), clues, filled, False, rng), signs)


def draw_ink(canvas: Canvas, sheet: Sheet, rng: Generator) -> None:
    draw_symbols(canvas, sheet.entries, sheet.look, rng)
    if sheet.signs:
        draw_signs(canvas, sheet.signs, sheet.look, rng)
    if sheet.writer:
        leave_traces(canvas, sheet.entries, SYMBOLS["xo" if sheet.style == "xo" else "digits"], sheet.writer, rng)
        draw_handwriting(canvas, sheet.entries, sheet.writer, rng)


def _signs(values: np.ndarray, chance: float, rng: Generator) -> Signs:
    signs = random_signs(values, rng.uniform(0.08, 0.36), rng) if rng.random() < chance else {}
    if signs and rng.random() < 0.1:
        foreign = VARIANTS[rng.integers(len(VARIANTS))]
        return {at: str(rng.choice(list(foreign))) for at in signs}
    return signs


def add_habits(sheet: Sheet, two_pens: bool, rng: Generator) -> None:
    writer = sheet.writer
    assert writer
    written = [(r, c) for r, row in enumerate(sheet.entries) for c, entry in enumerate(row) if entry.by_hand]
    zeros = [(r, c) for r, c in written if sheet.entries[r][c].text in "0O"]
    changes: dict[tuple[int, int], Entry] = {}
    if (way := rng.random()) < 0.1 and len(zeros) >= 3 and len(zeros) < len(written):
        sheet.zero, shape = ((Zero.DASH, "-"), (Zero.DOT, "·"))[rng.integers(2)]
        changes = dict.fromkeys(zeros, Entry(shape, by_hand=True))
    elif way < 0.17 and written:  # a stray mark
        stray = str(rng.choice(list("--··✓" + "2345789" * bool(writer.specimens.paths))))
        changes = {written[rng.integers(len(written))]: Entry(stray, by_hand=True)}
    for (r, c), entry in changes.items():
        sheet.entries[r][c] = entry
    if two_pens:
        pen, share = second_pen(writer, rng), rng.uniform(0.2, 0.7)
        for r, c in written:
            sheet.entries[r][c] = replace(sheet.entries[r][c], pen=pen if rng.random() < share else None)
    if not changes and rng.random() < 0.48:
        sheet.entries = with_corrections(sheet.entries, rng)


def ruled_by_hand(look: Look, writer: Writer, rng: Generator) -> Look:
    pen = writer if rng.random() < 0.7 else Writer.random(rng)
    return replace(
        look,
        line_colour=mix(look.ground, pen.colour, max(0.5, pen.opacity)),
        line_width=0.7 * pen.width,
        frame_width=0.7 * pen.width,
        box=0,
        tints=(),
        waver=rng.uniform(0.005, 0.04),
        squared=rng.choice([0, 1, 2, 2, 2, 3, rng.uniform(1.1, 2.9)]),
    )


def _crossword(look: Look, shape: tuple[int, int], writer: Writer, rng: Generator) -> Sheet:
    black, numbered = rng.uniform(0.12, 0.35), rng.choice([0, 0.3])
    texts = rng.choice(["■", "?", ""], shape, p=[black, numbered, 1 - black - numbered])
    entries = [[Entry(str(rng.integers(1, 40)) if text == "?" else str(text)) for text in row] for row in texts]
    look = replace(look, squares=(look.ink, WHITE), symbol_height=0.2, symbol_offset=(-0.28, -0.25), tints=())
    return Sheet("crossword", look, entries, {}, writer)
