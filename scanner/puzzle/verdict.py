"""The result of a check, and its wording. Nothing here names the value of an empty cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from scanner.puzzle.grid import Cell, Grid, cell_names
from scanner.puzzle.laws import Violation
from scanner.puzzle.lines import has_room_for_law_3
from scanner.puzzle.rules import Rules
from scanner.puzzle.symbols import number

CELLS_WORTH_NAMING = 20  # a longer list helps nobody
TOO_MANY_LINES = "A grid of this shape has too many lines for all of them to differ."

NoteKind = Literal[
    "verdict",  # the first note: what it all comes to
    "remark",
    "doubt",  # cells that may be misread
    "sign-doubt",  # the two cells beside a sign that may be misread
    "hidden",  # cells that cannot be seen
    "triplet",
    "balance",
    "duplicate",
    "sign",
    "mistake",  # entries that cannot be right
    "conflict",  # marks of which at least one is wrong
    "open",  # cells that the clues leave undetermined
    "progress",
]


@dataclass(frozen=True)
class Note:
    """Something to tell the user about a puzzle, and the cells to point at meanwhile."""

    kind: NoteKind
    text: str
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Verdict:
    """How a player's grid stands. `completable` is None where the solver could not tell.

    `mistakes` are entries that the clues rule out. Where no entry can be blamed for sure, `removals` are marks whose
    removal would mend the grid: the fewest, unless the solver's budget ran out. `needs_duplicates` says that it could
    be completed as it stands by repeating a line. `conflict` holds clues that cannot all be right. `unsure` are
    doubtful cells that look wrong or make others look so; they are in none of the lists before them. `unclear` are all
    the cells that were hard to read, and `hidden` those that could not be seen.
    """

    grid: Grid
    clues: Grid | None
    completable: bool | None
    duplicates_allowed: bool = False
    needs_duplicates: bool = False
    violations: tuple[Violation, ...] = ()
    mistakes: tuple[Cell, ...] = ()
    removals: tuple[Cell, ...] = ()
    conflict: tuple[Cell, ...] = ()
    unsure: tuple[Cell, ...] = ()
    unclear: tuple[Cell, ...] = ()
    hidden: tuple[Cell, ...] = ()
    size_unsure: bool = False  # the grid may be only part of the puzzle

    @property
    def rules(self) -> Rules:
        return Rules.settled(self.duplicates_allowed)

    @property
    def ok(self) -> bool:
        """Nothing is wrong, or looks wrong."""
        return self.completable is not False and not self.unsure

    @property
    def finished(self) -> bool:
        """Full and right, beyond doubt."""
        return self.ok and self.grid.is_full and self._is_all_seen

    @property
    def _is_all_seen(self) -> bool:
        return not (self.unclear or self.hidden or self.size_unsure)

    @property
    def summary(self) -> str:
        """Whether anything is wrong and how much. It names no cell, since that would give the cell's value away."""
        doubts = [
            f"{_counted(len(self.hidden), 'cell', 'cells')} cannot be seen" if self.hidden else "",
            f"{_counted(len(self.unclear), 'cell was', 'cells were')} hard to read" if self.unclear else "",
        ]
        caveat = " and ".join(filter(None, doubts)).capitalize()
        return f"{self._headline()} {caveat}." if caveat else self._headline()

    @property
    def findings(self) -> tuple[Note, ...]:
        """Where it is wrong: the broken laws, the wrong entries, and what to look at."""
        return (*self._broken_laws(), *self._wrong_entries(), *self._other_findings())

    @property
    def details(self) -> tuple[str, ...]:
        """The sentences of the findings."""
        return tuple(finding.text for finding in self.findings)

    @property
    def progress(self) -> str:
        """How far along the player is; empty once the grid is full and looks right."""
        if self.ok and self.grid.is_full:
            return ""
        given = len(self.clues.marks()) if self.clues else 0
        filled, total = len(self.grid.marks()) - given, self.grid.height * self.grid.width - given
        unseen = len(set(self.hidden) - self.grid.marks().keys())
        rest = f"{total - filled - unseen} to go{f', {unseen} hidden' if unseen else ''}"
        return f"{filled} of {total} {'blanks' if self.clues else 'cells'} filled, {rest}."

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.summary, *self.details, self.progress)))

    def _headline(self) -> str:
        if self.finished:
            return "Solved, and every cell is right. Well done!"
        if self.completable and self.unsure:
            return "There may be a mistake, or only a misreading."
        if self.completable and not self._is_all_seen:
            return "No mistake shows in the cells that could be read, but the check is not complete."
        if self.completable:
            return "Nothing is wrong so far."
        if self.completable is None:
            return "No law is broken, but the grid is too hard to tell whether it can be completed."
        if self.mistakes:
            return _counted(len(self.mistakes), "entry is", "entries are").capitalize() + " wrong."
        if self.conflict:
            return "The clues themselves have no solution: one may be misread or misprinted."
        how = "can only be completed by repeating a line" if self.needs_duplicates else "cannot be completed"
        text = f"Something is wrong: the grid {how}."
        if self.removals:
            text += f" Removing {_counted(len(self.removals), 'mark', 'marks')} would mend it."
        if self.needs_duplicates:
            text += " If this puzzle allows repeated lines, use --allow-duplicates."
        return text

    def _broken_laws(self) -> Iterator[Note]:
        for broken in self.violations:
            where = "" if broken.law in ("duplicate", "sign") else f" See {cell_names(broken.cells)}."
            yield Note(broken.law, broken.message + where, broken.cells)

    def _wrong_entries(self) -> Iterator[Note]:
        lawless = {cell for broken in self.violations for cell in broken.cells}
        if plain := tuple(cell for cell in self.mistakes if cell in lawless):
            yield Note("mistake", f"{cell_names(plain)} {'is' if len(plain) == 1 else 'are'} wrong.", plain)
        if hidden := tuple(cell for cell in self.mistakes if cell not in lawless):
            verb = "breaks" if len(hidden) == 1 else "break"
            yield Note("mistake", f"{cell_names(hidden)} {verb} no law yet, but cannot be right.", hidden)
        if self.removals:
            text = f"Without {cell_names(self.removals)} the grid can be completed, though the slip may lie elsewhere."
            yield Note("conflict", text, self.removals)

    def _other_findings(self) -> Iterator[Note]:
        if len(self.conflict) > CELLS_WORTH_NAMING:
            text = f"It takes {len(self.conflict)} clues to show the clash, so compare them all with the original."
            yield Note("conflict", text, self.conflict)
        elif self.conflict:
            what = "The clues and signs at these cells" if self.grid.signs else "These clues"
            yield Note("conflict", f"{what} cannot all be right: {cell_names(self.conflict)}.", self.conflict)
        if not (self.duplicates_allowed or has_room_for_law_3(self.grid.height, self.grid.width)):
            yield Note("remark", TOO_MANY_LINES)
        if self.unsure:
            text = f"Please look at {cell_names(self.unsure)}: the reading may be at fault."
            yield Note("doubt", text, self.unsure)


def _counted(count: int, one: str, several: str) -> str:
    return f"{number(count)} {one if count == 1 else several}"
