"""One run of `binairo check`: read everything, let the copies of each puzzle vote, then tell and write the results."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from pathlib import Path

from scanner.batch.outputs import Guard, names_a_folder
from scanner.cli import answering, console, reading
from scanner.cli.digitise import headed
from scanner.errors import ScannerError, UsageError
from scanner.formats.atomic import write_atomically
from scanner.marking.results import Marking, Result, Sheet, mark
from scanner.marking.table import MEDIA_TYPES, class_table
from scanner.messages import about, tr
from scanner.model import Report
from scanner.output.answer import Mode

_MANY_SHEETS = 5
_MOST_COLUMNS = 6  # as many puzzles as a printed sheet holds


def run(arguments: argparse.Namespace) -> int:
    how: Mode = "count" if arguments.count else "check"
    work = answering.prepare(arguments, how)
    table = _table_path(arguments, work.protected)
    # Untouched puzzles are wanted too, unless --set must know which grid it is for.
    chosen = replace(work.options, prefer_handwritten=bool(work.options.corrections))
    reports = [report for _, report in reading.scan_all(work.inputs, chosen, arguments.jobs)]
    marking = mark(list(map(_without_covers, reports)) if arguments.allow_no_grid else reports, chosen.rules, how)
    is_many = len(marking.sheets) >= _MANY_SHEETS and not (arguments.json or arguments.details)
    has_overview = len(marking.sheets) > 1 and any(result.puzzle.mesh for each in marking.results for result in each)
    sheets = {place: list(of_one) for place, of_one in groupby(marking.sheets, lambda sheet: sheet.place)}

    exit_code = 0
    for place, (report, results) in enumerate(zip(reports, marking.results, strict=True)):
        pages = {sheet.page for sheet in sheets.get(place, ())}  # answers may be to the puzzles of another file
        answering.tell_answers(report, [*report.answers, *(each for each in report.puzzles if each.page not in pages)])
        if arguments.json and report.puzzles and not results:  # a picture that came before still gets its report
            (results,) = mark([report], chosen.rules, how).results
        shown = results if is_many else _started(results)
        answers = [result.answer for result in shown]
        if not is_many:
            untouched = [result.puzzle for result in results if result not in shown and not result.puzzle.grid.is_full]
            answering.show(report, answers, arguments, several=work.is_pile, untouched=untouched)
            _tell_remarks(report, sheets.get(place, ()))
        started = [result.answer for result in _started(results)]
        exit_code = answering.gravest(exit_code, answering.outcome(report, started, arguments))
        if work.writer:
            work.writer.add(work.inputs[place], answers, sheets.get(place, ()) if has_overview else ())
    if is_many:
        console.show("\n".join(_summary_lines(marking)))
        console.flush()
    if table:
        write_atomically(table, class_table(marking, table.suffix[1:].lower()), overwrite=arguments.force)
        console.note(tr("Wrote the table to {table}.", table=table))
    if work.writer and not work.writer.write(arguments.jobs, quietly=is_many):
        exit_code = ScannerError.exit_code
    if work.writer and has_overview:
        work.writer.write_overview(marking)
    return exit_code


def _tell_remarks(report: Report, sheets: Sequence[Sheet]) -> None:
    """What only the marking knows, and a document's pages that nothing else speaks of."""
    gridless = {page.page for page in report.unread if page.is_gridless and report.puzzles}
    for sheet in sheets:
        if sheet.same_as or sheet.page in gridless:
            for remark in sheet.remarks:
                console.note(console.one_line(about(sheet.name, remark)))


def _without_covers(report: Report) -> Report:
    unread = tuple(page for page in report.unread if not page.is_gridless)
    return replace(report, unread=unread, error=None if report.gridless else report.error)


def _started(results: tuple[Result, ...]) -> tuple[Result, ...]:
    """The grids with handwriting, if any has it."""
    return tuple(result for result in results if result.puzzle.entries or result.puzzle.copied) or results


def _table_path(arguments: argparse.Namespace, inputs: list[str]) -> Path | None:
    if not arguments.table:
        return None
    path = Path(arguments.table)
    if path.suffix[1:].lower() not in MEDIA_TYPES or names_a_folder(arguments.table):
        raise UsageError(
            "table-name", "The table is one spreadsheet; give --table a name such as class.xlsx or class.csv."
        )
    Guard(inputs, arguments.force).require(path, "--table")
    return path


def _summary_lines(marking: Marking) -> Iterator[str]:
    """A class in the terminal: a line for each sheet, one for each puzzle, and what needs a look."""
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
    remarks = [about(sheet.name, remark) for sheet in marking.sheets if sheet.page for remark in sheet.remarks]
    if remarks:
        yield ""
    yield from map(console.one_line, headed(tr("Need a look"), remarks))
