"""One run of `binairo digitise`, stage by stage."""

import hashlib
import os
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import scanner
from scanner.batch.listing import STANDARD_INPUT, WHOLE, Listed, Listing, Task, list_inputs, refuse_corrections
from scanner.batch.outputs import is_marked, numbered, safe_stem
from scanner.batch.workers import in_order, in_workers
from scanner.digitise import review
from scanner.digitise.collating import Collation, collate
from scanner.digitise.filing import Destination, Filer, Written
from scanner.digitise.items import Item, items_of, puzzle_label
from scanner.digitise.ledger import Ledger, PageResult, digest_of, relative
from scanner.digitise.review import Correction, straighten
from scanner.errors import UsageError
from scanner.formats.writing import lost_entries
from scanner.inputs.documents import load_pages
from scanner.inputs.ocr import languages
from scanner.inputs.page import Page
from scanner.messages import about, say, tr, tr_n
from scanner.model import Failure, Unread, page_label
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.scanning import report_on

_SELECTING = ("corners", "corrections", "pages", "puzzle", "size")  # these change which grids a page gives

# What gave no puzzle. A bad file has `failed`, and a grid that could not be read is `declined`.
Fruitless = dict[Literal["failed", "declined", "gridless", "bare_pages", "skipped"], list[str]]


@dataclass(frozen=True)
class Summary:
    """`unread` counts the pages that an interruption left."""

    collation: Collation
    written: Written
    listing: Listing
    fruitless: Fruitless
    unread: int
    unused_corrections: int


@dataclass(frozen=True)
class _Page:
    """`content` stands for its file's, `key` for its reading, and `origin` for this page of that file at this place."""

    source: Listed
    task: Task
    content: str
    key: str
    origin: str
    name: str


@dataclass
class Batch:
    """`track` passes results on, given how many pages there are and how many were read before."""

    inputs: Sequence[str]
    to: Destination
    options: ScanOptions
    corrections: Mapping[str, Correction]
    jobs: int | None
    track: Callable[[Iterable[Any], int, int], Iterable[Any]]
    remark: Callable[[str], None]

    def digitise(self) -> Summary:
        """Read what is not yet read, and write everything. After Ctrl-C, what was read is still written."""
        self._places: dict[str, tuple[str, int]] = {}  # of each item: its page, and its place there
        with closing(Ledger(self.to.ledger_path)) as self._ledger:
            return self._summary(self._ledger, self.to)

    def _summary(self, ledger: Ledger, to: Destination) -> Summary:
        listing = list_inputs(self.inputs, lambda path: is_marked(path) or ledger.origins(path) is not None)
        distinct: dict[str, Listed] = {}
        for each in listing.inputs:
            distinct.setdefault(each.name if each.failure else os.path.realpath(each.name), each)
        listing.inputs = list(distinct.values())
        refuse_corrections(listing.inputs, self.options)
        pages = [list(self._pages(source)) for source in listing.inputs if not source.failure]
        every_page, names = list(chain(*pages)), [source.name for source in listing.inputs]
        if to.path and not to.is_folder:  # nobody should wait an hour to learn that the collection's name is taken
            Filer(to, ledger, names, {page.origin for page in every_page}).guard.require(to.path)
        unread = self._read(every_page)
        fruitless: Fruitless = defaultdict(list)
        fruitless["failed"] += [about(each.name, each.failure.message) for each in listing.inputs if each.failure]
        with ledger.transaction():  # or each new name waits for the disk
            named = [item for of_source in pages for item in self._items(of_source, fruitless)]
        items, unused = self._correct(named)
        if warning := lost_entries((item.record for item in items if to.with_entries), to.format):
            self.remark(warning)
        read = {key for key, result in self._results.items() if not result.is_lost}
        covered, collation = {page.origin for page in every_page if page.key in read}, collate(items)
        filer = Filer(to, ledger, names, covered)
        written = filer.write(collation, lambda item: ledger.picture(*self._places[item.key]))
        return Summary(collation, written, listing, fruitless, unread, 0 if unread else unused)

    def _pages(self, source: Listed) -> Iterator[_Page]:
        data, asked = source.source, self.options
        content = (hashlib.sha256(data).hexdigest() if isinstance(data, bytes) else digest_of(Path(data)))[:32]
        ocr = asked.ocr and source.kind != "text" and languages()
        for task in source.tasks(replace(asked, debug=asked.debug and asked.debug / self._stem(source, content))):
            # Ledgers hold origins that were made from exactly this list.
            chosen = ((name, getattr(asked, name)) for name in _SELECTING if name != "pages" or task.page == WHOLE)
            selection = [(name, sorted(value) if name == "pages" else value) for name, value in chosen if value]
            key = _digest(reader_digest(), content, task.page, selection, asked.rules, ocr, task.options.debug)
            origin = _digest(self._place(source, content), content, task.page, selection)
            name = page_label(source.name, task.page) if source.count > 1 and task.page != WHOLE else source.name
            yield _Page(source, task, content, key, origin, name)

    def _place(self, source: Listed, content: str) -> str:
        is_piped = source.name == STANDARD_INPUT
        return f"-{content}" if is_piped else str(relative(source.name, self.to.folder))

    def _stem(self, source: Listed, content: str) -> str:
        return self._ledger.stem(_digest(self._place(source, content)), numbered(safe_stem(source.name)))

    def _read(self, pages: Sequence[_Page]) -> int:
        """Returns how many pages an interruption left unread."""
        ledger, remark_once = self._ledger, cache(self.remark)
        distinct = {page.key: page for page in pages}  # equal files share their pages
        self._results = {key: result for key in distinct if (result := ledger.page(key))}
        done = {key for key, result in self._results.items() if not result.caption_trouble}
        if done:
            self.remark(_already_read(len(done), len(distinct)))

        def on_death(page: _Page) -> None:
            self.remark(tr("The process reading {name} was killed; trying it once more.", name=page.name))

        waiting = [page for key, page in distinct.items() if key not in done]
        typed = [page for page in waiting if page.source.kind == "text"]
        pictured = [page for page in waiting if page.source.kind != "text"]
        try:
            with closing(in_workers(read_page, pictured, self.jobs, on_death)) as results:
                arriving = zip([*typed, *pictured], chain(in_order(read_page, typed, 1), results), strict=True)
                for page, result in self.track(arriving, len(distinct), len(done)):
                    result = PageResult(failure=result) if isinstance(result, Failure) else result
                    if result.caption_trouble:
                        remark_once(result.caption_trouble)
                    if result.failure and result.is_lost and result.failure.code == UsageError.code:
                        raise UsageError(result.failure.message)
                    self._results[page.key] = result if result.is_lost else ledger.save_page(page.key, result)
                    done.add(page.key)
        except KeyboardInterrupt:
            self.remark(tr("Interrupted: writing what has been read."))
        return len(distinct) - len(done)

    def _items(self, pages: Sequence[_Page], fruitless: Fruitless) -> list[Item]:
        """The named puzzles of one input. A page without one is no failure unless it is spoilt, but an input is."""
        read = [(page, self._results[page.key]) for page in pages if page.key in self._results]
        bare = {
            page.key: Unread(page.task.page, result.failure.message)
            for page, result in read
            if result.failure and not (result.items or result.is_lost)
        }
        is_bare = len(bare) == len(pages)
        if is_bare and all(unread.is_gridless for unread in bare.values()):
            fruitless["gridless"].append(pages[0].source.name)
            return []
        items: list[Item] = []
        for page, result in read:
            items += self._named(page, result.items)
            unread = bare.get(page.key)
            if unread and (unread.is_spoilt or (is_bare and not unread.is_gridless)):
                fruitless["declined"].append(about(page.name, unread.reason))
                continue
            fruitless["skipped"] += [about(page.name, reason) for reason in result.skipped]
            if unread and not result.skipped:
                fruitless["bare_pages"].append(page.name)
            elif result.failure and not unread:
                fruitless["failed"].append(about(page.name, result.failure.message))
        return items

    def _named(self, page: _Page, items: Sequence[Item]) -> Iterator[Item]:
        source, chosen = page.source, self.options.puzzle
        numbers = [1 if source.kind == "text" else item.record.page or 1 for item in items]
        totals, seen = Counter(numbers), Counter[int]()
        for place, (item, number) in enumerate(zip(items, numbers, strict=True)):
            seen[number] += 1
            label, stem = source.name, (plain_stem := self._stem(source, page.content))
            if source.count > 1:
                label, stem = page_label(label, number), f"{stem}-p{number:03}"
            if chosen:
                label, stem = puzzle_label(label, chosen), f"{stem}-puzzle{chosen}"
            elif totals[number] > 1:
                label = say("label-grid", "{name} grid {number}", name=label, number=seen[number])
                stem += f"-{seen[number]:0{len(str(totals[number]))}}"
            key = f"{page.content}/{number}/{f'n{chosen}' if chosen else seen[number]}"
            if key in self._places:  # the same file under a second name
                key += f"/{page.origin}"
            self._places[key] = page.key, place
            if stem != plain_stem:  # page 1 of a.pdf must not take the name of a-p001.jpg
                stem = self._ledger.stem(_digest(self._place(source, page.content), stem), numbered(stem))
            record = replace(item.record, source=item.record.source or source.name)
            named = replace(item, record=record, key=key, label=label, file_stem=stem, origin=page.origin)
            yield named.as_filed(self.to.with_entries)

    def _correct(self, items: Sequence[Item]) -> tuple[list[Item], int]:
        """Corrections are kept in the ledger, so that a later run without the file does not undo them."""
        given, kept = self.corrections, self._ledger.corrections()
        old, new = review.placed(kept, items), review.placed(given, items)
        corrections = {item: kept[key] for item, key in old.items()} | {item: given[key] for item, key in new.items()}
        self._ledger.replace_corrections(old.values(), corrections)
        rules = self.options.rules
        mended = (review.corrected(i, corrections[i.key], rules) if i.key in corrections else i for i in items)
        return list(filter(None, mended)), len(given) - len(new)


def read_page(page: _Page) -> PageResult:
    """A worker's job: the puzzles, and a small picture of each."""
    source, _, options = page.task
    last = deque[Page](maxlen=1)
    report = report_on(source, page.source.name, replace(options, on_page=last.append))
    puzzles = tuple(sorted(report.puzzles + report.answers, key=lambda puzzle: puzzle.number))
    pictures = [
        straighten(last[0] if last[0].number == each.page else next(load_pages(source, pages={each.page})), each.mesh)
        for each in puzzles
        if each.mesh
    ]
    items = items_of(replace(report, puzzles=puzzles), source)
    skipped = tuple(grid.reason for grid in report.skipped)
    return PageResult(tuple(items), tuple(pictures), report.error, report.caption_trouble, skipped)


def _already_read(done: int, total: int) -> str:
    return tr_n("Already read: {done:,} of {n:,} page.", "Already read: {done:,} of {n:,} pages.", total, done=done)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


@cache
def reader_digest(package: Path = Path(scanner.__file__).parent) -> str:
    """Stands for all our code and weights, so that a better reader never reuses an older one's mistakes."""
    files = (path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return _digest(*sorted(hashlib.sha256(path.read_bytes()).digest() for path in files))
