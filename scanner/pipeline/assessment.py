"""From a grid's marks, however they were read, to what the laws say of them."""

from collections.abc import Collection
from typing import Any

from scanner.geometry import Mesh
from scanner.puzzle import checking, hints
from scanner.puzzle.grid import Cell, Grid, hand_rows
from scanner.puzzle.laws import violations
from scanner.puzzle.rating import difficulty
from scanner.puzzle.solver import solve
from scanner.puzzle.verdict import Verdict
from scanner.report import Puzzle
from scanner.styles import Style


def judge(
    grid: Grid,
    *,
    hand: Collection[Cell] = (),
    clues_known: bool = False,
    style: Style = "digits",
    doubtful: Collection[Cell] = (),
    corrected: Collection[Cell] = (),
    caption: str | None = None,
    page: int = 1,
    number: int = 1,
    mesh: Mesh | None = None,
    picture_size: tuple[float, float] | None = None,
    strict: bool = False,
    allow_duplicates: bool = False,
) -> Puzzle:
    """Solve the clues of `grid`, which are its marks outside `hand`, and hold the other marks against the solution."""
    entries = {cell: value for cell, value in grid.marks().items() if cell in hand}
    clues = grid.without(entries)
    outcome = solve(clues, strict=strict, allow_duplicates=allow_duplicates)
    solution, duplicates = outcome.solution, outcome.duplicates_allowed
    return Puzzle(
        rows=grid.rows,
        hand=hand_rows(grid, entries),
        status=outcome.status,
        solution=solution.rows if solution else None,
        duplicates_allowed=duplicates,
        violations=violations(grid, allow_duplicates=duplicates, style=style),
        mistakes=tuple(cell for cell, value in entries.items() if solution and solution[cell] != value),
        open=outcome.open,
        conflict=outcome.conflict,
        difficulty=difficulty(clues, allow_duplicates=duplicates) if solution else None,
        doubtful=tuple(sorted(doubtful)),
        corrected=tuple(sorted(corrected)),
        style=style,
        caption=caption,
        page=page,
        number=number,
        mesh=mesh,
        picture_size=picture_size,
        duplicates_assumed=duplicates and not allow_duplicates,
        clues_known=clues_known or bool(entries),
    )


def verdict_on(puzzle: Puzzle) -> Verdict:
    """How the player's grid stands, with no accusation that rests on a cell that may be misread."""
    return checking.check(puzzle.grid, **_position(puzzle))


def advice_on(puzzle: Puzzle, *, all: bool = False) -> hints.Advice:
    """The next move from the player's position, or every move to the end."""
    return hints.hint(puzzle.grid, all=all, **_position(puzzle))


def _position(puzzle: Puzzle) -> dict[str, Any]:
    """The keywords of a check under the laws that the puzzle was judged by."""
    return {
        "clues": puzzle.clues if puzzle.clues_known else None,
        "strict": not puzzle.duplicates_allowed,
        "allow_duplicates": puzzle.duplicates_allowed and not puzzle.duplicates_assumed,
        "style": puzzle.style,
        "doubtful": puzzle.unsure,
    }
