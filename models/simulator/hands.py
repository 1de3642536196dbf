"""Ways in which a hand or a pen departs from the usual."""

from dataclasses import replace

from numpy.random import Generator

from models.simulator.colours import BLACK, any_colour, luma, mix
from models.simulator.look import Look
from models.simulator.pen import Writer


def large_writing(writer: Writer, rng: Generator) -> Writer:
    return replace(writer, size=rng.uniform(0.8, 1.1))


def small_writing(writer: Writer, rng: Generator) -> Writer:
    return replace(writer, size=rng.uniform(0.24, 0.36), width=min(writer.width, 0.05), opacity=writer.opacity**0.5)


def off_centre(writer: Writer, rng: Generator) -> Writer:
    down, across = rng.uniform(-0.17, 0.17, 2)
    return replace(writer, drift=(down, across), scatter=rng.uniform(0.05, 0.13), size=max(0.42, writer.size))


def leaning(writer: Writer, rng: Generator) -> Writer:
    if rng.random() < 0.5:
        return replace(writer, slant=rng.uniform(-0.45, 0.7))
    return replace(writer, turn=rng.uniform(-0.5, 0.5), haste=rng.uniform(0.8, 1.3))


def markers(writer: Writer, rng: Generator) -> Writer:
    return replace(writer, width=rng.uniform(0.1, 0.17), size=max(0.55, writer.size), bleed=rng.uniform(0, 0.03))


def bright_inks(writer: Writer, rng: Generator) -> Writer:
    colour = any_colour(rng)
    return replace(writer, colour=mix(colour, BLACK, max(0, 1 - 150 / (1 + luma(colour)))), opacity=rng.uniform(0.8, 1))


def dry_pens(writer: Writer, rng: Generator) -> Writer:
    return replace(writer, grain=rng.uniform(0.4, 0.7), opacity=rng.uniform(0.75, 1))


def shaky(writer: Writer, rng: Generator) -> Writer:
    return replace(writer, tremor=rng.uniform(0.015, 0.045), real_share=0)


def sketchy(writer: Writer, rng: Generator) -> Writer:
    return replace(writer, passes=int(rng.integers(2, 4)), width=min(writer.width, 0.05))


def smears(writer: Writer, rng: Generator) -> Writer:
    down, across = rng.normal(0, 0.2, 2).clip(-0.3, 0.3)
    return replace(writer, smear=(down, across))


def flourishes(writer: Writer, rng: Generator) -> Writer:
    """Slashed zeros, and ones with feet."""
    return replace(writer, slashed=rng.random() < 0.8, footed=rng.random() < 0.4)


def like_the_print(writer: Writer, look: Look, size: float, rng: Generator) -> Writer:
    """People copy the size of the clues, and often do so with care and in black."""
    writer = replace(writer, size=min(0.8, max(0.33, size * rng.uniform(0.8, 1.2))))
    if rng.random() < 0.35:
        return writer
    ink = mix(look.ink, writer.colour, 0.5 * rng.random() ** 3)
    writer = replace(writer, colour=ink, opacity=rng.uniform(0.75, 1), grain=rng.uniform(0, 0.15))
    return replace(writer, haste=writer.haste * rng.uniform(0.4, 1), scatter=writer.scatter * rng.uniform(0.5, 1))


HANDS = (
    *(large_writing, small_writing, off_centre, leaning, markers, bright_inks),
    *(dry_pens, shaky, sketchy, smears, flourishes),
)
