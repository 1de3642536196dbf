"""What a random page is to show, on paper or on a screen, and the truth about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from models.example import UNKNOWN, Truth
from models.grids import lettered_entries, pattern_entries, puzzle_entries, random_values
from models.photos import Photo
from models.simulator import designs, figures, shapes
from models.simulator.canvas import Canvas
from models.simulator.causes import Causes
from models.simulator.colours import WHITE, any_colour, luma, mix
from models.simulator.fonts import BUNDLED
from models.simulator.hands import HANDS, like_the_print
from models.simulator.look import Families, Layer, Look, random_print
from models.simulator.overlays import ON_ANYTHING, OVERLAYS, Overlay
from models.simulator.page import SYMBOLS, Entry, draw_handwriting, draw_symbols
from models.simulator.pen import Specimens, Writer
from models.simulator.remarks import REMARKS, Desk, doodles
from models.simulator.signs import VARIANTS, Signs, draw_signs, random_signs
from models.simulator.solver import leave_traces, second_pen, with_corrections
from models.simulator.themes import face, on_balls, random_screen, with_pictures, with_suns_and_moons
from scanner.vision.cells.vocabulary import Content, Kind, Zero

_KINDS = {
    "digits": Kind.DIGITS,
    "xo": Kind.XO,
    "discs": Kind.DISCS,
    "grey squares": Kind.GREY_TILES,
    "squares": Kind.COLOURED_TILES,
    "sun-moon": Kind.SUN_MOON,
    "symbols": Kind.SYMBOLS,
    "pictures": Kind.SYMBOLS,
    "lettered": Kind.LETTERED,
    "crossword": Kind.CROSSWORD,
    "pattern": Kind.PATTERN,
}
IN_TYPE = "digits", "xo", "symbols", "lettered"
_ONE_LIGHTNESS = 22  # colours whose luma differs by less


@dataclass(frozen=True)
class Stock:
    """What pages are made from. Training and judging each have their own."""

    families: Families = (BUNDLED,)
    specimens: Specimens = field(default_factory=Specimens)
    photos: Sequence[Photo] = ()
    causes: Causes = field(default_factory=Causes)


@dataclass(eq=False)
class Sheet:
    """A page about to be drawn."""

    style: str
    look: Look
    entries: list[list[Entry]]
    signs: Signs
    writer: Writer | None = None
    zero: Zero = Zero.RING
    pair: str = ""  # the two symbols, where they are not the style's own
    solution: Sequence[str] = ()  # where the page is a whole puzzle
    remarks: Sequence[Callable[[Desk], None]] = ()
    overlays: Sequence[Overlay] = ()

    @property
    def symbols(self) -> str:
        return self.pair or SYMBOLS.get(self.style.removeprefix("grey "), "01")

    def truth(self) -> Truth:
        truth = replace(Truth.of(self.entries, _KINDS[self.style], self.signs, self.symbols), zero=self.zero)
        texts = np.array([[entry.text for entry in row] for row in self.entries])
        truth.shapes[np.isin(texts, ("-", "·"))] = UNKNOWN
        if self.zero == Zero.RING:
            truth.set(np.isin(texts, ("-", "·")), Content.MUDDLE)
        if self.style in ("crossword", "pattern"):
            truth.contents[:], truth.shapes[:] = 0, UNKNOWN
        elif np.sum(texts != "") < 2:
            truth.kind = truth.pose = UNKNOWN
        is_alone = len({*texts.flat} - {""}) == 1
        if self.style == "squares":
            truth.either_way = is_alone or luma(self.look.squares[1]) - luma(self.look.squares[0]) < _ONE_LIGHTNESS
        elif is_alone and self.style in ("discs", "pictures") and not self.writer:
            truth.contents[texts != ""] |= 1 << Content.PRINTED_0 | 1 << Content.PRINTED_1
        return truth


def paper_sheet(stock: Stock, shape: tuple[int, int], style: str, rng: Generator) -> Sheet:
    return with_causes(_printed(stock, shape, style, any_writer(stock, rng), rng), stock.causes, rng)


def any_writer(stock: Stock, rng: Generator) -> Writer:
    writer = Writer.random(rng, stock.specimens)
    for hand in stock.causes.some(HANDS, 0.5, rng):
        writer = hand(writer, rng)
    return writer


def with_causes(sheet: Sheet, causes: Causes, rng: Generator) -> Sheet:
    """The layers that any sheet of paper may have."""
    style = sheet.style
    for design in causes.some(designs.OF_PAPER, 0.33, rng) + causes.some(designs.OF_LETTERS, 0.3, rng) * (
        style in IN_TYPE
    ):
        sheet.look = design(sheet.look, rng)
    if style in ("digits", "xo", "discs", "sun-moon", "symbols"):
        _add_strangers(sheet, causes, 0.26, rng)
        remarks = causes.some(REMARKS, 0.72 if any(e.by_hand for row in sheet.entries for e in row) else 0.25, rng)
        sheet.remarks = [remark for remark in remarks if remark is not doodles or style in ("digits", "xo", "discs")]
    sheet.overlays = causes.some(OVERLAYS, 0.8, rng)
    is_busy = sheet.overlays or sheet.look.tile or sheet.look.chequer or luma(sheet.look.ground) < 200
    if is_busy and sheet.writer and sheet.writer.depth < 0.2:  # nobody could read so faint a pencil there
        sheet.writer = replace(sheet.writer, opacity=min(1, sheet.writer.opacity * 0.2 / sheet.writer.depth))
    return sheet


def _printed(stock: Stock, shape: tuple[int, int], style: str, writer: Writer, rng: Generator) -> Sheet:
    look = random_print(rng, stock.families)
    if style == "lettered":
        return Sheet(style, look, lettered_entries(shape, rng.choice([0, 0.5]), rng), {}, writer)
    if style == "crossword":
        return _crossword(look, shape, writer, rng)
    values = random_values(shape, rng)
    if style == "grey squares":  # as Unruly prints them: a dot marks a white square
        dot = Layer(shapes.DISC, look.ink, rng.uniform(0.12, 0.25))
        look = replace(look, squares=(look.ink, look.ground), pieces={"□": [(dot,)]}, tints=())
        entries = puzzle_entries(values, "■□", rng.uniform(0.2, 0.5), rng.choice([0, rng.random()]), True, rng)
        return Sheet(style, look, entries, {}, writer)
    if rng.random() < {"discs": 0.6, "xo": 0.3}.get(style, 0.15):
        writer = like_the_print(writer, look, look.disc_size if style == "discs" else look.symbol_height, rng)
    writer = replace(writer, shades=rng.random() < 0.25)
    if style == "sun-moon":
        look = with_suns_and_moons(look, rng)
    elif style != "symbols" and rng.random() < 0.12 * stock.causes.rate:  # an app's board, printed out
        screen = random_screen(style, rng, stock.families)
        look = screen if min(map(luma, (face(screen), *screen.tints, screen.chequer or WHITE))) > 165 else look
    signs = _signs(values, 0.8 if style == "sun-moon" else 0.17, rng)
    copied = rng.random() < 0.11
    clues = 0 if copied else rng.uniform(0.08 if signs else 0.16, 0.45) if rng.random() < 0.97 else 1
    filled = rng.uniform(0.2, 1) if copied else rng.choice([0, 0, 0.03, 0.06, 1, *rng.uniform(0.1, 1, 8)])
    if copied and rng.random() < 0.85:
        look = ruled_by_hand(look, writer, rng)
    if rng.random() < 0.02:  # an empty table
        clues = filled = 0
    sheet = Sheet(style, look, [], signs, writer)
    if style == "symbols":
        sheet.pair = take_up(sheet, figures.random_pair(stock.causes, rng), rng)
        filled *= copied or rng.random() < 0.7
    sheet.entries = puzzle_entries(values, sheet.symbols, clues, filled, True, rng)
    if style != "symbols":
        add_habits(sheet, two_pens=rng.random() < (0.5 if copied else 0.17), rng=rng)
    return sheet


def screen_sheet(stock: Stock, shape: tuple[int, int], style: str, rng: Generator) -> Sheet:
    sheet, causes = _shown(stock, shape, style, rng), stock.causes
    if style in ("digits", "xo", "lettered") and rng.random() < 0.24:  # a typeset table in small print, or a terminal
        small = replace(random_print(rng, stock.families), ground=WHITE, ghosts=0, back_text=0, specks=0, tints=())
        table = replace(small, symbol_height=rng.uniform(0.12, 0.28), line_width=rng.uniform(0.01, 0.03))
        sheet.look = table if rng.random() < 0.65 or sheet.signs else designs.as_a_terminal(sheet.look, rng)
    else:
        is_plain_type = style in IN_TYPE and not (sheet.look.faces or sheet.look.under or sheet.look.pieces)
        for design in causes.some(designs.OF_LETTERS, 0.2, rng) * is_plain_type + causes.some(
            designs.OF_SCREENS, 0.23, rng
        ):
            sheet.look = design(sheet.look, rng)
    if style in ("digits", "xo", "symbols"):
        _add_strangers(sheet, causes, 0.14, rng)
    sheet.overlays = causes.some(ON_ANYTHING, 0.15, rng)
    return sheet


def _shown(stock: Stock, shape: tuple[int, int], style: str, rng: Generator) -> Sheet:
    as_style = "squares" if style == "pattern" else "digits" if style in ("lettered", "symbols", "pictures") else style
    look = random_screen(as_style, rng, stock.families)
    if style == "pattern":
        entries = pattern_entries(shape, rng)
        if rng.random() < 0.4:  # a heat map, a palette or a gallery
            base, icons = any_colour(rng), rng.random() < 0.5
            masks = [shapes.emblem(rng) if icons else shapes.square() for _ in range(12)]
            many = [(Layer(mask, mix(base, any_colour(rng), rng.random()), 0.9 - 0.2 * icons),) for mask in masks]
            look = replace(look, pieces=dict.fromkeys("■□", many))
        return Sheet(style, look, entries, {})
    if style == "lettered":
        entries, look = lettered_entries(shape, 0, rng), replace(look, faces={}, under={}, inks={})
        texts = sorted({entry.text for row in entries for entry in row} - {""})
        return Sheet(style, on_balls(look, texts, rng) if rng.random() < 0.3 else look, entries, {})
    values = random_values(shape, rng)
    signs = _signs(values, 0.88 if style == "sun-moon" else 0.22, rng)
    if style == "sun-moon" and rng.random() < 0.55 and not (look.faces or look.chequer):
        under = look.tile or look.ground
        shade = mix(under, (128, 122, 110), rng.uniform(0.09, 0.3))
        look = replace(look, tints=look.tints or (shade,), tinted="clues")
    sheet = Sheet(style, look, [], signs)
    if style == "pictures":
        sheet.pair, sheet.look = "ab", with_pictures(look, "ab", rng)
    elif style == "symbols":
        pair = figures.random_pair(stock.causes, rng)
        names = {"0": pair[0].text, "1": pair[1].text, "": ""}
        keyed = {
            part: {names[key]: value for key, value in vars(look)[part].items()} for part in ("inks", "faces", "under")
        }
        sheet.look = replace(look, inks=keyed["inks"], faces=keyed["faces"], under=keyed["under"])
        sheet.pair = take_up(sheet, pair, rng)
    clues = rng.uniform(0.04 if signs else 0.15, 0.45)
    sheet.entries = puzzle_entries(
        values, sheet.symbols, clues, rng.choice([0, 0, 0, 1, 1, *rng.random(3)]), False, rng
    )
    if signs and "squares" not in style and rng.random() < 0.13:  # with signs, all clues may be of one symbol
        alike = sheet.symbols[rng.integers(2)]
        sheet.entries = [[e if e.is_clue and e.text == alike else Entry() for e in row] for row in sheet.entries]
    return sheet


def take_up(sheet: Sheet, new: Sequence[figures.Figure], rng: Generator) -> str:
    """Teach the sheet's press and its writer some figures. Returns their texts."""
    look = sheet.look
    size = min(0.85, max(0.3, look.symbol_height * rng.uniform(1, 1.3)))
    drawn = {f.text: [(Layer(f.mask, look.inks.get(f.text, look.ink), size),)] for f in new if f.mask is not None}
    sheet.look = replace(look, pieces={**look.pieces, **drawn})
    if sheet.writer:
        known = {*"01OX", *sheet.writer.specimens.paths}
        traced = {figure.text: figure.traced() for figure in new if figure.text not in known}
        sheet.writer = replace(sheet.writer, figures={**sheet.writer.figures, **traced})
    return "".join(figure.text for figure in new)


def _add_strangers(sheet: Sheet, causes: Causes, usual: float, rng: Generator) -> None:
    """A few marks that are neither symbol, alike or not."""
    for family in causes.some(figures.FIGURES, usual, rng)[:2]:
        by_hand = bool(sheet.writer) and family not in figures.LIKE_DOODLES and rng.random() < causes.strange_writing
        cells = [
            (r, c) for r, row in enumerate(sheet.entries) for c, e in enumerate(row) if e.text and e.by_hand == by_hand
        ]
        if len(cells) > 4 and (figure := family(rng)).text not in sheet.symbols + figures.LIKE_OURS * by_hand:
            for r, c in rng.permutation(cells)[: min(len(cells) // 4, rng.integers(1, 4))]:
                sheet.entries[r][c] = Entry(figure.text, by_hand)
            take_up(sheet, [figure], rng)


def draw_ink(canvas: Canvas, sheet: Sheet, rng: Generator) -> None:
    draw_symbols(canvas, sheet.entries, sheet.look, rng)
    if sheet.signs:
        draw_signs(canvas, sheet.signs, sheet.look, rng)
    if writer := sheet.writer:
        for remark in sheet.remarks:
            pen = writer if rng.random() < 0.7 else Writer.random(rng)
            remark(Desk(canvas, sheet.entries, replace(pen, size=writer.size, width=min(0.08, pen.width)), rng))
        leave_traces(canvas, sheet.entries, SYMBOLS["xo" if sheet.style == "xo" else "digits"], writer, rng)
        draw_handwriting(canvas, sheet.entries, writer, rng)
    is_faint = writer and writer.depth < 0.22 and any(entry.by_hand for row in sheet.entries for entry in row)
    for overlay in sheet.overlays:
        overlay(canvas, sheet.look.font, 0.6 if is_faint or "squares" in sheet.style else 1, rng)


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
        stray = str(rng.choice(list("--··✓" + "2358" * bool(writer.specimens.paths))))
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
