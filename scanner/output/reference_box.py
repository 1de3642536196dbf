"""The box of laws and techniques at the foot of a sheet."""

from collections.abc import Sequence

from scanner.messages import tr
from scanner.output.figure import RULE
from scanner.output.pdf_canvas import PdfCanvas
from scanner.puzzle.symbols import symbols_of
from scanner.record import Record

_BOX_SIZE, _LEADING, _PADDING = 7.2, 10, 8  # points
_LAWS_SHARE = 0.38  # of the width


def _columns(puzzles: Sequence[Record]) -> tuple[list[str], list[str]]:
    symbols = symbols_of(puzzles[0].style or "digits")
    laws = [
        tr("The laws"),
        tr("Each cell takes {zero} or {one}.", zero=symbols["0"], one=symbols["1"])
        if len({puzzle.style or "digits" for puzzle in puzzles}) == 1
        else tr("Each cell takes one of the two symbols."),
        tr("1. Never three alike together, across or down."),
        tr("2. Each row and column has as many of one as of the other (an odd line has one extra)."),
        tr("3. No two rows, or two columns, are the same."),
    ]
    techniques = [
        tr("Techniques, from easy to expert"),
        tr("Doublet sandwich: the other symbol goes beside a pair, and between two alike."),
        tr("Quota completion: once a line has all of one symbol, the rest are the other."),
        tr("Line completion: write what every way to finish a line agrees on."),
        tr("Duplication trap: the same, without the ways that copy a finished line."),
        tr("Chains: try a symbol; if what follows breaks a law, the cell takes the other."),
    ]
    if all(puzzle.duplicates_allowed for puzzle in puzzles):  # law 3 is off, and the trap rests on it
        del laws[4], techniques[4]
    if any(puzzle.clues.signs for puzzle in puzzles):
        laws.append(tr("The cells beside = are the same, and those beside × differ."))
        techniques.insert(3, tr("Pairs: an = pair beside a symbol takes the other; a × pair holds one of each."))
    return laws, techniques


class ReferenceBox:
    """The laws and techniques in two columns, measured before the puzzles are given the rest of the page."""

    def __init__(self, canvas: PdfCanvas, puzzles: Sequence[Record], width: float) -> None:
        self._canvas, self._width = canvas, width
        shares = (_LAWS_SHARE, 1 - _LAWS_SHARE)
        self._columns = [
            [line for text in texts for line in canvas.wrap(text, _BOX_SIZE, share * width - 2 * _PADDING)]
            for texts, share in zip(_columns(puzzles), shares, strict=True)
        ]
        self.height = max(map(len, self._columns)) * _LEADING + 2 * _PADDING

    def draw(self, left: float, top: float) -> None:
        self._canvas.outline(left, top, self._width, self.height, RULE)
        for lines, offset in zip(self._columns, (0, _LAWS_SHARE * self._width), strict=True):
            for number, line in enumerate(lines):
                baseline = top + _PADDING + _BOX_SIZE + number * _LEADING
                self._canvas.text(line, (left + offset + _PADDING, baseline), _BOX_SIZE, bold=number == 0)
