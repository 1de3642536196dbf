"""What hides cells from the camera: a finger, a pen, or glare."""

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.canvas import Canvas
from models.simulator.colours import BLACK, WHITE, Colour, any_colour, jittered, mix

_DARK_SKIN, _PALE_SKIN = (75.0, 45.0, 32.0), (245.0, 195.0, 170.0)


def cover(canvas: Canvas, rng: Generator, kind: str = "") -> np.ndarray:
    """Lay a "finger", a "pen" or "glare" over the grid. Returns how much of each cell's middle is lost, from 0 to 1."""
    kind = kind or str(rng.choice(["finger"] * 4 + ["pen", "glare"]))
    ys, xs = (np.indices(canvas.pixels.shape[:2], np.float32) - canvas.edge) / canvas.cell
    lost = _glare(canvas, ys, xs, rng) if kind == "glare" else _rod(canvas, ys, xs, kind == "finger", rng)
    cell, edge = canvas.cell, canvas.edge
    cells = lost[edge : edge + canvas.rows * cell, edge : edge + canvas.columns * cell]
    middle = slice(cell // 5, -(cell // 5))
    return cells.reshape(canvas.rows, cell, canvas.columns, cell)[:, middle, :, middle].mean(axis=(1, 3))


def _glare(canvas: Canvas, ys: np.ndarray, xs: np.ndarray, rng: Generator) -> np.ndarray:
    row, column = rng.uniform(0, canvas.shape).tolist()
    tall, wide, shear = rng.uniform(0.6, 1.8), rng.uniform(0.6, 1.8), rng.normal(0, 0.4)
    reach = np.square((ys - row) / tall) + np.square((xs - column + shear * (ys - row)) / wide)
    shine = (rng.uniform(1.4, 3) * np.exp(-reach)).clip(0, 1)
    canvas.pixels *= rng.uniform(0.7, 0.9)  # the camera makes room for the highlight
    canvas.paint(shine, canvas.middle, WHITE)
    return shine > 0.93


def _rod(canvas: Canvas, ys: np.ndarray, xs: np.ndarray, finger: bool, rng: Generator) -> np.ndarray:
    """From its tip, which lies on the grid, out over the nearest edge."""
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
    shadow = np.roll(cv2.blur(body, (canvas.cell // 2,) * 2), rng.integers(-10, 10, 2), (0, 1))
    canvas.stain(shadow * rng.uniform(0, 0.5), canvas.middle, BLACK)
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
