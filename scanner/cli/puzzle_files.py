"""What the commands that write puzzle files share: their options, where the files go, and the progress bar."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scanner.cli import console, options
from scanner.errors import ScannerError, TooLargeError, UnreadableError, UsageError

if TYPE_CHECKING:
    from scanner.digitise.items import Item
    from scanner.formats.record import Record

FORMAT_NAMES = ("rows", "binoxxo", "csv", "json", "jsonl", "unruly", "svg", "png", "pdf")
STYLES = ("digits", "xo", "discs", "squares")


def add_output_options(parser: argparse.ArgumentParser, output_help: str) -> None:
    parser.add_argument("-o", "--output", metavar="PATH", help=output_help)
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=FORMAT_NAMES,
        metavar="F",
        help=f"{', '.join(FORMAT_NAMES)} (default: by the extension of -o, else rows)",
    )
    add_style_option(parser)
    add_force_option(parser)


def add_style_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--style",
        type=str.lower,
        choices=STYLES,
        metavar="S",
        help=f"how to draw: {', '.join(STYLES)} (default: as read)",
    )


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace files that already exist")


@dataclass(frozen=True)
class Target:
    """Where results go. No path means standard output."""

    path: Path | None
    is_folder: bool
    format: str


def target_of(arguments: argparse.Namespace, inputs: Iterable[str], *, prefer_folder: bool) -> Target:
    """A folder is named by being one, by a final slash or, if preferred, by having no extension."""
    from scanner.formats.writing import FORMATS

    name, format = arguments.output, arguments.format
    if name in (None, "-"):
        if format and FORMATS[format].is_binary and sys.stdout and sys.stdout.isatty():
            raise UsageError(f"A {format.upper()} file cannot be shown in a terminal; name one with -o.")
        return Target(None, False, format or "rows")
    path = Path(name)
    extension = path.suffix.lower() if path.suffix[1:].isalpha() else ""
    is_new = not _exists(path)
    if name.endswith(("/", os.sep)) or path.is_dir() or (prefer_folder and is_new and not extension):
        return Target(path, True, format or "rows")
    options.refuse_to_overwrite(path, inputs)
    format = format or next((key for key, known in FORMATS.items() if known.extension == extension), None)
    if not format and extension:
        raise UsageError(f"No format goes by {extension}; give --format, or end the name with / for a folder.")
    return Target(path, False, format or "rows")


def _exists(path: Path) -> bool:
    """Raises for a place that cannot even be looked at, such as a name too long for the system."""
    from scanner.formats.atomic import cannot_write

    try:
        return path.exists()
    except OSError as error:
        raise cannot_write(path, error) from error


def refuse_taken(path: Path | None, force: bool) -> None:
    """Before the work rather than after it."""
    from scanner.formats.atomic import already_exists

    if path and not force and _exists(path) and path.is_file():
        raise already_exists(path)


def deliver(data: bytes, path: Path | None, force: bool) -> None:
    from scanner.formats.atomic import write_atomically

    if path:
        write_atomically(path, data, overwrite=force)
    else:
        console.write_bytes(data)


def write_records(
    records: Sequence[Record], target: Target, stem: str, arguments: argparse.Namespace, inputs: Sequence[str] = ()
) -> None:
    """Into one file, onto standard output, or as numbered files in a folder."""
    from scanner.formats.writing import FORMATS, write_puzzles

    groups: dict[Path | None, Sequence[Record]] = {target.path: records}
    if target.path and target.is_folder:
        digits, extension = len(str(len(records))), FORMATS[target.format].extension
        groups = {target.path / f"{stem}-{n:0{digits}}{extension}": [record] for n, record in enumerate(records, 1)}
    for path in groups:
        if path:
            options.refuse_to_overwrite(path, inputs)
            refuse_taken(path, arguments.force)
    for path, group in groups.items():
        deliver(write_puzzles(group, target.format, style=arguments.style), path, arguments.force)
    if target.path:
        console.note(f"Wrote {counted(len(records), 'puzzle')} to {target.path}.")


def read_inputs(names: Sequence[str], arguments: argparse.Namespace) -> tuple[list[Item], int]:
    """The puzzles of every input that has some, and the exit code. Failures and doubts are told on the way."""
    from scanner.digitise.items import items_of
    from scanner.pipeline import scan
    from scanner.vision.loading_input import open_input

    found, exit_code = [], 0
    for name in names:
        try:
            with open_input(options.source_of(name)) as opened:
                report = scan(opened.stream, **options.scan_keywords(arguments))
                items = items_of(report, opened.stream)
            failure = report.error and report.error.message
        except (UnreadableError, TooLargeError) as error:
            items, failure = [], str(error)
        if failure:
            console.complain(f"{name}: {failure}")
            exit_code = ScannerError.exit_code
        shown = "standard input" if name == options.STANDARD_INPUT else Path(name).name
        for item, puzzle in zip(items, report.puzzles if items else (), strict=True):
            label = f"{shown} puzzle {puzzle.number}" if len(items) > 1 or puzzle.number > 1 else shown
            found.append(replace(item, label=label, record=replace(item.record, source=item.record.source or name)))
            if item.troubles:
                console.note(f"{label}: {'; '.join(item.troubles)}.")
    return found, exit_code


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class ProgressBar:
    """Shown only on a terminal."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._bar: Any = None

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def start(self, total: int, done: int = 0) -> None:
        if done:
            self.remark(f"Already read: {done:,} of {counted(total, self._unit)}.")
        if total > max(1, done) and sys.stderr and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(total=total, initial=done, unit=self._unit, leave=False, dynamic_ncols=True)

    def advance(self) -> None:
        if self._bar is not None:
            self._bar.update()

    def remark(self, text: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        console.note(text)
