"""One run of `binairo digitise`, stage by stage."""

import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

from scanner.digitise import reviewed, workers
from scanner.digitise.collating import Collation, collate
from scanner.digitise.items import Item, puzzle_label
from scanner.digitise.ledger import Ledger
from scanner.digitise.listing import WHOLE, Listed, Lister, Listing
from scanner.digitise.names import digest, numbered, reader_digest, safe_stem
from scanner.digitise.outputs import Destination, Outputs, Written
from scanner.digitise.reviewed import Correction
from scanner.digitise.tasks import PageResult, Task, read_task
from scanner.errors import NoPuzzleError, UsageError
from scanner.formats.writing import lost_entries
from scanner.inputs.ocr import languages
from scanner.messages import say, tr
from scanner.pipeline.options import ScanOptions
from scanner.report import Failure, Unread, page_label

_SELECTING = ("corners", "corrections", "pages", "puzzle", "size")  # these change which grids a page gives


class Progress(NamedTuple):
    """`track` passes the results on, given how many pages there are and how many were read before."""

    track: Callable[[Iterable[Any], int, int], Iterable[Any]]
    remark: Callable[[str], None]


@dataclass(frozen=True)
class Request:
    inputs: Sequence[str]
    destination: Destination
    options: ScanOptions
    corrections: Mapping[str, Correction] = field(default_factory=dict)
    standard_input: IO[bytes] | None = None
    jobs: int | None = None


@dataclass
class Fruitless:
    """Inputs that gave no puzzle, with the cause: a bad file, a grid that could not be read, or none at all."""

    failed: list[tuple[str, str]]
    declined: list[tuple[str, str]] = field(default_factory=list)
    gridless: list[str] = field(default_factory=list)
    bare_pages: list[tuple[str, str]] = field(default_factory=list)  # of documents, and no failure


@dataclass(frozen=True)
class Summary:
    """`unread` counts the pages that an interruption left."""

    collation: Collation
    written: Written
    listing: Listing
    fruitless: Fruitless
    unread: int
    unused_corrections: int


def digitise(request: Request, progress: Progress) -> Summary:
    """Read what is not yet read, and write everything. After Ctrl-C, what was read is still written."""
    with closing(Ledger(request.destination.ledger_path)) as ledger, tempfile.TemporaryDirectory() as scratch:
        return _Batch(request, ledger, progress).run(Path(scratch))


@dataclass(frozen=True)
class _Page:
    """`origin` stands for this page of this content at this place."""

    source: Listed
    task: Task
    origin: str


class _Batch:
    def __init__(self, request: Request, ledger: Ledger, progress: Progress) -> None:
        self._request, self._ledger, self._progress = request, ledger, progress
        self._failed: dict[str, str] = {}  # by task; kept out of the ledger, so that the next run tries again
        self._places: dict[str, tuple[_Page, int]] = {}  # by item

    def run(self, scratch: Path) -> Summary:
        request, options = self._request, self._request.options
        is_whole = bool(options.puzzle or options.corrections)  # these count across a document's pages
        lister = Lister(scratch, options.pages, is_whole, request.destination.own_paths(self._ledger))
        listing = lister.add_all(request.inputs, request.standard_input)
        if options.corrections and len(listing.sources) > 1:
            raise UsageError(
                say(
                    "set-in-batch",
                    "--set corrects one puzzle; name one input, or use the review sheet and --corrections.",
                )
            )
        pages = [[self._page(source, number) for number in source.pages] for source in listing.sources]
        every_page = [page for of_source in pages for page in of_source]
        outputs = Outputs(request.destination, self._ledger, [source.path for source in listing.sources])
        outputs.refuse_early({page.origin for page in every_page})
        unread = self._read(every_page)
        fruitless = Fruitless(list(listing.failures))
        items = [item for of_source in pages for item in self._items(of_source, fruitless)]
        items, unused = self._correct(items)
        collation = collate(items)
        records = (item.record for item in items if request.destination.with_entries)
        if warning := lost_entries(records, request.destination.format):
            self._progress.remark(warning)
        covered = {page.origin for page in every_page if self._ledger.has_page(page.task.key)}
        written = outputs.write(collation, covered, lambda item: self._places[item.key][0].origin, self._picture)
        return Summary(collation, written, listing, fruitless, unread, 0 if unread else unused)

    def _page(self, source: Listed, number: int) -> _Page:
        asked = self._request.options
        options = replace(asked, debug=asked.debug and asked.debug / self._stem(source))
        if number != WHOLE:
            options = replace(options, pages=None)
        # Ledgers hold origins that were made from exactly this list.
        chosen = ((name, getattr(options, name)) for name in _SELECTING)
        selection = [(name, sorted(value) if name == "pages" else value) for name, value in chosen if value]
        ocr = options.ocr and not source.is_text and languages()
        key = digest(reader_digest(), source.digest, number, selection, options.rules, ocr, options.debug)
        origin = digest(self._place(source), source.digest, number, selection)
        return _Page(source, Task(key, source.path, number, options), origin)

    def _place(self, source: Listed) -> str:
        """Where an input is, seen from the output, so that the two may be moved together."""
        if source.name == "-":
            return f"-{source.digest}"
        try:
            return os.path.relpath(os.path.realpath(source.name), os.path.realpath(self._request.destination.folder))
        except ValueError:  # on another drive
            return os.path.realpath(source.name)

    def _stem(self, source: Listed) -> str:
        return self._ledger.stem(digest(self._place(source)), numbered(safe_stem(source.name)))

    def _read(self, pages: Sequence[_Page]) -> int:
        """Returns how many pages an interruption left unread."""
        waiting = {page.task.key: page for page in pages if not self._ledger.is_done(page.task.key)}
        known = len({page.task.key for page in pages}) - len(waiting)  # equal files share their pages

        def on_death(task: Task) -> None:
            self._progress.remark(
                tr("The process reading {name} was killed; trying it once more.", name=_where(waiting[task.key]))
            )

        said: set[str] = set()
        typed = [page.task for page in waiting.values() if page.source.is_text]
        pictured = [page.task for page in waiting.values() if not page.source.is_text]
        try:
            jobs = self._request.jobs or workers.cores()
            with closing(workers.work_through(read_task, pictured, jobs, on_death)) as results:
                arriving = chain(((task, read_task(task)) for task in typed), results)
                for task, result in self._progress.track(arriving, known + len(waiting), known):
                    result = PageResult(failure=result) if isinstance(result, Failure) else result
                    if result.caption_trouble and result.caption_trouble not in said:
                        said.add(result.caption_trouble)
                        self._progress.remark(result.caption_trouble)
                    if result.items or not result.failure or result.failure.code == NoPuzzleError.code:
                        self._ledger.save_page(task.key, result)
                    elif result.failure.code == UsageError.code:
                        raise UsageError(result.failure.message)
                    else:
                        self._failed[task.key] = result.failure.message
                    del waiting[task.key]
        except KeyboardInterrupt:
            self._progress.remark(tr("Interrupted: writing what has been read."))
        return len(waiting)

    def _items(self, pages: Sequence[_Page], fruitless: Fruitless) -> list[Item]:
        """The named puzzles of one input. A page without one is no failure unless it is spoilt, but an input is."""
        items: list[Item] = []
        bare: dict[str, Unread] = {}
        for page in pages:
            if message := self._failed.get(page.task.key):
                fruitless.failed.append((_where(page), message))
            elif result := self._ledger.page(page.task.key):
                items += self._named(page, result.items)
                if result.failure and result.items:
                    fruitless.failed.append((_where(page), result.failure.message))
                elif result.failure:
                    bare[_where(page)] = Unread(page.task.page, result.failure.message)
        if len(bare) == len(pages) and all(page.is_gridless for page in bare.values()):
            fruitless.gridless.append(pages[0].source.name)
            return items
        for name, unread in bare.items():
            is_lost = unread.is_spoilt or (len(bare) == len(pages) and not unread.is_gridless)
            (fruitless.declined if is_lost else fruitless.bare_pages).append((name, unread.reason))
        return items

    def _named(self, page: _Page, items: Sequence[Item]) -> Iterator[Item]:
        source, chosen = page.source, self._request.options.puzzle
        numbers = [1 if source.is_text else item.record.page or 1 for item in items]
        totals, seen = Counter(numbers), Counter[int]()
        for place, (item, number) in enumerate(zip(items, numbers, strict=True)):
            seen[number] += 1
            label, stem = source.name, self._stem(source)
            if source.has_pages:
                label, stem = page_label(label, number), f"{stem}-p{number:03}"
            if chosen:
                label, stem = puzzle_label(label, chosen), f"{stem}-puzzle{chosen}"
            elif totals[number] > 1:
                label, stem = (
                    say("label-grid", "{name} grid {number}", name=label, number=seen[number]),
                    f"{stem}-{seen[number]:0{len(str(totals[number]))}}",
                )
            key = f"{source.digest}/{number}/{f'n{chosen}' if chosen else seen[number]}"
            if key in self._places:  # the same file under a second name
                key += f"/{page.origin}"
            self._places[key] = page, place
            if stem != self._stem(source):  # page 1 of a.pdf must not take the name of a-p001.jpg
                stem = self._ledger.stem(digest(self._place(source), stem), numbered(stem))
            record = replace(item.record, source=item.record.source or source.name)
            yield replace(item, record=record, key=key, label=label, file_stem=stem)

    def _correct(self, items: Sequence[Item]) -> tuple[list[Item], int]:
        """Corrections are kept in the ledger, so that a later run without the file does not undo them."""
        given, kept = self._request.corrections, self._ledger.corrections()
        old, new = reviewed.placed(kept, items), reviewed.placed(given, items)
        corrections = {item: kept[key] for item, key in old.items()} | {item: given[key] for item, key in new.items()}
        self._ledger.replace_corrections(old.values(), corrections)
        rules = self._request.options.rules
        mended = (reviewed.corrected(i, corrections[i.key], rules) if i.key in corrections else i for i in items)
        return list(filter(None, mended)), len(given) - len(new)

    def _picture(self, item: Item) -> bytes | None:
        page, place = self._places[item.key]
        return self._ledger.picture(page.task.key, place)


def _where(page: _Page) -> str:
    has_number = page.source.has_pages and page.task.page != WHOLE
    return page_label(page.source.name, page.task.page) if has_number else page.source.name
