"""One puzzle as a file holds it."""

from dataclasses import dataclass, replace

from scanner.puzzle.grid import BLANK, Cell, Grid
from scanner.puzzle.symmetry import Symmetry
from scanner.vision.seen import Style


@dataclass(frozen=True)
class Record:
    """A puzzle and what is known about it.

    `entries` holds the player's marks alone, blank elsewhere. `doubts` are the cells that a person should look at.
    `duplicates_allowed` says that the puzzle is played without law 3. `copy_of` says in words which puzzle this one
    repeats, and by what symmetry, and `answer_from` where its answer was printed.
    """

    clues: Grid
    entries: Grid | None = None
    solution: Grid | None = None
    style: Style | None = None
    caption: str | None = None
    source: str | None = None
    page: int | None = None
    difficulty: str | None = None
    doubts: tuple[Cell, ...] = ()
    duplicates_allowed: bool = False
    copy_of: str | None = None
    answer_from: str | None = None

    @property
    def hand(self) -> frozenset[Cell]:
        """The cells that the player has filled."""
        entries = self.entries
        return frozenset(cell for cell in entries.cells() if entries[cell] != BLANK) if entries else frozenset()

    @property
    def marks(self) -> Grid:
        """The clues and the entries together."""
        entries = self.entries
        return self.clues.replace({cell: entries[cell] for cell in self.hand}) if entries else self.clues

    def transformed(self, symmetry: Symmetry) -> "Record":
        """Clues, entries, answer and doubts, moved together."""
        height, width = self.clues.height, self.clues.width
        return replace(
            self,
            clues=symmetry.apply(self.clues),
            entries=self.entries and symmetry.apply(self.entries),
            solution=self.solution and symmetry.apply(self.solution),
            doubts=tuple(sorted(symmetry.move(cell, height, width) for cell in self.doubts)),
        )


def completes(full: Grid, clues: Grid) -> bool:
    """Whether `full` has no blank and keeps every clue of an unfinished puzzle."""
    if (full.height, full.width) != (clues.height, clues.width) or clues.is_full or not full.is_full:
        return False
    return all(clue in (BLANK, mark) for clue, mark in zip(str(clues), str(full), strict=True))


def split_marks(marks: Grid, hand: frozenset[Cell]) -> tuple[Grid, Grid | None]:
    """The clues and the entries of a grid, given the cells written by hand."""
    if not hand:
        return marks, None
    printed = (cell for cell in marks.cells() if cell not in hand)
    return marks.replace(dict.fromkeys(hand, BLANK)), marks.replace(dict.fromkeys(printed, BLANK))


def tidy_words(text: str, limit: int = 200) -> str | None:
    """Someone's text as one printable line of bounded length, or None where nothing is left."""
    joiners = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts
    kept = (char if char.isprintable() or char in joiners else " " for char in text.strip()[: 4 * limit])
    return " ".join("".join(kept).split())[:limit].strip() or None
