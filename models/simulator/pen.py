"""Handwriting, as ink masks: simulated pen strokes, and real people's shapes where a data set is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

# Each points × 2, about -0.5 to 0.5, y downwards. A scanned mark is one array of loose points, 1 × points × 2.
Strokes = list[np.ndarray]
_SUBPIXEL_BITS = 4


SCRIBBLE, STRIKE = "#", "≠"
_INKS = [
    (12, 12, 14),
    (25, 25, 30),
    (25, 25, 30),
    (25, 45, 150),
    (30, 30, 110),
    (40, 80, 190),
    (195, 35, 45),
    (20, 110, 60),
    (90, 40, 130),
]


@dataclass(frozen=True)
class Specimens:
    """Real handwriting by symbol: the centre lines of scanned marks, one array for each writer, and pen paths."""

    scans: dict[str, list[list[np.ndarray]]] = field(default_factory=dict)
    paths: dict[str, np.ndarray] = field(default_factory=dict)

    @classmethod
    def load(cls, scans: Path, pendigits: Path, held_out: bool) -> "Specimens":
        """`scans` is an .npz of `images` (255 is ink), `labels` and `writers`; `pendigits` is UCI's table.

        The last writer of each symbol and every tenth pen path are `held_out`; of a lone writer, every fifth mark.
        """
        data, lines = dict(np.load(scans)), {}
        for label in map(str, np.unique(data["labels"])):
            images, writers = (data[key][data["labels"] == label] for key in ("images", "writers"))
            hands = [images[writers == writer] for writer in np.unique(writers)]
            hands = hands if len(hands) > 1 else [images[start::5] for start in range(5)]
            hands = hands[-1:] if held_out else hands[:-1]
            lines[label] = [[centre_line(mark > 110) for mark in hand] for hand in hands]
        table = np.loadtxt(pendigits, delimiter=",", comments="@")
        table = table[(np.arange(len(table)) % 10 == 0) == held_out]
        points = (table[:, :16].reshape(-1, 8, 2) / 100 - 0.5) * (0.65, -1)
        # Without the 1: stretched to a square, a bare stroke's tremor becomes a zigzag.
        return cls(lines, {digit: points[table[:, 16] == int(digit)] for digit in "023456789"})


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
    hand: int = 0  # whose specimens
    roundness: float = 0.75  # the width of a 0 against its height
    drift: tuple[float, float] = (0.0, 0.0)
    haste: float = 1.0  # how much one mark differs from the next, and from the ideal shape
    turn: float = 0.0  # radians
    tremor: float = 0.0
    passes: int = 1
    bleed: float = 0.0
    smear: tuple[float, float] | None = None  # how far the hand drags wet ink, down and across
    shades: bool = False  # whether a black disc becomes a shaded cell
    figures: Mapping[str, np.ndarray] = field(default_factory=dict)  # the centre lines of other symbols

    @classmethod
    def random(cls, rng: Generator, specimens: Specimens | None = None) -> "Writer":
        pencil = rng.random() < 0.35
        red, green, blue = rng.normal(_INKS[rng.integers(len(_INKS))], 8).clip(0)
        haste = rng.uniform(0.15, 0.7) if rng.random() < 0.5 else rng.uniform(0.7, 1.1)
        down, across = rng.normal(0, 0.04 * haste**2, 2)
        return cls(
            colour=(50, 50, 55) if pencil else (red, green, blue),
            opacity=rng.uniform(0.22, 0.85) if pencil else rng.uniform(0.6, 1),
            grain=rng.uniform(0.1, 0.35) if pencil else rng.uniform(0, 0.2),
            width=rng.uniform(0.07, 0.11) if rng.random() < 0.13 else rng.uniform(0.028, 0.07),
            size=rng.uniform(0.33, 0.8),
            slant=rng.normal(0.08, 0.13) * haste,
            scatter=rng.uniform(0.035, 0.1) * max(haste, 0.4),
            upstroke=0 if rng.random() < 0.5 else rng.uniform(0.25, 0.95),
            footed=rng.random() < 0.12,
            slashed=rng.random() < 0.05,
            real_share=rng.choice([0, 0, 0.5, 1, 1]),
            specimens=specimens or Specimens(),
            hand=int(rng.integers(1000)),
            roundness=rng.uniform(0.45, 1.15),
            drift=(down, across),
            haste=haste,
        )

    @property
    def depth(self) -> float:
        """How much light a stroke takes, from 0 to 1, once a lens has spread a thin one."""
        return self.opacity * (1 - float(np.mean(self.colour)) / 255) * min(1, self.width / 0.06)

    def write(self, symbol: str, cell: int, rng: Generator, scale: float = 1) -> np.ndarray:
        """`symbol` as float ink from 0 to 1, centred in a square."""
        if symbol == "■" or (symbol == "●" and self.shades and scale == 1):
            return self.trace(self._shading(rng), cell, rng)
        side = cell * 5 // 4 if self.size <= 0.8 else cell * 7 // 4
        height = cell * self.size * scale * (1 + self.haste * rng.uniform(-0.15, 0.15))
        turn, slant = rng.normal(0, (0.08, 0.07)) * self.haste + (self.turn, 0)
        slant = (self.slant + slant) * (0.5 if symbol in "●○" else 1)
        shape = height * np.array([[rng.uniform(0.8, 1.15), -slant - turn], [turn, 1]])
        width = min(self.width, 0.2 * self.size * scale) * min(1, scale**0.3) * rng.uniform(0.8, 1.1)
        lines = [_wobbled(stroke, rng) @ shape.T for stroke in self._strokes(symbol, rng) * self.passes]
        return self._inked(lines, side, cell, width, rng)

    def trace(self, strokes: Strokes, cell: int, rng: Generator) -> np.ndarray:
        """As `write`, for strokes that are given in cells."""
        side = 2 * round(cell * (max(np.abs(stroke).max() for stroke in strokes) + self.width + 0.05))
        return self._inked([stroke * cell for stroke in strokes], side, cell, self.width, rng)

    def _inked(self, lines: Strokes, side: int, cell: int, width: float, rng: Generator) -> np.ndarray:
        # Drawn at twice the size, since OpenCV's line widths are whole pixels.
        mask, thickness = np.zeros((2 * side, 2 * side), np.uint8), max(2, round(2 * cell * width))
        if self.tremor:
            lines = [
                line + rng.normal(0, self.tremor * self.size * cell, line.shape) * (line.ndim < 3) for line in lines
            ]
        lines = [2 * line + side for line in lines]
        if scanned := [line[0] for line in lines if line.ndim == 3]:
            x, y = np.vstack(scanned).T.clip(0, 2 * side - 1).astype(int)
            mask[y, x] = 255
            mask = cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (thickness + 1,) * 2))
        paths = [(line * 2**_SUBPIXEL_BITS).astype(np.int32) for line in lines if line.ndim == 2]
        cv2.polylines(mask, paths, False, 255, thickness, cv2.LINE_8, _SUBPIXEL_BITS)
        ink = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)
        if self.bleed:
            ink = cv2.GaussianBlur(ink, (0, 0), self.bleed * cell)
        if self.smear and rng.random() < 0.6:
            trail = np.zeros((cell | 1, cell | 1), np.float32)
            cv2.line(trail, (cell // 2,) * 2, (cell * (0.5 - np.array(self.smear[::-1]))).astype(int).tolist(), 1, 2)
            ink = np.maximum(ink, cv2.filter2D(ink, -1, trail * (rng.uniform(0.4, 1) / trail.sum())))
        pressure = cv2.resize(rng.random((5, 5), np.float32), (side, side))
        tooth = rng.random((side, side), np.float32)
        strength = np.float32(self.opacity * rng.uniform(0.78, 1) / 255)
        return ink * strength * (1 - self.grain * (1.6 * pressure + tooth - 0.9)).clip(0, 1)

    def _strokes(self, symbol: str, rng: Generator) -> Strokes:
        strokes = (
            [_wobbled(_wobbled(self.figures[symbol][None], rng), rng)]
            if symbol in self.figures
            else self._shape(symbol, rng)
        )
        if symbol == "0" and self.slashed:
            end = np.array([rng.uniform(0.28, 0.68), -rng.uniform(0.38, 0.68)])
            strokes.append(_line(end, rng.normal(-end, 0.04)))
        return strokes

    def _shape(self, symbol: str, rng: Generator) -> Strokes:
        hands = self.specimens.scans.get("0" if symbol in "O○" else symbol)
        if hands and rng.random() < self.real_share:
            marks = hands[self.hand % len(hands)]
            mark = marks[rng.integers(len(marks))][None]
            return [_wobbled(_wobbled(mark, rng), rng) if self.hand % 3 else mark]  # the scans are few
        paths = self.specimens.paths.get("0" if symbol == "O" else symbol)
        if paths is not None and (symbol not in "0O" or rng.random() < 0.15):
            return [rounded(paths[rng.integers(len(paths))])]
        match symbol:
            case "0":
                return [loop(self.roundness * rng.uniform(0.8, 1.2), rng, self.haste)]
            case "O" | "○":
                return _askew([loop(1 + self.haste * rng.uniform(-0.3, 0.25), rng, self.haste)], rng)
            case "1":
                return self._one(rng)
            case "X":
                return _cross(rng, self.haste)
            case "●":
                return _askew(self._filled_disc(rng), rng)
            case "☾":
                return [_arc(0.5, 0.15, 2), _arc(0.42, 0.42, 1.3)][:: rng.choice([-1, 1])]
            case "☀":
                rays = np.exp(2j * np.pi * np.arange(8) / 8)[:: 1 if self.hand % 3 else 99]
                spokes = [np.outer([0.38, 0.58], (ray.real, ray.imag)) for ray in rays if len(rays) > 1]
                return [loop(1, rng) * (0.55 if spokes else 1), *spokes]
            case "-":
                return [_line((-0.4, 0), (0.4, rng.normal(-0.03, 0.06)))]
            case "□":
                return [loop(1, rng) * rng.uniform(0.1, 0.25) / self.size]
            case "·":
                return [loop(1, rng) * rng.uniform(0.03, 0.09) / self.size]
            case "✓":
                return [np.array([(-0.4, 0), (-0.15, 0.4), (0.5, -0.5)])]
        return _strike(rng) if symbol == STRIKE else _scribble(rng)

    def _filled_disc(self, rng: Generator) -> Strokes:
        """Outlined, then hatched once or twice, or filled in a spiral: loosely, or until no paper shows."""
        passes = round(rng.uniform(0.9, 2) * (1 + (self.haste < 0.55)) * self.size / self.width) + 4
        if self.hand % 7 == 0:
            along = np.linspace(0, 1, 6 * passes)
            points = (0.5 * along + rng.normal(0, 0.02, len(along))) * np.exp(1j * np.pi * passes * along)
            return [np.column_stack([points.real, points.imag])]
        fills = (
            _hatching(passes, rng) + rng.normal(0, 0.03 * self.haste, (passes, 2)) for _ in range(1 + self.hand % 2)
        )
        return [loop(1, rng, self.haste) * (1 + self.haste * rng.uniform(-0.05, 0.12)), *fills]

    def _shading(self, rng: Generator) -> Strokes:
        """To and fro over most of a cell, once or twice."""
        passes = round(rng.uniform(0.7, 1.8) / self.width)
        across = np.linspace(-1, 1, passes)
        zigzag = np.column_stack([across, (-1.0) ** np.arange(passes)]) * (0.3 + self.hand % 17 / 100)
        if self.hand % 3 == 0:  # from corner to corner
            zigzag = zigzag * np.column_stack([np.ones(passes), 1 - np.abs(across)]) @ np.array([[1, 1], [-1, 1]])
        fills = (zigzag, zigzag[:, ::-1]) if self.hand % 2 else (zigzag[:, ::-1], zigzag)
        return [fill + rng.normal(0, 0.03 * self.haste, fill.shape) for fill in fills[: 1 + (self.hand % 5 == 0)]]

    def _one(self, rng: Generator) -> Strokes:
        """A flag that is steep and long makes a tent of it, and a flat one nearly a 7."""
        angle, length = 0.35 + self.hand % 10 / 11 + rng.normal(0, 0.12), self.upstroke * rng.uniform(0.7, 1.2)
        flag = np.array([-np.sin(angle), np.cos(angle)]) * min(length, 0.6 / np.sin(angle).clip(0.1))
        lean = length * (0.85 - angle) * rng.uniform(0, 0.9)
        top = np.array([-(flag[0] + max(0, lean)) / 2, -0.5])
        foot, sag = top[0] + lean, rng.normal(0.025, 0.035, 2) * length
        strokes = [_line(top, (foot, 0.5)), rounded(np.array([top + flag, top + flag / 2 + sag, top]))]
        return [*strokes, _line((foot - 0.28, 0.5), (foot + 0.3, 0.48))] if self.footed else strokes


def centre_line(mark: np.ndarray) -> np.ndarray:
    """The loose (x, y) points along a boolean mark's strokes, about their middle and with a longer side of 1."""
    from skimage.morphology import skeletonize

    pixels = np.argwhere(skeletonize(mark))
    return ((pixels - (pixels.min(axis=0) + pixels.max(axis=0)) / 2) / max(1, np.ptp(pixels, axis=0).max()))[:, ::-1]


def _arc(radius: float, shift: float, reach: float) -> np.ndarray:
    angle = np.linspace(-reach, reach, 14)
    return np.column_stack([shift - radius * np.cos(angle), radius * np.sin(angle)])


def _cross(rng: Generator, haste: float) -> Strokes:
    if rng.random() < 0.15:  # two arcs back to back
        arc = _arc(0.5, 0.5, 1.9) * (0.7, 1)
        return [arc, arc * (-1, 1)]
    ends = np.array([(-0.42, -0.5), (0.42, 0.5), (0.42, -0.5), (-0.42, 0.5)]) + rng.normal(0, 0.08 * haste, (4, 2))
    joined = [_line(ends[1], ends[2])] if rng.random() < 0.04 else []
    hook = [_line(ends[0], ends[0] + rng.normal(0, 0.15, 2))] if rng.random() < 0.25 else []
    return [_line(*ends[:2]), _line(*ends[2:]), *joined, *hook]


def _line(start: np.ndarray | tuple[float, float], end: np.ndarray | tuple[float, float]) -> np.ndarray:
    return np.linspace(start, end, 8)


def loop(width: float, rng: Generator, haste: float = 1) -> np.ndarray:
    """An oval that may stop short of closing, or run on inside itself."""
    along = np.linspace(0, 1, 28)
    angle = rng.normal(-1.3, 0.6) - 2 * np.pi * rng.uniform(1.04 - 0.18 * haste, 1.3) * along
    rough = rng.choice([0.025, 0.05, 0.085]) * haste
    lumps = sum(rng.normal(0, rough) * np.sin(lobes * angle + rng.uniform(0, 6)) for lobes in (2, 3))
    radius = 0.5 * (1 + haste * rng.normal(0, 0.15) * (along - 0.5) + lumps)
    taper = 1 + haste * rng.normal(0.1, 0.2) * np.sin(angle)  # towards a teardrop
    return np.column_stack([width * radius * taper * np.cos(angle), radius * np.sin(angle)])


def _askew(strokes: Strokes, rng: Generator) -> Strokes:
    """Flattened a little in some direction: even a careful circle is an ellipse."""
    axis = np.sin(rng.uniform(0, np.pi) + np.array([0, np.pi / 2]))
    shape = np.eye(2) - rng.uniform(0.04, 0.22) * np.outer(axis, axis)
    return [stroke @ shape for stroke in strokes]


def _hatching(passes: int, rng: Generator) -> np.ndarray:
    """To and fro across a disc."""
    offset = np.linspace(-0.46, 0.46, passes)
    chord = np.sqrt(0.25 - offset**2) * (-1) ** np.arange(passes)
    points = (offset + 1j * chord) * np.exp(1j * rng.uniform(0, np.pi))
    return np.column_stack([points.real, points.imag])


def _scribble(rng: Generator) -> Strokes:
    if rng.random() < 0.45:
        return [rng.uniform(-0.5, 0.5, (rng.integers(8, 22), 2))]
    passes = int(rng.integers(6, 16))
    return [_hatching(passes, rng) * 1.15 + rng.normal(0, 0.06, (passes, 2))]


def _strike(rng: Generator) -> Strokes:
    """One to three lines through a mark."""
    slope = rng.normal(-0.35, 0.35)
    line = np.outer([-0.7, 0.7], (np.cos(slope), np.sin(slope)))
    return [line + rng.normal(0, 0.09, (2, 2)) for _ in range(rng.choice([1, 2, 2, 3]))]


def rounded(points: np.ndarray) -> np.ndarray:
    """Chaikin's corner cutting."""
    for _ in range(2):
        cuts = np.stack([0.8 * points[:-1] + 0.2 * points[1:], 0.2 * points[:-1] + 0.8 * points[1:]], axis=1)
        points = np.vstack([points[0], cuts.reshape(-1, 2), points[-1]])
    return points


def _wobbled(points: np.ndarray, rng: Generator) -> np.ndarray:
    return points + rng.normal(0, 0.03, 2) * np.sin(points[..., ::-1] * rng.uniform(2, 7, 2) + rng.uniform(0, 6, 2))
