"""Handwriting, as ink masks: simulated pen strokes, and real people's shapes where a data set is given."""

from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

Strokes = list[np.ndarray]  # each points × 2, about -0.5 to 0.5, y downwards
_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Specimens:
    """Real handwriting by symbol: scanned masks, and pen paths."""

    masks: dict[str, np.ndarray] = field(default_factory=dict)
    paths: dict[str, np.ndarray] = field(default_factory=dict)

    @classmethod
    def load(cls, scans: Path | None, pendigits: Path | None) -> "Specimens":
        """`scans` is an .npz of `images` (255 is ink) and `labels`; `pendigits` is UCI's 16 coordinates and a digit."""
        masks, paths = {}, {}
        if scans:
            data = np.load(scans)
            masks = {str(label): data["images"][data["labels"] == label] for label in set(data["labels"])}
        if pendigits:
            table = np.loadtxt(pendigits, delimiter=",", comments="@")
            points = (table[:, :16].reshape(-1, 8, 2) / 100 - 0.5) * (0.65, -1)
            paths = {str(digit): points[table[:, 16] == digit] for digit in range(10)}
            del paths["1"]  # stretched to a square, a bare stroke's tremor becomes a zigzag
        return cls(masks, paths)


@dataclass(frozen=True)
class Writer:
    """One person with one pen. Lengths are fractions of a cell."""

    colour: tuple[float, float, float]
    opacity: float
    grain: float
    width: float
    size: float
    slant: float
    scatter: float
    upstroke: float  # the length of a 1's flag against its stem
    footed: bool
    slashed: bool
    real_share: float
    specimens: Specimens

    @classmethod
    def random(cls, rng: Generator, specimens: Specimens | None = None) -> "Writer":
        pencil = rng.random() < 0.4
        inks = [(25, 25, 30), (25, 45, 150), (40, 80, 190), (195, 35, 45), (20, 110, 60), (90, 40, 130)]
        return cls(
            colour=(50, 50, 55) if pencil else inks[rng.integers(len(inks))],
            opacity=rng.uniform(0.17, 0.75) if pencil else rng.uniform(0.65, 1),
            grain=rng.uniform(0.1, 0.35) if pencil else rng.uniform(0, 0.2),
            width=rng.uniform(0.07, 0.11) if rng.random() < 0.12 else rng.uniform(0.028, 0.065),
            size=rng.uniform(0.3, 0.82),
            slant=rng.normal(0.1, 0.14),
            scatter=rng.uniform(0.025, 0.1),
            upstroke=0 if rng.random() < 0.45 else rng.uniform(0.25, 0.95),
            footed=rng.random() < 0.15,
            slashed=rng.random() < 0.07,
            real_share=rng.choice([0, 0.5, 1]),
            specimens=specimens or Specimens(),
        )

    def write(self, symbol: str, cell: int, rng: Generator, scale: float = 1) -> np.ndarray:
        """`symbol` as float ink from 0 to 1, centred in a square of 1.5 cells."""
        side = cell * 3 // 2
        height = cell * self.size * scale * rng.uniform(0.85, 1.15)
        turn, slant = rng.normal(0, 0.08), self.slant + rng.normal(0, 0.07)
        shape = height * np.array([[rng.uniform(0.8, 1.15), -slant - turn], [turn, 1]])
        masks = self.specimens.masks.get("0" if symbol in "O○" else symbol)
        if masks is not None and rng.random() < self.real_share:
            ink = _placed(masks[rng.integers(len(masks))], shape, side, rng)
        else:
            ink = self._drawn(self._strokes(symbol, rng), shape, side, cell * min(1, scale**0.5), rng)
        pressure = cv2.resize(rng.random((4, 4), np.float32), (side, side))
        tooth = rng.random((side, side), np.float32)
        return (
            ink * (self.opacity * rng.uniform(0.85, 1) / 255) * (1 - self.grain * (pressure + tooth - 0.6)).clip(0, 1)
        )

    def _drawn(self, strokes: Strokes, shape: np.ndarray, side: int, cell: float, rng: Generator) -> np.ndarray:
        """Drawn at twice the size, since OpenCV's line widths are whole pixels."""
        mask = np.zeros((2 * side, 2 * side), np.uint8)
        lines = [((_wobbled(s, rng) @ shape.T * 2 + side) * 2**_SUBPIXEL_BITS).astype(np.int32) for s in strokes]
        width = max(2, round(2 * cell * self.width * rng.uniform(0.75, 1.05)))
        cv2.polylines(mask, lines, False, 255, width, cv2.LINE_8, _SUBPIXEL_BITS)
        return cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)

    def _strokes(self, symbol: str, rng: Generator) -> Strokes:
        paths = self.specimens.paths.get(symbol)
        if paths is not None and (symbol != "0" or rng.random() < 0.2):
            return [_rounded(paths[rng.integers(len(paths))])]
        if symbol == "0":
            slash = [_line((0.35, -0.55), (-0.35, 0.55))] if self.slashed else []
            return [_loop(rng.uniform(0.4, 1.2), rng), *slash]
        if symbol in "O○":
            return [_loop(rng.uniform(0.8, 1.3), rng)]
        if symbol == "1":
            return self._one(rng)
        if symbol == "X" and rng.random() < 0.15:  # two arcs back to back
            angle = np.linspace(-1.9, 1.9, 12)
            arc = np.column_stack([0.35 * (1 - np.cos(angle)), 0.5 * np.sin(angle)])
            return [arc, arc * (-1, 1)]
        if symbol == "X":
            ends = np.array([(-0.42, -0.5), (0.42, 0.5), (0.42, -0.5), (-0.42, 0.5)]) + rng.normal(0, 0.08, (4, 2))
            return [_line(*ends[:2]), _line(*ends[2:])]
        if symbol == "●":
            return [_loop(1, rng), _hatching(round(rng.uniform(0.8, 1.6) * self.size / self.width) + 4, rng)]
        return _scribble(rng)

    def _one(self, rng: Generator) -> Strokes:
        angle, length = rng.uniform(0.45, 1.0), self.upstroke * rng.uniform(0.7, 1.2)
        flag = np.array([-np.sin(angle), np.cos(angle)]) * length
        top = np.array([-flag[0] / 2, -0.5])
        strokes = [_line(top, (top[0], 0.5)), _line(top + flag, top)]
        return [*strokes, _line((top[0] - 0.28, 0.5), (top[0] + 0.3, 0.48))] if self.footed else strokes


def _placed(mask: np.ndarray, shape: np.ndarray, side: int, rng: Generator) -> np.ndarray:
    """A scanned specimen, thinned or thickened a little, under the linear map `shape`."""
    mask = [cv2.erode, cv2.dilate][rng.integers(2)](mask, np.ones((rng.integers(1, 3),) * 2, np.uint8))
    linear = 2 * shape / (0.9 * len(mask))
    matrix = np.column_stack([linear, side - linear @ np.full(2, len(mask) / 2)])
    return cv2.resize(cv2.warpAffine(mask, matrix, (2 * side, 2 * side)), (side, side), interpolation=cv2.INTER_AREA)


def _line(start: np.ndarray | tuple[float, float], end: np.ndarray | tuple[float, float]) -> np.ndarray:
    return np.linspace(start, end, 8)


def _loop(width: float, rng: Generator) -> np.ndarray:
    """An oval that may stop short of closing, or run on inside itself."""
    along = np.linspace(0, 1, 28)
    angle = rng.normal(-1.3, 0.6) - 2 * np.pi * rng.uniform(0.86, 1.3) * along
    lumps = sum(rng.normal(0, 0.05) * np.sin(lobes * angle + rng.uniform(0, 6)) for lobes in (2, 3))
    radius = 0.5 * (1 + rng.normal(0, 0.15) * (along - 0.5) + lumps)
    taper = 1 + rng.normal(0.1, 0.2) * np.sin(angle)  # towards a teardrop
    return np.column_stack([width * radius * taper * np.cos(angle), radius * np.sin(angle)])


def _hatching(passes: int, rng: Generator) -> np.ndarray:
    """To and fro across a disc."""
    offset = np.linspace(-0.46, 0.46, passes)
    chord = np.sqrt(0.25 - offset**2) * (-1) ** np.arange(passes)
    points = (offset + 1j * chord) * np.exp(1j * rng.uniform(0, np.pi))
    return np.column_stack([points.real, points.imag])


def _scribble(rng: Generator) -> Strokes:
    return [rng.uniform(-0.55, 0.55, (rng.integers(7, 16), 2)), _loop(0.7, rng)]


def _rounded(points: np.ndarray) -> np.ndarray:
    """Chaikin's corner cutting."""
    for _ in range(2):
        cuts = np.stack([0.8 * points[:-1] + 0.2 * points[1:], 0.2 * points[:-1] + 0.8 * points[1:]], axis=1)
        points = np.vstack([points[0], cuts.reshape(-1, 2), points[-1]])
    return points


def _wobbled(points: np.ndarray, rng: Generator) -> np.ndarray:
    return points + rng.normal(0, 0.025, 2) * np.sin(points[:, ::-1] * rng.uniform(2, 7, 2) + rng.uniform(0, 6, 2))
