"""What hides cells from the camera: a finger, a pen, glare, or any other thing."""

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator import shapes
from models.simulator.canvas import Canvas, waves
from models.simulator.causes import between
from models.simulator.colours import BLACK, WHITE, Colour, any_colour, distance, grey, jittered, mix
from models.simulator.look import Layer
from models.simulator.pen import loop

_DARK_SKIN, _PALE_SKIN = (75.0, 45.0, 32.0), (245.0, 195.0, 170.0)


def cover(canvas: Canvas, rng: Generator, kind: str = "") -> np.ndarray:
    """Lay one of COVERS over the grid. Returns how much of each cell's middle is lost, from 0 to 1."""
    kind = kind or str(rng.choice(["finger"] * 4 + ["pen", "glare"]))
    lost = next(family for family in COVERS if family.__name__ == kind)(canvas, rng)
    cell, edge = canvas.cell, canvas.edge
    cells = lost[edge : edge + canvas.rows * cell, edge : edge + canvas.columns * cell]
    middle = slice(cell // 5, -(cell // 5))
    return cells.reshape(canvas.rows, cell, canvas.columns, cell)[:, middle, :, middle].mean(axis=(1, 3))


def finger(canvas: Canvas, rng: Generator) -> np.ndarray:
    return _rod(canvas, True, rng)


def pen(canvas: Canvas, rng: Generator) -> np.ndarray:
    return _rod(canvas, False, rng)


def coins(canvas: Canvas, rng: Generator) -> np.ndarray:
    """Or a button, a magnet, a punched hole."""
    colour = mix(grey(rng.uniform(40, 210)), (200, 150, 60) if rng.random() < 0.6 else any_colour(rng), rng.random())
    relief = np.maximum(shapes.rim(shapes.DISC, 0.07), np.pad(cv2.resize(shapes.emblem(rng), (56, 56)), 20))
    return _thing(canvas, shapes.DISC, _faced(colour, relief, rng), (between(0.8, 2.8, rng),) * 2, rng)


def scraps(canvas: Canvas, rng: Generator) -> np.ndarray:
    """A note, a sticker, an eraser, a ruler, or a tear that shows what is underneath."""
    mask = shapes.square(rng.uniform(0, 0.15)) if rng.random() < 0.6 else shapes.polygon(loop(1, rng, 2) * 0.8)
    colour = mix(WHITE, any_colour(rng), rng.uniform(0, 1.4) ** 0.7 / 1.3)
    writing = shapes.strokes([rng.uniform(-0.4, 0.4, (5, 2)).tolist() for _ in range(2)], 0.02) * (rng.random() < 0.4)
    return _thing(canvas, mask, _faced(colour, writing, rng), (between(1.1, 3, rng), between(1.3, 6, rng)), rng)


def stickers(canvas: Canvas, rng: Generator) -> np.ndarray:
    """Plain, and no larger than the cells that they are put on."""
    mask, colour = shapes.square(rng.choice([0, 0.15, 0.5, 0.5])), mix(any_colour(rng), WHITE, 0.5 * rng.random())
    size, lost = rng.uniform(0.58, 0.92), np.zeros(canvas.pixels.shape[:2], bool)
    shadow = Layer(mask * rng.choice([0, rng.uniform(0, 0.4)]), BLACK, size, (0.03, 0.02))
    for r, c in rng.integers(canvas.shape, size=(rng.integers(1, 4), 2)):
        if distance(colour, canvas.pixels.mean(axis=(0, 1))) > 50:
            canvas.stamp((shadow, Layer(mask, colour, size)), (rng.normal(r, 0.04), rng.normal(c, 0.04)))
            lost[canvas.edge + r * canvas.cell :, canvas.edge + c * canvas.cell :][: canvas.cell, : canvas.cell] = True
    return lost


def things(canvas: Canvas, rng: Generator) -> np.ndarray:
    """Anything with an outline and colours of its own, or a blot of ink."""
    size = (between(1.1, 3.6, rng),) * 2
    if rng.random() < 0.7 and (picture := shapes.any_emoji(rng)) is not None:
        return _thing(canvas, picture[..., 3] / 255, picture[..., :3], size, rng)
    blot = shapes.polygon(loop(1, rng, 3) * 0.7)
    return _thing(canvas, blot, _faced(mix(BLACK, any_colour(rng), 0.6 * rng.random()), blot, rng), size, rng)


def _faced(colour: Colour, pattern: np.ndarray, rng: Generator) -> np.ndarray:
    shade = (1 - rng.uniform(0, 0.6) * pattern) * (1 + rng.uniform(0, 0.12) * waves(pattern.shape, 4, rng))
    return (shade[..., None] * colour).clip(0, 255).astype(np.float32)


def _thing(canvas: Canvas, mask: np.ndarray, face: np.ndarray, size: tuple[float, float], rng: Generator) -> np.ndarray:
    picture = cv2.resize(np.dstack([face, mask]).astype(np.float32), [round(side * canvas.cell) for side in size])
    laid = canvas.laid(picture, rng.uniform(0, 360), rng)
    body = np.ascontiguousarray(laid[..., 3])
    _cast_shadow(canvas, body, rng.uniform(0.1, 0.5), rng.integers(-4, 5, 2), canvas.cell // 6)
    canvas.paint(body, canvas.middle, laid[..., :3])
    return body > 0.5


def _cast_shadow(canvas: Canvas, body: np.ndarray, depth: float, offset: np.ndarray, softness: int) -> None:
    canvas.stain(np.roll(cv2.blur(body, (softness, softness)), offset, (0, 1)) * depth, canvas.middle, BLACK)


def _places(canvas: Canvas) -> np.ndarray:
    return (np.indices(canvas.pixels.shape[:2], np.float32) - canvas.edge) / canvas.cell


def glare(canvas: Canvas, rng: Generator) -> np.ndarray:
    ys, xs = _places(canvas)
    row, column = rng.uniform(0, canvas.shape).tolist()
    tall, wide, shear = rng.uniform(0.6, 1.8), rng.uniform(0.6, 1.8), rng.normal(0, 0.4)
    reach = np.square((ys - row) / tall) + np.square((xs - column + shear * (ys - row)) / wide)
    shine = (rng.uniform(1.4, 3) * np.exp(-reach)).clip(0, 1)
    canvas.pixels *= rng.uniform(0.7, 0.9)  # the camera makes room for the highlight
    canvas.paint(shine, canvas.middle, WHITE)
    return shine > 0.93


def _rod(canvas: Canvas, finger: bool, rng: Generator) -> np.ndarray:
    """From its tip, which lies on the grid, out over the nearest edge."""
    ys, xs = _places(canvas)
    tip = rng.uniform(0.3, np.subtract(canvas.shape, 0.3))
    axis = rng.integers(2)
    tip[axis] = rng.uniform(0.5, 2.6) if finger else tip[axis]
    outward = np.arctan2(*-np.eye(2)[axis]) + rng.normal(0, 0.45)
    if rng.random() < 0.5:
        tip, outward = canvas.shape - tip, outward + np.pi
    sine, cosine, down, across = float(np.sin(outward)), float(np.cos(outward)), ys - float(tip[0]), xs - float(tip[1])
    along, aside = down * sine + across * cosine, down * cosine - across * sine
    radius = rng.uniform(0.35, 1.25) if finger else rng.uniform(0.22, 0.5)
    nose = radius * (rng.uniform(1, 2.6) if finger else rng.uniform(3, 6))
    depth = np.hypot(((nose - along) / nose).clip(0), aside / radius)  # 0 on the axis, 1 at the outline
    body = ((1 - depth) * radius / rng.uniform(0.015, 0.1) + 0.5).clip(0, 1)
    offset = rng.integers(-10, 10, 2)
    _cast_shadow(canvas, body, rng.uniform(0, 0.5), offset, canvas.cell // 2)
    colour: Colour = jittered(mix(_DARK_SKIN, _PALE_SKIN, rng.random()), 7, rng) if finger else any_colour(rng)
    canvas.paint(body, canvas.middle, colour)
    if finger and rng.random() < 0.5:
        nail = np.hypot((along - nose * 0.8) / (nose * 0.65), aside / (0.62 * radius))
        polish = mix(colour, (250, 205, 205), 0.45) if rng.random() < 0.8 else any_colour(rng)
        canvas.paint(((1 - nail) * 12).clip(0, 1) * body, canvas.middle, polish)
    if not finger:
        shine = np.exp(-np.square(aside / radius - 0.3) * 25) * body * rng.uniform(0, 0.6)
        canvas.paint(shine, canvas.middle, WHITE)
    canvas.stain(body * depth.clip(0, 1) ** 2 * rng.uniform(0, 0.5), canvas.middle, BLACK)
    return body > 0.5


COVERS = finger, finger, finger, pen, pen, glare, coins, scraps, stickers, things
