"""How a publisher or an app draws its grids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.random import Generator

from models.simulator.colours import BLACK, WHITE, Colour, any_colour, grey, mix
from models.simulator.fonts import BUNDLED

Families = Sequence[Sequence[Path]]


@dataclass(frozen=True, eq=False)
class Layer:
    """A square mask in one colour, or with a picture of its own size for colours. Lengths are fractions of a cell."""

    mask: np.ndarray
    colour: Colour | np.ndarray
    size: float
    offset: tuple[float, float] = (0.0, 0.0)  # down, across


Piece = tuple[Layer, ...]


@dataclass(frozen=True)
class Look:
    """Lengths are fractions of a cell. The defaults are a plain newspaper's."""

    ground: Colour = WHITE
    backdrop: float = 0.0  # the opacity of a picture behind the board
    ink: Colour = BLACK
    inks: Mapping[str, Colour] = field(default_factory=dict)  # where each symbol has its own
    played_ink: Colour | None = None  # as apps set entries off from clues
    font: Path = BUNDLED[1]
    played_font: Path | None = None
    symbol_height: float = 0.5
    symbol_stretch: float = 1.0
    symbol_offset: tuple[float, float] = (0.0, 0.0)
    bare_ones: bool = False
    zero_mark: Literal["", "dot", "slash"] = ""
    symbol_pixels: int = 0  # to the height of a letter, in a blocky font
    symbol_edge: Colour | None = None  # an outline round each letter
    symbol_slant: float = 0.0
    symbol_weight: float = 0.0  # added on each side of a stroke, against the letter's height
    symbol_hollow: bool = False
    symbol_wear: float = 0.0  # how much of the ink may be missing
    disc_size: float = 0.7
    disc_outline: float = 0.04
    line_colour: Colour = BLACK
    line_width: float = 0.03
    frame_width: float = 0.07
    box: int = 0  # a thick line every so many cells
    line_strength: float = 1.0  # of the lines between those
    dashes: tuple[float, float] | None = None  # of the inner lines: their period, and the share of it that is ink
    numbering: float = 0.0  # the height of a number in each cell's corner
    waver: float = 0.0  # of lines ruled by hand
    squared: float = 0.0  # the paper's own squares, to a cell
    tile: Colour | None = None
    chequer: Colour | None = None  # of every second tile
    tile_gap: float = 0.0
    tile_rounding: float = 0.0  # 0.5 is a ball
    tile_outline: float = 0.0
    tile_shadow: float = 0.0
    tints: tuple[Colour, ...] = ()
    tinted: Literal["clues", "some"] = "clues"
    squares: tuple[Colour, Colour] = (BLACK, WHITE)  # of ■ and □
    faces: Mapping[str, Colour] = field(default_factory=dict)  # the tile under a symbol
    pieces: Mapping[str, Sequence[Piece]] = field(default_factory=dict)  # drawn for a symbol, any one of them
    under: Mapping[str, Piece] = field(default_factory=dict)  # drawn beneath a symbol; "" is an empty cell
    clue_ground: Piece = ()  # beneath each clue
    clue_ink: Colour | None = None  # where that ground needs another
    clue_badge: Piece = ()  # on top of each clue
    ghosts: float = 0.0  # the opacity of show-through
    back_text: float = 0.0  # the opacity of a column of text on the other side of the paper
    specks: float = 0.0  # for each cell


def random_print(rng: Generator, families: Families = (BUNDLED,)) -> Look:
    """A newspaper, a book or a home printout."""
    ground = mix(WHITE, any_colour(rng), rng.uniform(0, 0.2))
    ink = mix(BLACK, any_colour(rng), rng.uniform(0, 0.25) if rng.random() < 0.88 else 0.55)
    line = mix(ink if rng.random() < 0.7 else (20, 80, 170), ground, rng.uniform(0, 0.8) ** 2)
    width = rng.uniform(0.012, 0.06)
    tint = mix(ground, mix(grey(90), any_colour(rng), rng.random()), rng.uniform(0.15, 0.55))
    look = random_lettering(rng, families)
    return replace(
        look,
        symbol_height=max(0.25, look.symbol_height),
        ground=ground,
        ink=ink,
        line_colour=line,
        line_width=width,
        frame_width=width * rng.uniform(1, 3) * (rng.random() < 0.92),
        box=int(rng.choice([0, 0, 0, 2, 3, 4])),
        tints=(tint,) if rng.random() < 0.3 else (),
        tinted="clues" if rng.random() < 0.75 else "some",
        ghosts=rng.uniform(0.02, 0.15) if rng.random() < 0.5 else 0,
        back_text=rng.uniform(0.03, 0.16) if rng.random() < 0.2 else 0,
        specks=rng.uniform(0, 0.8) ** 2,
    )


def random_lettering(rng: Generator, families: Families) -> Look:
    family = families[int(rng.integers(len(families)))]
    height = rng.uniform(0.15, 0.35) if rng.random() < 0.14 else rng.uniform(0.35, 0.75)
    room = 0.44 - height / 2
    offset = rng.normal(0, (room + 0.06) * (0.4 if rng.random() < 0.15 else 0.07), 2).clip(-room, room)
    return Look(
        font=family[int(rng.integers(len(family)))],
        played_font=family[int(rng.integers(len(family)))] if rng.random() < 0.4 else None,
        symbol_height=height,
        symbol_stretch=float(np.exp(rng.normal(0, 0.11))),
        symbol_offset=(offset[0], offset[1]),
        bare_ones=rng.random() < 0.05,
        disc_size=rng.uniform(0.45, 0.92),
        disc_outline=rng.uniform(0.02, 0.075),
    )
