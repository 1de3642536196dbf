"""What apps draw on and round a board: highlights, outlines, watermarks, and rims of labels or counters."""

import numpy as np
from numpy.random import Generator

from models.simulator import shapes
from models.simulator.canvas import Canvas
from models.simulator.colours import BLACK, RED, WHITE, any_colour, grey, jittered, legible_on, mix
from models.simulator.look import Layer, Look


def highlight(canvas: Canvas, look: Look, rng: Generator, strength: float) -> None:
    """Tint or hatch some cells or a line, as an error, a cursor or a hint."""
    colour = jittered(RED, 25, rng) if rng.random() < 0.5 else any_colour(rng)
    mask = shapes.square(look.tile_rounding)
    mask = mask * shapes.stripes(int(rng.integers(3, 9)), rng.uniform(0.15, 0.5)) if rng.random() < 0.3 else mask
    tint = (Layer(mask, colour, 1 - look.tile_gap),)
    opacity = strength * rng.uniform(0.3, 1)
    for r, c in np.argwhere(_some_cells(canvas, rng)):
        canvas.stamp(tint, (r, c), opacity)


def outline(canvas: Canvas, look: Look, rng: Generator) -> None:
    """Frame some cells one by one, or a whole line."""
    colour, width = jittered(RED, 25, rng) if rng.random() < 0.6 else any_colour(rng), rng.uniform(0.03, 0.12)
    if rng.random() < 0.65:
        frame = (Layer(shapes.rim(shapes.square(look.tile_rounding), width), colour, rng.uniform(0.8, 1.08)),)
        for r, c in np.argwhere(_some_cells(canvas, rng)):
            canvas.stamp(frame, (r, c))
        return
    axis = int(rng.integers(2))
    line, bar = rng.integers(canvas.shape[axis]), canvas.bar(canvas.shape[1 - axis], width * rng.uniform(1, 2))
    for side in (-1, 1):
        at = line + side * rng.uniform(0.48, 0.68), canvas.middle[1 - axis]
        canvas.paint(bar.T if axis else bar, at[::-1] if axis else at, colour)


def clutter(canvas: Canvas, look: Look, rng: Generator) -> None:
    """A watermark, a band of shine, or small marks off the middle of cells: a pointer, warnings, arrows."""
    if (way := rng.random()) < 0.3:
        text = str(rng.choice(["puzzles.example", "Binairo 10", "sample"]))
        ink = canvas.lettering(text, look.font, rng.uniform(0.3, 0.9)) * rng.uniform(0.06, 0.25)
        canvas.paint(ink, (rng.uniform(0, canvas.rows), canvas.middle[1]), mix(grey(128), any_colour(rng), 0.4))
    elif way < 0.55:
        ys, xs = np.indices(canvas.pixels.shape[:2], np.float32) / canvas.cell
        band = np.abs((ys - xs + rng.uniform(0, 4)) % rng.uniform(1.5, 5) - 0.6) < rng.uniform(0.15, 0.5)
        canvas.paint(band * np.float32(rng.uniform(0.15, 0.5)), canvas.middle, WHITE)
    else:
        angle = rng.integers(8) * np.pi / 4
        offset = 0.33 * np.sign(np.round([np.sin(angle), np.cos(angle)], 1))
        mask = shapes.star(3, 0.25) if rng.random() < 0.5 else shapes.emblem(rng)
        colour, size = look.ink if rng.random() < 0.4 else legible_on([look.ground], rng), rng.uniform(0.1, 0.25)
        offset, sides = (offset, [1]) if way < 0.85 else (np.array([0, rng.uniform(0.26, 0.38)]), [1, -1])  # a cursor
        mark = tuple(Layer(mask[:, ::side].copy(), colour, size, (offset[0], side * offset[1])) for side in sides)
        for r, c in np.argwhere(_some_cells(canvas, rng)):
            canvas.stamp(mark, (r, c))


def _some_cells(canvas: Canvas, rng: Generator) -> np.ndarray:
    chosen = np.zeros(canvas.shape, bool)
    for _ in range(rng.integers(1, 4)):
        view = chosen if rng.random() < 0.5 else chosen.T
        length = rng.choice([1, 3, view.shape[1]])
        start = rng.integers(max(1, view.shape[1] - length + 1))
        view[rng.integers(len(view)), start : start + length] = True
    return chosen


def draw_rim(canvas: Canvas, places: list[tuple[int, int]], look: Look, rng: Generator, manner: int) -> None:
    """One line of labels, counters or ticks outside the grid. Lines of one `manner` look related."""
    same = np.random.default_rng(manner)
    way, height, boxed = same.random(), same.uniform(0.2, 0.5), same.random() < 0.65
    ruled = not look.tile and same.random() < 0.45  # as one more line of the same table
    height = min(height, look.symbol_height * same.uniform(0.7, 1.1)) if same.random() < 0.6 else height
    boxes = [look.tile or look.ground, look.ground, WHITE, BLACK, any_colour(same), *look.squares]
    box = boxes[(same if same.random() < 0.5 else rng).integers(len(boxes))] if boxed else look.ground
    box = look.ground if ruled and same.random() < 0.7 else box
    ink, tile = legible_on([box], same), shapes.square(look.tile_rounding)
    back = Layer(tile, box, 1 - look.tile_gap), Layer(shapes.rim(tile, 0.02), look.line_colour, 1 - look.tile_gap)
    ink = mix(box, look.ink, same.uniform(0.35, 1)) if box == look.ground and same.random() < 0.5 else ink
    lines = (Layer(shapes.rim(tile, look.line_width), look.line_colour, 1 + look.line_width),)
    labels = ([*"123456789", "10", "11", "12"], "ABCDEFGHIJKL", "abcdefghijkl", "0123456789AB")
    names, most, ticked = labels[rng.choice([0, 0, 1, 2, 3])], int(same.integers(3, 8)), same.choice([0, 0, 0.4, 1])
    tick = (Layer(shapes.strokes([[(-0.5, 0), (-0.15, 0.4), (0.5, -0.4)]], 0.18), (40, 190, 50), height),)
    for index, at in enumerate(places):
        canvas.stamp(back[: boxed + (boxed and way % 0.1 < 0.06)], at)
        canvas.stamp(lines if ruled else (), at)
        if way < 0.45:
            canvas.paint(canvas.lettering(names[index], look.font, height), at, ink)
        elif rng.random() < ticked:
            canvas.stamp(tick, at)
        elif way < 0.83:
            canvas.paint(canvas.lettering(str(rng.integers(most)), look.font, height), at, ink)
        else:
            pair = f"{rng.integers(most)}{same.choice(list('|/: '))}{rng.integers(most)}"
            canvas.paint(canvas.lettering(pair, look.font, min(0.28, height)), at, ink)
