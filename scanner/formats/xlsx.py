"""Spreadsheets: each sheet becomes lines of text for the one tolerant reader."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from scanner.errors import ScannerError, TooLargeError, UnreadableError
from scanner.formats.text import typed
from scanner.limits import MAX_TEXT_BYTES
from scanner.puzzle.grid import BLANK
from scanner.record import Record

_MOST_CELLS = 2_000_000  # a few bytes can place a cell a million rows down, and every cell before it is then visited


def read(data: bytes) -> list[Record]:
    try:
        _inspect(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            sheets = list(_sheets(data))
    except ScannerError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip, XML and number parsers raise
        raise UnreadableError("The spreadsheet is damaged. Open it and save it again as .xlsx or CSV.") from error
    records = []
    for title, content in sheets:
        try:
            records += typed.read(content)
        except ScannerError as error:
            raise type(error)(f"Sheet {title!r}: {error}") from error
    return records


def _inspect(data: bytes) -> None:
    """Refuse what would swell in memory. Python's zip reader never yields more than a member's declared size."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "[Content_Types].xml" not in archive.namelist() or not any(n.startswith("xl/") for n in archive.namelist()):
            raise UnreadableError("This archive is not an .xlsx spreadsheet. Unpack it, or save it as .xlsx or CSV.")
        if sum(member.file_size for member in archive.infolist()) > MAX_TEXT_BYTES:
            raise TooLargeError(f"The spreadsheet unpacks to over the limit of {MAX_TEXT_BYTES // 10**6} MB. Split it.")
        for member in archive.infolist():
            with archive.open(member) as stream:
                content = stream.read(MAX_TEXT_BYTES)
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise UnreadableError("The spreadsheet defines XML entities, which are not read. Save it as CSV.")


def _sheets(data: bytes) -> Iterator[tuple[str, str]]:
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    cells = characters = 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # the declared extent is often wrong
        rows = []
        width = 0
        for row in sheet.iter_rows():
            width = max(width, len(row))
            rows.append([_field(cell) for cell in row])
            characters += sum(map(len, rows[-1]))
            if cells + len(rows) * (width + 1) > _MOST_CELLS or characters > MAX_TEXT_BYTES:
                raise TooLargeError(f"The spreadsheet spans over {_MOST_CELLS:,} cells. Copy the puzzles to a new one.")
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
