"""How a publisher or an app draws its grids."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.random import Generator

from models.simulator.fonts import BUNDLED

Colour = tuple[float, float, float]
WHITE, BLACK = (255.0, 255.0, 255.0), (15.0, 15.0, 15.0)


@dataclass(frozen=True)
class Look:
    """Lengths are fractions of a cell. The defaults are a plain newspaper's."""

    ground: Colour = WHITE
    ink: Colour = BLACK
    second_ink: Colour | None = None  # for some of the symbols, as apps set entries off from clues
    font: Path = BUNDLED[1]
    symbol_height: float = 0.5
    symbol_stretch: float = 1.0
    symbol_offset: tuple[float, float] = (0.0, 0.0)
    bare_ones: bool = False
    symbol_edge: Colour | None = None  # an outline round each letter
    disc_size: float = 0.7
    disc_outline: float = 0.04
    disc_dots: bool = False
    line_colour: Colour = BLACK
    line_width: float = 0.03
    frame_width: float = 0.07
    box: int = 0  # a thick line every so many cells
    tile: Colour | None = None
    tile_gap: float = 0.0
    tile_rounding: float = 0.0  # 0.5 is a ball
    tile_outline: float = 0.0
    bevels: float = 0.0  # the share of cells with an inner frame: a bevel, a cursor or an error
    tints: tuple[Colour, ...] = ()
    tinted: Literal["clues", "some"] = "clues"
    squares: tuple[Colour, Colour] = (BLACK, WHITE)  # of ■ and □
    ghosts: float = 0.0  # the opacity of show-through and of erased marks
    back_text: float = 0.0  # the opacity of a column of text on the other side of the paper
    specks: float = 0.0  # for each cell
    signs: float = 0.0  # the share of cell sides that carry Tango's = or ×


def random_print(rng: Generator, families: Sequence[Sequence[Path]] = (BUNDLED,)) -> Look:
    """A newspaper, a book or a home printout."""
    ground = _mix(WHITE, _any_colour(rng), rng.uniform(0, 0.2))
    ink = _mix(BLACK, _any_colour(rng), rng.uniform(0, 0.25) if rng.random() < 0.85 else 0.55)
    line = _mix(ink if rng.random() < 0.7 else (20, 80, 170), ground, rng.uniform(0, 0.8) ** 2)
    width = rng.uniform(0.012, 0.06)
    tint = _mix(ground, _mix((90, 90, 90), _any_colour(rng), rng.random()), rng.uniform(0.15, 0.55))
    return replace(
        _random_symbols(rng, families),
        ground=ground,
        ink=ink,
        line_colour=line,
        line_width=width,
        frame_width=width * rng.uniform(1, 3),
        box=int(rng.choice([0, 0, 0, 2, 3, 4])),
        tints=(tint,) if rng.random() < 0.35 else (),
        tinted="clues" if rng.random() < 0.7 else "some",
        ghosts=rng.uniform(0.02, 0.13) if rng.random() < 0.6 else 0,
        back_text=rng.uniform(0.03, 0.16) if rng.random() < 0.25 else 0,
        specks=rng.uniform(0, 0.8) ** 2,
    )


def random_screen(rng: Generator, families: Sequence[Sequence[Path]] = (BUNDLED,)) -> Look:
    """A site, an app or a figure, light or dark, ruled or tiled."""
    near, far = (BLACK, WHITE) if rng.random() < 0.4 else (WHITE, BLACK)
    ground = _mix(near, _any_colour(rng), rng.uniform(0, 0.6) ** 2)
    width = rng.uniform(0.01, 0.08)
    look = replace(
        _random_symbols(rng, families),
        ground=ground,
        ink=_mix(far, _any_colour(rng), rng.uniform(0, 0.6) ** 2),
        second_ink=_mix(_mix(far, near, 0.55), _any_colour(rng), rng.uniform(0, 0.4)) if rng.random() < 0.4 else None,
        line_colour=_mix(ground, far, rng.uniform(0.06, 1)),
        line_width=width,
        frame_width=width * rng.uniform(1, 2),
        tints=tuple(_mix(ground, _any_colour(rng), rng.uniform(0.2, 0.7)) for _ in range(rng.integers(3))),
        tinted="clues" if rng.random() < 0.5 else "some",
        disc_dots=rng.random() < 0.4,
        bevels=0.3 if rng.random() < 0.2 else 0,
        squares=(_mix(BLACK, _any_colour(rng), rng.random()), _mix(WHITE, _any_colour(rng), rng.random())),
    )
    if rng.random() < 0.12:
        return replace(look, line_width=0, frame_width=0)
    if rng.random() < 0.52:
        return look
    balls = rng.random() < 0.3
    if balls and rng.random() < 0.6:  # symbols in the ground's colour on strong balls
        tints = tuple(_mix(far, _any_colour(rng), rng.uniform(0.3, 0.8)) for _ in range(2))
        edge = far if rng.random() < 0.4 else None
        look = replace(look, ink=near, second_ink=None, symbol_edge=edge, tints=tints, tinted="clues")
    return replace(
        look,
        symbol_height=min(look.symbol_height, 0.5),
        line_width=0,
        frame_width=0,
        tile=_mix(ground, far, rng.uniform(0.03, 0.25)),
        tile_gap=rng.uniform(0.04, 0.22),
        tile_rounding=0.5 if balls else rng.uniform(0, 0.33),
        tile_outline=rng.uniform(0.015, 0.06) if not balls and rng.random() < 0.5 else 0,
    )


def _random_symbols(rng: Generator, families: Sequence[Sequence[Path]]) -> Look:
    family = families[int(rng.integers(len(families)))]
    height = rng.uniform(0.15, 0.35) if rng.random() < 0.13 else rng.uniform(0.35, 0.75)
    offset = rng.normal(0, (0.5 - height / 2) * (0.35 if rng.random() < 0.15 else 0.07), 2).clip(
        height / 2 - 0.44, 0.44 - height / 2
    )
    return Look(
        font=family[int(rng.integers(len(family)))],
        symbol_height=height,
        symbol_stretch=float(np.exp(rng.normal(0, 0.1))),
        symbol_offset=(offset[0], offset[1]),
        bare_ones=rng.random() < 0.05,
        disc_size=rng.uniform(0.45, 0.95),
        disc_outline=rng.uniform(0.02, 0.075),
    )


def _any_colour(rng: Generator) -> Colour:
    red, green, blue = rng.uniform(0, 255, 3)
    return red, green, blue


def _mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + share * (b - a) for a, b in zip(first, second, strict=True))
    return red, green, blue
