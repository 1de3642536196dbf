"""What a scan found: each grid as it was read, what the laws make of it, and the report that holds them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

from scanner.errors import ScannerError, TooLargeError, UnreadableError, UsageError
from scanner.geometry import Mesh, Point, corners_of
from scanner.messages import Message, id_of, say
from scanner.puzzle.grid import BY_HAND, Cell, Grid, hand_rows
from scanner.puzzle.laws import Violation
from scanner.puzzle.signs import Pair, Sign
from scanner.puzzle.solver import Status
from scanner.styles import Style

# How the clues of a grid without print were chosen: all its marks, those of one of two pens, or all for want of better.
Copied = Literal["one-pen", "two-pens", "pens-unclear"]
_DOUBTS = {"doubtful", "corrected", "hidden", "doubtful_walls", "corrected_walls", "outvoted"}
_ANSWER = re.compile(r"(^|· )(answer|solution|antwoord|oplossing|réponse|corrigé|antwort|(auf)?lösung)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Reading:
    """A grid's marks, who made them, which may be misread, and where it lies. A typed grid has no `mesh`."""

    rows: tuple[str, ...]
    hand: tuple[str, ...]
    signs: tuple[Sign, ...] = ()
    doubtful: tuple[Cell, ...] = ()
    corrected: tuple[Cell, ...] = ()
    hidden: tuple[Cell, ...] = ()  # these are doubtful too
    doubtful_walls: tuple[Pair, ...] = ()  # whose sign, or lack of one, may be misread
    corrected_walls: tuple[Pair, ...] = ()  # these are doubtful too
    outvoted: tuple[Cell, ...] = ()  # read otherwise here, and taken as the other copies of the puzzle show them
    confirmed: frozenset[Cell | Pair] = frozenset()  # by the user or the original: no other copy has a say in these
    style: Style = "digits"
    caption: str | None = None
    page: int = 1
    number: int = 1
    mesh: Mesh | None = None
    picture_size: tuple[float, float] | None = None
    fingerprint: str | None = None  # of the page's pixels, to know the same picture again
    size_unsure: bool = False  # it may be only part of the puzzle, or more than the puzzle
    open_sides: tuple[str, ...] = ()  # of the picture, where it may go on
    mirrored: bool = False
    zero_shape: str | None = None
    copied: Copied | None = None
    # The clues can be told from the player's marks, by handwriting or because they were supplied.
    clues_known: bool = False

    @classmethod
    def of(cls, grid: Grid, entries: Collection[Cell] = (), **fields: Any) -> Self:
        """`entries` are the player's cells. Other sets of cells may come in any order."""
        for name in _DOUBTS & fields.keys():
            fields[name] = tuple(sorted(set(fields[name])))
        fields.update(rows=grid.rows, signs=grid.signs, hand=hand_rows(grid, grid.marks().keys() & entries))
        return cls(**fields)

    def vouched_for(self, places: Iterable[Cell | Pair]) -> Self:
        """With no doubt left about these cells and walls."""
        sure = set(places)
        kept = {name: set(getattr(self, name)) - sure for name in _DOUBTS}
        return self.amended(self.grid, self.entries, **kept)

    def amended(self, grid: Grid, entries: Collection[Cell], **changes: Any) -> Self:
        return self.of(grid, entries, **vars(self) | changes)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def grid(self) -> Grid:
        """Every mark, printed or written, and the signs."""
        return Grid(self.rows, self.signs)

    @property
    def entries(self) -> tuple[Cell, ...]:
        """The cells that the player filled in."""
        return tuple((r, c) for r, row in enumerate(self.hand) for c, mark in enumerate(row) if mark == BY_HAND)

    @property
    def clues(self) -> Grid:
        """The printed marks alone."""
        return self.grid.without(self.entries)

    @property
    def unsure(self) -> tuple[Cell, ...]:
        """The doubtful and the corrected cells."""
        return tuple(sorted({*self.doubtful, *self.corrected}))

    @property
    def is_called_answer(self) -> bool:
        """Full, printed, and captioned as an answer. Without the caption it may be a pupil's screenshot."""
        return bool(self.mesh and _ANSWER.search(self.caption or "")) and self.clues.is_full

    @property
    def corners(self) -> tuple[Point, ...] | None:
        return corners_of(self.mesh) if self.mesh else None


SCHEMA = 1


@dataclass(frozen=True, kw_only=True)
class Puzzle(Reading):
    """One Binairo grid as it was read, and what its clues come to."""

    status: Status
    solution: tuple[str, ...] | None = None
    duplicates_allowed: bool = False
    # Law 3 is off because nothing else solves the clues, and not because the user said so.
    duplicates_assumed: bool = False
    # Law 3 is on, in spite of the signs, because nothing else leaves one solution.
    distinct_assumed: bool = False
    # `doubtful` also holds the cells beside a doubtful wall; these are in doubt on their own account.
    doubtful_marks: tuple[Cell, ...] = ()
    violations: tuple[Violation, ...] = ()
    mistakes: tuple[Cell, ...] = ()
    open: tuple[Cell, ...] = ()
    conflict: tuple[Cell, ...] = ()
    difficulty: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "page": self.page,
            "number": self.number,
            "corners": _plain(self.corners),
            "style": self.style,
            "rows": list(self.rows),
            "hand": list(self.hand),
            "signs": [sign.to_dict() for sign in self.signs],
            "doubtful": _plain(self.doubtful),
            "corrected": _plain(self.corrected),
            "outvoted": _plain(self.outvoted),
            "doubtful_marks": _plain(self.doubtful_marks),
            "doubtful_walls": _plain(self.doubtful_walls),
            "corrected_walls": _plain(self.corrected_walls),
            "hidden": _plain(self.hidden),
            "size_unsure": self.size_unsure,
            "open_sides": list(self.open_sides),
            "mirrored": self.mirrored,
            "zero_shape": self.zero_shape,
            "copied": self.copied,
            "status": self.status,
            "duplicates_allowed": self.duplicates_allowed,
            "duplicates_assumed": self.duplicates_assumed,
            "distinct_assumed": self.distinct_assumed,
            "solution": _plain(self.solution),
            "open": _plain(self.open),
            "conflict": _plain(self.conflict),
            "difficulty": self.difficulty,
            "caption": self.caption,
            "violations": [
                {
                    "law": broken.law,
                    "id": id_of(broken.message),
                    "cells": _plain(broken.cells),
                    "message": broken.message,
                }
                for broken in self.violations
            ],
            "mistakes": _plain(self.mistakes),
            "mesh": _plain(self.mesh),
            "picture_size": _plain(self.picture_size),
            "fingerprint": self.fingerprint,
        }


@dataclass(frozen=True, kw_only=True)
class Skipped:
    """A grid that was found and is not Binairo."""

    page: int
    corners: tuple[Point, ...]
    height: int
    width: int
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return {key: _plain(value) for key, value in vars(self).items()} | {"id": id_of(self.reason)}

    @property
    def may_be_binairo(self) -> bool:
        """It was cut off or unclear, and not plainly something else, such as a sudoku or a calendar."""
        return not (id_of(self.reason) or "").startswith("other-")


@dataclass(frozen=True)
class Unread:
    """A page that gave no puzzle, or whose search was cut short."""

    page: int
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "id": id_of(self.reason)}

    @property
    def is_gridless(self) -> bool:
        """It is clear enough, and shows no grid at all."""
        return id_of(self.reason) == "no-grid"

    @property
    def is_spoilt(self) -> bool:
        """The picture is at fault, so a puzzle may be lost with it."""
        return id_of(self.reason) in ("too-blurred", "too-dark", "cut-off")


@dataclass(frozen=True)
class Failure:
    """Why an input, or a page of it, gave no puzzle. `code` is `unreadable`, `too-large` or `no-puzzle`."""

    code: str
    message: str

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        """Of any error, since not even a fault of ours may cost the user their other inputs."""
        if isinstance(error, ScannerError):
            return cls(error.code, str(error))
        if isinstance(error, MemoryError):
            return cls(
                TooLargeError.code, say("out-of-memory", "It needs more memory than is free; try a smaller file.")
            )
        fault = say(
            "own-fault",
            "Reading it ran into a fault in this program ({error}); 'binairo solve --debug DIR' shows where.",
            error=repr(error),
        )
        return cls(UnreadableError.code, fault)

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "id": id_of(self.message), "message": self.message}

    @property
    def exit_code(self) -> int:
        return (UsageError if self.code == UsageError.code else ScannerError).exit_code


@dataclass(frozen=True)
class Report:
    """Everything found in one input, in reading order. `answers` are the printed answers to its puzzles."""

    source: str
    puzzles: tuple[Puzzle, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    error: Failure | None = None
    unread: tuple[Unread, ...] = ()
    answers: tuple[Puzzle, ...] = ()
    caption_trouble: str | None = None

    @property
    def gridless(self) -> bool:
        return not self.puzzles and bool(self.unread) and all(page.is_gridless for page in self.unread)

    def to_dict(self) -> dict[str, Any]:
        """The JSON report, as plain lists and dictionaries."""
        return {
            "schema": SCHEMA,
            "source": self.source,
            "error": self.error.to_dict() if self.error else None,
            "puzzles": [puzzle.to_dict() for puzzle in self.puzzles],
            "skipped": [grid.to_dict() for grid in self.skipped],
            "unread": [page.to_dict() for page in self.unread],
            "answers": [{"page": each.page, "number": each.number, "caption": each.caption} for each in self.answers],
        }


def page_label(name: str, page: int | None) -> Message:
    return say("label-page", "{name} page {page}", name=name, page=page)


def _plain(value: Any) -> Any:
    """Lists for tuples, and coordinates to a tenth of a pixel."""
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return round(value, 1) if isinstance(value, float) else value
