"""From an upload to its report: at once, or as the page reads it, a few pages to a request."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import Annotated, Any

from scanner.errors import NoPuzzleError, ScannerError, TooLargeError, UnreadableError, UsageError
from scanner.inputs.documents import open_document
from scanner.inputs.page import Page
from scanner.inputs.pdf import WHILE_RENDERING
from scanner.limits import MAX_PAGES_IN_STEPS, MAX_UPLOAD_PAGES
from scanner.messages import LANGUAGES, say, speaking, words
from scanner.model import Failure, Report, Unread
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.scanning import is_printed_answer, report_on
from scanner.record import Record
from webui.allowance import MOST_GRIDS, Allowance
from webui.answers import GivenGrid
from webui.fields import Corners, Laws, Model, PageNumber, Size, at_most
from webui.files import Form, SentFile, Upload
from webui.problems import refuse_if_empty

PAGES_A_STEP = 15  # of twelve puzzles each, they are within one request's allowance
_NONE_IN_ANY = say("no-step-holds", "None of its pages holds a Binairo grid; try one page alone to learn why.")

OnPage = Callable[[Page], None]


class ScanForm(Laws, Form):
    clues: SentFile = None
    size: Size | None = None
    corners: Corners | None = None
    page: PageNumber | None = None


def scan_upload(form: ScanForm, on_page: OnPage = lambda _: None, pages: Container[int] | None = None) -> Report:
    upload, pages, allowance = form.upload, {form.page} if form.page else pages, Allowance()
    WHILE_RENDERING.set(allowance.check)  # in this request's own context

    def before_page(page: Page) -> None:
        allowance.check()
        on_page(page)

    options = ScanOptions(
        size=form.size,
        corners=form.corners,
        pages=pages,
        originals=_originals_in(form.clues, allowance) if form.clues else None,
        rules=form.rules,
        max_pages=MAX_UPLOAD_PAGES if pages is None else MAX_PAGES_IN_STEPS,
        on_page=before_page,
        on_grid=allowance.check,
    )
    try:
        return report_on(upload.stream, upload.name, options)
    except (UnreadableError, TooLargeError) as error:
        return Report(upload.name, error=Failure.of(error))


def _originals_in(upload: Upload, allowance: Allowance) -> list[Record]:
    options = ScanOptions(max_pages=MAX_UPLOAD_PAGES, on_page=lambda _: allowance.check(), on_grid=allowance.check)
    try:
        report = refuse_if_empty(report_on(upload.stream, upload.name, options))
    except ScannerError as error:
        raise UsageError(
            "clues-unreadable", "The original puzzle (the field 'clues') could not be read. {error}", error=error
        ) from error
    return [Record.of(puzzle) for puzzle in report.puzzles]


class Earlier(Model):
    puzzles: Annotated[tuple[GivenGrid, ...], at_most(MOST_GRIDS)] = ()


def scan_step(form: ScanForm, on_page: OnPage, first: int, earlier: Earlier | None) -> tuple[Report, dict[str, Any]]:
    """The pages from the `first` on, and where to go on. The puzzles of `earlier` steps may be answered in this one."""
    clues = [puzzle.rows.with_signs(puzzle.signs) for puzzle in earlier.puzzles] if earlier else []
    try:
        count = _page_count(form.upload)
    except (UnreadableError, TooLargeError) as error:
        return Report(form.upload.name, error=Failure.of(error)), {"page_count": None, "next_page": None}
    pages = range(first, min(first + PAGES_A_STEP, count + 1))
    report = scan_upload(form, on_page, pages)
    if report.error and count > 1 and not (report.puzzles or report.unread):
        report = replace(report, unread=tuple(Unread(page, report.error.message) for page in pages))
    if report.error and report.error.code == NoPuzzleError.code and count > len(pages):
        report = replace(report, error=Failure(NoPuzzleError.code, _NONE_IN_ANY))
    answers = tuple(puzzle for puzzle in report.puzzles if is_printed_answer(puzzle, clues))
    puzzles = tuple(puzzle for puzzle in report.puzzles if puzzle not in answers)
    report = replace(report, puzzles=puzzles, answers=report.answers + answers)
    return report, {"page_count": count, "next_page": pages.stop if pages.stop <= count else None}


def _page_count(upload: Upload) -> int:
    if upload.is_puzzle_file:
        return 1
    with open_document(upload.stream, max_pages=MAX_PAGES_IN_STEPS) as document:
        return document.count


def add_translations(report: dict[str, Any]) -> None:
    """Give each reason its `words` in every language, since a kept report may be shown in another."""
    for told in filter(None, (report["error"], *report["skipped"], *report["unread"])):
        told["words"] = {}
        for code in LANGUAGES:
            with speaking(code):
                told["words"][code] = words(told.get("reason") or told["message"])
