"""Photograph a flat page, or take a screenshot of it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.canvas import waves
from models.simulator.page import Picture


@dataclass(frozen=True)
class Shot:
    """The conditions of a photo. The defaults are an easy one's."""

    scale: float = 1.0
    tilt: float = 0.03  # how far the corners move, against the page's side
    roll: float = 0.03  # radians
    curl: float = 0.004  # of the page's side
    crumple: float = 0.0  # likewise, in short waves
    border: float = 0.0  # table showing round the page, against its side
    exposure: float = 0.85
    falloff: float = 0.15
    shadow: float = 0.0
    glare: float = 0.0
    cast: float = 0.0  # how far the light, and still more the shade, is from white
    moire: float = 0.0
    blur: float = 0.6  # pixels
    shake: float = 0.0  # pixels
    sharpening: float = 0.0
    noise: float = 2.0  # grey levels
    quality: int = 85  # JPEG

    @classmethod
    def random(cls, rng: Generator, scale: float = 1.0) -> "Shot":
        def sometimes(chance: float, low: float, high: float) -> float:
            return rng.uniform(low, high) if rng.random() < chance else 0.0

        exposure = rng.uniform(0.25, 1.08)
        return cls(
            scale=scale,
            tilt=rng.uniform(0, 0.08),
            roll=rng.normal(0, 0.06),
            curl=rng.uniform(0, 0.012),
            crumple=sometimes(0.3, 0, 0.004),
            exposure=exposure,
            falloff=rng.uniform(0, 0.4),
            shadow=sometimes(0.35, 0.15, 0.65),
            glare=sometimes(0.12, 0.1, 0.5),
            cast=sometimes(0.7, 0, 0.13),
            blur=0.35 + scale * 2 * rng.random() ** 2.5,
            shake=sometimes(0.15, 1, 4.5) * scale,
            sharpening=sometimes(0.4, 0.3, 1.2),
            noise=rng.uniform(0.3, 6) * exposure**0.5,
            quality=int(rng.uniform(35, 95)),
        )


def photograph(page: Picture, shot: Shot, rng: Generator) -> Picture:
    page = rescale(page, shot.scale)
    page = _project(_bend(page, shot, rng) if shot.curl or shot.crumple else page, shot, rng)
    pixels = _light(page.pixels.astype(np.float32), shot, rng)
    pixels = cv2.GaussianBlur(pixels, (0, 0), shot.blur)
    if shot.shake:
        reach = np.rint(shot.shake / 2 * np.sin(rng.uniform(0, np.pi) + np.array([0, np.pi / 2]))).astype(int)
        half = int(np.abs(reach).max())
        streak = cv2.line(
            np.zeros((2 * half + 1,) * 2, np.float32), (half - reach).tolist(), (half + reach).tolist(), 1
        )
        pixels = cv2.filter2D(pixels, -1, streak / streak.sum())
    grain = cv2.GaussianBlur(rng.standard_normal(pixels.shape[:2], np.float32), (0, 0), rng.uniform(0.3, 1))
    pixels += cv2.merge([grain * (shot.noise / grain.std())] * 3)
    if shot.sharpening:
        pixels += shot.sharpening * (pixels - cv2.GaussianBlur(pixels, (0, 0), 1.5))
    return replace(page, pixels=compress(pixels.clip(0, 255).astype(np.uint8), shot.quality))


def rescale(page: Picture, scale: float) -> Picture:
    before = np.array(page.pixels.shape[1::-1])
    after = np.rint(before * scale).astype(int)
    pixels = cv2.resize(page.pixels, after.tolist(), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    return replace(page, pixels=pixels, mesh=page.mesh * after / before)


def compress(pixels: np.ndarray, quality: int) -> np.ndarray:
    encoded = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return cv2.cvtColor(cv2.imdecode(encoded, cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)


def photocopy(page: Picture, rng: Generator) -> Picture:
    """Pure black and white with ragged strokes, as copiers and scanning apps make it."""
    grey = cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)
    bilevel = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 71, rng.uniform(10, 22))
    return replace(page, pixels=cv2.cvtColor(bilevel, cv2.COLOR_GRAY2RGB))


def crop_to_grid(page: Picture, spare: int = 0) -> Picture:
    """Cut at the frame; a negative `spare` cuts into the outer cells."""
    low = np.maximum(page.mesh.min(axis=(0, 1)).astype(int) - spare, 0)
    high = np.ceil(page.mesh.max(axis=(0, 1))).astype(int) + spare
    return replace(page, pixels=page.pixels[low[1] : high[1], low[0] : high[0]].copy(), mesh=page.mesh - low)


def _bend(page: Picture, shot: Shot, rng: Generator) -> Picture:
    height, width = shape = page.pixels.shape[:2]
    side = max(shape)
    shift = [side * (shot.curl * waves(shape, 3, rng) + shot.crumple * waves(shape, 8, rng)) for _ in "xy"]
    xs, ys = shift[0] + np.arange(width, dtype=np.float32), shift[1] + np.arange(height, dtype=np.float32)[:, None]
    mesh = page.mesh
    for _ in range(3):  # the field says where a pixel comes from; invert it by iteration
        columns, rows = np.moveaxis(mesh.clip(0, (width - 1, height - 1)).astype(int), 2, 0)
        mesh = page.mesh - np.dstack([field[rows, columns] for field in shift])
    pixels = cv2.remap(page.pixels, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return replace(page, pixels=pixels, mesh=mesh)


def _project(page: Picture, shot: Shot, rng: Generator) -> Picture:
    size = np.array(page.pixels.shape[1::-1])
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    cos, sin = np.cos(shot.roll), np.sin(shot.roll)
    moved = (corners + rng.uniform(-1, 1, (4, 2)) * shot.tilt * size) @ np.array([[cos, sin], [-sin, cos]])
    moved += shot.border * size.max() - moved.min(axis=0)
    frame = (moved.max(axis=0) + shot.border * size.max()).astype(int).tolist()
    matrix = cv2.getPerspectiveTransform(np.float32(corners - 0.5), np.float32(moved - 0.5))
    pixels = cv2.warpPerspective(page.pixels, matrix, frame, borderMode=cv2.BORDER_REPLICATE)
    if shot.border:
        paper = cv2.warpPerspective(np.ones(size[::-1], np.float32), matrix, frame)[..., None]
        streaks = cv2.resize(rng.random((frame[1] // 5, 4), np.float32), frame, interpolation=cv2.INTER_CUBIC)
        wood = (0.8 + 0.3 * streaks[..., None]) * np.array([150, 105, 65], np.float32)
        pixels = (wood + paper * (pixels - wood)).astype(np.uint8)
    return replace(page, pixels=pixels, mesh=cv2.perspectiveTransform(page.mesh - 0.5, matrix) + 0.5)


def _light(pixels: np.ndarray, shot: Shot, rng: Generator) -> np.ndarray:
    shape = pixels.shape
    light = shot.exposure * (1 - shot.falloff * (1 + waves(shape, 3, rng)) / 2)
    light *= 1 + 25 * shot.crumple * waves(shape, 14, rng) + 0.012 * waves(shape, 60, rng)
    shade = waves(shape, 3 if shot.cast < 0.06 else 5, rng) if shot.shadow or shot.cast else light
    if shot.shadow:
        shade = (shade * float(np.exp(rng.uniform(1.5, 4.5)))).clip(0, 1)
        light *= 1 - shot.shadow * shade
    channels = [light * gain for gain in rng.uniform(0.96, 1.02, 3).tolist()]
    if shot.cast:
        tints = rng.normal(0, shot.cast, (3, 2)).tolist()
        channels = [c * (1 + whole + 0.6 * local * shade) for c, (whole, local) in zip(channels, tints, strict=True)]
    if shot.moire:
        ys, xs = np.indices(shape[:2], np.float32)
        phase = xs * rng.uniform(0.1, 1.5) + ys * rng.uniform(-0.6, 0.6) + 12 * waves(shape, 3, rng)
        fringe = rng.uniform(0, 2)
        channels = [c * (1 + shot.moire * np.sin(phase + index * fringe)) for index, c in enumerate(channels)]
    pixels *= cv2.merge(channels)
    if shot.glare:
        pixels += cv2.merge([shot.glare * waves(shape, 4, rng).clip(0, 1)] * 3) * (255 - pixels)
    return pixels
