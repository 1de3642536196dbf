"""One puzzle as a file holds it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from scanner.inputs.words import grade_in, number_in
from scanner.messages import tr
from scanner.model import Puzzle
from scanner.puzzle.grid import BLANK, Cell, Grid
from scanner.puzzle.laws import is_valid
from scanner.puzzle.symmetry import Symmetry
from scanner.styles import Style

if TYPE_CHECKING:
    from scanner.puzzle.generator import Generated


@dataclass(frozen=True)
class Record:
    """A puzzle and what is known about it.

    `entries` holds the player's marks alone, blank elsewhere. `doubts` are the cells that a person should look at.
    `duplicates_allowed` says that the puzzle is played without law 3. `copy_of` says in words which puzzle this one
    repeats, and by what symmetry, and `answer_from` where its answer was printed. `number` and `grade` are the
    publisher's; unless they are given, they come from the caption.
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
    number: int | None = None
    grade: str | None = None
    effort: int | None = None

    def __post_init__(self) -> None:
        if self.caption and self.number is None:
            object.__setattr__(self, "number", number_in(self.caption))
        if self.caption and self.grade is None:
            object.__setattr__(self, "grade", grade_in(self.caption))

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Record":
        """What a file can keep of a scanned puzzle."""
        return cls(
            *split_marks(puzzle.grid, puzzle.entries),
            solution=Grid(puzzle.solution, puzzle.signs) if puzzle.solution else None,
            style=puzzle.style,
            caption=puzzle.caption,
            page=puzzle.page,
            difficulty=puzzle.difficulty,
            effort=puzzle.effort,
            doubts=puzzle.unsure,
            duplicates_allowed=puzzle.duplicates_allowed,
        )

    @classmethod
    def generated(cls, made: "Generated", style: Style | None = None, caption: str | None = None) -> "Record":
        style = style or ("sun-moon" if made.clues.signs else "digits")
        return cls(**vars(made), style=style, caption=caption)

    @property
    def hand(self) -> frozenset[Cell]:
        """The cells that the player has filled."""
        return frozenset(self.entries.marks() if self.entries else ())

    @property
    def marks(self) -> Grid:
        """The clues and the entries together."""
        return self.clues.replace(self.entries.marks()) if self.entries else self.clues

    @property
    def label(self) -> str | None:
        """What a drawing says under its number."""
        copy = self.copy_of and tr("Copy of {original}", original=self.copy_of)
        return " · ".join(filter(None, (copy, self.caption))) or None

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
    return all(clue in (BLANK, mark) for clue, mark in zip("".join(clues.rows), "".join(full.rows), strict=True))


def solves(full: Grid, clues: Grid) -> bool:
    """Whether it also keeps the signs and laws 1 and 2. A file seldom says whether law 3 holds."""
    return completes(full, clues) and is_valid(full.with_signs(clues.signs), allow_duplicates=True)


def split_marks(marks: Grid, hand: Collection[Cell]) -> tuple[Grid, Grid | None]:
    """The clues and the entries of a grid, given the cells written by hand."""
    clues = marks.without(hand)
    return clues, marks.without(clues.marks()) if hand else None
