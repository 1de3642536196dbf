"""The named inputs as reports, and what is said of those that have no puzzle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.batch.listing import STANDARD_INPUT, Listed, Listing, list_inputs
from scanner.batch.outputs import is_marked
from scanner.batch.workers import reports_on
from scanner.cli import console
from scanner.errors import ScannerError
from scanner.messages import about, say, tr, tr_n
from scanner.model import Report, page_label
from scanner.pipeline.options import ScanOptions

if TYPE_CHECKING:
    from scanner.digitise.items import Item


def gather(names: Sequence[str]) -> list[Listed]:
    listing = list_inputs(names, is_marked)
    for line in passed_over(listing):
        console.note(line)
    return listing.inputs


def passed_over(listing: Listing) -> Iterator[str]:
    if n := listing.other:
        yield tr_n(
            "Skipped {n:,} file that is not a picture or PDF.", "Skipped {n:,} files that are not pictures or PDFs.", n
        )
    if n := listing.ours:
        yield tr_n(
            "Skipped {n:,} picture that this program wrote.", "Skipped {n:,} pictures that this program wrote.", n
        )


def scan_all(inputs: Sequence[Listed], chosen: ScanOptions, jobs: int | None = None) -> Iterator[tuple[Listed, Report]]:
    return zip(inputs, reports_on(inputs, chosen, jobs, partial(console.tracked, unit=tr("page"))), strict=True)


def read_items(names: Sequence[str], chosen: ScanOptions, *, with_entries: bool = False) -> tuple[list["Item"], int]:
    """The puzzles of every input that has some, and the exit code. Failures and doubts are told on the way."""
    from scanner.digitise.items import items_of, puzzle_label, troubles_of

    found, exit_code, said = [], 0, set[str]()
    for each, report in scan_all(gather(names), chosen):
        exit_code = max(exit_code, tell_failure(report))
        if report.caption_trouble and report.caption_trouble not in said:
            said.add(report.caption_trouble)
            console.note(report.caption_trouble)
        items = [item.as_filed(with_entries) for item in items_of(report, each.source)]
        name = shown(Path(report.source).name)
        for item, puzzle in zip(items, report.puzzles, strict=True):
            label = puzzle_label(name, puzzle.number) if len(items) > 1 or puzzle.number > 1 else name
            record = replace(item.record, source=item.record.source or report.source)
            found.append(replace(item, label=label, record=record))
            if item.troubles:
                console.note(troubles_of(label, item.troubles))
    return found, exit_code


def tell_failure(report: Report, allow_no_grid: bool = False) -> int:
    """Print the report's error and its spoilt pages, if it has any, and give the exit code for that."""
    spoilt = [page for page in report.unread if page.is_spoilt and (report.puzzles or len(report.unread) > 1)]
    for page in spoilt:
        console.complain(about(page_label(shown(report.source), page.page), page.reason))
    if not report.error:
        return ScannerError.exit_code if spoilt else 0
    if report.gridless and allow_no_grid:
        console.note(tr("{name}: skipped, because it shows no grid.", name=shown(report.source)))
        return 0
    console.complain(about(shown(report.source), report.error.message))
    return report.error.exit_code


def shown(name: str) -> str:
    return say("standard-input", "standard input") if name == STANDARD_INPUT else console.one_line(name)
