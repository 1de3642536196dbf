"""What makes a grid's extent hard to see: a book's gutter, a fold, and the picture's edge."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.page import Picture


def turned(page: Picture, turns: int) -> Picture:
    """Anticlockwise. The mesh keeps its rows and columns."""
    for _ in range(turns % 4):
        mesh = np.dstack([page.mesh[..., 1], page.pixels.shape[1] - page.mesh[..., 0]])
        page = Picture(np.ascontiguousarray(np.rot90(page.pixels)), mesh)
    return page


def in_gutter(page: Picture, narrowest: float, rng: Generator) -> Picture:
    """Bound at the left or the right, where the outer column shrinks to about `narrowest` of its width, in shade."""
    turns = 2 * int(rng.integers(2))
    page = turned(page, turns)
    height, width = page.pixels.shape[:2]
    first, second = np.sort(page.mesh[0, :, 0])[:2]
    cells_away = (np.arange(width) - (first + second) / 2) / (second - first)
    fall = np.exp(-cells_away / rng.uniform(0.8, 2)).clip(max=1.25)  # 1 in the middle of the outer column
    places = np.cumsum(1 - (1 - narrowest) * fall)
    stretch = 1 - rng.uniform(0, 0.05) * fall  # what sinks into the gutter is also further away

    source_x = np.interp(np.arange(int(places[-1])), places, np.arange(width))
    xs = np.tile(source_x, (height, 1))
    ys = height / 2 + (np.arange(height)[:, None] - height / 2) / np.interp(source_x, np.arange(width), stretch)
    shaded = (page.pixels * (1 - rng.uniform(0.1, 0.55) * fall)[:, None]).astype(np.uint8)
    shaded = cv2.blur(shaded, (2, 1))
    pixels = cv2.remap(shaded, np.float32(xs), np.float32(ys), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    x, y = np.moveaxis(page.mesh, 2, 0)
    moved, shrunk = (np.interp(x, np.arange(width), values) for values in (places, stretch))
    return turned(Picture(pixels, np.dstack([moved, height / 2 + (y - height / 2) * shrunk])), -turns)


def folded(page: Picture, rng: Generator) -> Picture:
    """Opened out again, but not flat: towards the crease the paper rises, so that lines bend and cells narrow."""
    turns = int(rng.integers(4))
    page = turned(page, turns)
    height, width = page.pixels.shape[:2]
    low, high = page.mesh[..., 1].min(), page.mesh[..., 1].max()
    cell, ys = np.linalg.norm(page.mesh[0, 1] - page.mesh[0, 0]), np.arange(height)
    cells_away = (ys - low - (high - low) * rng.uniform(0.1, 0.9)) / cell
    near = np.exp(-np.abs(cells_away) / rng.uniform(0.3, 2))
    beyond = np.tanh(cells_away / rng.uniform(0.05, 0.6)) / 2 + 0.5
    places = np.cumsum(1 - near * np.where(cells_away > 0, *rng.uniform(0, 0.5, 2)))
    shifts = cell * (near * rng.normal(0, 0.13) + beyond * rng.normal(0, 0.1))
    valley = rng.uniform(0.1, 0.6) * np.exp(-np.square(cells_away / rng.uniform(0.02, 0.08)))
    shaded = page.pixels * ((1 - valley) * (1 - rng.uniform(0, 0.4) * near * (cells_away > 0)))[:, None, None]
    source_y = np.interp(np.arange(int(places[-1])), places, ys)
    xs = np.arange(width) - np.interp(source_y, ys, shifts)[:, None]
    maps = np.float32(xs), np.float32(np.tile(source_y[:, None], (1, width)))
    pixels = cv2.remap(shaded.astype(np.uint8), *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    x, y = np.moveaxis(page.mesh, 2, 0)
    return turned(Picture(pixels, np.dstack([x + np.interp(y, ys, shifts), np.interp(y, ys, places)])), -turns)


def cut_off(photo: Picture, side: str, cells: float) -> Picture:
    """Without the outer `cells` rows or columns on the "top", "left", "bottom" or "right"."""
    turns = ("bottom", "left", "top", "right").index(side)
    photo = turned(photo, turns)
    lines = np.rot90(photo.mesh, turns)[..., 1].mean(axis=1)
    edge = np.interp(len(lines) - 1 - cells, np.arange(len(lines)), lines)
    return turned(replace(photo, pixels=photo.pixels[: round(edge)]), -turns)
