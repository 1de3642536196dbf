"""Render the pages of a PDF to a bounded size, with the words of their text layer. Only `pdf_process` imports this."""

import ctypes
import math
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from typing import IO, Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_raw

from scanner.geometry import Point
from scanner.inputs.page import OWN_AUTHOR, Word, bounds, side_to_read

MAX_CHARACTERS = 50_000  # a dense newspaper page holds about half as many
_MOST_FIELDS = 5_000
_LONGEST_TYPED = 200  # characters
_WIDE, _LETTER = 1.5, 0.6  # a text box's width and that of its letter, against its height
_PIXELS_A_POINT = 2  # on a phone's screen

Words = tuple[Word, ...]
Bitmap = tuple[bytearray, tuple[int, int, int]]  # packed RGB, and the shape of its array


class Pdf(pdfium.PdfDocument):
    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream)
        with suppress(pdfium.PdfiumError):  # a damaged form leaves the pages readable
            self.init_forms()  # or what was typed into its fields is not drawn

    def get_formtype(self) -> int:
        """Merging files often drops the form and keeps its fields, which would then not be drawn."""
        return super().get_formtype() or pdfium_raw.FORMTYPE_ACRO_FORM


def contents(page: pdfium.PdfPage, side: int) -> tuple[Bitmap, Point, Words, Words, Bitmap | None]:
    """The fields of a `Page`, without its number."""
    with ExitStack() as restoring:
        bitmap = render(page, side)
        typed = tuple(_hide_typed(page, restoring))
        return bitmap, page.get_size(), _words(page), typed, render(page, side) if typed else None


def render(page: pdfium.PdfPage, side: int) -> Bitmap:
    width, height = page.get_size()
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise pdfium.PdfiumError("The page has no area.")
    side = side_to_read((_PIXELS_A_POINT * width, _PIXELS_A_POINT * height), side)
    scale = (side - 0.01) / max(width, height)  # PDFium rounds the size up
    with closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
        return bytearray(bitmap.buffer), (bitmap.height, bitmap.width, bitmap.n_channels)


def _words(page: pdfium.PdfPage) -> Words:
    to_frame = _page_to_frame(page)
    words = []
    with closing(page.get_textpage()) as text:
        codes = (pdfium_raw.FPDFText_GetUnicode(text, at) for at in range(min(text.count_chars(), MAX_CHARACTERS)))
        for word in re.finditer(r"\S+", "".join(chr(code) if 32 < code <= 0x10FFFF else " " for code in codes)):
            boxes = [text.get_charbox(index, loose=True) for index in range(*word.span())]
            # Where a character is 16 bits, one outside that range arrives as two halves.
            spelling = word[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            words.append(Word(spelling, bounds(to_frame(corner) for box in boxes for corner in (box[:2], box[2:]))))
    return tuple(words)


def _hide_typed(page: pdfium.PdfPage, restoring: ExitStack) -> Iterator[Word]:
    """What was typed into fields and text boxes. Each is left out of the page until `restoring` ends."""
    to_frame, box = _page_to_frame(page), pdfium_raw.FS_RECTF()
    for index in range(min(pdfium_raw.FPDFPage_GetAnnotCount(page), _MOST_FIELDS)):
        note = pdfium_raw.FPDFPage_GetAnnot(page, index)
        restoring.callback(pdfium_raw.FPDFPage_CloseAnnot, note)
        flags = pdfium_raw.FPDFAnnot_GetFlags(note)
        is_ours = _text(pdfium_raw.FPDFAnnot_GetStringValue, note, b"T") == OWN_AUTHOR
        is_shown = not flags & (pdfium_raw.FPDF_ANNOT_FLAG_HIDDEN | pdfium_raw.FPDF_ANNOT_FLAG_NOVIEW)
        if (is_shown or is_ours) and (text := _typed_in(page, note)) and pdfium_raw.FPDFAnnot_GetRect(note, box):
            pdfium_raw.FPDFAnnot_SetFlags(note, pdfium_raw.FPDF_ANNOT_FLAG_HIDDEN)
            restoring.callback(pdfium_raw.FPDFAnnot_SetFlags, note, flags)
            left, top, right, bottom = bounds(map(to_frame, ((box.left, box.top), (box.right, box.bottom))))
            height = bottom - top
            if len(text) == 1 and right - left > _WIDE * height:  # the letter is at one end, or in the middle
                justified = ctypes.c_float(0)
                pdfium_raw.FPDFAnnot_GetNumberValue(note, b"Q", justified)
                left += (right - left - _LETTER * height) * justified.value / 2
                right = left + _LETTER * height
            yield Word(text, (left, top, right, bottom))


def _typed_in(page: pdfium.PdfPage, note: Any) -> str:
    kind, form = pdfium_raw.FPDFAnnot_GetSubtype(note), page.pdf.formenv
    if kind == pdfium_raw.FPDF_ANNOT_FREETEXT:
        return _text(pdfium_raw.FPDFAnnot_GetStringValue, note, b"Contents")
    if kind != pdfium_raw.FPDF_ANNOT_WIDGET or not form:
        return ""
    is_clue = pdfium_raw.FPDFAnnot_GetFormFieldFlags(form, note) & pdfium_raw.FPDF_FORMFLAG_READONLY
    return "" if is_clue else _text(pdfium_raw.FPDFAnnot_GetFormFieldValue, form, note)


def _text(getter: Callable[..., int], *arguments: Any) -> str:
    """Empty for a long text, which is a remark and no entry."""
    buffer = (pdfium_raw.FPDF_WCHAR * _LONGEST_TYPED)()
    getter(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0").strip()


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
