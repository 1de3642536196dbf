"""The tolerant reader of typed puzzles: titles, size headers, grids and their solutions."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice

from scanner.errors import TooLargeError, UnreadableError
from scanner.formats import unruly
from scanner.formats.text import cells, signed
from scanner.formats.text.layout import Block, Row, Size, find_grids
from scanner.formats.text.lines import Kind, Line, classify, paragraphs, resembles_row, split_cells
from scanner.formats.values import check_size
from scanner.inputs.words import tidy_words
from scanner.limits import MAX_SIDE, MIN_SIDE
from scanner.messages import say
from scanner.puzzle.grid import Grid
from scanner.record import Record, completes, solves

_MOST_LINES = 500_000
_LONGEST_LINE = 100_000  # far more than the largest grid written as one list
_SIZE = re.compile(r"""[\s"]*+([1-9]\d?)(?:[\s,;x×*"]{1,4}([1-9]\d?))?[\s,;"]*+""", re.IGNORECASE)
_SHORT_TITLE = re.compile(r"\d+[.:]?|[a-z]{1,3}")
_COLUMN_LABELS = re.compile(r"[^\dA-Z]*+(0\W+)?C?1\W+C?2\W+C?3\b.*|\W*+A\W+B\W+C\W+D\b.*", re.IGNORECASE)


def read(content: str) -> list[Record]:
    """The puzzles in a text, perhaps none."""
    texts = content.replace("\r\r\n", "\n").splitlines()  # Python's csv module doubles the CR on Windows
    for number, typed in enumerate(texts, 1):
        if len(typed) > _LONGEST_LINE:
            raise TooLargeError(
                "line-too-long",
                "Line {number} is too long for a grid; the limit is {max_side} cells a side.",
                number=number,
                max_side=MAX_SIDE,
            )
    tangos = {}
    for numbers, record in list(signed.find(texts[:_MOST_LINES])):
        tangos[numbers[0]] = record
        texts[numbers[0] - 1 : numbers[-1]] = ["Tango"] + [""] * (len(numbers) - 1)  # words, to part it from the rest
    if len(texts) > _MOST_LINES or len(lines := list(islice(classify(texts), _MOST_LINES + 1))) > _MOST_LINES:
        raise TooLargeError(
            "too-many-text-lines",
            "The file is over the limit of {most_lines:,} lines. Split it.",
            most_lines=_MOST_LINES,
        )
    found = list(_read_sections(_mark_headings(lines), tangos))
    for line, record in found:
        height, width = record.clues.height, record.clues.width
        if min(height, width) < (2 if len(found) == 1 else MIN_SIDE) and (height != width or height == 1):
            raise UnreadableError(
                "too-few-cells",
                "Line {line}: {height} by {width} cells are too few for a puzzle. "
                "Keep a grid's rows together, one to a line.",
                line=line,
                height=height,
                width=width,
            )
    return _attach_solutions(record for _, record in found)


def _size(line: Line) -> Size | None:
    header = _SIZE.fullmatch(line.text)
    return (int(header[1]), int(header[2] or header[1])) if header else None


def _mark_headings(lines: list[Line]) -> list[Line]:
    """A size or a puzzle's number such as `10` or `1.` reads like cells, but is far shorter than the rows below it."""
    below = 0
    for index in reversed(range(len(lines))):
        line = lines[index]
        if line.kind is not Kind.CELLS:
            below = below if line.kind is Kind.GAP else 0
            continue
        bare = line.text.strip(" \t,;")
        is_padded = len(bare) < 3 and bare[:1] in "012ox" and len(line.text) > len(bare) + 1  # a row with one clue
        is_size = (size := _size(line)) is not None and min(size) >= 10 and below >= 10 and "  " not in bare
        if is_size and is_padded:
            is_size = any(delimiter in line.text for delimiter in ",;\t")
        is_title = _SHORT_TITLE.fullmatch(line.text) and len(bare) < min(below - 1, MIN_SIDE)
        is_first = index == 0 or lines[index - 1].kind is not Kind.CELLS
        is_row = " " in line.text and len(line.text) == below
        if (is_size and not is_row) or (is_title and is_first):
            lines[index] = line._replace(kind=Kind.WORDS)
        below = len(line.text)
    return lines


def _read_sections(lines: Sequence[Line], tangos: Mapping[int, Record]) -> Iterator[tuple[int, Record]]:
    """Each puzzle with the number of its first line. Words divide the file into sections of rows."""
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line.kind in (Kind.CELLS, Kind.GAP))]
    heading: list[Line] = []
    for index, run in enumerate(runs):
        if run[0].kind in (Kind.WORDS, Kind.COMMENT):
            for line in run:
                if line.kind is Kind.WORDS and (
                    record := tangos.get(line.number) or unruly.read_line(line.text, line.number)
                ):
                    yield line.number, replace(record, caption=_caption(heading))
                    heading = []
                else:
                    heading.append(line)
            continue
        beside = [*heading[-1:], *(runs[index + 1][:1] if index + 1 < len(runs) else [])]
        for block in _read_section(run, heading, beside):
            yield block[0].line, _record(block, _caption(heading))
            heading = []


def _read_section(lines: Sequence[Line], heading: Sequence[Line], beside: Sequence[Line]) -> list[Block]:
    pieces = [_rows(paragraph) for paragraph in paragraphs(lines)]
    if not pieces:
        return []
    header = next((line for line in reversed(heading[-3:]) if _size(line)), None)
    size = _size(header) if header else None
    if header and size and header.text.strip(' \t,;"').isdigit() and not _may_be_side(size[0], pieces[0]):
        size = None  # the puzzle's number
    try:
        blocks = find_grids(pieces, size)
    except UnreadableError:
        _refuse_slips(beside, pieces[0], pieces[-1])
        raise
    if any(len(block) != len(block[0].cells) for block in blocks):
        _refuse_slips(beside, blocks[0], blocks[-1])
    if blocks and header and size and sorted(size) != sorted(found := (len(blocks[0]), len(blocks[0][0].cells))):
        raise UnreadableError(
            "size-unlike-grid",
            "Line {number} gives the size {rows}x{columns}, but the grid below it is "
            "{found_rows}x{found_columns}. Add what is missing, or correct the size.",
            number=header.number,
            rows=size[0],
            columns=size[1],
            found_rows=found[0],
            found_columns=found[1],
        )
    return blocks


def _rows(lines: Sequence[Line]) -> Block:
    table = split_cells([line.text for line in lines])
    return [Row(lines[min(index, len(lines) - 1)].number, row) for index, row in enumerate(table)]


def _may_be_side(number: int, first: Block) -> bool:
    counts = (len(first), len(first[0].cells))
    return number > 1 and (number in counts or number**2 in (counts[1], sum(len(row.cells) for row in first)))


def _refuse_slips(beside: Sequence[Line], first: Block, last: Block) -> None:
    """A mistyped row would pass for a title, and leave a smaller grid that looks whole."""
    for line in beside:
        for row in (first[0], last[-1]):
            touches = abs(line.number - row.line) == 1 and not _size(line) and not _COLUMN_LABELS.fullmatch(line.text)
            if touches and (stray := resembles_row(line, len(row.cells))):
                raise UnreadableError(
                    "not-a-cell",
                    "Line {number} holds {stray!r}, which is not a cell. "
                    "Use 0 and 1, or O and X, with '.' for a blank; "
                    "if the line is a title, leave an empty line between it and the grid.",
                    number=line.number,
                    stray=stray,
                )


def _caption(heading: Sequence[Line]) -> str | None:
    titles = (line.text for line in heading[-3:] if line.kind is Kind.WORDS and not _size(line))
    words = (title.strip(' \t,;|"') for title in titles if not _COLUMN_LABELS.fullmatch(title))
    return tidy_words(" ".join(word for word in words if not word.endswith(("=", "[", "("))))


def _record(block: Block, caption: str | None) -> Record:
    where, height, width = say("line", "Line {line}", line=block[0].line), len(block), len(block[0].cells)
    check_size(height, width, where)
    rows, style = cells.interpret([row.cells for row in block], where)
    return Record(Grid(rows), style=style, caption=caption)


def _attach_solutions(records: Iterable[Record]) -> list[Record]:
    """A full grid that completes the puzzle before it is its solution or, if it breaks a law, the player's attempt."""
    puzzles: list[Record] = []
    for record in records:
        last = puzzles[-1] if puzzles and puzzles[-1].solution is None else None
        if last and solves(record.clues, last.clues):
            puzzles[-1] = replace(last, solution=record.clues.with_signs(last.clues.signs))
        elif last and not last.entries and completes(record.clues, last.clues):
            puzzles[-1] = replace(last, entries=record.clues.without(last.clues.marks()))
        else:
            puzzles.append(record)
    return puzzles
