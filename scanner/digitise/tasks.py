"""The work of one worker: read one page into puzzles and small pictures of them."""

from __future__ import annotations

import io
from dataclasses import dataclass, replace
from pathlib import Path

from scanner.digitise.items import Item, items_of
from scanner.digitise.listing import WHOLE
from scanner.errors import ScannerError
from scanner.geometry import Mesh
from scanner.inputs.documents import open_document
from scanner.inputs.page import Page
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.scanning import report_on
from scanner.report import Failure

MARGIN = 0.5  # of a cell, around the grid in its picture
_PICTURE_SIDE = 560
_SMALLEST_CELL = 24


@dataclass(frozen=True)
class Task:
    key: str
    path: Path
    page: int
    options: ScanOptions


@dataclass(frozen=True)
class PageResult:
    """`pictures` holds a JPEG for each item, or nothing where the input was typed."""

    items: tuple[Item, ...] = ()
    pictures: tuple[bytes, ...] = ()
    failure: Failure | None = None
    gridless: bool = False
    caption_trouble: str | None = None


def read_task(task: Task) -> PageResult:
    last: dict[int, Page] = {}

    def keep(page: Page) -> None:
        last.clear()
        last[page.number] = page

    def page_numbered(number: int) -> Page:
        if number not in last:
            with open_document(task.path) as document:
                keep(document.page(number))
        return last[number]

    pages = task.options.pages if task.page == WHOLE else {task.page}
    try:
        report = report_on(task.path, str(task.path), replace(task.options, pages=pages, on_page=keep))
        report = replace(report, puzzles=tuple(sorted(report.puzzles + report.answers, key=lambda each: each.number)))
        items = items_of(report, task.path)
        pictures = [straighten(page_numbered(puzzle.page), puzzle.mesh) for puzzle in report.puzzles if puzzle.mesh]
    except ScannerError as error:
        return PageResult(failure=Failure.of(error))
    return PageResult(tuple(items), tuple(pictures), report.error, report.gridless, report.caption_trouble)


def straighten(page: Page, mesh: Mesh) -> bytes:
    """The grid as a flat, upright JPEG, whose cells lie where those of its reading will."""
    import numpy as np
    from PIL import Image

    from scanner.vision import crops

    rows, columns = len(mesh) - 1, len(mesh[0]) - 1
    cell = max(_SMALLEST_CELL, min(64, _PICTURE_SIDE // max(rows, columns)) // 2 * 2)
    points = np.array(mesh) * page.pixels.shape[1::-1] / page.size
    stream = io.BytesIO()
    Image.fromarray(crops.straighten(page.pixels, points, cell, round(MARGIN * cell))).save(stream, "JPEG", quality=70)
    return stream.getvalue()
