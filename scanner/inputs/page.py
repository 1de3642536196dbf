"""One page of an input. Importing this loads no heavy library."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scanner.geometry import Box
from scanner.limits import SCREEN_ASPECT

if TYPE_CHECKING:
    import numpy as np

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


def side_to_read(size: tuple[float, float], side: int) -> int:
    """A scrolling screenshot or a saved web page is many screens, and each of them needs that side."""
    screens = max(size) / (SCREEN_ASPECT * min(size)) if min(size) >= _NARROWEST_SCREEN else 1
    return round(side * min(max(screens, 1), _MOST_SCREENS))
