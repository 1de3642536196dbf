"""A puzzle as it was read from an input, with what still stands between it and being trusted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scanner.formats.puzzle_files import read_puzzles
from scanner.inputs.opening import FileSource, open_input
from scanner.messages import Message, listed, say, say_n
from scanner.model import Puzzle, Report
from scanner.puzzle.doubts import MISREAD, Asked, Doubt, cells_of, deciding, walls_of
from scanner.puzzle.grid import Grid, cell_names
from scanner.puzzle.symmetry import canonical, symmetry_between
from scanner.record import Record, solves

_TROUBLES = {
    "ambiguous": say("trouble-ambiguous", "it has several solutions, so a clue may be missing"),
    "contradictory": say("trouble-contradictory", "it has no solution, so a clue is probably wrong"),
    "unknown": say("trouble-unknown", "the solver could not tell whether it has one solution"),
    "pens": say("trouble-pens", "it is written in two pens, and which of them wrote the clues is unclear"),
    "repeats": say("trouble-repeats", "either it allows repeated lines (--allow-duplicates) or a clue was misread"),
    "distinct": say("trouble-distinct", "either it forbids repeated lines (--strict) or a clue or a sign was missed"),
}


@dataclass(frozen=True)
class Item:
    """`troubles` are the reasons to look at it, and `clue_troubles` those that are left without its entries.

    `key` names it for good, and `label` for people. `origin` stands for the page that it is from.
    """

    record: Record
    troubles: tuple[str, ...] = ()
    clue_troubles: tuple[str, ...] = ()
    key: str = ""
    label: str = ""
    file_stem: str = ""
    origin: str = ""

    def as_filed(self, with_entries: bool) -> "Item":
        """A file of the clues alone is none the worse for a smudged entry."""
        if with_entries or self.clue_troubles:
            return self
        return replace(self, record=replace(self.record, doubts=()), troubles=())

    @property
    def title(self) -> str:
        """The label, with the caption by which a reader of the booklet knows it."""
        caption = self.record.caption
        return say("captioned", "{label} ({caption})", label=self.label, caption=caption) if caption else self.label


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
    return Item(Record.of(puzzle), troubles_with(puzzle, "marks"), troubles_with(puzzle, "clues"))


def troubles_with(puzzle: Puzzle, asked: Asked) -> tuple[str, ...]:
    """Every reason not to take its clues, or all its marks, on trust."""
    doubts = deciding(puzzle.doubts, asked, puzzle.grid, puzzle.clues, puzzle.rules)
    return (*_of_doubts(puzzle, doubts), *(() if puzzle.solution else [_TROUBLES[puzzle.status]]))


def _of_doubts(puzzle: Puzzle, doubts: Sequence[Doubt]) -> Iterator[str]:
    if Doubt("size") in doubts:
        size = dict(height=puzzle.height, width=puzzle.width)
        yield say("trouble-size", "it was read as {height}x{width}, but its size is not certain", **size)
    if cells := cells_of(doubts, "hidden"):
        yield say_n(
            "trouble-hidden", "{cells} cannot be seen", "{cells} cannot be seen", len(cells), cells=cell_names(cells)
        )
    if cells := cells_of(doubts, "unclear", "corrected"):
        named = cell_names(sorted(cells))
        yield say_n("trouble-unclear", "{cells} may be misread", "{cells} may be misread", len(cells), cells=named)
    for wall in walls_of(doubts, *MISREAD):
        yield say("trouble-wall", "the wall between {cells} may be misread", cells=cell_names(wall))
    if cells := cells_of(doubts, "outvoted"):
        yield say("trouble-outvoted", "the other copies overruled this photo at {cells}", cells=cell_names(cells))
    if cells := cells_of(doubts, "unlike"):
        named = cell_names(cells)
        yield say(
            "trouble-unlike",
            "its print differs from the other copies at {cells}, and was taken as it stands",
            cells=named,
        )
    yield from (_TROUBLES[doubt.kind] for doubt in doubts if doubt.kind in _TROUBLES)


def _with_stated(item: Item, stated: Record) -> Item:
    record = item.record
    solution = record.solution
    if not solution and stated.solution and solves(stated.solution, record.clues):
        solution = stated.solution
    kept = {name: getattr(stated, name) for name in ("source", "page", "copy_of", "answer_from", "number", "grade")}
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
