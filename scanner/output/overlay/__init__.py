"""Draw an answer, a check or hints into the picture of a puzzle.

Each kind of mark has its own shape, so that none depends on colour: see `KEY`. A check draws no symbol at all.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PIL import Image

from scanner.messages import say
from scanner.model import Puzzle
from scanner.output.answer import Answer
from scanner.output.overlay.canvas import Canvas, emblem
from scanner.output.overlay.stamps import CENTRE, CORNER, ON_DARK, ON_LIGHT, Colour, Place, Stamp
from scanner.puzzle.doubts import doubts_at
from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid
from scanner.puzzle.moves import Hint, Nudge
from scanner.puzzle.signs import Pair
from scanner.puzzle.symbols import symbols_of
from scanner.puzzle.verdict import Note, NoteKind

KEY: dict[NoteKind, str] = {
    "mistake": say("key-mistake", "struck out: wrong"),
    "origin": say("key-origin", "solid ring: where it began"),
    "triplet": say("key-triplet", "solid box: three together"),
    "balance": say("key-balance", "corner triangle: too many in the line"),
    "sign": say("key-sign", "shaded pair with !: against the sign"),
    "duplicate": say("key-duplicate", "dashed box: equal lines"),
    "conflict": say("key-conflict", "corner brackets: suspect"),
    "doubt": say("key-doubt", "dashed ring: may be misread"),
    "sign-doubt": say("key-sign-doubt", "dashed pair with ?: the sign between may be misread"),
    "hidden": say("key-hidden", "hatched: cannot be seen"),
    "open": say("key-open", "question mark: undetermined"),
}

_BLACK, _WHITE = (15, 15, 15), (255, 255, 255)
_DARK_GROUND = 105  # mean level; newsprint in dim light stays above it
_REMARK_PLACE = (0.2, 0.28)  # clear of the symbol and of the signs on the walls
_STEP_PLACE = Place(0.55, 0.58, 0.62)
_NEIGHBOURS = {"top": (-1, 0), "bottom": (1, 0), "left": (0, -1), "right": (0, 1)}


def draw_changes(image: Image.Image, puzzle: Puzzle, cells: Sequence[Cell], walls: Sequence[Pair]) -> None:
    """Cover where the picture differs from the puzzle, and write in what is there now. Changes `image`."""
    unlike_picture = (*puzzle.doubts, *doubts_at(corrected=cells))  # and so no models for the symbols
    sketch = _Sketch(image, replace(puzzle, doubts=unlike_picture))
    printed = _WHITE if sketch.palette is ON_DARK else _BLACK
    grid, entries = puzzle.grid, puzzle.entries
    for cell in set(cells):
        sketch.add([cell], Stamp.cover)
        if grid[cell] != BLANK:
            sketch.write(cell, grid[cell], sketch.palette.reason if cell in entries else printed, CENTRE)
    for wall in set(walls):
        sketch.sign(wall, dict(puzzle.signs).get(wall), printed)
    sketch.press()


def draw_answer(image: Image.Image, answer: Answer) -> None:
    """The notes' marks, with the missing and the right symbols, or one hint with its reasons, or several numbered."""
    puzzle, hints = answer.puzzle, answer.hints
    sketch = _Sketch(image, puzzle)
    sketch.notes(answer.notes)
    if answer.mode == "solve" and puzzle.solution:
        grid = puzzle.grid
        for cell, value in Grid(puzzle.solution).marks().items():
            if grid[cell] != value or cell in puzzle.corrected:
                sketch.symbol(cell, value)
    for number, hint in enumerate(hints, 1):
        if len(hints) == 1:
            sketch.hint(hint)
            for wall, kind in puzzle.signs:  # again, since a frame may have covered the very reason
                if {hint.cell, *hint.because, *hint.broken} & {*wall}:
                    sketch.sign(wall, kind, sketch.palette.reason)
        elif isinstance(hint, Hint):
            sketch.symbol(hint.cell, hint.value)
            sketch.label(hint.cell, str(number))
    sketch.number_lines()
    sketch.press()


def tile_colours(image: Image.Image, puzzle: Puzzle) -> dict[str, Colour]:
    """The colour of the cells that hold 0, and of those that hold 1, where the picture shows any."""
    assert puzzle.mesh and puzzle.picture_size, "a typed puzzle has no picture"
    canvas, marks = Canvas(image, puzzle.mesh, puzzle.picture_size), puzzle.grid.without(puzzle.corrected).marks()
    colours = {value: canvas.colour_of(cell for cell in marks if marks[cell] == value) for value in "01"}
    return {value: colour for value, colour in colours.items() if colour}


class _Sketch:
    """The marks meant for each cell. Cells with the same marks share one stamp."""

    def __init__(self, image: Image.Image, puzzle: Puzzle) -> None:
        assert puzzle.mesh and puzzle.picture_size, "a typed puzzle is first drawn as a clean grid"
        self._canvas = Canvas(image, puzzle.mesh, puzzle.picture_size)
        self._style, self._grid = puzzle.style, puzzle.grid
        self._marks: dict[Cell, list[tuple[Any, ...]]] = defaultdict(list)
        grid = puzzle.grid
        blanks = [cell for cell in grid.cells() if grid[cell] == BLANK]
        self._empty = set(blanks).difference(puzzle.doubtful_marks)
        ground = self._canvas.colour_of(blanks or grid.cells()) or _WHITE
        self.palette = ON_DARK if sum(ground) / 3 < _DARK_GROUND else ON_LIGHT
        is_pictured = puzzle.style in ("sun-moon", "symbols")
        emblems = {value: emblem(self._canvas, puzzle, value) for value in "01" if is_pictured}
        self._emblems = {value: partial(Stamp.emblem, picture=picture) for value, picture in emblems.items()}
        self._fills = {"0": _BLACK, "1": _WHITE}
        if puzzle.style == "squares":
            self._fills |= tile_colours(image, puzzle)

    def add(self, cells: Iterable[Cell], draw: Callable[..., None], *arguments: object) -> None:
        for cell in cells:
            self._marks[cell].append((draw, *arguments))

    def symbol(self, cell: Cell, value: str) -> None:
        """In a corner where the cell holds a mark, or may, so that the user can still see it."""
        self.write(cell, value, self.palette.answer, CENTRE if cell in self._empty else CORNER)

    def write(self, cell: Cell, value: str, ink: Colour, place: Place) -> None:
        if self._emblems:
            self.add([cell], self._emblems[value], ink, place)
        elif self._style in ("discs", "squares"):
            self.add([cell], Stamp.counter, self._fills[value], ink, place, self._style == "squares")
        else:
            self.add([cell], Stamp.character, symbols_of(self._style).character(value), ink, place)

    def outline(self, cells: Sequence[Cell], ink: Colour, *, dashed: bool = False) -> None:
        """A frame round each connected group of these cells."""
        for row, column in cells:
            sides = (side for side, (down, across) in _NEIGHBOURS.items() if (row + down, column + across) not in cells)
            self.add([(row, column)], Stamp.frame, tuple(sides), ink, dashed)

    def hint(self, hint: Hint | Nudge) -> None:
        palette, line = self.palette, hint.line.cells(self._grid)
        if isinstance(hint, Nudge):
            self.add(line, Stamp.tint, palette.reason)
            self.outline(line, palette.reason)
            return
        self.outline([hint.cell], palette.answer)
        if hint.steps:
            self.add(hint.broken, Stamp.tint, palette.wrong)
            self.outline(hint.broken, palette.wrong)
            supposed = [(hint.cell, OTHER[hint.value]), *((step.cell, step.value) for step in hint.steps)]
            for number, (cell, value) in enumerate(supposed):
                self.write(cell, value, palette.reason, _STEP_PLACE)
                self.label(cell, str(number or "?"))
            self.write(hint.cell, hint.value, palette.answer, CORNER)
            return
        self.add({*line, *hint.because}, Stamp.tint, palette.reason)
        for group in hint.stretches or [hint.because]:
            self.outline(group, palette.reason, dashed=True)
        self.symbol(hint.cell, hint.value)

    def sign(self, wall: Pair, kind: str | None, ink: Colour) -> None:
        for (row, column), (to_row, to_column) in (wall, wall[::-1]):  # each cell's stamp holds half of the sign
            middle = Place((1 + to_column - column) / 2, (1 + to_row - row) / 2, 1.0)
            self.add([(row, column)], Stamp.sign, kind, ink, middle)

    def label(self, cell: Cell, text: str) -> None:
        self.add([cell], Stamp.text, text, self.palette.reason, (0.1, 0.1), 0.3, "lt")

    def number_lines(self) -> None:
        """Above the columns and before the rows, or just inside the grid where the picture has no margin."""
        columns = [((-1, at), (0, at)) for at in range(self._grid.width)]
        rows = [((at, -1), (at, 0)) for at in range(self._grid.height)]
        for places, beside, within in ((columns, (0.5, 0.74), (0.5, 0.14)), (rows, (0.68, 0.5), (0.14, 0.5))):
            has_margin = all(self._canvas.shows(outside) for outside, _ in places)
            for number, (outside, inside) in enumerate(places, 1):
                cell, point, height = (outside, beside, 0.36) if has_margin else (inside, within, 0.2)
                self.add([cell], Stamp.text, str(number), self.palette.reason, point, height)

    def notes(self, notes: Iterable[Note]) -> None:
        palette = self.palette
        for note in notes:
            match note.kind:
                case "sign":
                    self.add(note.cells, Stamp.tint, palette.wrong)
                    self.add(note.cells, Stamp.text, "!", palette.wrong, _REMARK_PLACE, 0.4)
                case "triplet":
                    self.outline(note.cells, palette.wrong)
                case "duplicate":
                    self.outline(note.cells, palette.repeat, dashed=True)
                case "balance":
                    self.add(note.cells, Stamp.flag, palette.repeat)
                case "mistake":
                    self.add(note.cells, Stamp.strike, palette.wrong)
                case "origin":
                    self.add(note.cells, Stamp.ring, palette.wrong, False)
                case "conflict":
                    self.add(note.cells, Stamp.brackets, palette.wrong)
                case "doubt":
                    self.add(note.cells, Stamp.ring, palette.doubt)
                case "sign-doubt":
                    self.add(note.cells, Stamp.text, "?", palette.doubt, _REMARK_PLACE, 0.4)
                    self.outline(note.cells, palette.doubt, dashed=True)
                case "hidden":
                    self.add(note.cells, Stamp.hatch, palette.doubt)
                    self.outline(note.cells, palette.doubt)
                case "open":
                    self.add(note.cells, Stamp.text, "?", palette.reason, (0.5, 0.5), 0.55)

    def press(self) -> None:
        sharing: dict[tuple[Any, ...], list[Cell]] = defaultdict(list)
        for cell, marks in self._marks.items():
            sharing[tuple(marks)].append(cell)
        for shared, cells in sharing.items():
            stamp = Stamp(self._canvas.stamp_side, self.palette)
            for draw, *arguments in shared:
                draw(stamp, *arguments)
            finished = stamp.finished()
            for cell in cells:
                self._canvas.press(cell, finished)
