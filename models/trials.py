"""Whole random pictures with their truth, for judging the scanner from pixels to report. Training sees none of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from models.sheets import Sheet, Stock, add_habits, any_writer, draw_ink, ruled_by_hand, take_up, with_causes
from models.simulator import figures, framing, habits
from models.simulator.camera import Shot, photograph, rescale
from models.simulator.canvas import Canvas
from models.simulator.covers import COVERS, cover
from models.simulator.look import Look, random_print
from models.simulator.overlays import shadows
from models.simulator.page import Entry, Picture, draw_board, entries_of, surround
from models.simulator.pen import Writer
from models.simulator.scenes import Position
from models.simulator.signs import random_signs
from models.simulator.themes import random_screen

_CELL = 64


@dataclass(frozen=True, eq=False)
class Trial:
    """`puzzles` are as in a `labels.jsonl`: none, where the picture must be refused."""

    pixels: np.ndarray
    puzzles: list[dict[str, Any]]


def _position(rng: Generator, filled: float = 0, largest: int = 14) -> Position:
    size = 2 * int(rng.integers(3, largest // 2 + 1))
    return Position.new(size, int(rng.integers(2**31)), filled, int(rng.integers(4)))


def _on_paper(stock: Stock, position: Position, rng: Generator) -> Sheet:
    style = str(rng.choice(["digits", "digits", "xo", "discs"]))
    look = random_print(rng, stock.families)
    look = replace(look, symbol_height=max(0.35, look.symbol_height))
    entries, writer = entries_of(position.rows, style, position.hand), Writer.random(rng, stock.specimens)
    return Sheet(style, look, entries, {}, writer, solution=position.solution.rows)


def _drawn(sheet: Sheet, rng: Generator) -> Canvas:
    canvas = Canvas((len(sheet.entries), len(sheet.entries[0])), _CELL, 1.7, sheet.look.ground)
    draw_board(canvas, sheet.entries, sheet.look, rng)
    draw_ink(canvas, sheet, rng)
    if not sheet.look.squared:
        surround(canvas, "Binairo", sheet.look)
    return canvas


def _photo(page: Picture, rng: Generator) -> Picture:
    return photograph(page, replace(Shot.random(rng, rng.uniform(0.6, 1.1)), border=0.08), rng)


def _label(sheet: Sheet, covered: np.ndarray | None = None) -> dict[str, Any]:
    """A cell that no person could read accepts any reading."""
    values = {"": ".", "-": "0", "·": "0", **dict(zip(sheet.symbols, "01", strict=True))}
    rows = np.array([[values.get(entry.text, "?") for entry in row] for row in sheet.entries])
    rows[np.isin([[entry.habit for entry in row] for row in sheet.entries], (habits.CROSSED_OUT, habits.MUDDLED))] = "?"
    rows[np.isin([[entry.text for entry in row] for row in sheet.entries], ("-", "·")) & (not sheet.zero)] = "?"
    if covered is not None:
        rows[covered > 0.08] = "?"
    hand = ["".join(".h"[entry.by_hand] for entry in row) for row in sheet.entries]
    signs = [
        {"cells": [[int(r), int(c)], [int(r + 0.5), int(c + 0.5)]], "kind": "same" if sign == "=" else "differ"}
        for (r, c), sign in sheet.signs.items()
    ]
    hidden = [] if covered is None else np.argwhere(covered > 0.8).tolist()
    label = {"rows": ["".join(row) for row in rows], "hand": hand, "signs": signs, "hidden": hidden}
    return label | {"solution": list(sheet.solution)}


def _photographed(sheet: Sheet, rng: Generator) -> Trial:
    return Trial(_photo(Picture.of(_drawn(sheet, rng)), rng).pixels, [_label(sheet)])


def printed(stock: Stock, rng: Generator) -> Trial:
    return _photographed(replace(_on_paper(stock, _position(rng), rng), writer=None), rng)


def half_solved(stock: Stock, rng: Generator) -> Trial:
    """With corner notes, erasures and tallies now and then."""
    return _photographed(_on_paper(stock, _position(rng, rng.uniform(0.3, 1)), rng), rng)


def untidy(stock: Stock, rng: Generator) -> Trial:
    """With corrections, stray marks, a second pen, or something in the way."""
    sheet = _on_paper(stock, _position(rng, rng.uniform(0.3, 1), largest=10), rng)
    add_habits(sheet, two_pens=rng.random() < 0.3, rng=rng)
    canvas = _drawn(sheet, rng)
    covered = cover(canvas, rng) if rng.random() < 0.3 else None
    return Trial(_photo(Picture.of(canvas), rng).pixels, [_label(sheet, covered)])


def badly_framed(stock: Stock, rng: Generator) -> Trial:
    """In a gutter, without a frame, copied onto squared paper, or partly outside the picture."""
    position, way = _position(rng), rng.integers(4)
    sheet = _on_paper(stock, position, rng)
    if way == 0:
        page = framing.in_gutter(Picture.of(_drawn(replace(sheet, writer=None), rng)), rng.uniform(0.45, 0.9), rng)
        return Trial(_photo(page, rng).pixels, [_label(sheet)])
    if way == 1:
        return _photographed(replace(sheet, look=replace(sheet.look, frame_width=0), writer=None), rng)
    if way == 2:
        assert sheet.writer
        look = replace(ruled_by_hand(sheet.look, sheet.writer, rng), squared=rng.choice([1, 2]))
        copy = replace(sheet, look=look, entries=entries_of(position.rows, sheet.style, ["h" * 14] * 14))
        return replace(_photographed(copy, rng), puzzles=[_label(sheet)])
    photo, side = _photo(Picture.of(_drawn(sheet, rng)), rng), str(rng.choice(["top", "left", "bottom", "right"]))
    return Trial(framing.cut_off(photo, side, rng.uniform(0.8, 2.2)).pixels, [])


def _screenshot(sheet: Sheet, rng: Generator) -> Trial:
    return Trial(rescale(Picture.of(_drawn(sheet, rng)), rng.uniform(0.55, 1)).pixels, [_label(sheet)])


def _on_screen(position: Position, style: str, look: Look) -> Sheet:
    return Sheet(
        style, look, entries_of(position.rows, style.removeprefix("grey ")), {}, solution=position.solution.rows
    )


def on_screen(stock: Stock, rng: Generator) -> Trial:
    style = str(rng.choice(["digits", "xo", "discs", "grey squares", "squares"]))
    sheet = _on_screen(_position(rng), style, random_screen(style, rng, stock.families))
    return _screenshot(replace(sheet, style=style.removeprefix("grey ")), rng)


def with_signs(stock: Stock, rng: Generator) -> Trial:
    """Tango on a screen, or Binairo+ on paper."""
    position = _position(rng, largest=8)
    signs = random_signs(np.array([[*map(int, row)] for row in position.solution.rows]), rng.uniform(0.1, 0.25), rng)
    if rng.random() < 0.5:
        return _photographed(replace(_on_paper(stock, position, rng), signs=signs, writer=None), rng)
    sheet = _on_screen(position, "sun-moon", random_screen("sun-moon", rng, stock.families))
    return _screenshot(replace(sheet, signs=signs, look=replace(sheet.look, tints=())), rng)


def surprising(stock: Stock, rng: Generator) -> Trial:
    """Half solved, with whatever the stock's causes add. A stranger among the marks must be doubted."""
    sheet = replace(_on_paper(stock, _position(rng, rng.uniform(0.3, 1), 10), rng), writer=any_writer(stock, rng))
    canvas = _drawn(with_causes(sheet, stock.causes, rng), rng)
    covers = stock.causes.some(COVERS, 0.1, rng)
    label = _label(sheet, cover(canvas, rng, covers[0].__name__) if covers else None)
    label["hidden"] += np.argwhere(
        [[e.text not in ("", *sheet.symbols) for e in row] for row in sheet.entries]
    ).tolist()
    shot = replace(Shot.random(rng, rng.uniform(0.6, 1.1)), border=0.08)
    shot = replace(shot, exposure=max(0.75, shot.exposure), shadow=0) if shadows in sheet.overlays else shot
    return Trial(photograph(Picture.of(canvas), shot, rng).pixels, [label])


def in_other_symbols(stock: Stock, rng: Generator) -> Trial:
    position = _position(rng, rng.choice([0, rng.random()]), 10)
    sheet = replace(_on_paper(stock, position, rng), style="symbols")
    sheet.pair = take_up(sheet, figures.random_pair(stock.causes, rng), rng)
    texts = dict(zip("01.", [*sheet.pair, ""], strict=True))
    lines = zip(position.rows, position.hand, strict=True)
    sheet.entries = [[Entry(texts[value], hand == "h") for value, hand in zip(*line, strict=True)] for line in lines]
    return replace(_photographed(sheet, rng), puzzles=[_label(sheet) | {"style": "symbols"}])


def folded(stock: Stock, rng: Generator) -> Trial:
    sheet = _on_paper(stock, _position(rng, rng.choice([0, rng.random()]), 10), rng)
    return Trial(_photo(framing.folded(Picture.of(_drawn(sheet, rng)), rng), rng).pixels, [_label(sheet)])


KINDS: dict[str, Callable[[Stock, Generator], Trial]] = {
    "print": printed,
    "pen": half_solved,
    "habits": untidy,
    "framing": badly_framed,
    "screens": on_screen,
    "signs": with_signs,
    "surprises": surprising,
    "symbols": in_other_symbols,
    "folds": folded,
}


def trial(kind: str, seed: int, stock: Stock) -> Trial:
    return KINDS[kind](stock, np.random.default_rng([seed, 2, list(KINDS).index(kind)]))  # no stream of training's
