"""The result of a check, and its wording. Nothing here names the value of an empty cell."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

from scanner.messages import Message, joined, say, say_n
from scanner.puzzle.doubts import MISREAD, Doubt, cells_of, deciding
from scanner.puzzle.grid import Cell, Grid, cell_names, cell_words, cells_in_words
from scanner.puzzle.laws import LineId, Violation
from scanner.puzzle.lines import has_room_for_law_3
from scanner.puzzle.rules import Rules
from scanner.puzzle.slips import Slip

CELLS_WORTH_NAMING = 20  # a longer list helps nobody
TOO_MANY_LINES = say("too-many-lines", "A grid of this shape cannot be filled without two equal rows or columns.")
USE_ALLOW_DUPLICATES = say("allow-repeats", "If this puzzle allows repeated lines, use --allow-duplicates.")

NoteKind = Literal[
    "verdict",  # the first note: what it all comes to
    "remark",
    "doubt",  # cells that may be misread
    "sign-doubt",  # the two cells beside a sign that may be misread
    "hidden",  # cells that cannot be seen
    "aside",  # doubts that make no difference to the result
    "triplet",
    "balance",
    "duplicate",
    "sign",
    "mistake",  # entries that cannot be right
    "origin",  # the one from which others followed
    "conflict",  # marks of which at least one is wrong
    "open",  # cells that the clues leave undetermined
    "progress",
]


@dataclass(frozen=True)
class Note:
    """Something to tell the user about a puzzle, and the cells and the line to point at meanwhile."""

    kind: NoteKind
    text: Message
    cells: tuple[Cell, ...] = ()
    line: LineId | None = None

    def to_dict(self) -> dict[str, Any]:
        sentences = [{"id": sentence.id, "text": sentence} for sentence in self.text.sentences]
        words = {"id": self.text.id, "text": self.text, "sentences": sentences}
        return {"kind": self.kind, **words, "cells": self.cells, "line": self.line and asdict(self.line)}


@dataclass(frozen=True)
class Verdict:
    """How a player's grid stands. `completable` is None where the solver could not tell.

    `mistakes` are entries that the clues rule out. Where no entry can be blamed for sure, `removals` are marks whose
    removal would mend the grid: the fewest, unless the solver's budget ran out. `needs_duplicates` says that it could
    be completed as it stands by repeating a line. `conflict` holds clues that cannot all be right. `unsure` are
    doubtful cells that look wrong or make others look so; they are in none of the lists before them.
    `slips` group the mistakes by where each began.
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
    doubts: tuple[Doubt, ...] = ()
    slips: tuple[Slip, ...] = ()

    @property
    def origins(self) -> tuple[Cell, ...]:
        """The wrong entries from which the others may have followed, likeliest first."""
        return (*(slip.cell for slip in self.slips), *(rival for slip in self.slips for rival in slip.rivals))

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
        return self.ok and self.grid.is_full and self.certain

    @property
    def certain(self) -> bool:
        return self.completable is not None and not deciding(self.doubts, "marks", self.grid, self.grid, self.rules)

    @property
    def hidden(self) -> tuple[Cell, ...]:
        return cells_of(self.doubts, "hidden")

    @property
    def summary(self) -> Message:
        """Whether anything is wrong and how much. It names no cell, since that would give the cell's value away."""
        misread = {cell for kind, cells in self.doubts if kind in MISREAD for cell in cells}
        hidden, unclear = len(self.hidden), len(misread.difference(self.hidden))
        unlike = len({*cells_of(self.doubts, "outvoted", "unlike")} - misread)
        counts = (
            say_n("count-hidden", "One cell cannot be seen.", "{n!c:words} cells cannot be seen.", hidden),
            say_n("count-unclear", "One cell was hard to read.", "{n!c:words} cells were hard to read.", unclear),
            say_n(
                "count-unlike",
                "The other copies differ in one cell.",
                "The other copies differ in {n:words} cells.",
                unlike,
            ),
        )
        return joined(self._headline(), *(count for count in counts if count.arguments["n"]))

    @property
    def findings(self) -> tuple[Note, ...]:
        """Where it is wrong: the broken laws, the wrong entries, and what to look at."""
        return (*self._broken_laws(), *self._wrong_entries(), *self._other_findings())

    @property
    def details(self) -> tuple[Message, ...]:
        """The sentences of the findings."""
        return tuple(finding.text for finding in self.findings)

    @property
    def progress(self) -> Message | Literal[""]:
        """How far along the player is; empty once the grid is full and looks right."""
        if self.ok and self.grid.is_full:
            return ""
        given = len(self.clues.marks()) if self.clues else 0
        filled, total = len(self.grid.marks()) - given, self.grid.height * self.grid.width - given
        unseen = len(set(self.hidden) - self.grid.marks().keys())
        counts = dict(filled=filled, total=total, left=total - filled - unseen, hidden=unseen)
        if self.clues and unseen:
            return say(
                "progress-blanks-hidden", "{filled} of {total} blanks filled, {left} to go, {hidden} hidden.", **counts
            )
        if self.clues:
            return say("progress-blanks", "{filled} of {total} blanks filled, {left} to go.", **counts)
        if unseen:
            return say(
                "progress-cells-hidden", "{filled} of {total} cells filled, {left} to go, {hidden} hidden.", **counts
            )
        return say("progress-cells", "{filled} of {total} cells filled, {left} to go.", **counts)

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.summary, *self.details, self.progress)))

    def _headline(self) -> Message:
        if self.finished:
            return say("all-right", "Solved, and every cell is right. Well done!")
        if self.completable and self.unsure:
            return say("mistake-or-misread", "There may be a mistake, or only a misreading.")
        if self.completable and any(doubt.kind in MISREAD for doubt in self.doubts):
            return say(
                "check-incomplete", "No mistake shows in the cells that could be read, but the check is not complete."
            )
        if self.completable and not self.certain:
            return say("check-uncertain", "No mistake shows, but the check is not certain.")
        if self.completable:
            return say("nothing-wrong", "Nothing is wrong so far.")
        if self.completable is None:
            return say(
                "too-hard-to-check", "No law is broken, but the grid is too hard to tell whether it can be completed."
            )
        if self.mistakes:
            return say_n("count-wrong", "One entry is wrong.", "{n!c:words} entries are wrong.", len(self.mistakes))
        if self.conflict:
            return say("clues-clash", "The clues themselves have no solution: one may be misread or misprinted.")
        mend = say_n(
            "count-removals",
            "Removing one mark would mend it.",
            "Removing {n:words} marks would mend it.",
            len(self.removals),
        )
        if self.needs_duplicates:
            stuck = say("only-by-repeating", "Something is wrong: the grid can only be completed by repeating a line.")
            return joined(stuck, mend if self.removals else None, USE_ALLOW_DUPLICATES)
        stuck = say("cannot-complete", "Something is wrong: the grid cannot be completed.")
        return joined(stuck, mend if self.removals else None)

    def _broken_laws(self) -> Iterator[Note]:
        for broken in self.violations:
            where = say("see-cells", "See {cells}.", cells=cell_names(broken.cells))
            text = broken.message if broken.law in ("duplicate", "sign") else joined(broken.message, where)
            yield Note(broken.law, text, broken.cells, _line_through(broken.cells))

    def _wrong_entries(self) -> Iterator[Note]:
        lawless = {cell for broken in self.violations for cell in broken.cells}
        spread = [slip for slip in self.slips if slip.followers]
        for slip in spread:
            yield Note("mistake", self._began_at(slip), (slip.cell, *slip.followers))
            first = slip.reason or say("slip", "{cell!c} is the one to mend first.", cell=cell_words(slip.cell))
            yield Note("origin", first, (slip.cell,), slip.line)
        alone = sorted(set(self.mistakes).difference(*((slip.cell, *slip.followers) for slip in spread)))
        if plain := tuple(cell for cell in alone if cell in lawless):
            text = say_n(
                "wrong", "{cells!c} is wrong.", "{cells!c} are wrong.", len(plain), cells=cells_in_words(plain)
            )
            yield Note("mistake", text, plain)
        if hidden := tuple(cell for cell in alone if cell not in lawless):
            text = say_n(
                "wrong-but-lawful",
                "{cells!c} breaks no law yet, but cannot be right.",
                "{cells!c} break no law yet, but cannot be right.",
                len(hidden),
                cells=cells_in_words(hidden),
            )
            yield Note("mistake", text, hidden)
        for slip in self.slips:
            if slip.reason and slip.cell in hidden:
                yield Note("remark", slip.reason, (slip.cell,), slip.line)
        if self.removals:
            text = say(
                "removals",
                "Without {cells} the grid can be completed, though the slip may lie elsewhere.",
                cells=cells_in_words(self.removals),
            )
            yield Note("conflict", text, self.removals)

    def _began_at(self, slip: Slip) -> Message:
        if slip.rivals or len(self.slips) > 1 or self.unsure:
            began = say("probably-began", "It probably began at {cell}.", cell=cell_words(slip.cell))
        else:
            began = say("began", "It began at {cell}.", cell=cell_words(slip.cell))
        followed = say_n(
            "followed",
            "This one follows from it: {cells}.",
            "These {n:words} follow from it: {cells}.",
            len(slip.followers),
            cells=cells_in_words(slip.followers),
        )
        return joined(began, followed)

    def _other_findings(self) -> Iterator[Note]:
        if len(self.conflict) > CELLS_WORTH_NAMING:
            text = say(
                "many-clash",
                "It takes {count} clues to show the clash, so compare them all with the original.",
                count=len(self.conflict),
            )
            yield Note("conflict", text, self.conflict)
        elif self.conflict:
            cells = cells_in_words(self.conflict)
            if self.grid.signs:
                text = say(
                    "these-signs-clash", "The clues and signs at these cells cannot all be right: {cells}.", cells=cells
                )
            else:
                text = say("these-clash", "These clues cannot all be right: {cells}.", cells=cells)
            yield Note("conflict", text, self.conflict)
        if not (self.duplicates_allowed or has_room_for_law_3(self.grid.height, self.grid.width)):
            yield Note("remark", TOO_MANY_LINES)
        if self.unsure:
            cells = cells_in_words(self.unsure)
            text = say("look-at", "Please look at {cells}: the reading may be at fault.", cells=cells)
            yield Note("doubt", text, self.unsure)


def _line_through(cells: tuple[Cell, ...]) -> LineId | None:
    rows, columns = map(set, zip(*cells, strict=True))
    return LineId("row", *rows) if len(rows) == 1 else LineId("column", *columns) if len(columns) == 1 else None
