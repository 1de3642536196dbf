"""Printable sheets of puzzles and of their answers."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Literal, NamedTuple

from scanner.errors import OutputError, UsageError
from scanner.limits import MAX_PAGES
from scanner.messages import tr, words
from scanner.output import fonts
from scanner.output.figure import RULE, Stroke, require_scannable, shapes
from scanner.puzzle.grid import Cell, Grid
from scanner.puzzle.rating import difficulty_name, hardest_technique
from scanner.puzzle.symbols import symbols_of
from scanner.record import Record
from scanner.styles import Style

if TYPE_CHECKING:
    from scanner.output.pdf_canvas import PdfCanvas

Answers = Literal["back", "none", "only"]

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
LAYOUTS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2)}  # puzzles a page: rows and columns

# In points.
_MARGIN = 44
_GUTTER = 26
_TITLE_SIZE, _LABEL_SIZE, _NOTE_SIZE = 19, 10.5, 7.5
_TITLE_ROOM, _FOOT_ROOM = 38, 8
_LABEL_ROOM, _NOTE_ROOM, _NOTE_LINES = 22, 10, 3
_NAME_ROOM = 34
_LARGEST_CELL = 52
_ROOMY_CELL = 19  # 6.7 mm: enough for a pen
_ANSWER_CELL = 11
_SMALLEST_CELL = 6.5  # below this neither a person nor the scanner reads the print
_BOX_SIZE, _LEADING, _PADDING = 7.2, 10, 8
_LAWS_SHARE = 0.38  # of the reference box's width
_NUMBER = r"([0-9]{1,6})(?!\w|[-/.:][0-9]|\s[×x]\s)"  # no size and no date
_PATTERNS = (  # the surest first
    rf"(?:\b(?:no|nr|n[°º]|number|nummer|numéro)\.?|[#№])\s*{_NUMBER}",
    rf"\b(?:puzzle|puzzel|rätsel|grille|binairo|binoxxo|binero|takuzu|tango)\s+{_NUMBER}",
    rf"(?:^|· ){_NUMBER}(?=$| ·|[.):])",
)


class Extras(NamedTuple):
    """A box of the laws, a line for name and date, and the numbers from the puzzles' captions in place of 1, 2, 3."""

    reference: bool = False
    name_line: bool = False
    own_numbers: bool = False


PLAIN = Extras()


@dataclass(frozen=True)
class _Panel:
    grid: Grid
    style: Style
    hand: frozenset[Cell]
    label: str
    note: str = ""


def make_sheet(
    puzzles: Sequence[Record],
    *,
    per_page: int | None = None,
    paper: str = "a4",
    title: str | None = None,
    answers: Answers = "back",
    extras: Extras = PLAIN,
) -> bytes:
    """A PDF of numbered puzzles, with their answers at the back, left out, or alone.

    Without `per_page`, a page takes as many as leave room to write in the cells.
    """
    from scanner.output.pdf_canvas import LOCK, PdfCanvas

    if paper not in PAPERS or per_page not in (None, *LAYOUTS):
        raise UsageError("sheet-layout", "A sheet is on a4 or letter paper, with 1, 2, 4 or 6 puzzles to a page.")
    with_signs = [bool(puzzle.clues.signs) for puzzle in puzzles]
    title = ("Tango" if all(with_signs) else "Binairo") if title is None else _one_line(title)
    numbered = list(zip(numbers_of(puzzles, keep_own=extras.own_numbers), puzzles, strict=True))
    questions = [_question(number, puzzle) for number, puzzle in numbered if answers != "only"]
    solutions = [
        _Panel(puzzle.solution, puzzle.style or "digits", frozenset(), tr("Answer {number}", number=number))
        for number, puzzle in numbered
        if puzzle.solution and answers != "none"
    ]
    if not questions and not solutions:
        raise OutputError("nothing-to-print", "There is nothing to print: no puzzle has a single answer.")
    with LOCK:
        canvas = PdfCanvas(PAPERS[paper], title)
        pages = _Pages(canvas)
        if questions:
            style = questions[0].style if len({panel.style for panel in questions}) == 1 else None
            box = ReferenceBox(canvas, style, with_signs, canvas.width - 2 * _MARGIN) if extras.reference else None
            pages.with_name_line = extras.name_line
            pages.add(questions, title, per_page or pages.most_that_fit(questions, _ROOMY_CELL, box), box)
        if solutions:
            pages.with_name_line = False
            most = pages.most_that_fit(solutions, _ANSWER_CELL, None, at_least=4)
            pages.add(solutions, tr("{title}: answers", title=title) if title else tr("Answers"), most, None)
        return canvas.finish()


def _one_line(text: str) -> str:
    """Without control characters, but with the joiners that some scripts spell with."""
    parts = unicodedata.normalize("NFC", text).split()
    return "".join(c for c in " ".join(parts) if unicodedata.category(c) not in ("Cc", "Cf") or c in "\u200c\u200d")


def number_label(number: int) -> str:
    return tr("No. {number}", number=number)


def _question(number: int, puzzle: Record) -> _Panel:
    grid = puzzle.marks
    require_scannable(grid)
    level = words(difficulty_name(puzzle.difficulty or ""))
    label = " · ".join(filter(None, (number_label(number), f"{grid.height}×{grid.width}", level)))
    technique = hardest_technique(puzzle.difficulty, grid)  # publishers mean different things by "hard"
    repeats = tr("Lines may repeat") if puzzle.duplicates_allowed else tr("No two lines alike") if grid.signs else None
    note = " · ".join(filter(None, (technique and tr("Needs {technique}", technique=technique), repeats, puzzle.label)))
    label, note = (fonts.printable_part(_one_line(text)) or "" for text in (label, note))
    return _Panel(grid, puzzle.style or "digits", puzzle.hand, label, note)


class _Pages:
    """Lays panels out in equal slots between the title and the foot."""

    def __init__(self, canvas: PdfCanvas) -> None:
        self._canvas = canvas
        self._count = 0
        self.with_name_line = False

    def most_that_fit(self, panels: Sequence[_Panel], cell: float, box: ReferenceBox | None, at_least: int = 1) -> int:
        """The puzzles a page that keep cells this large, and no more slots than the panels need."""
        enough = min((count for count in LAYOUTS if count >= max(at_least, len(panels))), default=max(LAYOUTS))
        fitting = (
            count
            for count in LAYOUTS
            if count <= enough and all(self._cell(panel, count, box, 1) >= cell for panel in panels)
        )
        return max(fitting, default=1)

    def add(self, panels: Sequence[_Panel], title: str, per_page: int, box: ReferenceBox | None) -> None:
        canvas = self._canvas
        if self._count + -(-len(panels) // per_page) > MAX_PAGES:
            raise OutputError(
                "sheet-too-long",
                "The sheet would be over the limit of {max_pages:,} pages. Print fewer puzzles at once.",
                max_pages=MAX_PAGES,
            )
        for start in range(0, len(panels), per_page):
            self._count += 1
            self._title(title)
            if self.with_name_line:
                self._name_line()
            self._panels(panels[start : start + per_page], per_page, box)
            if box:
                box.draw(_MARGIN, canvas.height - _MARGIN - box.height)
            canvas.text(str(self._count), (canvas.width / 2, canvas.height - 26), 8, align=0.5, colour=RULE)
            canvas.end_page()

    def _title(self, title: str) -> None:
        canvas, room = self._canvas, self._canvas.width - 2 * _MARGIN
        size = max(9, _TITLE_SIZE * min(1, 0.99 * room / (canvas.measure(title, _TITLE_SIZE, bold=True) or 1)))
        for line in canvas.wrap(title, size, room, most=1, bold=True):
            canvas.text(line, (canvas.width / 2, _MARGIN + 12), size, bold=True, align=0.5)

    def _name_line(self) -> None:
        canvas, baseline = self._canvas, _MARGIN + _TITLE_ROOM + _NAME_ROOM - 20
        middle = 0.66 * canvas.width
        for text, left, right in ((tr("Name"), _MARGIN, middle - 16), (tr("Date"), middle, canvas.width - _MARGIN)):
            canvas.text(text, (left, baseline), _LABEL_SIZE)
            start = left + canvas.measure(text, _LABEL_SIZE) + 6
            canvas.figure([Stroke(start, 0, right, 0, 0.5, RULE)], 0, baseline + 2, 1)

    @property
    def _top(self) -> float:
        return _MARGIN + _TITLE_ROOM + _NAME_ROOM * self.with_name_line

    def _slot(self, per_page: int, box: ReferenceBox | None) -> tuple[float, float]:
        rows, columns = LAYOUTS[per_page]
        width = self._canvas.width - 2 * _MARGIN
        height = self._canvas.height - _MARGIN - self._top - (box.height + 20 if box else _FOOT_ROOM)
        return (width - (columns - 1) * _GUTTER) / columns, (height - (rows - 1) * _GUTTER) / rows

    def _cell(self, panel: _Panel, per_page: int, box: ReferenceBox | None, note_lines: int) -> float:
        width, height = self._slot(per_page, box)
        height -= _LABEL_ROOM + note_lines * _NOTE_ROOM
        return min(width / panel.grid.width, height / panel.grid.height, _LARGEST_CELL)

    def _panels(self, panels: Sequence[_Panel], per_page: int, box: ReferenceBox | None) -> None:
        canvas, (width, height) = self._canvas, self._slot(per_page, box)
        # A note starts at its grid's left edge, and may run on to the end of the slot.
        rooms = [(width + self._cell(panel, per_page, box, _NOTE_LINES) * panel.grid.width) / 2 for panel in panels]
        notes = [canvas.wrap(p.note, _NOTE_SIZE, room, most=_NOTE_LINES) for p, room in zip(panels, rooms, strict=True)]
        note_lines = max(map(len, notes))  # the same for all, so that the grids of a page line up
        for index, (panel, note) in enumerate(zip(panels, notes, strict=True)):
            cell = self._cell(panel, per_page, box, note_lines)
            if cell < _SMALLEST_CELL:
                raise UsageError(
                    "sheet-too-dense",
                    "A {height}x{width} grid is too small to read at {per_page} to a page. "
                    "Ask for fewer with --per-page.",
                    height=panel.grid.height,
                    width=panel.grid.width,
                    per_page=per_page,
                )
            row, column = divmod(index, LAYOUTS[per_page][1])
            label = canvas.wrap(panel.label, _LABEL_SIZE, width, most=1, bold=True)[0]
            used = max(cell * panel.grid.width, 2 * canvas.measure(label, _LABEL_SIZE, bold=True) - width)
            left = _MARGIN + column * (width + _GUTTER) + (width - used) / 2
            top = self._top + row * (height + _GUTTER)
            baseline = top + _LABEL_SIZE + (note_lines - len(note)) * _NOTE_ROOM
            canvas.text(label, (left, baseline), _LABEL_SIZE, bold=True)
            for number, line in enumerate(note, 1):
                canvas.text(line, (left, baseline + 1 + number * _NOTE_ROOM), _NOTE_SIZE, colour=RULE)
            top += _LABEL_ROOM + note_lines * _NOTE_ROOM
            canvas.figure(shapes(panel.grid, panel.style, panel.hand), left, top, cell)
            for down, across in sorted(panel.hand):
                canvas.note_entry(panel.grid[down, across], left + across * cell, top + down * cell, cell)


def own_number(puzzle: Record) -> int | None:
    """101 for the captions "No. 101 Level 2", "Puzzel 101" and "101"."""
    found = (re.search(pattern, puzzle.caption or "", re.IGNORECASE) for pattern in _PATTERNS)
    return next((int(match[1]) for match in found if match), None)


def numbers_of(puzzles: Sequence[Record], *, keep_own: bool) -> list[int]:
    """From 1, or each puzzle's own; one that has none then gets a number that no other has."""
    own = [own_number(puzzle) if keep_own else None for puzzle in puzzles]
    taken = set(own)
    free = (number for number in count(1) if number not in taken)
    return [next(free) if number is None else number for number in own]


def _columns(style: Style | None, with_signs: Sequence[bool]) -> tuple[list[str], list[str]]:
    symbols = symbols_of(style)
    laws = [
        tr("The laws"),
        tr("Each cell takes {zero} or {one}.", zero=symbols["0"], one=symbols["1"])
        if style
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
    if all(with_signs):  # law 3 is off, and the trap rests on it
        del laws[4], techniques[4]
    if any(with_signs):
        laws.append(tr("The cells beside = are the same, and those beside × differ."))
        techniques.insert(3, tr("Pairs: an = pair beside a symbol takes the other; a × pair holds one of each."))
    return laws, techniques


class ReferenceBox:
    """The laws and techniques in two columns, measured before the puzzles are given the rest of the page."""

    def __init__(self, canvas: PdfCanvas, style: Style | None, with_signs: Sequence[bool], width: float) -> None:
        self._canvas, self._width = canvas, width
        shares = (_LAWS_SHARE, 1 - _LAWS_SHARE)
        self._columns = [
            [line for text in texts for line in canvas.wrap(text, _BOX_SIZE, share * width - 2 * _PADDING)]
            for texts, share in zip(_columns(style, with_signs), shares, strict=True)
        ]
        self.height = max(map(len, self._columns)) * _LEADING + 2 * _PADDING

    def draw(self, left: float, top: float) -> None:
        self._canvas.outline(left, top, self._width, self.height, RULE)
        for lines, offset in zip(self._columns, (0, _LAWS_SHARE * self._width), strict=True):
            for number, line in enumerate(lines):
                baseline = top + _PADDING + _BOX_SIZE + number * _LEADING
                self._canvas.text(line, (left + offset + _PADDING, baseline), _BOX_SIZE, bold=number == 0)
