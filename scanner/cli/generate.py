"""`binairo generate`: new puzzles."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from scanner.cli import console, options
from scanner.errors import UnreadableError, UsageError
from scanner.messages import tr

if TYPE_CHECKING:
    from scanner.puzzle.generator import Generated
    from scanner.puzzle.grid import Grid

_CHOICES = ("size", "difficulty", "technique", "seed", "blanks", "effort")
_FLAGS = ("full", "signs", "allow_duplicates")


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "generate",
        help="make new puzzles",
        description="Make puzzles that have exactly one solution and need no guessing.",
    )
    parser.add_argument(
        "--size", type=options.parse_size, metavar="N", help="4 to 20, or rows x columns (default: 10, or 6 with signs)"
    )
    parser.add_argument(
        "--difficulty",
        type=str.lower,
        choices=("easy", "medium", "hard", "expert"),
        metavar="D",
        help="easy, medium, hard or expert (default: medium at most)",
    )
    parser.add_argument(
        "--technique", metavar="NAME", help="a puzzle for practising it, such as line-completion or duplication-trap"
    )
    parser.add_argument(
        "--effort", type=_parse_effort, metavar="LOW-HIGH", help="within this range of effort, such as 150-200"
    )
    parser.add_argument(
        "--exclude",
        nargs="+",
        action="extend",
        metavar="FILE",
        help="none of the puzzles in these files, pictures or PDFs, however they are turned",
    )
    parser.add_argument("--allow-duplicates", action="store_true", help="rows or columns may be equal, as in Unruly")
    parser.add_argument("--count", type=options.parse_count, metavar="K", help="how many, no two alike (default: 1)")
    parser.add_argument("--seed", metavar="S", help="any text: the same seed gives the same puzzles everywhere")
    parser.add_argument("--blanks", type=int, metavar="N", help="exactly this many empty cells")
    parser.add_argument("--signs", action="store_true", help="a Tango: suns and moons, with = and x between cells")
    parser.add_argument("--full", action="store_true", help="a complete grid instead of a puzzle")
    parser.add_argument(
        "--daily",
        nargs="?",
        const="today",
        type=_parse_date,
        metavar="DATE",
        help="the puzzle of today, or of YYYY-MM-DD",
    )
    options.add_output_options(parser, "a file, or a folder for a file per puzzle")
    parser.set_defaults(run=run)


def _parse_date(text: str) -> date:
    try:
        return date.today() if text == "today" else date.fromisoformat(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(tr("{text!r} is no date; write it as 2026-03-31", text=text)) from None


def _parse_effort(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,6})[-–]([0-9]{1,6})", text.replace(" ", ""))
    if not found or int(found[1]) > int(found[2]):
        raise argparse.ArgumentTypeError(tr("{text!r} is not a range; write it low-high, as in 150-200", text=text))
    return int(found[1]), int(found[2])


def run(arguments: argparse.Namespace) -> int:
    from scanner.batch.outputs import Guard, target_of
    from scanner.cli import saving
    from scanner.record import Record

    count, inputs = arguments.count or 1, arguments.exclude or ()
    target = target_of(arguments.output, arguments.format, several=count > 1)
    if target.path and not target.is_folder:
        Guard(inputs, arguments.force).require(target.path)
    caption = f"Daily puzzle {arguments.daily}" if arguments.daily else None
    records, stop = [], None
    try:
        for made in console.tracked(_puzzles(arguments, count), count, unit=tr("puzzle")):
            records.append(Record.generated(made, caption=caption))
    except (UsageError, KeyboardInterrupt) as error:  # those already made are still worth having
        stop = error
    if records and target.format == "pdf" and not target.is_folder:
        from scanner.output.sheet import make_sheet

        puzzles = [replace(record, style=arguments.style or record.style) for record in records]
        saving.deliver(make_sheet(puzzles, answers="none" if arguments.full else "back"), target.path, arguments.force)
        if target.path:
            saving.tell_written(len(records), target.path)
    elif records:
        saving.write_records(records, target, f"daily-{arguments.daily}" if caption else "puzzle", arguments, inputs)
    if stop:
        raise stop
    return 0


def _puzzles(arguments: argparse.Namespace, count: int) -> Iterator[Generated]:
    if arguments.daily:
        from scanner.game.calendar import daily

        chosen = [name for name in (*_CHOICES, "count", "exclude") if getattr(arguments, name) is not None]
        if chosen := chosen or [name for name in _FLAGS if getattr(arguments, name)]:
            raise UsageError(
                "daily-with-option",
                "The daily puzzle is the same for everyone; leave out --{option}.",
                option=chosen[0].replace("_", "-"),
            )
        return iter([daily(arguments.daily)])
    from scanner.puzzle.generator import generate_many

    asked = {name: getattr(arguments, name) for name in (*_CHOICES, *_FLAGS)}
    return generate_many(count, exclude=_used(arguments.exclude) if arguments.exclude else (), **asked)


def _used(names: list[str]) -> Iterator[Grid]:
    from scanner.cli.reading import read_items
    from scanner.pipeline.options import ScanOptions

    items, exit_code = read_items(names, ScanOptions())
    if exit_code:
        raise UnreadableError("exclude-unread", "No puzzles were made: a file given to --exclude could not be read.")
    yield from (item.record.clues for item in items)
