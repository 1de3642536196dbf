"""Lay captioned grids out on the pages of a PDF, in equal slots between the heading and the foot."""

from collections.abc import Sequence
from dataclasses import dataclass

from scanner.errors import OutputError, UsageError
from scanner.limits import MAX_PAGES
from scanner.messages import tr
from scanner.output.figure import RULE, Stroke, shapes
from scanner.output.pdf_canvas import PdfCanvas
from scanner.output.reference_box import ReferenceBox
from scanner.puzzle.grid import Cell, Grid
from scanner.styles import Style

_LAYOUTS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2)}  # puzzles on an upright page: rows and columns

# In points. Those of the first three lines shrink on paper that is narrower than A4.
_MARGIN, _GUTTER = 44, 26
_TITLE_SIZE, _TITLE_ROOM = 19, 38
_LABEL_SIZE, _LABEL_ROOM = 10.5, 22
_FULL_WIDTH, _LEAST_SCALE = 595, 0.75
_NOTE_SIZE, _NOTE_ROOM, _NOTE_LINES = 7.5, 10, 3
_FOOT_ROOM, _NAME_ROOM = 8, 34
_LARGEST_CELL = 52
_SMALLEST_CELL = 6.5  # below this neither a person nor the scanner reads the print


@dataclass(frozen=True)
class Panel:
    grid: Grid
    style: Style
    hand: frozenset[Cell]
    label: str
    note: str = ""


class Pages:
    """`inner_margin` is the one at the binding, which is left of an odd page. `box` and `name_line` may be set anew."""

    def __init__(self, canvas: PdfCanvas, inner_margin: float | None, first_page: int) -> None:
        self._canvas, self._first, self._number = canvas, first_page, first_page - 1
        self._layouts = _LAYOUTS if canvas.width <= canvas.height else {n: shape[::-1] for n, shape in _LAYOUTS.items()}
        self._scale = max(_LEAST_SCALE, min(1, canvas.width / _FULL_WIDTH))
        self._margin, self._gutter = _MARGIN * self._scale, _GUTTER * self._scale
        self._inner = self._margin if inner_margin is None else inner_margin
        self.width = canvas.width - self._margin - self._inner
        self.box: ReferenceBox | None = None
        self.name_line = False

    def most_that_fit(self, panels: Sequence[Panel], cell: float, at_least: int = 1) -> int:
        """The puzzles a page that keep cells this large, and no more slots than the panels need."""
        enough = min((count for count in _LAYOUTS if count >= max(at_least, len(panels))), default=max(_LAYOUTS))
        fitting = (
            count
            for count in _LAYOUTS
            if count <= enough and all(self._cell(panel, count, bool(panel.note)) >= cell for panel in panels)
        )
        return max(fitting, default=1)

    def add(self, panels: Sequence[Panel], per_page: int, title: str, section: str = "") -> None:
        """From a new page on. A section's name takes the place of the title, which then stands small above it."""
        canvas = self._canvas
        if per_page not in _LAYOUTS:
            raise UsageError("sheet-layout", "A sheet has 1, 2, 4 or 6 puzzles to a page.")
        if self._number + 1 - self._first + -(-len(panels) // per_page) > MAX_PAGES:
            raise OutputError(
                "sheet-too-long",
                "The sheet would be over the limit of {max_pages:,} pages. Print fewer puzzles at once.",
                max_pages=MAX_PAGES,
            )
        labels = [panel.label for panel in panels]
        label_size = self._size_to_fit(labels, _LABEL_SIZE, self._slot(per_page)[0])
        for start in range(0, len(panels), per_page):
            self._number += 1
            self._heading(title, section)
            if self.name_line:
                self._name_line()
            self._panels(panels[start : start + per_page], per_page, label_size)
            if self.box:
                self.box.draw(self._left, canvas.height - self._margin - self.box.height)
            canvas.text(str(self._number), (self._middle, canvas.height - 26 * self._scale), 8, align=0.5, colour=RULE)
            canvas.end_page()

    @property
    def _left(self) -> float:
        return self._inner if self._number % 2 else self._margin

    @property
    def _middle(self) -> float:
        return self._left + self.width / 2

    @property
    def _top(self) -> float:
        return self._margin + _TITLE_ROOM * self._scale + _NAME_ROOM * self.name_line

    def _size_to_fit(self, texts: Sequence[str], size: float, room: float) -> float:
        widest = max(self._canvas.measure(text, 1, bold=True) for text in texts)
        return max(_NOTE_SIZE, min(size * self._scale, 0.99 * room / (widest or 1)))

    def _heading(self, title: str, section: str) -> None:
        canvas, size = self._canvas, self._size_to_fit([section or title], _TITLE_SIZE, self.width)
        for line in canvas.wrap(section or title, size, self.width, most=1, bold=True):
            canvas.text(line, (self._middle, self._margin + 12 * self._scale), size, bold=True, align=0.5)
        for line in canvas.wrap(title if section else "", _NOTE_SIZE, self.width, most=1):
            canvas.text(line, (self._middle, self._margin - 9 * self._scale), _NOTE_SIZE, align=0.5, colour=RULE)

    def _name_line(self) -> None:
        canvas, baseline, date = self._canvas, self._top - 20, self._left + 0.69 * self.width
        for text, left, right in ((tr("Name"), self._left, date - 16), (tr("Date"), date, self._left + self.width)):
            canvas.text(text, (left, baseline), _LABEL_SIZE)
            start = left + canvas.measure(text, _LABEL_SIZE) + 6
            canvas.figure([Stroke(start, 0, right, 0, 0.5, RULE)], 0, baseline + 2, 1)

    def _slot(self, per_page: int) -> tuple[float, float]:
        rows, columns = self._layouts[per_page]
        height = self._canvas.height - self._margin - self._top - (self.box.height + 20 if self.box else _FOOT_ROOM)
        return (self.width - (columns - 1) * self._gutter) / columns, (height - (rows - 1) * self._gutter) / rows

    def _above_grid(self, note_lines: int) -> float:
        return _LABEL_ROOM * self._scale + note_lines * _NOTE_ROOM

    def _cell(self, panel: Panel, per_page: int, note_lines: int) -> float:
        width, height = self._slot(per_page)
        return min(width / panel.grid.width, (height - self._above_grid(note_lines)) / panel.grid.height, _LARGEST_CELL)

    def _panels(self, panels: Sequence[Panel], per_page: int, label_size: float) -> None:
        canvas, (width, height) = self._canvas, self._slot(per_page)
        # A note starts at its grid's left edge, and may run on to the end of the slot.
        rooms = [(width + self._cell(panel, per_page, _NOTE_LINES) * panel.grid.width) / 2 for panel in panels]
        notes = [canvas.wrap(p.note, _NOTE_SIZE, room, most=_NOTE_LINES) for p, room in zip(panels, rooms, strict=True)]
        note_lines = max(map(len, notes))  # the same for all, so that the grids of a page line up
        for index, (panel, note) in enumerate(zip(panels, notes, strict=True)):
            cell = self._cell(panel, per_page, note_lines)
            if cell < _SMALLEST_CELL:
                raise UsageError(
                    "sheet-too-dense",
                    "A {height}x{width} grid is too small to read at {per_page} to a page. "
                    "Make room with --per-page or --paper, or leave out --reference.",
                    height=panel.grid.height,
                    width=panel.grid.width,
                    per_page=per_page,
                )
            row, column = divmod(index, self._layouts[per_page][1])
            label = canvas.wrap(panel.label, label_size, width, most=1, bold=True)[0]
            lengths = [canvas.measure(label, label_size, bold=True), *(canvas.measure(n, _NOTE_SIZE) for n in note)]
            used = max(cell * panel.grid.width, 2 * max(lengths) - width)
            left = self._left + column * (width + self._gutter) + (width - used) / 2
            top = self._top + row * (height + self._gutter)
            baseline = top + _LABEL_SIZE * self._scale + (note_lines - len(note)) * _NOTE_ROOM
            canvas.text(label, (left, baseline), label_size, bold=True)
            for number, line in enumerate(note, 1):
                canvas.text(line, (left, baseline + 1 + number * _NOTE_ROOM), _NOTE_SIZE, colour=RULE)
            top += self._above_grid(note_lines)
            canvas.figure(shapes(panel.grid, panel.style, panel.hand), left, top, cell)
            for down, across in sorted(panel.hand):
                canvas.note_entry(panel.grid[down, across], left + across * cell, top + down * cell, cell)
