"""A file as the page reads it: a few pages to a request, into a report that the page keeps."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from scanner.errors import NoPuzzleError, TooLargeError, UnreadableError
from scanner.inputs.documents import open_document
from scanner.inputs.opening import HEAD_BYTES, kind_of
from scanner.inputs.page import Page
from scanner.limits import MAX_PAGES_IN_STEPS
from scanner.messages import LANGUAGES, say, speaking, words
from scanner.model import Failure, Report, Unread
from scanner.pipeline.scanning import is_printed_answer
from webui.allowance import MOST_GRIDS
from webui.answers import GivenGrid, ScanForm, scan_upload
from webui.fields import Model, PageNumber, Text, at_most, parsed
from webui.files import Upload

PAGES_A_STEP = 15  # of twelve puzzles each, they are within one request's allowance
_NONE_IN_ANY = say("no-step-holds", "None of its pages holds a Binairo grid; try one page alone to learn why.")


class StepForm(ScanForm):
    from_page: PageNumber = 0
    earlier: Text = "{}"


class _Earlier(Model):
    puzzles: Annotated[tuple[GivenGrid, ...], at_most(MOST_GRIDS)] = ()


def scan_step(upload: Upload, form: StepForm, on_page: Callable[[Page], None] | None) -> tuple[Report, dict[str, Any]]:
    """The pages from `from_page` on, and where to go on. The puzzles of `earlier` steps may be answered in this one."""
    clues = [puzzle.rows.with_signs(puzzle.signs) for puzzle in _Earlier.of(parsed(form.earlier)).puzzles]
    try:
        count = _page_count(upload)
    except (UnreadableError, TooLargeError) as error:
        return Report(upload.name, error=Failure.of(error)), {"page_count": None, "next_page": None}
    pages = range(form.from_page, min(form.from_page + PAGES_A_STEP, count + 1))
    report = scan_upload(upload, form, on_page, pages)
    if report.error and count > 1 and not (report.puzzles or report.unread):
        report = replace(report, unread=tuple(Unread(page, report.error.message) for page in pages))
    if report.error and report.error.code == NoPuzzleError.code and count > len(pages):
        report = replace(report, error=Failure(NoPuzzleError.code, _NONE_IN_ANY))
    answers = tuple(puzzle for puzzle in report.puzzles if is_printed_answer(puzzle, clues))
    puzzles = tuple(puzzle for puzzle in report.puzzles if puzzle not in answers)
    report = replace(report, puzzles=puzzles, answers=report.answers + answers)
    return report, {"page_count": count, "next_page": pages.stop if pages.stop <= count else None}


def _page_count(upload: Upload) -> int:
    if kind_of(upload.rewound().read(HEAD_BYTES)) == "text":
        return 1
    with open_document(upload.rewound(), max_pages=MAX_PAGES_IN_STEPS) as document:
        return document.count


def add_translations(report: dict[str, Any]) -> None:
    """Give each reason its `words` in every language, since a kept report may be shown in another."""
    for told in filter(None, (report["error"], *report["skipped"], *report["unread"])):
        told["words"] = {}
        for code in LANGUAGES:
            with speaking(code):
                told["words"][code] = words(told.get("reason") or told["message"])
