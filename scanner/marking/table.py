"""The class table: a row for each grid, grouped by puzzle, as CSV or XLSX. Names and captions stay text."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from scanner.marking.results import Marking, Result
from scanner.puzzle.grid import cell_name

MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
Value = str | int | None
_OF_A_GRID: dict[str, Callable[[Result], Value]] = {
    "page": lambda result: result.puzzle.page,
    "puzzle": lambda result: result.exercise,
    "filled": lambda result: result.filled,
    "empty": lambda result: result.empty,
    "wrong": lambda result: len(result.wrong),
    "unsure": lambda result: len(result.unsure),
    "finished": lambda result: "yes" if result.state == "finished" else "no",
    "state": lambda result: result.state,
    "certain": lambda result: "yes" if result.is_certain else "no",
    "wrong_cells": lambda result: " ".join(map(cell_name, result.wrong)) if result.names_cells else None,
    "overruled": lambda result: " ".join(map(cell_name, result.puzzle.outvoted)) if result.names_cells else None,
    "grid": lambda result: result.puzzle.number,
    "size": lambda result: result.puzzle.grid.size_name,
    "caption": lambda result: result.puzzle.caption,
    "remarks": lambda result: "; ".join(result.doubts),
}
COLUMNS = ("source", *_OF_A_GRID)
_FORMULA_STARTS = ("=", "+", "-", "@")
_WIDEST_COLUMN = 60
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def class_table(marking: Marking, format: str) -> bytes:
    """For one of `MEDIA_TYPES`."""
    rows = [[_shown(row.get(column)) for column in COLUMNS] for row in _rows(marking)]
    return _xlsx(rows) if format == "xlsx" else _csv(rows)


def _rows(marking: Marking) -> Iterator[dict[str, Value]]:
    """A sheet with something that could not be marked has one row for that, so that no pupil goes missing."""
    marked = ((sheet, result) for sheet in marking.sheets for result in sheet.results)
    for sheet, result in sorted(marked, key=lambda pair: pair[1].exercise):
        yield {"source": sheet.source, **{column: value_of(result) for column, value_of in _OF_A_GRID.items()}}
    for sheet in marking.sheets:
        if sheet.troubles:
            state, remarks = "duplicate" if sheet.same_as else "unread", " ".join(sheet.troubles)
            yield {"source": sheet.source, "page": sheet.page, "state": state, "certain": "no", "remarks": remarks}


def _shown(value: Value) -> Value:
    """Control characters and a file name's undecodable bytes are spelt out: a workbook cannot hold them."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], value) if isinstance(value, str) else value


def _csv(rows: list[list[Value]]) -> bytes:
    def as_text(value: Value) -> Value:
        return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value

    stream = io.StringIO()
    csv.writer(stream).writerow(COLUMNS)
    csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in rows)
    text = stream.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # without the mark, Excel garbles accents


def _xlsx(rows: list[list[Value]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.active
    for row in (COLUMNS, *rows):
        sheet.append(row)
    for heading, *cells in sheet.columns:
        heading.font = Font(bold=True)
        longest = max(len(str(cell.value or "")) for cell in (heading, *cells))
        sheet.column_dimensions[heading.column_letter].width = min(_WIDEST_COLUMN, longest + 4)
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"  # or =1+1.jpg is stored as a formula
    sheet.title, sheet.freeze_panes, sheet.auto_filter.ref = "Class", "B2", sheet.dimensions
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()
