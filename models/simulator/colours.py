"""RGB colours, from 0 to 255, and ways to pick them."""

import numpy as np
from numpy.random import Generator

Colour = tuple[float, float, float]
WHITE, BLACK = (255.0, 255.0, 255.0), (15.0, 15.0, 15.0)
RED = (225.0, 35.0, 35.0)


def luma(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + share * (b - a) for a, b in zip(first, second, strict=True))
    return red, green, blue


def grey(level: float) -> Colour:
    return level, level, level


def distance(first: Colour, second: Colour) -> float:
    return float(np.linalg.norm(np.subtract(first, second)))


def any_colour(rng: Generator) -> Colour:
    """Designers favour pure, pale and deep colours over the muddy ones that fill most of the RGB cube."""
    red, green, blue = rng.beta(0.6, 0.6, 3) * 255
    return mix((red, green, blue), (WHITE, BLACK)[rng.integers(2)], 0.7 * rng.random() ** 3)


def jittered(colour: Colour, spread: float, rng: Generator) -> Colour:
    red, green, blue = rng.normal(colour, spread).clip(0, 255)
    return red, green, blue


def opposite(colour: Colour) -> Colour:
    return BLACK if luma(colour) > 128 else WHITE


def legible_on(grounds: list[Colour], rng: Generator, contrast: float = 60) -> Colour:
    """Black, white, a grey or a colour that stands out from every ground, or else the one that comes closest."""
    plain = [grey(rng.uniform(0, 70)), grey(rng.uniform(225, 255))] if rng.random() < 0.55 else []
    choices = [*plain, *(any_colour(rng) if rng.random() < 0.8 else grey(rng.uniform(0, 255)) for _ in range(6))]
    return max([*choices, BLACK, WHITE], key=lambda c: min(contrast, *(abs(luma(c) - luma(g)) for g in grounds)))
