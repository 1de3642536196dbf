"""From a grid's marks, however they were read, to what the laws say of them."""

from scanner.model import Puzzle, Reading
from scanner.puzzle.doubts import Doubt, Kind, deciding
from scanner.puzzle.laws import violations
from scanner.puzzle.rating import Rating, rate
from scanner.puzzle.rules import USUAL, Rules
from scanner.puzzle.solver import outcome_of


def assess(read: Reading, rules: Rules = USUAL) -> Puzzle:
    """Solve the clues, and hold the player's entries against the solution."""
    grid, outcome = read.grid, outcome_of(read.clues, rules)
    solution, kept = outcome.solution, Rules.settled(outcome.duplicates_allowed)
    clues_known = read.clues_known or bool(read.entries)
    is_pictured = read.mesh or read.picture_size
    is_assumed = kept.allow_duplicates != rules.for_grid(grid).allow_duplicates
    # A misread clue shows in the same ways. Where entries pass for clues, no solution is only the player's mistake.
    raised: dict[Kind, object] = {
        "pens": read.copied == "pens-unclear",
        "repeats": is_pictured and is_assumed and kept.allow_duplicates,
        "distinct": is_pictured and is_assumed and not kept.allow_duplicates,
        "improper": is_pictured and not solution and (clues_known or outcome.status != "contradictory"),
    }
    doubts = [doubt for doubt in read.doubts if doubt.kind not in raised]
    read = read.amended(doubts=doubts + [Doubt(kind) for kind in raised if raised[kind]], clues_known=clues_known)
    return Puzzle(
        **vars(read),
        rules=rules,
        status="unknown" if solution and read.size_unsure else outcome.status,  # a part is often a fine puzzle itself
        solution=solution.rows if solution else None,
        deciding=deciding(read.doubts, "solution", grid, read.clues, rules),
        duplicates_allowed=kept.allow_duplicates,
        duplicates_assumed=is_assumed and kept.allow_duplicates,
        distinct_assumed=is_assumed and not kept.allow_duplicates,
        violations=violations(grid, kept, read.symbols),
        mistakes=tuple(cell for cell in read.entries if solution and solution[cell] != grid[cell]),
        open=outcome.open,
        conflict=outcome.conflict,
        **(rate(read.clues, kept) if solution else Rating())._asdict(),
    )
