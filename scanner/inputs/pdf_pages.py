"""Render the pages of a PDF to a bounded size, with the words of their text layer. Only `pdf_process` imports this."""

import ctypes
import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import IO, Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_raw

from scanner.geometry import Point
from scanner.inputs.page import OWN_AUTHOR, Word, side_to_read

MAX_CHARACTERS = 50_000  # a dense newspaper page holds about half as many
_MOST_FIELDS = 5_000
_LONGEST_TYPED = 200  # characters
_WIDE, _LETTER = 1.5, 0.6  # a text box's width and that of its letter, against its height
_PIXELS_A_POINT = 2  # on a phone's screen

Bitmap = tuple[bytearray, tuple[int, int, int], int]  # the bytes, (height, width, channels), and the bytes in a row


class _WithForms(pdfium.PdfDocument):
    def get_formtype(self) -> int:
        """Merging files often drops the form and keeps its fields, which would then not be drawn."""
        return super().get_formtype() or pdfium_raw.FORMTYPE_ACRO_FORM


class PdfPages:
    def __init__(self, stream: IO[bytes]) -> None:
        self._pdf = _WithForms(stream)
        with suppress(pdfium.PdfiumError):  # a damaged form leaves the pages readable
            self._pdf.init_forms()  # or what was typed into its fields is not drawn
        self.count = len(self._pdf)

    def page(self, number: int, side: int) -> tuple[Bitmap, Point, tuple[Word, ...], tuple[Word, ...], Bitmap | None]:
        """The fields of a `Page`, without its number."""
        with self._opened(number) as page, ExitStack() as restoring:
            bitmap = _render(page, side)
            typed = tuple(_hide_typed(page, restoring))
            return bitmap, page.get_size(), _words(page), typed, _render(page, side) if typed else None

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
    width, height = page.get_size()
    side = side_to_read((_PIXELS_A_POINT * width, _PIXELS_A_POINT * height), side)
    scale = (side - 0.01) / max(width, height)  # PDFium rounds the size up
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
            xs, ys = zip(to_frame((box.left, box.top)), to_frame((box.right, box.bottom)), strict=True)
            left, right, height = min(xs), max(xs), max(ys) - min(ys)
            if len(text) == 1 and right - left > _WIDE * height:  # the letter is at one end, or in the middle
                justified = ctypes.c_float(0)
                pdfium_raw.FPDFAnnot_GetNumberValue(note, b"Q", justified)
                left += (right - left - _LETTER * height) * justified.value / 2
                right = left + _LETTER * height
            yield Word(text, (left, min(ys), right, max(ys)))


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
