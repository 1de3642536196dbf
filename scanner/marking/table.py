"""The class table: a row for each grid, grouped by puzzle, as CSV or XLSX. Names and captions stay text."""

import csv
import io
from collections.abc import Iterator

from scanner.marking.results import Marking, Result
from scanner.puzzle.grid import cell_name

MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
COLUMNS = (
    "source",
    "page",
    "puzzle",
    "filled",
    "empty",
    "wrong",
    "unsure",
    "finished",
    "state",
    "certain",
    "wrong_cells",
    "overruled",
    "grid",
    "size",
    "caption",
    "remarks",
)
_FORMULA_STARTS = ("=", "+", "-", "@")
_WIDEST_COLUMN = 60

Value = str | int | None


def class_table(marking: Marking, format: str) -> bytes:
    """For one of `MEDIA_TYPES`."""
    rows = [[_shown(row.get(column)) for column in COLUMNS] for row in _rows(marking)]
    return _xlsx(rows) if format == "xlsx" else _csv(rows)


def _rows(marking: Marking) -> Iterator[dict[str, Value]]:
    """What could not be marked has a row too, so that no pupil goes missing."""
    results = (result for sheet in marking.sheets for result in sheet.results)
    yield from map(_row, sorted(results, key=lambda result: result.exercise))
    for sheet in marking.sheets:
        for trouble in sheet.troubles:
            yield {"source": sheet.source, "page": sheet.page, "state": "unread", "certain": "no", "remarks": trouble}


def _row(result: Result) -> dict[str, Value]:
    puzzle = result.puzzle
    named = {"wrong_cells": result.wrong, "overruled": puzzle.outvoted} if result.names_cells else {}
    return {
        "source": result.source,
        "page": puzzle.page,
        "puzzle": result.exercise,
        "filled": result.filled,
        "empty": result.empty,
        "wrong": len(result.wrong),
        "unsure": len(result.unsure),
        "finished": "yes" if result.state == "finished" else "no",
        "state": result.state,
        "certain": "yes" if result.is_certain else "no",
        **{column: " ".join(map(cell_name, cells)) for column, cells in named.items()},
        "grid": puzzle.number,
        "size": f"{puzzle.height}x{puzzle.width}",
        "caption": puzzle.caption,
        "remarks": "; ".join(result.doubts),
    }


def _shown(value: Value) -> Value:
    """Control characters and a file name's undecodable bytes are spelt out: a workbook cannot hold them."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in value) if isinstance(value, str) else value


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
