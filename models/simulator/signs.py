"""What stands on the walls: Tango's = and ×, and the marks of variants that the scanner must decline."""

from collections.abc import Mapping

import numpy as np
from numpy.random import Generator

from models.simulator import shapes
from models.simulator.canvas import Canvas
from models.simulator.colours import BLACK, WHITE, any_colour, legible_on, mix
from models.simulator.fonts import glyph
from models.simulator.look import Layer, Look, Piece
from models.simulator.themes import face

# By the wall's place, half way between its cells: "=", "×", or "<", "○" or a number for a variant.
Signs = Mapping[tuple[float, float], str]
VARIANTS = "<", "○", "0123456"


def random_signs(values: np.ndarray, share: float, rng: Generator) -> Signs:
    """True signs on about `share` of the walls of a full grid of values."""
    signs = {}
    for r, c in np.ndindex(values.shape):
        for y, x in ((r + 1, c), (r, c + 1)):
            if y < len(values) and x < values.shape[1] and rng.random() < share:
                signs[(r + y) / 2, (c + x) / 2] = "=" if values[r, c] == values[y, x] else "×"
    return signs


def draw_signs(canvas: Canvas, signs: Signs, look: Look, rng: Generator) -> None:
    """All in one random manner."""
    size = rng.uniform(0.11, 0.24) if rng.random() < 0.5 else rng.uniform(0.2, 0.36)
    width = max(rng.uniform(0.06, 0.26), 0.9 / canvas.cell / size)
    ground, backing = face(look), _backing(look, size, rng)
    under = backing[0].colour if backing else ground
    assert not isinstance(under, np.ndarray)
    grounds = [under] if backing else [under, look.ground, *look.tints]
    ink = look.ink if look.specks and rng.random() < 0.8 else legible_on(grounds, rng, 75)
    differ = shapes.cross(width)
    if len(backing) > 1 and rng.random() < 0.2:
        differ = shapes.lightning(rng)
        differ = differ if rng.random() < 0.5 else shapes.rim(differ, 0.09)
    upright, stretch = rng.random() < 0.35, rng.uniform(0.85, 1.35)
    same = shapes.equals(min(width, 0.24), rng.uniform(0.16, 0.38))
    if rng.random() < 0.25:  # set in type
        same, differ = (shapes.squared(glyph(look.font, text)) for text in ("=", str(rng.choice(list("xxX")))))
    masks = {"=": same, "×": differ, "<": shapes.strokes([[(0.4, -0.5), (-0.4, 0), (0.4, 0.5)]], width)}
    for at, sign in signs.items():
        canvas.stamp(backing, at)
        if sign in masks:
            turns = rng.integers(4) if sign == "<" else sign == "=" and upright and at[0] % 1 != 0
            mask = np.ascontiguousarray(np.rot90(masks[sign], int(turns)))
            canvas.stamp((Layer(mask, ink, size * (stretch if sign == "=" else 1)),), at)
        elif sign == "○":
            dot = Layer(shapes.DISC, (WHITE, BLACK)[rng.integers(2)], size)
            canvas.stamp((dot, Layer(shapes.rim(shapes.DISC, 0.15), ink, size)), at)
        else:
            canvas.paint(canvas.lettering(sign, look.font, max(0.2, size)), at, ink)


def _backing(look: Look, size: float, rng: Generator) -> Piece:
    """Nothing, a gap in the line, or a badge."""
    way = rng.random()
    if way < (0.15 if look.specks else 0.3):
        return ()
    if way < (0.92 if look.specks else 0.7):
        return (Layer(shapes.square(rng.choice([0, 0.2, 0.5])), face(look), size * rng.uniform(1.1, 1.6)),)
    colour = mix(WHITE if rng.random() < 0.7 else face(look), any_colour(rng), rng.random() ** 3)
    badge, side = shapes.square(rng.choice([0.2, 0.5, 0.5])), min(0.52, size * rng.uniform(1.6, 3.2))
    edge = legible_on([colour], rng) if rng.random() < 0.7 else colour
    return Layer(badge, colour, side), Layer(shapes.rim(badge, rng.uniform(0.04, 0.09)), edge, side)


def draw_regions(canvas: Canvas, look: Look, rng: Generator, tinted: bool = False) -> None:
    """Heavy walls round irregular regions, which may each have a colour."""
    seeds = rng.uniform(0, canvas.shape, (max(4, canvas.rows * canvas.columns // 5), 2))
    cells = np.moveaxis(np.indices(canvas.shape), 0, 2)
    region = np.abs(cells[:, :, None] - seeds).sum(axis=3).argmin(axis=2)
    if tinted:
        tiles = [(Layer(shapes.square(), mix(WHITE, any_colour(rng), 0.7), 0.96),) for _ in seeds]
        for at in np.ndindex(canvas.rows, canvas.columns):
            canvas.stamp(tiles[region[at]], at)
    width = 2 * look.line_width + rng.uniform(0.04, 0.07)
    bar = canvas.bar(1 + width, width)
    for r, c in np.argwhere(region[1:] != region[:-1]):
        canvas.paint(bar, (r + 0.5, c), look.ink)
    for r, c in np.argwhere(region[:, 1:] != region[:, :-1]):
        canvas.paint(bar.T, (r, c + 0.5), look.ink)
