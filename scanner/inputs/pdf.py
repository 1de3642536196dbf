"""Render the pages of a PDF to a bounded size, with the words of their text layer."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import IO

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_raw
from PIL import Image

from scanner.errors import TooLargeError, UnreadableError
from scanner.geometry import Box, Point
from scanner.inputs.page import Page, Word

RENDERED_SIDE = 2000
MAX_CHARACTERS = 50_000  # a dense newspaper page holds about half as many
_MOST_FIELDS = 5_000

# PDFium is not thread-safe, even across documents. Whoever else calls it must hold this too.
PDFIUM_LOCK = threading.RLock()


class PdfFile:
    """An open PDF. Coordinates are points from the top left of the page as it is shown, cropped and rotated."""

    def __init__(self, stream: IO[bytes], max_pages: int) -> None:
        with PDFIUM_LOCK:
            try:
                self._pdf = pdfium.PdfDocument(stream)
            except pdfium.PdfiumError as error:
                raise UnreadableError(_why_not_opened(error)) from error
            with suppress(pdfium.PdfiumError):  # a damaged form leaves the pages readable
                self._pdf.init_forms()  # or what was typed into its fields is not drawn
            self.count = len(self._pdf)
        if self.count > max_pages:
            self.close()
            raise TooLargeError(f"The PDF has {self.count:,} pages, over the limit of {max_pages:,}; split it.")

    def page(self, number: int) -> Page:
        with self._opened(number) as page:
            return Page(_render(page, RENDERED_SIDE), page.get_size(), number, _words(page), tuple(_fields(page)))

    def picture(self, number: int, side: int | None = None) -> Image.Image:
        with self._opened(number) as page:
            return Image.fromarray(_render(page, side or RENDERED_SIDE))

    def close(self) -> None:
        with PDFIUM_LOCK:
            self._pdf.close()

    @contextmanager
    def _opened(self, number: int) -> Iterator[pdfium.PdfPage]:
        # Everything is closed here, under the lock, since the garbage collector would do it from any thread.
        with PDFIUM_LOCK:
            try:
                with closing(self._pdf[number - 1]) as page:
                    if not all(0 < side < math.inf for side in page.get_size()):
                        raise pdfium.PdfiumError("The page has no area.")
                    yield page
            except pdfium.PdfiumError as error:
                raise UnreadableError(f"Page {number} of the PDF is damaged; save or download it again.") from error


def _why_not_opened(error: pdfium.PdfiumError) -> str:
    if "password" in str(error).lower() or "security" in str(error).lower():
        return "The PDF is locked with a password; open it and save or print a copy without one."
    return "The PDF is damaged, cut short or without pages; save or download it again."


def _render(page: pdfium.PdfPage, side: int) -> np.ndarray:
    scale = (side - 0.01) / max(page.get_size())  # PDFium rounds the size up
    with closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
        return bitmap.to_numpy()[..., :3].copy()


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
