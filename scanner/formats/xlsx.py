"""Spreadsheets: each sheet becomes lines of text for the one tolerant reader."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain
from typing import Any

from scanner.errors import ScannerError, TooLargeError, UnreadableError
from scanner.formats.text import typed
from scanner.limits import MAX_TEXT_BYTES
from scanner.messages import say
from scanner.puzzle.grid import BLANK
from scanner.record import Record

_MOST_CELLS = 2_000_000  # a few bytes can place a cell a million rows down, and every cell before it is then visited
_TOTAL = re.compile(r"=\s*(SUM|COUNT)\w*\([^()]*\)\s*", re.IGNORECASE)  # stands beside a grid, and is no cell of it


def read(data: bytes) -> list[Record]:
    try:
        has_formulas = _inspect(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            sheets = list(_sheets(data))
            if has_formulas:
                _refuse_uncalculated(data)
    except ScannerError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip, XML and number parsers raise
        raise UnreadableError(
            "xlsx-damaged", "The spreadsheet is damaged. Open it and save it again as .xlsx or CSV."
        ) from error
    records = []
    for title, content in sheets:
        try:
            records += typed.read(content)
        except ScannerError as error:
            raise type(error)(say("in-sheet", "Sheet {title!r}: {error}", title=title, error=error)) from error
    return records


def _inspect(data: bytes) -> bool:
    """Refuse what would swell in memory, and tell whether there may be formulas.

    Python's zip reader never yields more than a member's declared size.
    """
    has_formulas = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "[Content_Types].xml" not in archive.namelist() or not any(n.startswith("xl/") for n in archive.namelist()):
            raise UnreadableError(
                "not-xlsx", "This archive is not an .xlsx spreadsheet. Unpack it, or save it as .xlsx or CSV."
            )
        if sum(member.file_size for member in archive.infolist()) > MAX_TEXT_BYTES:
            raise TooLargeError(
                "xlsx-too-large",
                "The spreadsheet unpacks to over the limit of {megabytes} MB. Split it.",
                megabytes=MAX_TEXT_BYTES // 10**6,
            )
        for member in archive.infolist():
            with archive.open(member) as stream:
                content = stream.read(MAX_TEXT_BYTES)
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise UnreadableError(
                    "xlsx-entities", "The spreadsheet defines XML entities, which are not read. Save it as CSV."
                )
            has_formulas |= bool(re.search(rb"</(\w+:)?f>", content))
    return has_formulas


def _visible_sheets(data: bytes, *, formulas: bool = False) -> Iterator[Any]:
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the declared extent is often wrong
            yield sheet


def _refuse_uncalculated(data: bytes) -> None:
    """A script stores a formula without its value, which would pass for a blank. An empty value has the type `str`."""
    for values, formulas in zip(_visible_sheets(data), _visible_sheets(data, formulas=True), strict=True):
        for value, formula in zip(chain.from_iterable(values), chain.from_iterable(formulas), strict=True):
            is_lost = formula.data_type == "f" and value.value is None and value.data_type != "str"
            if is_lost and not _TOTAL.fullmatch(str(formula.value)):
                raise UnreadableError(
                    "xlsx-formula",
                    "Cell {coordinate} of sheet {title!r} holds a formula that was never calculated. "
                    "Open the file in a spreadsheet program and save it again.",
                    coordinate=formula.coordinate,
                    title=values.title,
                )


def _sheets(data: bytes) -> Iterator[tuple[str, str]]:
    cells = characters = 0
    for sheet in _visible_sheets(data):
        rows = []
        width = 0
        for row in sheet.iter_rows():
            width = max(width, len(row))
            rows.append([_field(cell) for cell in row])
            characters += sum(map(len, rows[-1]))
            if cells + len(rows) * (width + 1) > _MOST_CELLS or characters > MAX_TEXT_BYTES:
                raise TooLargeError(
                    "xlsx-too-many-cells",
                    "The spreadsheet spans over {most_cells:,} cells. Copy the puzzles to a new one.",
                    most_cells=_MOST_CELLS,
                )
        cells += len(rows) * (width + 1)
        yield sheet.title, "\n".join(_line(row, width) for row in rows)


def _field(cell: Any) -> str:
    """An empty cell inside drawn borders is a blank; other empty cells may be only margin."""
    if cell.value is not None and str(cell.value).strip():
        return " ".join(str(cell.value).split())
    border = cell.border
    is_boxed = border and all(side and side.style for side in (border.left, border.right, border.top, border.bottom))
    return BLANK if is_boxed else ""


def _line(fields: list[str], width: int) -> str:
    filled = [field for field in fields if field]
    if len(filled) == 1 and len(filled[0]) > 2:  # a title, or a whole row typed into one cell
        return filled[0]
    return "\t".join(fields + [""] * (width - len(fields)))
