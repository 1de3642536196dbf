"""From a grid's marks, however they were read, to what the laws say of them."""

from itertools import chain

from scanner.model import Puzzle, Reading
from scanner.puzzle.laws import violations
from scanner.puzzle.rating import difficulty
from scanner.puzzle.rules import USUAL, Rules
from scanner.puzzle.solver import outcome_of


def assess(read: Reading, rules: Rules = USUAL) -> Puzzle:
    """Solve the clues, and hold the player's entries against the solution."""
    grid, outcome = read.grid, outcome_of(read.clues, rules)
    solution, kept = outcome.solution, Rules.settled(outcome.duplicates_allowed)
    doubtful = chain(read.doubtful, *read.doubtful_walls)
    return Puzzle(
        **vars(read.amended(grid, read.entries, doubtful=doubtful, clues_known=read.clues_known or bool(read.entries))),
        doubtful_marks=read.doubtful,
        status="unknown" if solution and read.size_unsure else outcome.status,  # a part is often a fine puzzle itself
        solution=solution.rows if solution else None,
        duplicates_allowed=kept.allow_duplicates,
        duplicates_assumed=kept.allow_duplicates and not rules.for_grid(grid).allow_duplicates,
        distinct_assumed=not kept.allow_duplicates and rules.for_grid(grid).allow_duplicates,
        violations=violations(grid, kept, read.style),
        mistakes=tuple(cell for cell in read.entries if solution and solution[cell] != grid[cell]),
        open=outcome.open,
        conflict=outcome.conflict,
        difficulty=difficulty(read.clues, kept) if solution else None,
    )
