"""Tell a text file's rows from its titles and ornament, and cut the rows into cells."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from scanner.formats.text import cells
from scanner.formats.text.cells import EMPTY
from scanner.limits import MAX_SIDE


class Kind(Enum):
    GAP = auto()
    CELLS = auto()
    WORDS = auto()
    COMMENT = auto()


class Line(NamedTuple):
    """`text` is as typed for words and comments; for cells it is folded to lower case and bare of brackets."""

    number: int
    kind: Kind
    text: str


_CELL = re.compile(f"{cells.WORDS}|[{re.escape(cells.CHARACTERS)}]")
_SINGLE_CELL = re.compile(f"[{re.escape(cells.CHARACTERS)}]")
_CELLS_LINE = re.compile(rf"(?:{cells.WORDS}|[{re.escape(cells.CHARACTERS)} \t,;|/])*+")
_DATE = re.compile(r"(19|20)\d\d([-./])\d\d\2\d\d|\d\d?([-./])\d\d?\3(19|20)\d\d")
_PLAIN = re.compile(r"[01.]+")
_COMMENT = re.compile(r"""\s*+"?(#(?!n/a)|//|%|```|sep=)""", re.IGNORECASE)
_TRAILING_COMMENT = re.compile(r"\s(#(?!n/a)|//)")
_ASSIGNMENT = re.compile(r"^[\w ]{1,40}[=:] ?(?=[\[({])|^(np\.)?array(?=\()")
_BETWEEN_LISTS = re.compile(r"[\])}] ?[,;]? ?[\[({]")
_FRAME = re.compile(r"[-=+|:~\s\u2500-\u257f]*+")
_FRAME_STROKE = re.compile(r"[=+~\u2500-\u257f]|:-|-- ?\| ?--+ ?\| ?--")
_ROW_LABEL = re.compile(r"""[\s|"]*+(?:row ?|r)?(\d\d?)"?(?:[:)] ?|\.? *+[,;\t|]|\.? )""", re.IGNORECASE)
_LOOKALIKES = str.maketrans(dict.fromkeys("│┃║┆┊╎¦", "|") | dict.fromkeys("\ufe0e\ufe0f\u200b\u200e\u200f\u2060"))
_MOON_OR_SUN = re.compile(r"(?<![^\t,;])[ms](?![^\t,;])")  # only as a whole field, since titles have these letters too
_WRAPPING = str.maketrans(dict.fromkeys("[](){}\"'`“”‘’"))


def classify(texts: Sequence[str]) -> Iterator[Line]:
    """Each line with its kind. Lines that only draw a frame are left out."""
    for number, typed in enumerate(_without_row_labels(texts), 1):
        if _PLAIN.fullmatch(typed):
            yield Line(number, Kind.CELLS, typed)
        elif _COMMENT.match(typed):
            yield Line(number, Kind.COMMENT, typed)
        else:
            yield from _classify_line(number, typed)


def _classify_line(number: int, typed: str) -> Iterator[Line]:
    folded = unicodedata.normalize("NFKC", typed).lower().translate(_LOOKALIKES)
    folded = _ASSIGNMENT.sub("", _TRAILING_COMMENT.split(folded, 1)[0])
    if len(folded) > 1:
        folded = _MOON_OR_SUN.sub(lambda letter: "☾" if letter[0] == "m" else "☀", folded)
    if _FRAME.fullmatch(folded) and _FRAME_STROKE.search(folded):
        return
    rows = [_unwrap(part) for part in _BETWEEN_LISTS.split(folded)]
    if not all(map(_CELLS_LINE.fullmatch, rows)) or _DATE.fullmatch(folded.strip(' \t,;"')):
        yield Line(number, Kind.WORDS, typed)
        return
    for row in rows:
        is_gap = len(row) < 3 and not row.strip(" \t,;")  # a longer run of spaces may be a row of blanks
        yield Line(number, Kind.GAP if is_gap else Kind.CELLS, row)


def _unwrap(row: str) -> str:
    """Drop a program's brackets and quotes, and the comma that follows them."""
    bare = row.rstrip().rstrip(",;")
    if bare.endswith(("]", ")", "}")) or (bare.count('"') + bare.count("'") == 2 and bare[-1] in "\"'"):
        row = bare.lstrip()
    return row.translate(_WRAPPING)


def _without_row_labels(texts: Sequence[str]) -> list[str]:
    """Drop numbers that count the rows. Four in a run reach 3, which is no cell, so they cannot be a column."""
    result = list(texts)
    labels = ((index, label) for index, text in enumerate(texts) if (label := _ROW_LABEL.match(text)))
    for _, group in groupby(enumerate(labels), key=lambda item: int(item[1][1][1]) - item[0]):
        run = [found for _, found in group]
        if len(run) >= 4 and int(run[0][1][1]) <= 1 and run[-1][0] - run[0][0] < 2 * len(run):
            for index, label in run:
                result[index] = ("|" if label[0].endswith("|") else "") + texts[index][label.end() :]
    return result


def paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Runs of rows between gaps. A line of spaces is a gap too, unless it can be a row of blanks."""
    for kind, group in groupby(lines, key=lambda line: line.kind):
        run = list(group)
        if kind is Kind.CELLS and (typed := [line.text for line in run if line.text.strip(" ")]):
            is_delimited = any(delimiter in typed[0] for delimiter in ",;\t|")
            shortest = float("inf") if is_delimited else max(map(len, typed)) - 1
            flagged = [(bool(line.text.strip(" ")) or len(line.text) >= shortest, line) for line in run]
            yield from ([line for _, line in part] for kept, part in groupby(flagged, key=lambda pair: pair[0]) if kept)


def resembles_row(line: Line, width: int) -> str | None:
    """The first stray field or character of a line that would be a row of this width but for a slip."""
    text = line.text[: 20 * MAX_SIDE].lower().translate(_WRAPPING)
    fields = [field.strip() for field in re.split(r"[,;\t|]", text)]
    for parts in (fields, [char for char in text if char not in " \t,;|"]):
        filled = [part for part in parts if part]
        strays = [part for part in filled if cells.token(part) is None]
        if strays and abs(len(parts) - width) <= 2 and len(strays) <= len(filled) / 2:
            return strays[0][:20]
    return None


def split_cells(texts: Sequence[str]) -> Sequence[Sequence[str]]:
    """The tokens of neighbouring lines, all cut in the one way that suits them."""
    if all(map(_PLAIN.fullmatch, texts)):
        return texts
    texts = [_unframed(text) for text in texts]
    if len(texts) == 1:
        texts = _rows_of_line(texts[0])
    for delimiter in "\t;,|":
        if any(delimiter in text for text in texts) and (table := _fields(texts, delimiter)):
            return table
    texts = [re.sub(r"[,;\t/]", " ", text).replace("|", "") for text in texts]
    if _spaces_are_blanks(texts):
        return _by_position(texts)
    return _fields(texts, None) or [_run_together(text) for text in texts]


def _rows_of_line(text: str) -> list[str]:
    """The rows of a grid written on one line, as in `01../1.0./..../.1.0`, or else the line."""
    rows = re.split(r"[\s,;|/]+", text.strip(" \t,;"))
    are_rows = min(len(rows), len(rows[0])) >= 4 and len(set(map(len, rows))) == 1 and cells.token(rows[0]) is None
    return rows if are_rows else [text]


def _unframed(text: str) -> str:
    bare = text.strip()
    return bare[1:-1] if len(bare) > 1 and bare[0] == bare[-1] == "|" else text


def _fields(texts: Sequence[str], delimiter: str | None) -> list[list[str]] | None:
    """The table of tokens, if every field is one cell."""
    table = []
    for text in texts:
        row = [cells.token(field.strip()) for field in text.split(delimiter)]
        if None in row:
            return None
        table.append([cell for cell in row if cell is not None])
    return table


def _run_together(text: str) -> list[str]:
    """Cells without separators, where -1 is a blank and then a 1."""
    return [cells.token(char) or EMPTY for char in _SINGLE_CELL.findall(text)]


def _spaces_are_blanks(texts: Sequence[str]) -> bool:
    """Spaces only separate where blanks are spelled out, or where they fall alike in every row."""
    rows = [[cells.token(cell) for cell in _CELL.findall(text)] for text in texts if text.strip()]
    used = {cell for row in rows for cell in row}
    if used & {*cells.BLANKS, "-1"} or len(used) > 2 or all(len(row) == len(texts) >= 4 for row in rows):
        return False
    return len({re.sub(r"\S", "#", text.strip()) for text in texts if text.strip()}) > 1 and any(
        " " in text.strip() or text.startswith(" ") for text in texts
    )


def _by_position(texts: Sequence[str]) -> list[list[str]]:
    """One cell to a column, or to every second column where the marks keep to those."""
    columns = {column % 2 for text in texts for column, char in enumerate(text) if char != " "}
    is_spaced = len(columns) == 1 and max(map(len, texts)) > 1.5 * len(texts)
    start, step = (columns.pop(), 2) if is_spaced else (0, 1)
    return [[cells.token(char.strip()) or EMPTY for char in text[start::step]] for text in texts]
