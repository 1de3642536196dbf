"""A class in the terminal: a line for each sheet, one for each puzzle, and what needs a look."""

from collections.abc import Iterator
from itertools import zip_longest

from scanner.cli import console
from scanner.marking.results import Marking

_MOST_COLUMNS = 6  # as many puzzles as a printed sheet holds


def summary_lines(marking: Marking) -> Iterator[str]:
    in_columns = sum(exercise.is_shared for exercise in marking.exercises)  # these are numbered first
    rows = []
    for sheet in marking.sheets:
        told = [(result.exercise, f"{result.exercise}: {result.summary}") for result in sheet.results]
        shared = [" / ".join(words for number, words in told if number == at) for at in range(1, in_columns + 1)]
        cells = [*shared, *(words for number, words in told if number > in_columns)]
        if in_columns > _MOST_COLUMNS or not told:
            cells = [words for _, words in told] or ["not read"]
        rows.append([console.one_line(sheet.name), *cells])
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    yield from ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    if in_columns:
        yield ""
    yield from (exercise.line for exercise in marking.exercises[:in_columns])
    if remarks := [f"  {sheet.name}: {remark}" for sheet in marking.sheets if sheet.page for remark in sheet.remarks]:
        yield from ("", f"Need a look ({len(remarks):,}):", *map(console.one_line, remarks))
