"""From a request to judged puzzles, and from a puzzle to what Solve, Check or Hint may tell of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from scanner.errors import UsageError
from scanner.formats.record import tidy_words
from scanner.judging import advice_on, judge, verdict_on
from scanner.limits import MAX_UPLOAD_PAGES
from scanner.notes import check_notes, hint_notes, solve_notes
from scanner.pipeline import try_scan
from scanner.puzzle.grid import Cell, Grid, hand_cells
from scanner.puzzle.symbols import STYLES
from scanner.puzzle.techniques import Hint
from scanner.report import Note, Puzzle, Report
from scanner.vision.seen import Page
from webui.allowance import Allowance
from webui.fields import Fields
from webui.files import Upload

Mode = Literal["solve", "check", "hint"]
MODES = ("solve", "check", "hint")


def scan_upload(upload: Upload, fields: Fields, on_page: Callable[[Page], None] | None = None) -> Report:
    allowance = Allowance()

    def before_page(page: Page) -> None:
        allowance.check()
        if on_page:
            on_page(page)

    return try_scan(
        upload.rewound(),
        name=upload.name,
        size=fields.size("size"),
        corners=fields.points("corners", 4) if "corners" in fields else None,
        pages={fields.whole("page", 1, MAX_UPLOAD_PAGES)} if "page" in fields else None,
        strict=fields.flag("strict"),
        allow_duplicates=fields.flag("allow_duplicates"),
        max_pages=MAX_UPLOAD_PAGES,
        on_page=before_page,
        on_grid=allowance.check,
    )


def given_puzzle(fields: Fields) -> Puzzle:
    """Judge a typed grid, or a report's puzzle that comes back corrected."""
    grid = fields.grid("rows")
    return judge(
        grid,
        hand=_hand(fields, grid),
        style=fields.choice("style", STYLES, "digits"),
        doubtful=set(fields.cells("doubtful", grid)),
        corrected=set(fields.cells("corrected", grid)),
        caption=tidy_words(fields.text("caption")),
        page=fields.whole("page", 1, MAX_UPLOAD_PAGES, 1),
        strict=fields.flag("strict"),
        allow_duplicates=fields.flag("allow_duplicates"),
        **_place(fields, grid),
    )


def _hand(fields: Fields, grid: Grid) -> frozenset[Cell]:
    rows = fields.items("hand", grid.height)
    cells = hand_cells(grid, rows) if rows else frozenset()
    if cells is None:
        raise UsageError("The field 'hand' must have the shape of 'rows', with h for an entry and '.' elsewhere.")
    return cells


def _place(fields: Fields, grid: Grid) -> dict[str, Any]:
    if "mesh" not in fields:
        return {}
    across = grid.width + 1
    points = fields.points("mesh", (grid.height + 1) * across)
    (size,) = fields.points("picture_size", 1)
    if min(size) < 1 or not all(
        -side <= at <= 2 * side for point in points for at, side in zip(point, size, strict=True)
    ):
        raise UsageError("The 'mesh' does not lie in 'picture_size'; send both as the report gave them.")
    return {
        "mesh": tuple(points[start : start + across] for start in range(0, len(points), across)),
        "picture_size": size,
    }


@dataclass(frozen=True)
class Answer:
    """`ok` says that the puzzle is solved (Solve), or that nothing is wrong (Check and Hint)."""

    puzzle: Puzzle
    mode: Mode
    ok: bool
    notes: tuple[Note, ...]
    hints: tuple[Hint, ...] = ()

    @classmethod
    def of(cls, puzzle: Puzzle, mode: Mode) -> "Answer":
        if mode == "solve":
            return cls(puzzle, mode, puzzle.status == "solved", solve_notes(puzzle))
        if mode == "check":
            verdict = verdict_on(puzzle)
            return cls(puzzle, mode, verdict.ok, _without_flags(check_notes(puzzle, verdict)))
        advice = advice_on(puzzle)
        ending = (Note("remark", advice.ending),) if advice.ending else ()
        return cls(puzzle, mode, advice.verdict.ok, _without_flags(hint_notes(puzzle, advice) + ending), advice.hints)

    def to_dict(self) -> dict[str, Any]:
        """The report's puzzle, with the sentences that the command prints."""
        told = {**self.puzzle.to_dict(), "ok": self.ok, "notes": [vars(note) for note in self.notes]}
        if self.mode != "solve":
            told["solution"] = None
        if self.mode == "hint":
            keys = ("cell", "value", "technique", "because", "message")
            told["hints"] = [{key: getattr(hint, key) for key in keys} for hint in self.hints]
        return told


def _without_flags(notes: tuple[Note, ...]) -> tuple[Note, ...]:
    return tuple(
        replace(note, text=note.text.replace("use --allow-duplicates", "turn that option on")) for note in notes
    )
