"""Scan the named inputs one after another. A bad one is reported, and never stops the others."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING

from scanner.cli import console, options
from scanner.errors import ScannerError, UsageError
from scanner.inputs.opening import open_input
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.scanning import report_on
from scanner.report import Failure, Report

if TYPE_CHECKING:
    from scanner.digitise.items import Item


def scan_each(names: Sequence[str], chosen: ScanOptions) -> Iterator[tuple[Report, IO[bytes] | None]]:
    """Each report, with its input still open: a pipe cannot be read twice."""
    refuse_second_pipe(names)
    if len(names) > 1 and chosen.corrections:
        raise UsageError("--set corrects one puzzle; give one input with it.")
    for position, name in enumerate(names, 1):
        debug = chosen.debug / f"input-{position}" if chosen.debug and len(names) > 1 else chosen.debug
        with ExitStack() as stack:
            stream = None
            try:
                stream = stack.enter_context(open_input(options.source_of(name))).stream
                report = report_on(stream, name, replace(chosen, debug=debug))
            except Exception as error:
                if debug and not isinstance(error, ScannerError):
                    raise
                report = Report(name, error=Failure.of(error))
            yield report, stream


def read_items(names: Sequence[str], arguments: argparse.Namespace, *, ocr: bool = False) -> tuple[list["Item"], int]:
    """The puzzles of every input that has some, and the exit code. Failures and doubts are told on the way."""
    from scanner.digitise.items import items_of

    found, exit_code = [], 0
    for report, stream in scan_each(names, replace(options.scan_options(arguments), ocr=ocr)):
        exit_code = max(exit_code, tell_failure(report))
        items, name = items_of(report, stream) if stream else [], Path(shown(report.source)).name
        for item, puzzle in zip(items, report.puzzles, strict=True):
            label = f"{name} puzzle {puzzle.number}" if len(items) > 1 or puzzle.number > 1 else name
            record = replace(item.record, source=item.record.source or report.source)
            found.append(replace(item, label=label, record=record))
            if item.troubles:
                console.note(f"{label}: {'; '.join(item.troubles)}.")
    return found, exit_code


def refuse_second_pipe(names: Sequence[str]) -> None:
    if names.count(options.STANDARD_INPUT) > 1:
        raise UsageError("Standard input can be read only once; put the other input in a file.")


def tell_failure(report: Report) -> int:
    """Print the report's error, if it has one, and give the exit code for that."""
    if not report.error:
        return 0
    console.complain(f"{shown(report.source)}: {report.error.message}")
    return report.error.exit_code


def shown(name: str) -> str:
    return "standard input" if name == options.STANDARD_INPUT else console.one_line(name)
