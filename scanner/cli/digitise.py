"""`binairo digitise`: pictures, PDFs and folders to puzzle files."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from scanner.cli import INTERRUPTED, console, options, targets
from scanner.cli.console import counted
from scanner.cli.progress import tracked
from scanner.errors import ScannerError, UsageError

if TYPE_CHECKING:
    from scanner.digitise.batch import Summary
    from scanner.digitise.outputs import Destination

_MOST_LISTED = 20  # where the review sheet has the rest


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "digitise",
        aliases=["digitize"],
        help="turn pictures, PDFs and folders into puzzle files",
        description="Turn pictures, PDFs and folders into puzzle files, or print the puzzles. "
        "After an interruption, the same command carries on.",
    )
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=f"a folder, {options.INPUT_HELP}")
    targets.add_output_options(parser, "a folder for a file per puzzle, or one collection file such as all.json")
    parser.add_argument("--with-entries", action="store_true", help="keep the handwriting as well as the clues")
    parser.add_argument(
        "--corrections",
        dest="corrections_file",
        metavar="FILE",
        help="apply the corrections saved from the review sheet",
    )
    parser.add_argument("--skip-repeats", action="store_true", help="write a repeated puzzle only once")
    parser.add_argument("--no-ocr", action="store_true", help="save time: read no captions from photos")
    options.add_pile_options(parser)
    options.add_scan_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scanner.digitise.batch import Progress, Request, digitise
    from scanner.digitise.reviewed import read_corrections
    from scanner.vision.captions import can_ocr

    destination = _destination(arguments)
    keeps_captions = destination.path is not None or destination.format not in targets.BARE_FORMATS
    wants_ocr = keeps_captions and not arguments.no_ocr
    standard_input = options.source_of("-") if options.STANDARD_INPUT in arguments.inputs else None
    request = Request(
        arguments.inputs,
        destination,
        replace(options.scan_options(arguments), ocr=wants_ocr and can_ocr()),
        read_corrections(arguments.corrections_file) if arguments.corrections_file else {},
        None if isinstance(standard_input, str) else standard_input,
        arguments.jobs,
    )
    summary = digitise(request, Progress(_track, _remark))
    console.write_bytes(summary.written.printed)
    console.flush()
    for line in _tell(summary, destination):
        console.note(console.one_line(line))
    targets.warn_of_one_board(destination.format, summary.written.most_in_a_file)
    if wants_ocr and not can_ocr() and not all(source.is_text for source in summary.listing.sources):
        console.note(
            "For the captions of photos and scans, install Tesseract (the package tesseract-ocr, or tesseract)."
        )
    if summary.unread:
        return INTERRUPTED
    fruitless = summary.fruitless
    has_failed = fruitless.failed or fruitless.declined or (fruitless.gridless and not arguments.allow_no_grid)
    return ScannerError.exit_code if has_failed or summary.written.refusals or summary.unused_corrections else 0


def _track(pages: Iterable[Any], total: int, done: int) -> Iterable[Any]:
    if done:
        console.note(f"Already read: {done:,} of {counted(total, 'page')}.")
    return tracked(pages, total, done, unit="page")


def _remark(text: str) -> None:
    from tqdm import tqdm

    with tqdm.external_write_mode(sys.stderr, nolock=True):
        console.note(console.one_line(text))


def _destination(arguments: argparse.Namespace) -> Destination:
    from scanner.digitise.outputs import Destination

    inputs = [*arguments.inputs, *filter(None, [arguments.corrections_file])]
    target = targets.target_of(arguments, inputs, prefer_folder=True)
    if target.path and not target.is_folder and target.path.exists() and not target.path.is_file():
        raise UsageError(f"{target.path} is neither a file nor a folder; leave out -o to print the puzzles.")
    return Destination(
        target.path,
        target.is_folder,
        target.format,
        arguments.style,
        arguments.with_entries,
        arguments.skip_repeats,
        arguments.force,
    )


def _tell(summary: Summary, destination: Destination) -> Iterator[str]:
    from scanner.digitise.outputs import ANSWERS, NEEDS_REVIEW

    collation, written, listing = summary.collation, summary.written, summary.listing
    most = _MOST_LISTED if written.review_sheet else None
    troubled = [item for item in (*collation.puzzles, *collation.answers) if item.troubles]
    found = f"{counted(len(collation.puzzles), 'puzzle')} from {counted(len(listing.sources), 'input')}"
    if destination.path:
        sure = sum(item.key in written.files and not item.troubles for item in collation.puzzles)
        found += f"; {sure:,} ready in {destination.path}"
    yield found + "."
    if collation.attached:
        yield f"{counted(len(collation.attached), 'printed answer')} matched to the puzzles."
    misprinted = [f"{item.title}: {'; '.join(item.troubles)}." for item in collation.attached if item.troubles]
    yield from _listed("Answers that differ from the solution", misprinted, most)
    yield from _listed("Puzzles without a printed answer", [item.title for item in collation.unanswered], most)
    apart = f", set apart in {destination.folder / NEEDS_REVIEW}" if destination.path else ""
    yield from _listed(f"Need a look{apart}", [f"{item.label}: {'; '.join(item.troubles)}." for item in troubled], most)
    repeats = [f"{item.label}: {item.record.copy_of}." for item in collation.puzzles if item.record.copy_of]
    yield from _listed("Repeats, left out" if destination.skip_repeats else "Repeats", repeats, most)
    lone = [item.label for item in collation.answers if not item.troubles]
    apart = f", set apart in {destination.folder / ANSWERS}" if destination.path else ""
    yield from _listed(f"Full grids that complete no puzzle{apart}", lone, most)
    fruitless = summary.fruitless
    yield from _listed("Without a grid", fruitless.gridless, None)
    yield from _listed("No puzzle could be read", [f"{name}: {cause}" for name, cause in fruitless.declined], None)
    yield from _listed("Failed", [f"{name}: {cause}" for name, cause in fruitless.failed], None)
    yield from _listed("Not written", [f"{name}: {cause}" for name, cause in written.refusals], None)
    if listing.passed_over:
        yield f"Passed over as no picture or PDF: {counted(listing.passed_over, 'file')}."
    if summary.unused_corrections:
        yield f"{counted(summary.unused_corrections, 'correction')} fit no puzzle of these inputs."
    if written.review_sheet:
        yield f"Review sheet: {written.review_sheet}"
    if summary.unread:
        carry_on = "Run the same command to carry on" if destination.path else "With -o, a run can be carried on"
        yield f"Interrupted with {counted(summary.unread, 'page')} unread. {carry_on}."


def _listed(heading: str, lines: Sequence[str], most: int | None) -> Iterator[str]:
    if lines:
        yield f"{heading} ({len(lines):,}):"
        yield from (f"  {line}" for line in lines[:most])
        if most and len(lines) > most:
            yield f"  and {len(lines) - most:,} more, on the review sheet."
