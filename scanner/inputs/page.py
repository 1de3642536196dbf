"""One page of an input. Importing this loads no heavy library."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from scanner.geometry import Box, Point
from scanner.limits import SCREEN_ASPECT

if TYPE_CHECKING:
    import numpy as np
    from PIL import Image

OWN_AUTHOR = "binairo-scanner"  # the name under which our own drawings say which marks are entries
_NARROWEST_SCREEN = 300
_MOST_SCREENS = 12  # bounds the work; a longer scrolling screenshot is reduced further


@dataclass(frozen=True)
class Word:
    """Text that a file holds as such, boxed as (left, top, right, bottom) in the page's frame."""

    text: str
    box: Box


@dataclass(frozen=True, eq=False)
class Page:
    """One upright picture.

    `pixels` is height × width × 3, uint8, RGB, and may be reduced or rendered. `size` is the (width, height) of the
    frame that coordinates are reported in: full-size pixels after EXIF rotation, or points in a PDF.
    """

    pixels: np.ndarray
    size: tuple[float, float]
    number: int = 1
    words: tuple[Word, ...] = ()
    typed: tuple[Word, ...] = ()  # what a player added: in a form's fields, as text boxes, or in a drawing of ours
    beneath: np.ndarray | None = None  # `pixels` without that, where they can be had


class Document(Protocol):
    """An open picture or PDF, for one thread. Pages are numbered from 1, and decoded when they are asked for."""

    count: int = 1

    def page(self, number: int) -> Page:
        """The page at a size fit for reading."""

    def picture(self, number: int, side: int | None = None) -> Image.Image:
        """The page as an upright RGB image to draw on: at full size, or with a longer side not far above `side`."""

    def close(self) -> None:
        return


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def side_to_read(size: tuple[float, float], side: int) -> int:
    """A scrolling screenshot or a saved web page is many screens, and each of them needs that side."""
    screens = max(size) / (SCREEN_ASPECT * min(size)) if min(size) >= _NARROWEST_SCREEN else 1
    return round(side * min(max(screens, 1), _MOST_SCREENS))
