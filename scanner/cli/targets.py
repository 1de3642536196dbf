"""Where results go: the options that say so, and the care never to write over an input."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.cli import console, options
from scanner.errors import UsageError
from scanner.inputs.folders import is_folder
from scanner.messages import say, tr, tr_n
from scanner.puzzle.symbols import STYLES

if TYPE_CHECKING:
    from scanner.record import Record

FORMAT_NAMES = ("rows", "binoxxo", "csv", "json", "jsonl", "unruly", "svg", "png", "pdf")
BARE_FORMATS = ("rows", "binoxxo", "csv", "unruly")  # these have no place for a caption or a label


def add_output_options(parser: argparse.ArgumentParser, output_help: str) -> None:
    options.add_output_option(parser, output_help)
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=FORMAT_NAMES,
        metavar="F",
        help=f"{', '.join(FORMAT_NAMES)} (default: by the extension of -o, else rows)",
    )
    add_style_option(parser)


def add_style_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--style",
        type=str.lower,
        choices=STYLES,
        metavar="S",
        help=f"the symbols, where the output has a choice: {', '.join(STYLES)} (default: as read)",
    )


@dataclass(frozen=True)
class Target:
    """Where results go. No path means standard output."""

    path: Path | None
    is_folder: bool
    format: str


def target_of(
    arguments: argparse.Namespace, inputs: Iterable[str], *, prefer_folder: bool = False, several: bool = False
) -> Target:
    """A folder is named by being one, by a final slash or, if preferred or needed, by having no extension."""
    from scanner.formats.writing import FORMATS

    name, format = arguments.output, arguments.format
    path = None if name in (None, "-") else Path(name)
    if path:
        extension = path.suffix.lower() if path.suffix[1:].isalpha() else ""
        prefer_folder = prefer_folder or (several and not FORMATS[format or "rows"].holds_several)
        if (not _exists(path) and prefer_folder and not extension) or names_a_folder(name):
            return Target(path, True, format or "rows")
        refuse_to_overwrite(path, inputs)
        format = format or next((key for key, known in FORMATS.items() if known.extension == extension), None)
        if not format and extension:
            raise UsageError(
                say(
                    "extension-unknown",
                    "No format goes by {extension}; give --format, or end the name with / for a folder.",
                    extension=extension,
                )
            )
    format = format or "rows"
    if several and not FORMATS[format].holds_several:
        raise UsageError(
            say(
                "format-needs-folder",
                "One {format} file holds one puzzle; name a folder with -o, or use PDF.",
                format=format.upper(),
            )
        )
    if not path and FORMATS[format].is_binary and sys.stdout and sys.stdout.isatty():
        raise UsageError(
            say(
                "format-not-terminal",
                "A {format} file cannot be shown in a terminal; name one with -o.",
                format=format.upper(),
            )
        )
    return Target(path, False, format)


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
    from scanner.formats.writing import FORMATS, lost_entries, write_puzzles

    groups: dict[Path | None, Sequence[Record]] = {target.path: records}
    if target.path and target.is_folder:
        digits, extension = len(str(len(records))), FORMATS[target.format].extension
        groups = {target.path / f"{stem}-{n:0{digits}}{extension}": [record] for n, record in enumerate(records, 1)}
    for path in groups:
        if path:
            refuse_to_overwrite(path, inputs)
            refuse_taken(path, arguments.force)
    if warning := lost_entries(records, target.format):
        console.note(warning)
    for path, group in groups.items():
        deliver(write_puzzles(group, target.format, style=arguments.style), path, arguments.force)
    if target.path:
        tell_written(len(records), target.path)
    warn_of_one_board(target.format, max(map(len, groups.values()), default=0))


def tell_written(count: int, path: Path) -> None:
    console.note(tr_n("Wrote {n:,} puzzle to {path}.", "Wrote {n:,} puzzles to {path}.", count, path=path))


def warn_of_one_board(format: str, puzzles_in_a_file: int) -> None:
    if format == "binoxxo" and puzzles_in_a_file > 1:
        console.note(
            tr(
                "The binoxxo crate reads a whole file as one board, so it will misread several puzzles in one. "
                "For a file each, give -o a folder, ending in /."
            )
        )


def names_a_folder(name: str) -> bool:
    return name.endswith(("/", os.sep)) or is_folder(name)


def refuse_to_overwrite(output: Path, inputs: Iterable[str | Path]) -> None:
    """Raise if the output is one of the inputs, under whatever name or link."""
    if is_among(output, inputs):
        raise UsageError(
            say(
                "output-is-input",
                "{output} is an input, and an input is never overwritten; choose another name for -o.",
                output=output,
            )
        )


def is_among(output: Path, inputs: Iterable[str | Path]) -> bool:
    return bool(identities([output]) & identities(inputs))


def identities(names: Iterable[str | Path]) -> set[tuple[int, int]]:
    """What tells these files apart, under whatever name or link."""
    found = set()
    for name in names:
        with suppress(OSError, ValueError):  # a missing input is reported when its turn comes
            status = os.fstat(0) if name == options.STANDARD_INPUT else Path(name).stat()
            found.add((status.st_dev, status.st_ino))
    return found
