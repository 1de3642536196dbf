"""What a scan found: each grid as it was read, what the laws make of it, and the report that holds them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields
from typing import Any, Literal

from scanner.errors import ScannerError, TooLargeError, UnreadableError, UsageError
from scanner.geometry import Mesh, Point, corners_of
from scanner.messages import Message, id_of, say
from scanner.puzzle.doubts import MISREAD, Doubt, cells_of, walls_of
from scanner.puzzle.effort import harder_than
from scanner.puzzle.grid import BY_HAND, Cell, Grid, hand_rows
from scanner.puzzle.laws import Violation
from scanner.puzzle.rules import Rules
from scanner.puzzle.signs import Pair, Sign
from scanner.puzzle.solver import Status
from scanner.puzzle.symbols import Symbols, pictured_symbols, symbols_of
from scanner.styles import Style

# How the clues of a grid without print were chosen: all its marks, those of one of two pens, or all for want of better.
Copied = Literal["one-pen", "two-pens", "pens-unclear"]
_ANSWER = re.compile(r"(^|· )(answer|solution|antwoord|oplossing|réponse|corrigé|antwort|(auf)?lösung)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Reading:
    """A grid's marks, who made them, which may be misread, and where it lies. A typed grid has no `mesh`."""

    rows: tuple[str, ...]
    hand: tuple[str, ...]
    signs: tuple[Sign, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    confirmed: frozenset[Cell | Pair] = frozenset()  # by the user or the original: no other copy has a say in these
    style: Style = "digits"
    caption: str | None = None
    page: int = 1
    number: int = 1
    mesh: Mesh | None = None
    picture_size: tuple[float, float] | None = None
    fingerprint: str | None = None  # of the page's pixels, to know the same picture again
    open_sides: tuple[str, ...] = ()  # of the picture, where it may go on
    mirrored: bool = False
    zero_shape: str | None = None
    copied: Copied | None = None
    # The clues can be told from the player's marks, by handwriting or because they were supplied.
    clues_known: bool = False
    last_move: Cell | None = None  # where the player has just been, if they say so

    @staticmethod
    def of(grid: Grid, entries: Collection[Cell] = (), doubts: Iterable[Doubt] = (), **facts: Any) -> "Reading":
        """`entries` are the player's cells. A place that is hidden or corrected is not called unclear as well."""
        doubts = set(doubts)
        doubts -= {Doubt("unclear", cells) for kind, cells in doubts if kind in ("hidden", "corrected")}
        facts.update(rows=grid.rows, signs=grid.signs, hand=hand_rows(grid, grid.marks().keys() & entries))
        return Reading(doubts=tuple(sorted(doubts, key=lambda doubt: doubt[::-1])), **facts)

    def amended(self, grid: Grid | None = None, entries: Collection[Cell] | None = None, **changes: Any) -> "Reading":
        """Of a `Puzzle` too this is only the reading, to be assessed again."""
        facts = {field.name: getattr(self, field.name) for field in fields(Reading)}
        return self.of(grid or self.grid, self.entries if entries is None else entries, **facts | changes)

    def doubts_beside(self, places: Iterable[Cell | Pair]) -> list[Doubt]:
        """Those that are left once these cells and walls are vouched for."""
        sure = set(places)
        return [doubt for doubt in self.doubts if doubt.place not in sure]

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
    def doubtful(self) -> tuple[Cell, ...]:
        """The cells that may be misread, and those beside a wall that may be."""
        return tuple(sorted({cell for kind, cells in self.doubts if kind in MISREAD for cell in cells}))

    unsure = doubtful

    @property
    def doubtful_marks(self) -> tuple[Cell, ...]:
        return cells_of(self.doubts, *MISREAD)

    @property
    def doubtful_walls(self) -> tuple[Pair, ...]:
        return walls_of(self.doubts, *MISREAD)

    @property
    def corrected(self) -> tuple[Cell, ...]:
        return cells_of(self.doubts, "corrected")

    @property
    def corrected_walls(self) -> tuple[Pair, ...]:
        return walls_of(self.doubts, "corrected")

    @property
    def hidden(self) -> tuple[Cell, ...]:
        return cells_of(self.doubts, "hidden")

    @property
    def outvoted(self) -> tuple[Cell, ...]:
        return cells_of(self.doubts, "outvoted")

    @property
    def size_unsure(self) -> bool:
        return Doubt("size") in self.doubts

    @property
    def examples(self) -> dict[str, Cell]:
        """For each value, the cell that shows it best: sure, and if possible printed and without a sign beside it."""
        signed, entries = {cell for sign in self.signs for cell in sign.cells}, set(self.entries)
        sure = self.grid.without(cell for doubt in self.doubts for cell in doubt.cells).marks()
        best_first = sorted(sure, key=lambda cell: (cell in entries, cell in signed))
        return {sure[cell]: cell for cell in reversed(best_first)}

    @property
    def symbols(self) -> Symbols:
        return pictured_symbols(self.examples) if self.style == "symbols" and self.mesh else symbols_of(self.style)

    @property
    def is_called_answer(self) -> bool:
        """Full, printed, and captioned as an answer. Without the caption it may be a pupil's screenshot."""
        return bool(self.mesh and _ANSWER.search(self.caption or "")) and self.clues.is_full

    @property
    def corners(self) -> tuple[Point, ...] | None:
        return corners_of(self.mesh) if self.mesh else None


SCHEMA = 1
KEYS_NAMING_CELLS = (
    *("doubts", "deciding", "doubtful", "doubtful_marks", "doubtful_walls", "corrected", "corrected_walls"),
    *("hidden", "outvoted", "open", "conflict", "violations", "mistakes"),
)
PUZZLE_KEYS = (
    *("page", "number", "corners", "style", "rows", "hand", "signs", "status", "certain", "solution", "difficulty"),
    *("effort", "harder_than"),
    *("duplicates_allowed", "duplicates_assumed", "distinct_assumed", *KEYS_NAMING_CELLS, "size_unsure", "open_sides"),
    *("mirrored", "zero_shape", "copied", "caption", "mesh", "picture_size", "fingerprint"),
)


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What the laws make of a reading, under the `rules` that were asked for. The solution hangs on `deciding`."""

    rules: Rules
    status: Status
    solution: tuple[str, ...] | None
    deciding: tuple[Doubt, ...]
    duplicates_allowed: bool
    duplicates_assumed: bool  # law 3 is off because nothing else solves the clues, and not because the user said so
    distinct_assumed: bool  # law 3 is on, in spite of the signs, because nothing else leaves one solution
    violations: tuple[Violation, ...]
    mistakes: tuple[Cell, ...]
    open: tuple[Cell, ...]
    conflict: tuple[Cell, ...]
    difficulty: str | None
    effort: int | None

    @property
    def certain(self) -> bool:
        """There is one solution, and it holds whichever way every doubt falls."""
        return self.status == "solved" and not self.deciding


@dataclass(frozen=True, kw_only=True)
class Puzzle(Outcome, Reading):
    """One Binairo grid as it was read, and what its clues come to."""

    @property
    def harder_than(self) -> int | None:
        return harder_than(self.effort, self.grid)

    def to_dict(self) -> dict[str, Any]:
        return {key: plain(getattr(self, key)) for key in PUZZLE_KEYS}


@dataclass(frozen=True, kw_only=True)
class Skipped:
    """A grid that was found and is not Binairo."""

    page: int
    corners: tuple[Point, ...]
    height: int
    width: int
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return {key: plain(value) for key, value in vars(self).items()} | {"id": id_of(self.reason)}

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
            "error": plain(self.error),
            **{key: plain(getattr(self, key)) for key in ("puzzles", "skipped", "unread")},
            "answers": [{"page": each.page, "number": each.number, "caption": each.caption} for each in self.answers],
        }


def page_label(name: str, page: int | None) -> Message:
    return say("label-page", "{name} page {page}", name=name, page=page)


def plain(value: Any) -> Any:
    """As JSON holds it: lists for tuples, and coordinates to a tenth of a pixel."""
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return round(value, 1) if isinstance(value, float) else value
