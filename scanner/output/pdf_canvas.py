"""Draw grids and words on PDF pages. Lengths are in points from the page's top left."""

import hashlib
import io
import threading
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFString
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from scanner.geometry import Point
from scanner.inputs.page import OWN_AUTHOR
from scanner.output import fonts
from scanner.output.figure import INK, LETTER_SIZE, Box, Disc, Shape, Stroke

LOCK = threading.Lock()  # reportlab's fonts are shared by all documents, and keep a read position
_PIXELS_PER_POINT = 8
_HIDDEN = 2  # an annotation's flag


class PdfCanvas:
    def __init__(self, size: tuple[float, float], title: str) -> None:
        self.width, self.height = size
        self._stream = io.BytesIO()
        # The same bytes every time. Without a first font of ours, every page would name Helvetica and not embed it.
        font = _embedded(fonts.bundled())
        self._canvas = Canvas(self._stream, size, invariant=True, pageCompression=True, initialFontName=font)
        self._canvas.setTitle(title)
        self._canvas.setCreator("binairo-scanner")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def end_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._stream.getvalue()

    def figure(self, shapes: Iterable[Shape], left: float, top: float, cell: float) -> None:
        canvas, base = self._canvas, self.height - top
        for shape in shapes:
            canvas.setFillColor(shape.colour)
            if isinstance(shape, Box):
                corner = left + shape.left * cell, base - (shape.top + shape.height) * cell
                canvas.rect(*corner, shape.width * cell, shape.height * cell, stroke=0, fill=1)
            elif isinstance(shape, Disc):
                canvas.circle(left + shape.x * cell, base - shape.y * cell, shape.radius * cell, stroke=0, fill=1)
            elif isinstance(shape, Stroke):
                canvas.setStrokeColor(shape.colour)
                canvas.setLineWidth(shape.width * cell)
                end = left + shape.to_x * cell, base - shape.to_y * cell
                canvas.line(left + shape.x * cell, base - shape.y * cell, *end)
            else:
                canvas.setFont(_embedded(fonts.bundled(shape.is_bold)), LETTER_SIZE * cell)
                canvas.drawCentredString(left + shape.x * cell, base - shape.y * cell, shape.text)

    def note_entry(self, symbol: str, left: float, top: float, side: float) -> None:
        """A text box that no viewer shows, which tells the scanner that this cell holds an entry."""
        box = left, self.height - top - side, left + side, self.height - top
        self._canvas.freeTextAnnotation(symbol, PDFString("/Helv 0 Tf"), box, F=_HIDDEN, T=PDFString(OWN_AUTHOR))

    def measure(self, text: str, size: float, *, bold: bool = False) -> float:
        font = fonts.find(text, bold=bold)
        if name := _typeface(font, text):
            return pdfmetrics.stringWidth(text, name, size)
        return ImageFont.truetype(font, size * _PIXELS_PER_POINT).getlength(text) / _PIXELS_PER_POINT

    def wrap(self, text: str, size: float, room: float, *, most: int = 99, bold: bool = False) -> list[str]:
        """Lines that fit the room, the last cut short if there would be more than `most`."""
        lines: list[str] = []
        for word in text.split():
            if lines and (len(lines) == most or self.measure(f"{lines[-1]} {word}", size, bold=bold) <= room):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return [fonts.shorten(line, lambda part: self.measure(part, size, bold=bold), room) for line in lines]

    def text(
        self, text: str, at: Point, size: float, *, bold: bool = False, align: float = 0, colour: str = INK
    ) -> None:
        """One line standing on a point. `align` is the share of it that lies left of there."""
        x, y = at
        text = unicodedata.normalize("NFC", text)
        font = fonts.find(text, bold=bold)
        x -= align * self.measure(text, size, bold=bold)
        if name := _typeface(font, text):
            self._canvas.setFillColor(colour)
            self._canvas.setFont(name, size)
            self._canvas.drawString(x, self.height - y, text)
        else:
            self._paste(text, font, x, self.height - y, size, colour)

    def _paste(self, text: str, font: Path, x: float, y: float, size: float, colour: str) -> None:
        """Set by Pillow and placed as a picture, since reportlab neither shapes text nor embeds PostScript outlines."""
        face = ImageFont.truetype(font, size * _PIXELS_PER_POINT)
        left, top, right, bottom = map(round, face.getbbox(text, anchor="ls"))
        picture = Image.new("RGB", (right - left + 1, bottom - top + 1), "white")
        ImageDraw.Draw(picture).text((-left, -top), text, colour, face, anchor="ls")
        width, height = (side / _PIXELS_PER_POINT for side in picture.size)
        corner = x + left / _PIXELS_PER_POINT, y - bottom / _PIXELS_PER_POINT
        self._canvas.drawImage(ImageReader(picture), *corner, width, height)

    def outline(self, left: float, top: float, width: float, height: float, colour: str) -> None:
        self._canvas.setStrokeColor(colour)
        self._canvas.setLineWidth(0.5)
        self._canvas.roundRect(left, self.height - top - height, width, height, 5)


def _typeface(font: Path, text: str) -> str | None:
    """reportlab's name for the font, if reportlab can set this text in it."""
    is_simple = not fonts.needs_shaping(text) and all(ord(char) <= 0xFFFF for char in text)
    return _embedded(font) if is_simple else None


@cache
def _embedded(path: Path) -> str | None:
    name = "binairo-" + hashlib.sha256(bytes(path)).hexdigest()[:12]
    try:
        pdfmetrics.registerFont(TTFont(name, str(path)))
    except TTFError:
        return None
    return name
