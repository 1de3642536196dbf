"""What solvers do in a cell, besides writing one clean symbol."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.canvas import Canvas, Place
from models.simulator.pen import SCRIBBLE, STRIKE, Writer

# After these, the cell holds the entry's symbol.
REPLACED, OVERWRITTEN, RETRACED = "replaced", "overwritten", "retraced"
# After these, nobody can say what it holds.
CROSSED_OUT, MUDDLED = "crossed out", "muddled"

_OTHER = dict(zip("01OX●○☾☀-·", "10XO○●☀☾11", strict=True))


def write_entry(canvas: Canvas, at: Place, text: str, habit: str, writer: Writer, rng: Generator) -> None:
    place = np.add(at, writer.drift) + rng.normal(0, writer.scatter, 2).clip(-0.22, 0.22)
    other = _OTHER.get(text, text)

    def write(symbol: str, where: np.ndarray, pen: Writer = writer, size: float | None = None) -> None:
        ink = pen.write(symbol, canvas.cell, rng, size / pen.size if size else 1)
        canvas.stain(ink, (where[0], where[1]), pen.colour)

    def cancel(where: np.ndarray, size: float) -> None:
        write(other, where, size=size)
        write(SCRIBBLE if rng.random() < 0.62 or other in "●1" else STRIKE, where, size=size * rng.uniform(0.85, 1.2))

    if habit == REPLACED:
        towards = rng.normal(-0.35, 0.4) if rng.random() < 0.7 else rng.uniform(0, 2 * np.pi)
        step = np.array([np.sin(towards), np.cos(towards)])
        place = (place + at) / 2
        cancel(place - step * rng.uniform(0.05, 0.22), min(writer.size, rng.uniform(0.38, 0.62)))
        write(text, place + step * rng.uniform(0.22, 0.34), size=min(writer.size, rng.uniform(0.33, 0.56)))
    elif habit == CROSSED_OUT:
        cancel(place, writer.size)
    elif habit == MUDDLED:
        write(other, place)
        write(text, place + rng.normal(0, 0.03, 2))
    elif habit in (OVERWRITTEN, RETRACED):
        if habit == OVERWRITTEN:
            write(other, place, replace(writer, opacity=writer.opacity * rng.uniform(0.55, 1)))
        heavy = replace(writer, width=writer.width * rng.uniform(1.3, 2), opacity=min(1, writer.opacity * 1.35))
        for _ in range(rng.integers(1, 3) + (heavy.width < 1.6 * writer.width)):
            write(text, place + rng.normal(0, 0.015, 2), heavy)
    else:
        write(text, place)


def jot_notes(canvas: Canvas, at: Place, symbols: str, writer: Writer, rng: Generator) -> None:
    """Candidates, small and in a corner or along the top."""
    size = min(rng.uniform(0.17, 0.32), 0.55 * writer.size) if rng.random() < 0.85 else rng.uniform(0.17, 0.25)
    row = at[0] + rng.choice([-1, -1, -1, 1]) * rng.uniform(0.22, 0.33)
    column = rng.choice([-1, 1]) * rng.uniform(0.2, 0.33)
    for symbol in rng.permutation(list(symbols))[: rng.choice([1, 1, 2])]:
        ink = writer.write(str(symbol), canvas.cell, rng, size / writer.size)
        canvas.stain(ink, (row, at[1] + column), writer.colour)
        column -= np.sign(column) * rng.uniform(0.22, 0.55)


def erase(canvas: Canvas, at: Place, symbol: str, eraser: Writer, rng: Generator) -> None:
    """The trace of a rubbed-out mark, at the `eraser`'s opacity."""
    ink = eraser.write(symbol, canvas.cell, rng) * rng.uniform(0.5, 1)
    smudge = cv2.blur(ink, (canvas.cell // 3, canvas.cell // 4)) * rng.uniform(0, 1)
    ink = cv2.GaussianBlur(ink, (0, 0), canvas.cell * rng.uniform(0.008, 0.035)) + smudge
    canvas.stain(ink, (at[0] + rng.normal(0, 0.06), at[1] + rng.normal(0, 0.06)), eraser.colour)


def tally(canvas: Canvas, writer: Writer, rng: Generator) -> None:
    """Ticks and counts in the margin, below and beside the grid."""
    away = rng.uniform(-0.35, 0.1)
    places = [(canvas.rows + away, float(c)) for c in range(canvas.columns)]
    for row, column in places + [(float(r), canvas.columns + away) for r in range(canvas.rows)]:
        if rng.random() < 0.6:
            ink = writer.write(str(rng.choice(list("✓✓✓01"))), canvas.cell, rng, 0.7)
            canvas.stain(ink, (row, column), writer.colour)
