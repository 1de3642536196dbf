"""Typed Tango: = or x between two cells of a row, or on a line of its own under the upper cell.

    . . M=. . .
        x
    . .x. S . .

A cell is 0 or M (moon), 1 or S (sun), or a blank.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scanner.errors import UnreadableError
from scanner.formats.values import check_size
from scanner.limits import MAX_SIDE, MIN_SIDE
from scanner.messages import say
from scanner.puzzle.grid import BLANK, Grid
from scanner.puzzle.signs import Sign, SignKind
from scanner.record import Record

_CELLS = {"0": "0", "1": "1"} | dict.fromkeys("mM☾☽🌙", "0") | dict.fromkeys("sS☼☀", "1") | dict.fromkeys("._-·", BLANK)
_SIGNS: dict[str, SignKind] = {"=": "same", "‖": "same", "x": "differ", "X": "differ", "×": "differ"}
_CELL, _SIGN = (f"[{re.escape(''.join(characters))}]" for characters in (_CELLS, _SIGNS))
_ROW = re.compile(rf"\s*+{_CELL}(?:\s*+{_SIGN}?+\s*+{_CELL}){{2,}}+\s*+")
_FIRST_ROW = re.compile(rf"(?!\s*+1\d ?[xX×] ?1\d\s*$){_ROW.pattern}")  # 10x10 is a size
_WALLS = re.compile(rf"(?:\s*+{_SIGN})++\s*+")
_TELLTALE = re.compile("[=‖xX×mMsS☾☽🌙☼☀]")


class _Line(NamedTuple):
    """`cells` and `signs` are the characters by their place in the line."""

    number: int
    cells: dict[int, str]
    signs: dict[int, str]


def find(texts: Sequence[str]) -> Iterator[tuple[range, Record]]:
    """Each puzzle in this form, with the numbers of its lines. All else is left to the reader of plain grids."""
    for block in _blocks(texts) if any(map(_TELLTALE.search, texts)) else ():
        has_title = len(block) > 1 and len(block[0].cells) != len(block[1].cells) and not _is_tango(block[1:])
        is_table = all("\t" in texts[line.number - 1].strip() and not line.signs for line in block)  # with empty fields
        if _is_tango(block) and not has_title and not is_table:  # such as "S. 10" over a plain grid
            yield range(block[0].number, block[-1].number + 1), _record(block, texts)


def _blocks(texts: Sequence[str]) -> Iterator[list[_Line]]:
    """Runs of rows and walls. One empty line may stand for a wall without signs, until the grid is square."""
    block: list[_Line] = []
    for number, typed in enumerate([*texts, "end"], 1):
        text = typed.replace("\ufe0f", "").expandtabs()
        if (_ROW.fullmatch(text) or _WALLS.fullmatch(text)) if block else _FIRST_ROW.fullmatch(text):
            cells, signs = ({at: char for at, char in enumerate(text) if char in kind} for kind in (_CELLS, _SIGNS))
            if cells or "===" not in text:  # or it is a ruled line
                block.append(_Line(number, cells, signs))
        elif block:
            is_square = sum(bool(line.cells) for line in block) >= len(block[0].cells)
            if text.strip() or is_square or number > block[-1].number + 1:
                yield block
                block = []


def _is_tango(block: list[_Line]) -> bool:
    """Other files write x for a blank or for a symbol. There, every line is as long as the others."""
    rows = [line for line in block if line.cells]
    cells = {char for line in block for char in line.cells.values()}
    signs = {char for line in block for char in line.signs.values()}
    if len(rows) < 2 or cells <= {"-"}:
        return False
    if cells - {*"01._-·"} or signs & {*"=‖"}:
        return len(rows) >= MIN_SIDE or bool(signs)
    is_ragged = len({len(line.cells) + len(line.signs) for line in block}) > 1
    return bool(signs) and is_ragged and ("." in cells or len({len(row.cells) for row in rows}) == 1)


def _record(block: list[_Line], texts: Sequence[str]) -> Record:
    rows = [line for line in block if line.cells]
    height, width = len(rows), len(rows[0].cells)
    check_size(height, width, say("line", "Line {line}", line=rows[0].number))
    if stray := next((row for row in rows if len(row.cells) != width), None):
        raise UnreadableError(
            "row-unlike-first",
            "Line {number} has {count} cells where the first row has {width}. "
            "Give every row the same length, with '.' for each blank.",
            number=stray.number,
            count=len(stray.cells),
            width=width,
        )
    for number in (block[0].number - 1, block[-1].number + 1):
        if 1 <= number <= len(texts) and _resembles_the_grid(texts[number - 1], width if height != width else MAX_SIDE):
            raise UnreadableError(
                "line-not-signs",
                "Line {number} is neither a row nor a line of signs between two rows. "
                "Use 0 or M, 1 or S and '.' for cells, with = or x between them; "
                "if the line is a title, leave an empty line between it and the grid.",
                number=number,
            )
    grid = Grid(["".join(map(_CELLS.__getitem__, row.cells.values())) for row in rows], list(_signs(block, rows)))
    is_digits = all(char in "01._-·" for row in rows for char in row.cells.values())
    return Record(grid, style="digits" if is_digits else "sun-moon")


def _resembles_the_grid(text: str, width: int) -> bool:
    """A mistyped first or last row would pass for a title, and leave a smaller grid that looks whole."""
    characters = "".join(text.split())
    known = sum(char in _CELLS or char in _SIGNS for char in characters)
    return known >= width - 2 and 2 * known > len(characters) and "===" not in text


def _signs(block: list[_Line], rows: list[_Line]) -> Iterator[Sign]:
    row = -1
    for previous, line in zip([block[0], *block], block, strict=False):
        row += bool(line.cells)
        if not line.cells and (row + 1 == len(rows) or not previous.cells):
            raise UnreadableError(
                "signs-without-row",
                "The signs on line {number} have no row above or below them. Move them.",
                number=line.number,
            )
        for at, char in line.signs.items():
            if line.cells:
                column = sum(place < at for place in line.cells)
                yield Sign(((row, column - 1), (row, column)), _SIGNS[char])
            else:
                column = _column_at(at, rows[row : row + 2], line)
                yield Sign(((row, column), (row + 1, column)), _SIGNS[char])


def _column_at(at: int, around: list[_Line], line: _Line) -> int:
    columns = {list(row.cells).index(at) for row in around if at in row.cells}
    if len(columns) != 1:
        raise UnreadableError(
            "sign-out-of-line",
            "The sign at character {position} of line {number} does not stand between the cells of one column. "
            "Line it up with the rows above and below.",
            position=at + 1,
            number=line.number,
        )
    return columns.pop()
