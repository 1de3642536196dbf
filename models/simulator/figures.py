"""Shapes that are none of Binairo's: strangers among the clues, and other publishers' pairs of symbols."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator import shapes
from models.simulator.causes import Causes
from models.simulator.fonts import BUNDLED, glyph, symbol_fonts
from models.simulator.pen import centre_line, rounded

_UNNAMED = 0xF0000  # private code points stand for shapes that have none


@dataclass(frozen=True, eq=False)
class Figure:
    """Without a square `mask`, the `text` is set in the page's own type."""

    text: str
    mask: np.ndarray | None = None

    @property
    def inked(self) -> np.ndarray:
        return shapes.squared(glyph(BUNDLED[0], self.text)) if self.mask is None else self.mask

    def traced(self) -> np.ndarray:
        """As a pen copies it: along its strokes, or round it where it is solid."""
        mask = self.inked
        is_solid = cv2.distanceTransform((mask > 0.5).view(np.uint8), cv2.DIST_L2, 3).max() > 0.18 * len(mask)
        return centre_line((shapes.rim(mask, 0.04) if is_solid else mask) > 0.4)


def _any(characters: str, rng: Generator) -> str:
    return characters[rng.integers(len(characters))]


def _unnamed(mask: np.ndarray, rng: Generator) -> Figure:
    return Figure(chr(_UNNAMED + int(rng.integers(60_000))), mask)


def _from_a_symbol_font(characters: str, rng: Generator) -> Figure:
    if not (fonts := symbol_fonts()):
        return emblems(rng)
    text = _any(characters, rng)
    return Figure(text, shapes.squared(glyph(fonts[rng.integers(len(fonts))], text)))


def letters(rng: Generator) -> Figure:
    """Those most like a 0, a 1 or an X come up most."""
    return Figure(_any("ABCDEFGHJKLMNPQRSTUVWYZ" + "CCGJLLTTTUVY" + "abdefghkmnqrt", rng))


def numerals(rng: Generator) -> Figure:
    return Figure(_any("22345677789", rng))


def punctuation(rng: Generator) -> Figure:
    return Figure(_any("+++#%&?*=<>$@", rng))


def arrows(rng: Generator) -> Figure:
    return _from_a_symbol_font("←↑↑→↓↓↔↕↖↗↘↙⇐⇑⇒⇓", rng)


def other_scripts(rng: Generator) -> Figure:
    return _from_a_symbol_font("ΓΔΛΞΠΣΨΩαβγδλμπτφБДИЛЦЧШЭЮЯ", rng)


def dingbats(rng: Generator) -> Figure:
    return _from_a_symbol_font("♠♣♥♦♡♢♪♫▲△▼▽►◄◊□☺♀♂†‡§¶∞∩⊥√", rng)


def emblems(rng: Generator) -> Figure:
    while np.abs((mask := shapes.emblem(rng)) - shapes.DISC).mean() < 0.1 or not mask[24:-24, 24:-24].any():
        pass  # a disc or a ring is a symbol of ours
    return _unnamed(mask, rng)


def scrawls(rng: Generator) -> Figure:
    """A few bent strokes between random points."""
    lines = [rng.uniform(-0.5, 0.5, (rng.integers(3, 6), 2)) for _ in range(rng.integers(1, 4))]
    lines = [rounded(line) if rng.random() < 0.5 else line for line in lines]
    points = np.vstack(lines)
    low, span = points.min(axis=0), np.ptp(points, axis=0)
    fitted = [((line - low) / span - 0.5).tolist() for line in lines]
    return _unnamed(shapes.strokes(fitted, rng.uniform(0.06, 0.18)), rng)


FIGURES = letters, letters, letters, numerals, punctuation, arrows, other_scripts, dingbats, emblems, scrawls
LIKE_DOODLES = punctuation, arrows, dingbats, emblems, scrawls  # by hand, these say that a cell is still open
LIKE_OURS = "479AJLTVYhnrtΓΔΛγλτДЛ" + "6CDGQUabdδφ" + "Kk"  # by hand, these are somebody's 1, 0 or X
_PUBLISHED = "21", "21", "21", "VT", "VT", "BA", "–+", "NY", "MS", "BW"


def random_pair(causes: Causes, rng: Generator) -> tuple[Figure, Figure]:
    """Two shapes that can be told apart, of which one may be a symbol of ours."""
    if rng.random() < 0.3:
        texts = _PUBLISHED[rng.integers(len(_PUBLISHED))]
        return Figure(texts[0]), Figure(texts[1])
    family = causes.one(FIGURES, rng)
    while True:
        other = family if rng.random() < 0.7 else causes.one(FIGURES, rng)
        pair = family(rng), Figure(_any("01OX", rng)) if rng.random() < 0.25 else other(rng)
        first, second = (cv2.resize(figure.inked, (12, 12), interpolation=cv2.INTER_AREA) for figure in pair)
        if pair[0].text != pair[1].text and np.abs(first - second).mean() > 0.13:
            return pair
