"""A puzzle's difficulty, the highest tier of technique that it needs when the easiest is always tried first."""

from typing import NamedTuple

from scanner.messages import noun
from scanner.puzzle.effort import effort_of, work_of
from scanner.puzzle.grid import Grid, GridLike, as_grid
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


class Rating(NamedTuple):
    """`difficulty` is one of DIFFICULTIES. Both are None if there is nothing to fill or the techniques fall short."""

    difficulty: str | None = None
    effort: int | None = None


def rate(grid: GridLike, rules: Rules = USUAL) -> Rating:
    grid = as_grid(grid)
    work = None if grid.is_full else work_of(grid, rules.for_grid(grid))
    return Rating(DIFFICULTIES[max(1, *work) - 1], effort_of(work)) if work else Rating()


def hardest_technique(difficulty: str | None, grid: Grid) -> str:
    """What a difficulty stands for; empty for a word that is none of ours."""
    if grid.signs and difficulty == "easy":
        return noun("easy-signs-needs", "signs, doublet sandwich and quota completion")
    return _HARDEST_TECHNIQUE.get(difficulty or "", "")


def difficulty_name(difficulty: str) -> str:
    """Ours can be said in any language. A publisher's word stays as it is."""
    return _NAMES.get(difficulty, difficulty)
