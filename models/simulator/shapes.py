"""Drawn shapes, as square float masks from 0 to 1 that fill their side."""

from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

SIDE = 96
EMOJI_FONT = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
_X, _Y = np.meshgrid(*[np.linspace(-0.5, 0.5, SIDE, dtype=np.float32)] * 2)
_RADIUS, _ANGLE = np.hypot(_X, _Y), np.arctan2(_X, -_Y)


def _inside(distance: np.ndarray) -> np.ndarray:
    """From a signed distance, in sides."""
    return (0.5 - distance * SIDE).clip(0, 1).astype(np.float32)


@lru_cache(maxsize=64)
def _rounded_square(rounding: float) -> np.ndarray:
    x, y = np.abs(_X) - 0.5 + rounding, np.abs(_Y) - 0.5 + rounding
    return _inside(np.hypot(x.clip(0), y.clip(0)) + np.maximum(x, y).clip(max=0) - rounding - 0.5 / SIDE)


def square(rounding: float = 0) -> np.ndarray:
    """A rounding of 0.5 is a disc."""
    return _rounded_square(round(rounding, 2))


DISC = square(0.5)
DIAMOND = _inside(np.abs(_X) + np.abs(_Y) - 0.5)


def rim(mask: np.ndarray, width: float) -> np.ndarray:
    """The shape's outline, on its inside."""
    depth = cv2.distanceTransform(np.pad(mask > 0.5, 1).view(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    return mask * (width * SIDE + 1 - depth).clip(0, 1)


def squared(ink: np.ndarray) -> np.ndarray:
    """A uint8 glyph, in the middle of the smallest square."""
    ink = ink[:, ink.any(axis=0)]
    spare = max(ink.shape) - np.array(ink.shape)
    return np.pad(ink / np.float32(255), np.column_stack([spare // 2, spare - spare // 2]))


def shading(mask: np.ndarray, x: float, y: float) -> np.ndarray:
    """Light that falls on the shape at (x, y) from its middle."""
    return mask * (1 - np.hypot(_X - float(x), _Y - float(y)) / 0.6).clip(0) ** 1.5


def polygon(points: np.ndarray) -> np.ndarray:
    corners = ((points + 0.5) * (SIDE - 1)).astype(np.int32)
    return cv2.fillPoly(np.zeros((SIDE, SIDE), np.float32), [corners], 1)


def strokes(lines: list[list[tuple[float, float]]], width: float) -> np.ndarray:
    paths = [((np.array(line) * (1 - width) + 0.5) * (SIDE - 1)).astype(np.int32) for line in lines]
    mask = cv2.polylines(np.zeros((SIDE, SIDE), np.uint8), paths, False, 255, max(2, round(width * SIDE)))
    return mask / np.float32(255)


_HOOK = [(-0.28, -0.3), (-0.12, -0.5), (0.15, -0.5), (0.28, -0.3), (0.2, -0.1), (0, 0.05), (0, 0.2)]
QUESTION = strokes([_HOOK, [(0, 0.48), (0, 0.5)]], 0.13)


def cross(width: float) -> np.ndarray:
    return strokes([[(-0.5, -0.5), (0.5, 0.5)], [(0.5, -0.5), (-0.5, 0.5)]], width)


def equals(width: float, gap: float) -> np.ndarray:
    return _inside(np.abs(np.abs(_Y) - (gap + width) / 2) - width / 2)


def stripes(count: int, share: float) -> np.ndarray:
    return ((_X + _Y) * count % 1 < share).astype(np.float32)


def star(points: int, inner: float) -> np.ndarray:
    angles = np.arange(2 * points) * np.pi / points
    return polygon(np.column_stack([np.sin(angles), -np.cos(angles)]) * np.tile([0.5, inner], points)[:, None])


def lightning(rng: Generator) -> np.ndarray:
    points = np.array([(0.15, -0.5), (-0.32, 0.08), (-0.03, 0.08), (-0.15, 0.5), (0.32, -0.08), (0.03, -0.08)])
    return polygon(points + rng.normal(0, 0.015, points.shape))


def crescent(rng: Generator) -> np.ndarray:
    towards = rng.choice([-2.4, -2.4, -0.75, -0.75, 0, np.pi]) + rng.normal(0, 0.25)
    radius = rng.uniform(0.33, 0.5)
    away = rng.uniform(0.2, 0.52) + radius - 0.5
    away = max(away, 0.62 - radius)
    bite = np.hypot(_X - away * np.cos(towards), _Y - away * np.sin(towards))
    return DISC * _inside(radius - bite)


def sun(rng: Generator) -> np.ndarray:
    """With rays or spikes."""
    rays, core = int(rng.choice([8, 8, 8, 10, 12, 16])), rng.uniform(0.2, 0.33)
    body = _inside(_RADIUS - core)
    aside = np.abs((_ANGLE * rays / (2 * np.pi) + 0.5) % 1 - 0.5) * 2 * np.pi / rays * _RADIUS
    halo = DISC * _inside(core + rng.uniform(0.03, 0.08) - _RADIUS)
    if (way := rng.random()) < 0.5:
        return np.maximum(body, halo * _inside(aside - rng.uniform(0.015, 0.045)))
    spikes = star(rays, core + rng.uniform(0.02, 0.08))
    if way < 0.7:
        return np.maximum(body, spikes * halo)
    return spikes if way < 0.85 else np.maximum(rim(spikes, 0.06), rim(body, 0.06))


def emblem(rng: Generator) -> np.ndarray:
    """Any small figure that is no digit and no letter."""
    way = rng.random()
    if way < 0.45 and (picture := any_emoji(rng)) is not None:
        edges = cv2.Canny(picture[..., :3].astype(np.uint8), 80, 160) / np.float32(255)
        solid = picture[..., 3] / 255
        edges = cv2.dilate(edges, np.ones((3, 3), np.uint8))
        return (solid, solid * (1 - edges), np.maximum(edges, rim(solid, 0.04)))[rng.integers(3)]
    if way < 0.6:
        half = rng.random((7, 4), np.float32)
        return DISC * (cv2.resize(np.hstack([half, half[:, ::-1]]), (SIDE, SIDE)) > 0.45)
    if way < 0.66:
        return rim(square(0.05), 0.1) + _inside(np.maximum(np.abs(_X), np.abs(_Y)) - rng.uniform(0.15, 0.3))
    figure = (DIAMOND, DISC, square(0.1), star(int(rng.integers(3, 7)), rng.uniform(0.15, 0.3)))[rng.integers(4)]
    return figure if rng.random() < 0.65 else rim(figure, rng.uniform(0.06, 0.16))


def any_emoji(rng: Generator) -> np.ndarray | None:
    """Plants, food and animals, but no sun or moon."""
    return emoji(chr(int(rng.integers(0x1F330, 0x1F390) if rng.random() < 0.6 else rng.integers(0x1F400, 0x1F43E))))


@cache
def emoji(character: str) -> np.ndarray | None:
    """SIDE × SIDE RGBA from 0 to 255, where the font is installed."""
    if not EMOJI_FONT.exists():
        return None
    picture = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(picture).text((0, 0), character, font=ImageFont.truetype(EMOJI_FONT, 109), embedded_color=True)
    return np.asarray(picture.resize((SIDE, SIDE), box=(4, 0, 132, 128)), np.float32)
