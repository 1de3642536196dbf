"""The overview of a class: one HTML file with each puzzle's common mistakes, and each sheet's heading and results."""

import cmath
import io
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from PIL import Image

from scanner.batch.html import rendered
from scanner.inputs.page import bounds
from scanner.marking.results import Marking, Result, Sheet
from scanner.puzzle.signs import SIGN_CHARACTERS
from scanner.puzzle.symbols import symbols_of
from scanner.puzzle.symmetry import TURNS

Drawn = tuple[bytes, bytes | None]  # the name of a sheet's marked picture, beside the overview, and its heading as JPEG
# In widths of all the sheet's grids together.
_ABOVE, _BESIDE, _LEAST_HEIGHT = 0.45, 0.4, 0.04
_WIDTH = 640  # pixels


def overview(marking: Marking, drawn: Mapping[Sheet, Drawn]) -> Iterator[bytes]:
    helpers = dict(quote=quote, symbols_of=symbols_of, sign_characters=SIGN_CHARACTERS)
    return rendered("marking/overview.html", marking=marking, drawn=drawn, **helpers)


def heading_of(picture: Image.Image, results: tuple[Result, ...]) -> bytes | None:
    """An upright JPEG of the part above the grids, where the name is written. None where the picture ends at them."""
    scale = picture.width / (results[0].puzzle.picture_size or picture.size)[0]
    points: list[complex] = []
    across = 0j
    for result in results:
        corners = [scale * complex(*corner) for corner in result.puzzle.corners or ()]
        if not corners:
            return None
        # X and O or discs have no upright of their own, but lie as on the other sheets.
        first, second = corners[-TURNS.index(result.turn)], corners[1 - TURNS.index(result.turn)]
        across += second - first
        points += corners
    direction = cmath.rect(1, cmath.phase(across))
    left, top, right, _ = _bounds(points, direction)
    edges = _bounds([complex(x, y) for x in (0, picture.width) for y in (0, picture.height)], direction)
    span = right - left
    left, right = max(edges[0], left - _BESIDE * span), min(edges[2], right + _BESIDE * span)
    top, bottom = max(edges[1], top - _ABOVE * span), top
    if bottom - top < _LEAST_HEIGHT * span:
        return None
    frame = [complex(x, y) * direction for x, y in ((left, top), (left, bottom), (right, bottom), (right, top))]
    strip = picture.transform(
        (round(right - left), max(1, round(bottom - top))),
        Image.Transform.QUAD,
        [at for point in frame for at in (point.real, point.imag)],
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )
    strip.thumbnail((_WIDTH, _WIDTH))
    stream = io.BytesIO()
    strip.save(stream, "JPEG", quality=70, comment=b"")
    return stream.getvalue()


def _bounds(points: list[complex], direction: complex) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, where `direction` is to the right."""
    return bounds((turned.real, turned.imag) for turned in (point / direction for point in points))
