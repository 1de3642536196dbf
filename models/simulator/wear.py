"""What lies behind a grid and means nothing: show-through, smudges, specks, or an app's picture."""

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.canvas import Canvas, Place
from models.simulator.colours import BLACK, any_colour
from models.simulator.look import Look

PROSE = "Fill every empty cell by logic alone. There is just 1 solution: find it tomorrow on page 10."


def wear(canvas: Canvas, look: Look, rng: Generator) -> None:
    if look.ghosts:
        show_through(canvas, look, rng)
    if look.back_text:
        line = canvas.lettering(PROSE * 3, look.font, rng.uniform(0.2, 0.55))[:, ::-1]
        line = np.pad(line, ((2, int(rng.integers(2, 12))), (0, 0)))
        height, width = canvas.pixels.shape[:2]
        column = np.vstack([np.roll(line, rng.integers(999), 1)[:, :width] for _ in range(height // len(line))])
        column = cv2.GaussianBlur(column, (0, 0), canvas.cell * rng.uniform(0.02, 0.05))
        canvas.stain(column * look.back_text, canvas.middle, BLACK)
    for _ in range(rng.poisson(look.specks * canvas.rows * canvas.columns)):
        speck = cv2.GaussianBlur(np.pad(rng.random(rng.integers(1, 4, 2), np.float32), 1), (3, 3), 0.6)
        canvas.stain(speck, _anywhere(canvas, rng), BLACK)


def show_through(canvas: Canvas, look: Look, rng: Generator) -> None:
    """Words, rules and blots from the back of the page, or the digits of another puzzle, in step with the cells."""
    colour = BLACK if rng.random() < 0.6 else any_colour(rng)
    opacity, blur = look.ghosts * (1 if colour == BLACK else 1.6), canvas.cell * rng.uniform(0.015, 0.05)
    in_step, shift, height = rng.random() < 0.35, rng.normal(0, 0.15, 2), rng.uniform(0.35, 0.75)
    for _ in range(rng.integers(1, canvas.rows * canvas.columns * 2 // 3)):
        at = _anywhere(canvas, rng)
        if in_step:
            at = round(at[0]) + shift[0], round(at[1]) + shift[1]
            ink = canvas.lettering(str(rng.choice(list("00011123456789XO"))), look.font, height)[:, ::-1]
        elif rng.random() < 0.2:
            size = (canvas.cell // 12, canvas.cell * 4) if rng.random() < 0.6 else rng.integers(6, canvas.cell * 2, 2)
            ink = np.ones(rng.permutation(size), np.float32)
        else:
            text = str(rng.choice(PROSE.split() if rng.random() < 0.4 else list("0123456789")))
            ink = canvas.lettering(text, look.font, rng.uniform(0.2, 1.2))[:, ::-1]
        canvas.stain(cv2.GaussianBlur(np.pad(ink, 4), (0, 0), blur) * opacity * rng.uniform(0.5, 1), at, colour)


def backdrop(canvas: Canvas, opacity: float, rng: Generator) -> None:
    """Patches of a few colours, with soft or hard edges."""
    size = canvas.pixels.shape[1::-1]
    for bumps in (3, 6, int(rng.integers(8, 40))):
        field = cv2.resize(rng.normal(0, 1, (bumps, bumps)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
        canvas.paint((field * 10 ** rng.uniform(-0.3, 1)).clip(0, 1) * opacity, canvas.middle, any_colour(rng))


def _anywhere(canvas: Canvas, rng: Generator) -> Place:
    return rng.uniform(-0.5, canvas.rows - 0.5), rng.uniform(-0.5, canvas.columns - 0.5)
