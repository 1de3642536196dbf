"""A class in the terminal: a line for each sheet, one for each puzzle, and what needs a look."""

from collections.abc import Iterator
from itertools import zip_longest

from scanner.cli import console
from scanner.marking.results import Marking
from scanner.messages import about, tr, words

_MOST_COLUMNS = 6  # as many puzzles as a printed sheet holds


def summary_lines(marking: Marking) -> Iterator[str]:
    in_columns = sum(exercise.is_shared for exercise in marking.exercises)  # these are numbered first
    rows = []
    for sheet in marking.sheets:
        told = [(result.exercise, f"{result.exercise}: {result.summary}") for result in sheet.results]
        shared = [" / ".join(text for number, text in told if number == at) for at in range(1, in_columns + 1)]
        cells = [*shared, *(text for number, text in told if number > in_columns)]
        if in_columns > _MOST_COLUMNS or not told:
            cells = [text for _, text in told] or [tr("counted already") if sheet.same_as else tr("not read")]
        rows.append([console.one_line(sheet.name), *cells])
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    yield from ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    if in_columns:
        yield ""
    yield from (exercise.line for exercise in marking.exercises[:in_columns])
    if remarks := [
        "  " + words(about(sheet.name, remark)) for sheet in marking.sheets if sheet.page for remark in sheet.remarks
    ]:
        yield from (
            "",
            tr("{heading} ({count:,}):", heading=tr("Need a look"), count=len(remarks)),
            *map(console.one_line, remarks),
        )
