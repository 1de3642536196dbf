"""Ways in which a publisher's or an app's design departs from the usual."""

from dataclasses import replace
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator import shapes
from models.simulator.causes import between
from models.simulator.colours import BLACK, WHITE, any_colour, legible_on, luma, mix
from models.simulator.look import Layer, Look, Piece
from models.simulator.themes import face


def _badge(rng: Generator) -> tuple[np.ndarray, float]:
    rounding = rng.choice([0, 0, 0.15, 0.5])
    return shapes.square(rounding), 1.0 if not rounding and rng.random() < 0.7 else rng.uniform(0.78, 0.95)


def _on_badges(look: Look, badge: Piece) -> Look:
    height = min(look.symbol_height, 0.62 * badge[0].size)
    return replace(look, clue_ground=badge, symbol_height=height, symbol_offset=(0, 0), tints=())


def reversed_clues(look: Look, rng: Generator) -> Look:
    (mask, size), colour = _badge(rng), mix(BLACK, any_colour(rng), rng.uniform(0, 0.65))
    ink = mix(WHITE, look.ground, 0.7) if luma(look.ground) > 180 else WHITE
    return replace(_on_badges(look, (Layer(mask, colour, size),)), clue_ink=ink)


def framed_clues(look: Look, rng: Generator) -> Look:
    mask, size = _badge(rng)
    frame = Layer(shapes.rim(mask, rng.uniform(0.02, 0.07)), mix(look.ink, face(look), 0.5 * rng.random()), 0.92 * size)
    return _on_badges(look, (frame,))


def hatched_clues(look: Look, rng: Generator) -> Look:
    """Lines or a screen of dots, where a press has no grey."""
    lines = shapes.stripes(int(rng.integers(4, 12)), rng.uniform(0.12, 0.4))
    mask = (lines, np.maximum(lines, lines[::-1]), lines * lines[::-1] * 1.4)[rng.integers(3)]
    hatch = Layer((mask * rng.uniform(0.25, 0.65)).clip(0, 1), look.ink, 1 - look.tile_gap)
    return replace(look, clue_ground=(hatch,), tints=())


def broken_lines(look: Look, rng: Generator) -> Look:
    """Dots, dashes, or only a cross at each corner."""
    period = rng.choice([between(0.08, 0.35, rng), between(0.08, 0.35, rng), 1])
    return replace(look, dashes=(period, rng.uniform(0.3, 0.7)))


def heavy_lines(look: Look, rng: Generator) -> Look:
    width = rng.uniform(0.07, 0.16)
    return replace(look, line_width=width, frame_width=width * rng.uniform(1, 1.6))


def bold_boxes(look: Look, rng: Generator) -> Look:
    """Bold lines every few cells, with fine or faint ones between them."""
    width, colour = rng.uniform(0.012, 0.035), mix(look.line_colour, look.ink, rng.random())
    look = replace(look, line_width=width, frame_width=2 * width + rng.uniform(0.03, 0.1), line_colour=colour)
    return replace(look, box=int(rng.choice([2, 2, 3, 4, 5])), line_strength=rng.uniform(0.25, 1))


def marked_clues(look: Look, rng: Generator) -> Look:
    """A rule under each clue, or a small mark in its corner."""
    if rng.random() < 0.5:
        rule = shapes.strokes([[(-0.5, 0), (0.5, 0)]], rng.uniform(0.05, 0.14))
        mark = Layer(rule, look.ink, rng.uniform(0.35, 0.8), (min(0.4, look.symbol_height / 2 + 0.09), 0))
    else:
        down, across = rng.choice([-0.34, 0.34], 2)
        mark = Layer(shapes.emblem(rng), look.ink, rng.uniform(0.1, 0.24), (down, across))
    return replace(look, clue_badge=(mark,), symbol_offset=(0, 0))


def coloured_type(look: Look, rng: Generator) -> Look:
    """A second colour for the clues, or one for each symbol."""
    first, second = (mix(any_colour(rng), BLACK, rng.uniform(0.2, 0.5)) for _ in range(2))
    if min(luma(face(look)), *map(luma, look.tints), 255) - max(luma(first), luma(second)) < 70:
        return look
    return replace(look, ink=first, inks=dict.fromkeys("1X", second) if rng.random() < 0.6 else {})


def display_type(look: Look, rng: Generator) -> Look:
    """Italic, hollow, blocky, very bold, narrow or slashed."""
    ways = (
        replace(look, symbol_slant=rng.uniform(0.12, 0.35)),
        replace(look, symbol_weight=rng.uniform(0.04, 0.09), symbol_hollow=True, symbol_height=rng.uniform(0.55, 0.75)),
        replace(look, symbol_weight=rng.uniform(0.02, 0.06)),
        replace(look, symbol_pixels=int(rng.integers(6, 12))),
        replace(look, symbol_stretch=between(0.55, 2, rng)),
        replace(look, zero_mark=("dot", "slash")[rng.integers(2)]),
    )
    return ways[rng.integers(len(ways))]


def worn_type(look: Look, rng: Generator) -> Look:
    return replace(look, symbol_wear=rng.uniform(0.2, 0.7))


def coloured_paper(look: Look, rng: Generator) -> Look:
    colour = any_colour(rng)
    ground = mix(colour, WHITE, max(0, (150 - luma(colour)) / (256 - luma(colour))))
    is_pale = luma(face(look)) > 150 and not (look.tile or look.inks or look.pieces) and luma(look.ink) < 90
    return replace(look, ground=ground, tints=()) if is_pale else look


def chequered_cells(look: Look, rng: Generator) -> Look:
    return replace(look, chequer=mix(face(look), any_colour(rng), rng.uniform(0.12, 0.4)))


def numbered_cells(look: Look, rng: Generator) -> Look:
    return replace(look, numbering=rng.uniform(0.1, 0.18), symbol_offset=(0, 0))


def dotted_blanks(look: Look, rng: Generator) -> Look:
    dot = Layer(
        shapes.DISC, mix(face(look), legible_on([face(look)], rng), rng.uniform(0.4, 1)), rng.uniform(0.05, 0.12)
    )
    return replace(look, under={**look.under, "": (dot,)})


def wide_gaps(look: Look, rng: Generator) -> Look:
    """Everything in a cell shrinks with its tile."""
    share = rng.uniform(0.58, 0.85)

    def shrunk(piece: Piece) -> Piece:
        return tuple(
            replace(layer, size=layer.size * share, offset=(layer.offset[0] * share, layer.offset[1] * share))
            for layer in piece
        )

    return replace(
        look,
        tile=look.tile or mix(look.ground, look.line_colour, rng.uniform(0, 0.2)),
        tile_gap=1 - (1 - look.tile_gap) * share,
        tile_outline=look.tile_outline if look.tile else rng.uniform(0.02, 0.06),
        tile_rounding=look.tile_rounding if look.tile else rng.uniform(0, 0.25),
        line_width=0,
        frame_width=0,
        symbol_height=max(0.2, look.symbol_height * share),
        symbol_offset=(0, 0),
        disc_size=look.disc_size * share,
        pieces={symbol: [*map(shrunk, pieces)] for symbol, pieces in look.pieces.items()},
        under={symbol: shrunk(piece) for symbol, piece in look.under.items()},
        clue_ground=shrunk(look.clue_ground),
        clue_badge=shrunk(look.clue_badge),
    )


def as_a_terminal(look: Look, rng: Generator) -> Look:
    """Letters in rows without lines. Their cells are tall, so straightening widens them."""
    ground = mix(BLACK, any_colour(rng), 0.3 * rng.random() ** 2) if rng.random() < 0.75 else WHITE
    ink, wide = legible_on([ground], rng, 110), between(0.9, 2.7, rng)
    mark = shapes.DISC if rng.random() < 0.7 else shapes.strokes([[(-0.5, 0), (0.5, 0)]], 0.15)
    size = rng.uniform(0.1, 0.2) if mark is shapes.DISC else rng.uniform(0.2, 0.35)
    mark = shapes.squared(cv2.resize(mark * 255, None, fx=wide, fy=1).astype(np.uint8))
    blank = Layer(mark, ink, min(0.8, size * wide), (rng.choice([0, 0.22, 0.25]), 0))
    plain = Look(ground=ground, ink=ink, font=look.font, line_width=0, frame_width=0, under={"": (blank,)})
    zero: Literal["", "dot", "slash"] = ("", "dot", "slash")[rng.integers(3)]
    return replace(plain, symbol_height=rng.uniform(0.45, 0.7), symbol_stretch=wide, zero_mark=zero)


OF_LETTERS = reversed_clues, framed_clues, hatched_clues, marked_clues, display_type, display_type, dotted_blanks
OF_BOARDS = broken_lines, heavy_lines, bold_boxes, numbered_cells
OF_PAPER = *OF_BOARDS, worn_type, coloured_type, coloured_paper, chequered_cells
OF_SCREENS = *OF_BOARDS, heavy_lines, wide_gaps, wide_gaps, wide_gaps
