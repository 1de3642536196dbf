"""Render the pages of a PDF to a bounded size, with the words of their text layer. Only `pdf_process` imports this."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import IO

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_raw

from scanner.geometry import Box, Point
from scanner.inputs.page import Word

MAX_CHARACTERS = 50_000  # a dense newspaper page holds about half as many
_MOST_FIELDS = 5_000

Bitmap = tuple[bytearray, tuple[int, int, int], int]  # the bytes, (height, width, channels), and the bytes in a row


class PdfPages:
    def __init__(self, stream: IO[bytes]) -> None:
        self._pdf = pdfium.PdfDocument(stream)
        with suppress(pdfium.PdfiumError):  # a damaged form leaves the pages readable
            self._pdf.init_forms()  # or what was typed into its fields is not drawn
        self.count = len(self._pdf)

    def page(self, number: int, side: int) -> tuple[Bitmap, Point, tuple[Word, ...], tuple[Box, ...]]:
        with self._opened(number) as page:
            return _render(page, side), page.get_size(), _words(page), tuple(_fields(page))

    def bitmap(self, number: int, side: int) -> Bitmap:
        with self._opened(number) as page:
            return _render(page, side)

    def close(self) -> None:
        self._pdf.close()

    @contextmanager
    def _opened(self, number: int) -> Iterator[pdfium.PdfPage]:
        with closing(self._pdf[number - 1]) as page:
            if not all(0 < side < math.inf for side in page.get_size()):
                raise pdfium.PdfiumError("The page has no area.")
            yield page


def _render(page: pdfium.PdfPage, side: int) -> Bitmap:
    scale = (side - 0.01) / max(page.get_size())  # PDFium rounds the size up
    with closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
        return bytearray(bitmap.buffer), (bitmap.height, bitmap.width, bitmap.n_channels), bitmap.stride


def _words(page: pdfium.PdfPage) -> tuple[Word, ...]:
    to_frame = _page_to_frame(page)
    words = []
    with closing(page.get_textpage()) as text:
        for letters in _runs_of_letters(text):
            boxes = [text.get_charbox(index, loose=True) for index in letters]
            xs, ys = zip(*(to_frame(corner) for box in boxes for corner in (box[:2], box[2:])), strict=True)
            # Where a character is 16 bits, one outside that range arrives as two halves.
            spelling = "".join(letters.values()).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            words.append(Word(spelling, (min(xs), min(ys), max(xs), max(ys))))
    return tuple(words)


def _fields(page: pdfium.PdfPage) -> Iterator[Box]:
    to_frame, box = _page_to_frame(page), pdfium_raw.FS_RECTF()
    for index in range(min(pdfium_raw.FPDFPage_GetAnnotCount(page), _MOST_FIELDS) if page.pdf.formenv else 0):
        field = pdfium_raw.FPDFPage_GetAnnot(page, index)
        flags = pdfium_raw.FPDFAnnot_GetFormFieldFlags(page.pdf.formenv, field)
        is_field = pdfium_raw.FPDFAnnot_GetSubtype(field) == pdfium_raw.FPDF_ANNOT_WIDGET
        placed = is_field and pdfium_raw.FPDFAnnot_GetRect(field, box)
        pdfium_raw.FPDFPage_CloseAnnot(field)
        if placed and not flags & pdfium_raw.FPDF_FORMFLAG_READONLY:
            xs, ys = zip(to_frame((box.left, box.top)), to_frame((box.right, box.bottom)), strict=True)
            yield min(xs), min(ys), max(xs), max(ys)


def _runs_of_letters(text: pdfium.PdfTextPage) -> Iterator[dict[int, str]]:
    """Each word's characters, by their index on the page."""
    letters: dict[int, str] = {}
    for index in range(min(text.count_chars(), MAX_CHARACTERS)):
        code = pdfium_raw.FPDFText_GetUnicode(text, index)
        if 32 < code <= 0x10FFFF and not chr(code).isspace():
            letters[index] = chr(code)
        elif letters:
            yield letters
            letters = {}
    if letters:
        yield letters


def _page_to_frame(page: pdfium.PdfPage) -> Callable[[Point], Point]:
    """From PDF coordinates, which rise from the bottom left of the unrotated page."""
    left, bottom, right, top = page.get_bbox()
    turns: dict[int, Callable[[Point], Point]] = {
        0: lambda point: (point[0] - left, top - point[1]),
        90: lambda point: (point[1] - bottom, point[0] - left),
        180: lambda point: (right - point[0], point[1] - bottom),
        270: lambda point: (top - point[1], right - point[0]),
    }
    return turns[page.get_rotation()]
