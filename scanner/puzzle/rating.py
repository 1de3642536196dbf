"""A puzzle's difficulty: the highest tier of technique that it needs when the easiest is always tried first.

More marks never take a deduction away, so the order of moves within a tier does not matter, and the rating needs
only to see how far each tier gets.
"""

from scanner.messages import noun
from scanner.puzzle.board import Board
from scanner.puzzle.chains import refuted
from scanner.puzzle.grid import OTHER, Grid, GridLike, as_grid
from scanner.puzzle.laws import repeats_a_line
from scanner.puzzle.rules import USUAL, Rules

DIFFICULTIES = ("easy", "medium", "hard", "expert")
_NAMES = {
    "easy": noun("easy", "easy"),
    "medium": noun("medium", "medium"),
    "hard": noun("hard", "hard"),
    "expert": noun("expert", "expert"),
}
_HARDEST_TECHNIQUE = {
    "easy": noun("easy-needs", "doublet sandwich and quota completion"),
    "medium": noun("medium-needs", "line completion"),
    "hard": noun("hard-needs", "duplication trap"),
    "expert": noun("expert-needs", "triplet avoidance corner and longer chains"),
}

_LINE_VISITS = 100_000  # for suppositions; an expert puzzle takes one or two thousand


def difficulty(grid: GridLike, rules: Rules = USUAL) -> str | None:
    """One of DIFFICULTIES. None if there is nothing to fill or the techniques do not finish it."""
    tier = tier_needed(as_grid(grid), rules)
    return DIFFICULTIES[tier - 1] if tier else None


def hardest_technique(difficulty: str | None, grid: Grid) -> str:
    """What a difficulty stands for; empty for a word that is none of ours."""
    if grid.signs and difficulty == "easy":
        return noun("easy-signs-needs", "signs, doublet sandwich and quota completion")
    return _HARDEST_TECHNIQUE.get(difficulty or "", "")


def difficulty_name(difficulty: str) -> str:
    """Ours can be said in any language. A publisher's word stays as it is."""
    return _NAMES.get(difficulty, difficulty)


def tier_needed(grid: Grid, rules: Rules = USUAL) -> int | None:
    """The same as a number from 1 to 4."""
    if grid.is_full:
        return None
    rules = rules.for_grid(grid)
    for tier in range(1, rules.line_tier + 1):
        board = Board(grid)
        if not board.deduce(tier):
            return None
        if board.is_full:
            return tier if rules.allow_duplicates or not repeats_a_line(board.grid()) else None
    return 4 if _finish_by_supposing(board, tier) else None


def _finish_by_supposing(board: Board, tier: int) -> bool:
    progress = True
    while progress:
        progress = False
        for cell, value in refuted(board, tier, _LINE_VISITS):
            progress = True
            board.place(cell, OTHER[value])
            if not board.deduce(tier):
                return False
    return board.is_full
