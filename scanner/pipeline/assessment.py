"""From a grid's marks, however they were read, to what the laws say of them."""

from dataclasses import replace
from itertools import chain

from scanner.puzzle import checking, hints
from scanner.puzzle.laws import violations
from scanner.puzzle.rating import difficulty
from scanner.puzzle.rules import USUAL, Rules
from scanner.puzzle.solver import outcome_of
from scanner.puzzle.verdict import Verdict
from scanner.report import Puzzle
from scanner.transcript import Transcript


def assess(read: Transcript, rules: Rules = USUAL) -> Puzzle:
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


def verdict_on(puzzle: Puzzle) -> Verdict:
    """How the player's grid stands, with no accusation that rests on a cell that may be misread."""
    verdict = checking.check(
        puzzle.grid,
        puzzle.clues if puzzle.clues_known else None,
        strict=not puzzle.duplicates_allowed,
        allow_duplicates=puzzle.duplicates_allowed and not puzzle.duplicates_assumed,
        style=puzzle.style,
        doubtful=puzzle.unsure,
        hidden=puzzle.hidden,
    )
    return replace(verdict, size_unsure=puzzle.size_unsure)


def advice_on(puzzle: Puzzle, *, all: bool = False) -> hints.Advice:
    """The next move from the player's position, or every move to the end."""
    return hints.advice_from(verdict_on(puzzle), puzzle.style, all=all)
