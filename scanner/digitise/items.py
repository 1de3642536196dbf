"""A puzzle as it was read from an input, with what still stands between it and being trusted."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from scanner.formats.reading import read_puzzles
from scanner.formats.record import Record, split_marks
from scanner.pipeline import scan
from scanner.puzzle.grid import Grid, cell_names
from scanner.puzzle.symmetry import canonical, symmetry_between
from scanner.report import Puzzle, Report
from scanner.vision.loading_input import FileSource, open_input
from scanner.vision.seen import Page

_TROUBLES = {
    "ambiguous": "it has several solutions, so a clue may be missing",
    "contradictory": "it has no solution, so a clue is probably wrong",
    "unknown": "the solver could not tell whether it has one solution",
}


@dataclass(frozen=True)
class Item:
    """`troubles` are the reasons to look at it. `key` names it for good, and `label` for people."""

    record: Record
    troubles: tuple[str, ...] = ()
    key: str = ""
    label: str = ""
    file_stem: str = ""


def read_items(
    source: FileSource, *, on_page: Callable[[Page], None] | None = None, **keywords: Any
) -> tuple[list[Item], Report]:
    """Scan an input. A puzzle from a file keeps what the file says of it. Raises where the input cannot be read."""
    with open_input(source) as opened:
        if opened.kind != "text":
            report = scan(opened.stream, on_page=on_page, **keywords)
            return [item_of(puzzle, pictured=True) for puzzle in report.puzzles], report
        data = opened.stream.read()
    report = scan(data, **keywords)
    stated = read_puzzles(data) if report.puzzles else []
    return [_with_stated(item_of(puzzle), stated[puzzle.number - 1]) for puzzle in report.puzzles], report


def item_of(puzzle: Puzzle, *, pictured: bool = False) -> Item:
    clues, entries = split_marks(puzzle.grid, frozenset(puzzle.entries))
    record = Record(
        clues,
        entries,
        solution=Grid(puzzle.solution) if puzzle.solution else None,
        style=puzzle.style,
        caption=puzzle.caption,
        page=puzzle.page,
        difficulty=puzzle.difficulty,
        doubts=puzzle.unsure,
        duplicates_allowed=puzzle.duplicates_allowed,
    )
    troubles = []
    if puzzle.unsure:
        troubles.append(f"{cell_names(puzzle.unsure)} may be misread")
    if puzzle.status != "solved":
        troubles.append(_TROUBLES[puzzle.status])
    if pictured and puzzle.duplicates_assumed:
        troubles.append("either it allows repeated lines (--allow-duplicates) or a clue was misread")
    return Item(record, tuple(troubles))


def _with_stated(item: Item, stated: Record) -> Item:
    record = item.record
    solution = record.solution or (stated.solution if stated.clues == record.clues else None)
    kept = {name: getattr(stated, name) for name in ("source", "page", "copy_of", "answer_from")}
    return replace(item, record=replace(record, solution=solution, **kept))


def label_repeats(items: Iterable[Item]) -> list[Item]:
    """Each puzzle that is an earlier one under some symmetry says which, and how it was turned."""
    originals: dict[Grid, Item] = {}
    labelled = []
    for item in items:
        original = originals.setdefault(canonical(item.record.clues), item)
        if original is not item and (symmetry := symmetry_between(original.record.clues, item.record.clues)):
            item = replace(item, record=replace(item.record, copy_of=f"{original.label}, {symmetry.name}"))
        labelled.append(item)
    return labelled
