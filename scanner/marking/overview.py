"""The overview of a class: one HTML file with each puzzle's common mistakes, and each sheet's heading and results."""

import base64
import cmath
import io
import os
from collections.abc import Iterator, Mapping
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined
from PIL import Image

from scanner.marking.results import Marking, Result, Sheet
from scanner.messages import FOR_TEMPLATES, words
from scanner.puzzle.signs import SIGN_CHARACTERS
from scanner.puzzle.symbols import symbols_of
from scanner.puzzle.symmetry import TURNS

Drawn = tuple[str, bytes | None]  # the name of a sheet's marked picture, beside the overview, and its heading as JPEG
# In widths of all the sheet's grids together.
_ABOVE, _BESIDE, _LEAST_HEIGHT = 0.45, 0.4, 0.04
_WIDTH = 640  # pixels


def overview(marking: Marking, drawn: Mapping[Sheet, Drawn]) -> Iterator[bytes]:
    """The page, in pieces."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=words
    )
    environment.globals.update(FOR_TEMPLATES)
    environment.filters.update(
        base64=lambda data: base64.b64encode(data).decode(), link=lambda n: quote(os.fsencode(n))
    )
    template = environment.from_string(files(__package__).joinpath("overview.html").read_text("utf-8"))
    pieces = template.generate(marking=marking, drawn=drawn, symbols_of=symbols_of, sign_characters=SIGN_CHARACTERS)
    return (piece.encode("utf-8", "replace") for piece in pieces)


def heading_of(picture: Image.Image, results: tuple[Result, ...]) -> bytes | None:
    """An upright JPEG of the part above the grids, where the name is written. None where the picture ends at them."""
    placed = [(result.puzzle, result.turn) for result in results]
    scale = picture.width / (placed[0][0].picture_size or picture.size)[0]
    points: list[complex] = []
    across = 0j
    for puzzle, turn in placed:
        corners = [scale * complex(*corner) for corner in puzzle.corners or ()]
        if not corners:
            return None
        # X and O or discs have no upright of their own, but lie as on the other sheets.
        first, second = corners[-TURNS.index(turn)], corners[1 - TURNS.index(turn)]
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
    xs, ys = zip(*((turned.real, turned.imag) for turned in (point / direction for point in points)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)
