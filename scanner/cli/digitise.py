"""`binairo digitise`: pictures, PDFs and folders to puzzle files."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from scanner.cli import INTERRUPTED, console, options
from scanner.errors import ScannerError, UsageError
from scanner.messages import about, tr, tr_n, words

if TYPE_CHECKING:
    from scanner.digitise.filing import Destination
    from scanner.digitise.run import Summary

_MOST_LISTED = 20  # where the review sheet has the rest


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "digitise",
        aliases=["digitize"],
        help="turn pictures, PDFs and folders into puzzle files",
        description="Turn pictures, PDFs and folders into puzzle files, or print the puzzles. "
        "After an interruption, the same command carries on.",
    )
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=options.INPUT_HELP)
    options.add_output_options(parser, "a folder for a file per puzzle, or one collection file such as all.json")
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
    from scanner.cli.saving import warn_of_one_board
    from scanner.digitise.review import read_corrections
    from scanner.digitise.run import Batch
    from scanner.inputs.ocr import can_ocr

    destination = _destination(arguments)
    keeps_captions = destination.path is not None or destination.format not in options.BARE_FORMATS
    wants_ocr = keeps_captions and not arguments.no_ocr
    summary = Batch(
        arguments.inputs,
        destination,
        replace(options.scan_options(arguments), ocr=wants_ocr and can_ocr()),
        read_corrections(arguments.corrections_file) if arguments.corrections_file else {},
        arguments.jobs,
        partial(console.tracked, unit=tr("page")),
        _remark,
    ).digitise()
    console.write_bytes(summary.written.printed)
    console.flush()
    for line in _tell(summary, destination):
        console.note(console.one_line(line))
    warn_of_one_board(destination.format, summary.written.most_in_a_file)
    if wants_ocr and not can_ocr() and any(each.kind not in ("text", None) for each in summary.listing.inputs):
        console.note(
            tr("For the captions of photos and scans, install Tesseract (the package tesseract-ocr, or tesseract).")
        )
    if summary.unread:
        return INTERRUPTED
    fruitless = summary.fruitless
    has_failed = fruitless["failed"] or fruitless["declined"] or (fruitless["gridless"] and not arguments.allow_no_grid)
    return ScannerError.exit_code if has_failed or summary.written.refusals or summary.unused_corrections else 0


def _remark(text: str) -> None:
    from tqdm import tqdm

    with tqdm.external_write_mode(sys.stderr, nolock=True):
        console.note(console.one_line(text))


def _destination(arguments: argparse.Namespace) -> Destination:
    from scanner.batch.outputs import Guard, target_of
    from scanner.digitise.filing import Destination

    target = target_of(arguments.output, arguments.format, prefer_folder=True)
    if target.path and not target.is_folder:
        Guard([*arguments.inputs, arguments.corrections_file or ""], arguments.force).refuse_input(target.path)
        if target.path.exists() and not target.path.is_file():
            raise UsageError(
                "output-not-file",
                "{path} is neither a file nor a folder; leave out -o to print the puzzles.",
                path=target.path,
            )
    asked = {name: getattr(arguments, name) for name in ("style", "with_entries", "skip_repeats", "force")}
    return Destination(**vars(target), **asked)


def _tell(summary: Summary, destination: Destination) -> Iterator[str]:
    from scanner.cli.reading import passed_over
    from scanner.digitise.filing import ANSWERS, NEEDS_REVIEW
    from scanner.digitise.items import troubles_of

    collation, written, listing = summary.collation, summary.written, summary.listing
    most = _MOST_LISTED if written.review_sheet else None
    troubled = [item for item in (*collation.puzzles, *collation.answers) if item.troubles]
    puzzles = tr_n("{n:,} puzzle", "{n:,} puzzles", len(collation.puzzles))
    opened = sum(not each.failure for each in listing.inputs)
    found = tr_n("{puzzles} from {n:,} input", "{puzzles} from {n:,} inputs", opened, puzzles=puzzles)
    if destination.path:
        sure = sum(item.key in written.files and not item.troubles for item in collation.puzzles)
        found = tr("{found}; {count:,} ready in {path}", found=found, count=sure, path=destination.path)
    yield found + "."
    if collation.attached:
        yield tr_n(
            "{n:,} printed answer matched to the puzzles.",
            "{n:,} printed answers matched to the puzzles.",
            len(collation.attached),
        )
    misprinted = [troubles_of(item.title, item.troubles) for item in collation.attached if item.troubles]
    yield from headed(tr("Answers that differ from the solution"), misprinted, most)
    yield from headed(tr("Puzzles without a printed answer"), [item.title for item in collation.unanswered], most)
    heading = (
        tr("Need a look, set apart in {folder}", folder=destination.folder / NEEDS_REVIEW)
        if destination.path
        else tr("Need a look")
    )
    yield from headed(heading, [troubles_of(item.label, item.troubles) for item in troubled], most)
    repeats = [words(about(item.label, item.record.copy_of)) + "." for item in collation.puzzles if item.record.copy_of]
    yield from headed(tr("Repeats, left out") if destination.skip_repeats else tr("Repeats"), repeats, most)
    lone = [item.label for item in collation.answers if not item.troubles]
    heading = (
        tr("Full grids that complete no puzzle, set apart in {folder}", folder=destination.folder / ANSWERS)
        if destination.path
        else tr("Full grids that complete no puzzle")
    )
    yield from headed(heading, lone, most)
    fruitless = summary.fruitless
    yield from headed(tr("Without a grid"), fruitless["gridless"])
    yield from headed(tr("Pages without a puzzle"), fruitless["bare_pages"])
    yield from headed(tr("Other grids, skipped"), fruitless["skipped"])
    yield from headed(tr("No puzzle could be read"), fruitless["declined"])
    yield from headed(tr("Failed"), fruitless["failed"])
    yield from headed(tr("Not written"), [about(name, cause) for name, cause in written.refusals])
    yield from passed_over(listing)
    if summary.unused_corrections:
        yield tr_n(
            "{n:,} correction fit no puzzle of these inputs.",
            "{n:,} corrections fit no puzzle of these inputs.",
            summary.unused_corrections,
        )
    if written.review_sheet:
        yield tr("Review sheet: {review_sheet}", review_sheet=written.review_sheet)
    if summary.unread:
        stopped = tr_n("Interrupted with {n:,} page unread.", "Interrupted with {n:,} pages unread.", summary.unread)
        carry_on = (
            tr("Run the same command to carry on.") if destination.path else tr("With -o, a run can be carried on.")
        )
        yield f"{stopped} {carry_on}"


def headed(heading: str, lines: Sequence[str], most: int | None = None) -> Iterator[str]:
    if lines:
        yield tr("{heading} ({count:,}):", heading=heading, count=len(lines))
        yield from (f"  {words(line)}" for line in lines[:most])
        if most and len(lines) > most:
            yield "  " + tr("and {count:,} more, on the review sheet.", count=len(lines) - most)
