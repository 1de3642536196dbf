"""Whatever lies over a page or shows through it with no regard for the cells. It means nothing, and hides nothing."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator import shapes
from models.simulator.canvas import Canvas
from models.simulator.causes import between
from models.simulator.colours import BLACK, WHITE, Colour, any_colour, grey, jittered, mix
from models.simulator.pen import loop, rounded

Overlay = Callable[[Canvas, Path, float, Generator], None]  # with a font, and a strength from 0 to 1
_WORDS = "SAMPLE|DRAFT|COPY|VOID|PAID|Preview|puzzles.example|No. 1041|2010|LOGIC|Bonus|exit|TOP 100|library|OK|©"


def _dye(rng: Generator) -> Colour:
    usual = BLACK, BLACK, BLACK, (120, 70, 20), (200, 30, 40), (30, 50, 170)
    return jittered(usual[rng.integers(len(usual))], 12, rng) if rng.random() < 0.65 else any_colour(rng)


def _dyed(canvas: Canvas, ink: np.ndarray, opacity: float, rng: Generator) -> None:
    """Over the whole page: crisp or soft, even or patchy."""
    if rng.random() < 0.6:
        ink = cv2.GaussianBlur(ink, (0, 0), canvas.cell * between(0.008, 0.05, rng))
    if rng.random() < 0.35:
        ink = ink * (0.8 + 0.3 * canvas.waves(int(between(4, 90, rng)), rng)).clip(0, 1)
    colour = _dye(rng)
    canvas.stain(ink * min(1, opacity * (1 + float(np.mean(colour)) / 160)), canvas.middle, colour)


def _slant(rng: Generator) -> float:
    """Degrees. Much is square to the page."""
    return float(rng.choice([0, 0, 90, 270]) + rng.normal(0, 1)) if rng.random() < 0.45 else rng.uniform(-180, 180)


def words(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """A watermark, a stamp, or the other side of thin paper."""
    height = between(0.25, 2.2, rng)
    parts = [canvas.lettering(str(word), font, height) for word in rng.choice(_WORDS.split("|"), rng.integers(1, 3))]
    tallest, gap = max(map(len, parts)), round(0.3 * height * canvas.cell)
    ink = np.hstack([np.pad(part, ((tallest - len(part) + gap, gap), (gap, gap))) for part in parts])
    if (way := rng.random()) < 0.12:
        ink = cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    elif way < 0.3:
        cv2.rectangle(ink, (1, 1), (ink.shape[1] - 2, len(ink) - 2), 1, int(rng.integers(2, 6)))
    elif way < 0.45:
        ink = ink[:, ::-1]
    repeated = rng.random() < 0.3
    if repeated:
        ink = np.pad(ink, int(canvas.cell * rng.uniform(0, 1)))
    opacity = rng.uniform(0.1, 0.35 if repeated else 0.6) * strength
    _dyed(canvas, canvas.laid(ink, _slant(rng), rng, repeated), opacity, rng)


def pictures(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """An illustration or a logo behind the puzzle."""
    side = round(canvas.cell * between(1.8, 8, rng))
    drawn = shapes.any_emoji(rng) if rng.random() < 0.5 else None
    ink = shapes.emblem(rng) if drawn is None else drawn[..., 3] / 255 * (1 - drawn[..., :3].mean(axis=2) / 300)
    ink = canvas.laid(cv2.resize(ink.astype(np.float32), (side, side)), _slant(rng), rng, rng.random() < 0.15)
    _dyed(canvas, ink, rng.uniform(0.1, 0.45) * strength, rng)


def blots(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """Spills, grease and foxing, often darker where they dried."""
    field = canvas.waves(int(between(3, 14, rng)), rng) + 0.15 * canvas.waves(30, rng) - rng.uniform(0.2, 1)
    body, edge = (field * between(2, 30, rng)).clip(0, 1), np.exp(-np.square(field * between(8, 30, rng)))
    _dyed(canvas, np.maximum(body * rng.uniform(0.2, 1), edge * rng.random()), rng.uniform(0.15, 0.55) * strength, rng)


def rings(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """Left by a cup, or by a round stamp."""
    ink, middle, radius = canvas.blank(), canvas.anywhere(rng), canvas.cell * between(0.9, 4, rng)
    for _ in range(rng.integers(1, 4)):
        centre, start = (middle + rng.normal(0, 0.06 * radius, 2)).astype(int).tolist(), rng.uniform(0, 360)
        width, axes = round(canvas.cell * between(0.04, 0.35, rng)), (radius * rng.uniform(0.9, 1.1, 2)).astype(int)
        cv2.ellipse(ink, centre, axes.tolist(), start, 0, rng.uniform(200, 480), 255, width, cv2.LINE_AA)
    _dyed(canvas, ink / np.float32(255), rng.uniform(0.15, 0.6) * strength, rng)


def stamps(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """A library's or a teacher's: a border and small words, in thin strokes of strong ink."""
    side = round(canvas.cell * between(2, 5.5, rng))
    outline = cv2.resize(shapes.square(rng.choice([0.05, 0.5, 0.5])), (side, side))
    depth = cv2.distanceTransform(np.pad(outline > 0.5, 1).view(np.uint8), cv2.DIST_L2, 5) / canvas.cell
    borders = 0.1 + np.arange(rng.integers(1, 3)) * rng.uniform(0.15, 0.6)
    ink = (np.abs(depth[..., None] - borders).min(axis=2) < rng.uniform(0.02, 0.05)).astype(np.float32)
    for place in rng.permutation([0.3, 0.5, 0.7])[: rng.integers(1, 4)]:
        word = canvas.lettering(str(rng.choice(_WORDS.split("|"))), font, side / canvas.cell * rng.uniform(0.08, 0.17))
        word = word[:, : side * 4 // 5]
        ink[int(place * side) - len(word) // 2 :, (side - word.shape[1]) // 2 :][: len(word), : word.shape[1]] += word
    _dyed(canvas, canvas.laid(ink.clip(0, 1), _slant(rng), rng), rng.uniform(0.3, 0.65) * strength, rng)


def fading(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """Bands or patches where a printer ran dry or the ink wore off, and the paper is left."""
    paper = cv2.blur(cv2.dilate(canvas.pixels, np.ones((canvas.cell // 3,) * 2)), (canvas.cell // 3,) * 2)
    across, worn = _across(canvas, _slant(rng), rng), canvas.waves(int(between(5, 25, rng)), rng) - 0.4
    bands = [between(0.05, 0.5, rng) - np.abs(across - offset) for offset in (0, *rng.normal(0, 2, rng.integers(4)))]
    veil = ((np.max(bands, axis=0) if rng.random() < 0.7 else worn) * between(5, 40, rng)).clip(0, 1)
    canvas.paint(veil * rng.uniform(0.4, 0.8) * strength**2, canvas.middle, paper)


def streaks(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """Straight across the page, dark or pale: from a feeder, a worn printer or a crease."""
    across = _across(canvas, _slant(rng), rng)
    for offset in (0, *rng.normal(0, 2, rng.choice([0, 0, 1, 4]))):
        width = between(0.015, 0.14, rng)
        ink = ((width / 2 - np.abs(across - float(offset))) * canvas.cell + 0.5).clip(0, 1)
        if rng.random() < 0.25:
            canvas.paint(ink * rng.uniform(0.5, 1), canvas.middle, WHITE)
        else:
            _dyed(canvas, ink, rng.uniform(0.25, 1) * strength, rng)


def threads(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """A hair, a slip of the pen, or a line that someone drew across the grid."""
    ink = canvas.blank()
    for _ in range(rng.integers(1, 3)):
        steps = rng.normal(0, 0.9, (rng.integers(3, 7), 2)) + rng.normal(0, 1, 2)
        path = rounded(rounded(steps.cumsum(axis=0)))
        if np.ptp(path, axis=0).max() > 1.6:
            points = ((path - path.mean(axis=0)) * canvas.cell + canvas.anywhere(rng)).astype(np.int32)
            cv2.polylines(ink, [points], False, 255, max(1, round(canvas.cell * between(0.015, 0.07, rng))), 16)
    _dyed(canvas, ink / np.float32(255), rng.uniform(0.3, 1) * strength, rng)


def ticks(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """A teacher's tick, cross or zigzag over much of the grid, often in a bolder pen than the solver's."""
    ink, width = canvas.blank(), max(1, round(canvas.cell * between(0.03, 0.13, rng)))
    for _ in range(rng.integers(1, 3)):
        corners = np.array([canvas.anywhere(rng) for _ in range(rng.integers(2, 4))], np.int32)
        if np.abs(np.diff(corners, axis=0)).max() > 2 * canvas.cell:
            cv2.polylines(ink, [corners], False, 255, width, cv2.LINE_AA)
    _dyed(canvas, ink / np.float32(255), rng.uniform(0.6, 1) * strength, rng)


def wires(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """A paper clip, a staple or an elastic band: thin, with a shadow."""
    length, ink = between(1.5, 4.5, rng), np.zeros((5 * canvas.cell,) * 2, np.uint8)
    clip = (
        (0.3, 0.06),
        (-0.35, 0.06),
        (-0.35, -0.1),
        (0.5, -0.1),
        (0.5, 0.14),
        (-0.5, 0.14),
        (-0.5, -0.14),
        (0.2, -0.14),
    )
    path = (rounded(np.array(clip)), np.array([(-0.25, 0), (0.25, 0)]), loop(0.6, rng))[rng.choice([0, 0, 1, 2])]
    points, width = ((path * length + 2.5) * canvas.cell).astype(np.int32), canvas.cell * rng.uniform(0.04, 0.1)
    wire = canvas.laid(cv2.polylines(ink, [points], False, 255, round(width), 16) / np.float32(255), _slant(rng), rng)
    canvas.stain(np.roll(cv2.blur(wire, (5, 5)), 2, (0, 1)) * rng.uniform(0.1, 0.5), canvas.middle, BLACK)
    canvas.paint(wire * strength, canvas.middle, mix(grey(rng.uniform(70, 200)), any_colour(rng), rng.random() ** 3))


def softness(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """A band that is out of focus, under tape, or squeezed into a gutter."""
    band = np.exp(-(np.square(_across(canvas, _slant(rng), rng) / between(0.5, 3, rng)) ** 2))
    wide, tall = canvas.cell * strength * rng.uniform(0.01, 0.05, 2)
    canvas.paint(band, canvas.middle, cv2.GaussianBlur(canvas.pixels, (0, 0), wide, sigmaY=tall))


def weaves(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """Anything that repeats: the shade of a blind, a printer's bands, a screen of dots, a security tint."""
    period, slant = between(0.1, 3, rng), _slant(rng)
    wave = np.sin((_across(canvas, slant, rng) + rng.choice([0, 0, 0.3]) * canvas.waves(4, rng)) * (6.28 / period))
    if rng.random() < 0.4:
        wave = np.minimum(wave, np.sin(_across(canvas, slant + 90, rng) * (6.28 / period)))
    ink = ((wave - rng.uniform(-0.3, 0.7)) * between(1, 10, rng)).clip(0, 1).astype(np.float32)
    _dyed(canvas, ink, rng.uniform(0.08, 0.55 if period > 1.2 else 0.28) * strength, rng)


def spatter(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """Dust, crumbs, toner and drops."""
    ink, largest = canvas.blank(), between(0.02, 0.12, rng) * canvas.cell
    for _ in range(int(canvas.rows * canvas.columns * between(0.1, 1, rng) * 9 / largest)):
        axes = (largest * rng.random() ** 2 * rng.uniform(0.5, 1, 2) + 0.6).astype(int).tolist()
        cv2.ellipse(ink, canvas.anywhere(rng).astype(int).tolist(), axes, rng.uniform(0, 180), 0, 360, 255, -1, 16)
    _dyed(canvas, ink / np.float32(255), rng.uniform(0.3, 1) * strength, rng)


def shadows(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """Of a phone, a hand or a leaf: deep, and with as hard an edge as the sun gives. Or the one patch that is lit."""
    ink = _patch(canvas, rng)
    ink = cv2.blur(1 - ink if rng.random() < 0.2 else ink, (round(canvas.cell * between(0.03, 0.7, rng)),) * 2)
    colour = mix(grey(0), (10, 20, 90) if rng.random() < 0.6 else any_colour(rng), 0.5 * rng.random())
    canvas.stain(ink * rng.uniform(0.3, 0.8) * strength**0.5, canvas.middle, colour)


def films(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """Tape, a sleeve's sheen, or ink that ran out: a patch that is paler or tinted, and perhaps outlined."""
    ink = _patch(canvas, rng)
    veil = cv2.blur(ink, (round(canvas.cell * between(0.03, 1, rng)),) * 2)
    colour = mix(WHITE, (230, 200, 110) if rng.random() < 0.5 else any_colour(rng), rng.random() ** 2)
    canvas.paint(veil * rng.uniform(0.15, 0.6) * strength, canvas.middle, colour)
    if rng.random() < 0.4:
        edge = cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        canvas.stain(edge * rng.uniform(0.1, 0.5), canvas.middle, BLACK)


def creases(canvas: Canvas, font: Path, strength: float, rng: Generator) -> None:
    """Each has a dark valley, and one side that is turned from the light."""
    count = int(rng.choice([1, 1, 2, 6]))
    for _ in range(count):
        across = _across(canvas, _slant(rng), rng) + rng.uniform(0, 0.08) * canvas.waves(9, rng)
        valley = np.exp(-np.square(across / between(0.02, 0.12, rng))) * rng.uniform(0.1, 0.6)
        slope = (across > 0) * np.exp(-np.abs(across) / between(0.2, 4, rng)) * rng.uniform(0, 0.45)
        canvas.stain(np.maximum(valley, slope) * strength / count**0.3, canvas.middle, BLACK)


def _across(canvas: Canvas, degrees: float, rng: Generator) -> np.ndarray:
    """Each pixel's distance, in cells, from a line through some point of the grid."""
    (x, y), turn = canvas.anywhere(rng).tolist(), np.radians(degrees)
    ys, xs = (np.arange(length, dtype=np.float32) for length in canvas.pixels.shape[:2])
    return ((ys - y)[:, None] * float(np.cos(turn)) + (xs - x) * float(np.sin(turn))) / canvas.cell


def _patch(canvas: Canvas, rng: Generator) -> np.ndarray:
    if (way := rng.random()) < 0.25:
        return (canvas.waves(int(between(3, 10, rng)), rng) > rng.uniform(-0.2, 0.6)).astype(np.float32)
    mask = shapes.square(rng.uniform(0, 0.3)) if way < 0.75 else shapes.polygon(rng.uniform(-0.5, 0.5, (6, 2)))
    size = [round(canvas.cell * between(low, 9, rng)) for low in (0.6, 2.5)]
    return canvas.laid(cv2.resize(mask, size), _slant(rng), rng)


ON_ANYTHING: tuple[Overlay, ...] = words, words, pictures, rings, streaks, threads, films
_ON_PAPER = blots, stamps, fading, ticks, wires, softness, weaves, spatter, shadows, shadows, creases
OVERLAYS: tuple[Overlay, ...] = *ON_ANYTHING, *_ON_PAPER
