"""The marks that an overlay puts in a cell, as square RGBA stamps. Lengths are fractions of the cell's side."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from scanner.geometry import Point

Colour = tuple[int, int, int]

_OVERSAMPLING = 3  # Pillow draws without anti-aliasing
_HALO = 0.028
_INSET = 0.06


class Palette(NamedTuple):
    """Inks for one ground. The halo around each stroke keeps it legible where the ground is as bright as the ink."""

    answer: Colour
    wrong: Colour
    doubt: Colour
    reason: Colour
    repeat: Colour
    halo: Colour


# The answer is green because print is black and pens are mostly blue, black or red.
ON_LIGHT = Palette((0, 135, 62), (220, 20, 40), (235, 120, 0), (0, 100, 235), (165, 30, 205), (255, 255, 255))
ON_DARK = Palette((70, 245, 140), (255, 95, 95), (255, 190, 40), (90, 185, 255), (230, 140, 255), (0, 0, 0))


class Place(NamedTuple):
    """Where a symbol goes in its cell, and how large it is."""

    x: float
    y: float
    scale: float

    def at(self, across: float, down: float) -> Point:
        return self.x + across * self.scale, self.y + down * self.scale


CENTRE = Place(0.5, 0.5, 1.0)
CORNER = Place(0.77, 0.27, 0.58)


class Stamp:
    """One cell's worth of drawing. Later marks cover earlier ones."""

    def __init__(self, side: int, palette: Palette) -> None:
        self.palette = palette
        self._side = side * _OVERSAMPLING
        self._image = Image.new("RGBA", (self._side, self._side))
        self._draw = ImageDraw.Draw(self._image)

    def finished(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def character(self, character: str, ink: Colour, place: Place) -> None:
        """0, 1, O or X, drawn as strokes so that no font is needed and none is mistaken for the printed one."""
        strokes = {
            "0": [_oval(0.16, 0.26)],
            "1": [[(-0.12, -0.15), (0.03, -0.27), (0.03, 0.27)]],
            "O": [_oval(0.24, 0.24)],
            "X": [[(-0.21, -0.22), (0.21, 0.22)], [(0.21, -0.22), (-0.21, 0.22)]],
        }[character]
        if place is not CENTRE:
            self._disc(place.at(0, 0), 0.39 * place.scale, self.palette.halo)
        self._strokes([[place.at(*point) for point in stroke] for stroke in strokes], 0.1 * place.scale**0.7, ink)

    def counter(self, fill: Colour, rim: Colour, place: Place, square: bool) -> None:
        """A disc or a tile, whose rim sets it off from the printed ones."""
        for radius, colour in ((0.33 + _HALO, self.palette.halo), (0.33, rim), (0.245, fill)):
            if square:
                box = self._pixels([place.at(-radius, -radius), place.at(radius, radius)])
                self._draw.rounded_rectangle(box, (radius - 0.22) * place.scale * self._side, colour)
            else:
                self._disc(place.at(0, 0), radius * place.scale, colour)

    def emblem(self, rim: Colour, place: Place, picture: Image.Image) -> None:
        """A symbol cut from a cell, a little smaller, in a ring that sets it off from those that were there."""
        if place is not CENTRE:
            self._disc(place.at(0, 0), 0.37 * place.scale, self.palette.halo)
        (left, top), (right, _) = self._pixels([place.at(-0.41, -0.41), place.at(0.41, 0.41)])
        small = picture.resize((round(right - left),) * 2, Image.Resampling.LANCZOS)
        self._image.alpha_composite(small, (round(left), round(top)))
        ring = self._pixels([place.at(-0.37, -0.37), place.at(0.37, 0.37)])
        self._draw.ellipse(ring, outline=rim, width=max(1, round(0.035 * self._side)))

    def cover(self) -> None:
        """A patch over what the picture shows in the cell. It spares the grid's lines."""
        self._draw.rectangle(self._pixels([(_HALO, _HALO), (1 - _HALO, 1 - _HALO)]), self.palette.halo)

    def sign(self, kind: str | None, ink: Colour, place: Place) -> None:
        """= or × on a patch, which is bare for no sign."""
        self._disc(place.at(0, 0), 0.18, self.palette.halo)
        if kind:
            left, right = (0.05, 0.05) if kind == "same" else (0.08, -0.08)
            self._strokes([[place.at(-0.08, side * left), place.at(0.08, side * right)] for side in (-1, 1)], 0.04, ink)

    def strike(self, ink: Colour) -> None:
        """Nearly level, since a diagonal would pass for half an X or the slash of a zero."""
        self._strokes([[(0.12, 0.66), (0.88, 0.52)]], 0.06, ink)

    def ring(self, ink: Colour, dashed: bool = True) -> None:
        """Far wider than an O."""
        circle = [CENTRE.at(*point) for point in _oval(0.43, 0.43)]
        dashes = [circle[start : start + 4] for start in range(0, len(circle) - 1, 6)]
        self._strokes(dashes if dashed else [circle], 0.07, ink)

    def hatch(self, ink: Colour) -> None:
        ends = [(0.1, 0.37), (0.1, 0.63), (0.1, 0.9), (0.37, 0.9), (0.63, 0.9)]
        self._strokes([[(x, y), (y, x)] for x, y in ends], 0.035, ink)

    def frame(self, sides: Sequence[str], ink: Colour, dashed: bool) -> None:
        """Some of the cell's sides. They run to the cell's edge where a neighbour carries the frame on."""
        left, top = (_INSET if side in sides else 0 for side in ("left", "top"))
        right, bottom = (1 - _INSET if side in sides else 1 for side in ("right", "bottom"))
        lines = {
            "top": [(left, top), (right, top)],
            "bottom": [(left, bottom), (right, bottom)],
            "left": [(left, top), (left, bottom)],
            "right": [(right, top), (right, bottom)],
        }
        strokes = [lines[side] for side in sides]
        if dashed:
            strokes = [[_between(line, at), _between(line, at + 0.2)] for line in strokes for at in (0.15, 0.65)]
        self._strokes(strokes, 0.065, ink)

    def flag(self, ink: Colour) -> None:
        """A triangle in the bottom left corner."""
        self._draw.polygon(self._pixels([(0.02, 0.55), (0.45, 0.98), (0.02, 0.98)]), self.palette.halo)
        self._draw.polygon(self._pixels([(0.05, 0.62), (0.38, 0.95), (0.05, 0.95)]), ink)

    def brackets(self, ink: Colour) -> None:
        """The four corners of a frame."""
        corners = [
            (x, y, math.copysign(0.2, 0.5 - x), math.copysign(0.2, 0.5 - y)) for x in (0.09, 0.91) for y in (0.09, 0.91)
        ]
        self._strokes([[(x + across, y), (x, y), (x, y + down)] for x, y, across, down in corners], 0.065, ink)

    def tint(self, ink: Colour) -> None:
        """A wash under whatever else is in the cell."""
        washed = Image.new("RGBA", self._image.size, (*ink, 48))
        washed.alpha_composite(self._image)
        self._image.paste(washed)

    def text(self, text: str, ink: Colour, point: Point, height: float, anchor: str = "mm") -> None:
        font = ImageFont.load_default(max(1, round(height * self._side)))
        for spread, colour in ((_HALO + height / 40, self.palette.halo), (height / 40, ink)):
            width = round(spread * self._side)
            self._draw.text(self._pixels([point])[0], text, colour, font, anchor, stroke_width=width)

    def _strokes(self, strokes: Sequence[Sequence[Point]], width: float, ink: Colour) -> None:
        for breadth, colour in ((width + 2 * _HALO, self.palette.halo), (width, ink)):
            for stroke in strokes:
                self._draw.line(self._pixels(stroke), colour, max(1, round(breadth * self._side)))
                for point in stroke:
                    self._disc(point, breadth / 2, colour)

    def _disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._draw.circle(self._pixels([centre])[0], max(0.5, radius * self._side - 0.5), colour)

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._side, y * self._side) for x, y in points]


def _oval(across: float, down: float) -> list[Point]:
    angles = (math.tau * step / 48 for step in range(49))
    return [(across * math.cos(angle), down * math.sin(angle)) for angle in angles]


def _between(line: Sequence[Point], share: float) -> Point:
    start, end = line
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
