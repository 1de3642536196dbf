"""A puzzle as it was read from an input, with what still stands between it and being trusted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scanner.formats.puzzle_files import read_puzzles
from scanner.inputs.opening import FileSource, open_input
from scanner.messages import Message, listed, say, say_n
from scanner.model import Puzzle, Report
from scanner.puzzle.grid import Grid, cell_names
from scanner.puzzle.symmetry import canonical, symmetry_between
from scanner.record import Record, solves

_TROUBLES = {
    "ambiguous": say("trouble-ambiguous", "it has several solutions, so a clue may be missing"),
    "contradictory": say("trouble-contradictory", "it has no solution, so a clue is probably wrong"),
    "unknown": say("trouble-unknown", "the solver could not tell whether it has one solution"),
}


@dataclass(frozen=True)
class Item:
    """`troubles` are the reasons to look at it. `key` names it for good, and `label` for people."""

    record: Record
    troubles: tuple[str, ...] = ()
    key: str = ""
    label: str = ""
    file_stem: str = ""

    @property
    def title(self) -> str:
        """The label, with the caption by which a reader of the booklet knows it."""
        return (
            say("captioned", "{label} ({caption})", label=self.label, caption=self.record.caption)
            if self.record.caption
            else self.label
        )


def puzzle_label(name: str, number: int) -> Message:
    return say("label-puzzle", "{name} puzzle {number}", name=name, number=number)


def troubles_of(label: str, troubles: Sequence[str]) -> Message:
    return say("troubles", "{label}: {troubles:semicolon}.", label=label, troubles=troubles)


def items_of(report: Report, source: FileSource) -> list[Item]:
    """The puzzles of a scanned input. One from a puzzle file keeps what the file says of it."""
    if all(puzzle.mesh for puzzle in report.puzzles):
        return [item_of(puzzle) for puzzle in report.puzzles]
    with open_input(source) as opened:
        stated = read_puzzles(opened.stream.read())
    return [_with_stated(item_of(puzzle), stated[puzzle.number - 1]) for puzzle in report.puzzles]


def item_of(puzzle: Puzzle) -> Item:
    return Item(Record.of(puzzle), tuple(_troubles(puzzle)))


def _troubles(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.size_unsure:
        size = dict(height=puzzle.height, width=puzzle.width)
        yield say("trouble-size", "it was read as {height}x{width}, but its size is not certain", **size)
    if hidden := puzzle.hidden:
        yield say_n(
            "trouble-hidden", "{cells} cannot be seen", "{cells} cannot be seen", len(hidden), cells=cell_names(hidden)
        )
    if unclear := sorted({*puzzle.doubtful_marks, *puzzle.corrected} - {*puzzle.hidden}):
        yield say_n(
            "trouble-unclear",
            "{cells} may be misread",
            "{cells} may be misread",
            len(unclear),
            cells=cell_names(unclear),
        )
    for cells in puzzle.doubtful_walls:
        yield say("trouble-wall", "the wall between {cells} may be misread", cells=cell_names(cells))
    if puzzle.copied == "pens-unclear":
        yield say("trouble-pens", "it is written in two pens, and which of them wrote the clues is unclear")
    if not puzzle.solution:
        yield _TROUBLES[puzzle.status]
    if puzzle.mesh and puzzle.duplicates_assumed:
        yield say("trouble-repeats", "either it allows repeated lines (--allow-duplicates) or a clue was misread")
    if puzzle.mesh and puzzle.distinct_assumed:
        yield say("trouble-distinct", "either it forbids repeated lines (--strict) or a clue or a sign was missed")


def _with_stated(item: Item, stated: Record) -> Item:
    record = item.record
    solution = record.solution
    if not solution and stated.solution and solves(stated.solution, record.clues):
        solution = stated.solution
    kept = {name: getattr(stated, name) for name in ("source", "page", "copy_of", "answer_from")}
    return replace(item, record=replace(record, solution=solution, **kept))


def label_repeats(items: Iterable[Item]) -> list[Item]:
    """Each puzzle that is an earlier one under some symmetry says which, and how it was turned."""
    originals: dict[Grid, Item] = {}
    labelled = []
    for item in items:
        original = originals.setdefault(canonical(item.record.clues), item)
        if original is not item and (symmetry := symmetry_between(original.record.clues, item.record.clues)):
            item = replace(item, record=replace(item.record, copy_of=listed([original.label, symmetry.name], "comma")))
        labelled.append(item)
    return labelled
