"""One page of an input. Importing this loads no heavy library."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scanner.geometry import Box

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True)
class Word:
    """A word of a PDF's text layer, boxed as (left, top, right, bottom) in the page's frame."""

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
    fields: tuple[Box, ...] = ()  # of a PDF's form, which its reader may fill in
