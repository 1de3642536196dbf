"""Check a half-solved grid without giving the answer away."""

from collections.abc import Iterable
from dataclasses import replace

from scanner.errors import UsageError
from scanner.puzzle.diagnosis import conflicting_clues, fewest_removals
from scanner.puzzle.doubts import MISREAD, Doubt, doubts_at
from scanner.puzzle.grid import Cell, Grid, GridLike, as_grid
from scanner.puzzle.laws import violations
from scanner.puzzle.lines import has_room_for_law_3
from scanner.puzzle.rules import REPEATS, STRICT, USUAL, Rules
from scanner.puzzle.slips import slips
from scanner.puzzle.solver import find_solutions, solutions_and_rules
from scanner.puzzle.symbols import Symbols, symbols_of
from scanner.puzzle.verdict import Verdict


def check(
    grid: GridLike,
    clues: GridLike | None = None,
    *,
    strict: bool = False,
    allow_duplicates: bool = False,
    style: str | Symbols | None = None,
    doubtful: Iterable[Cell] = (),
    hidden: Iterable[Cell] = (),
    doubts: Iterable[Doubt] = (),
) -> Verdict:
    """Check a grid of clues and entries. Give the `clues` alone as well, where they are known.

    `strict` and `allow_duplicates` are as for `solve`, and `style` chooses the symbols in the messages. `doubtful`
    cells may have been misread: the player is asked to look at them, and neither accused nor praised. The same
    goes for `hidden` cells, which could not be seen at all. A sign between two such cells is in doubt too.
    A scanned puzzle's `doubts` say all that and more.
    """
    grid, clues = as_grid(grid), None if clues is None else as_grid(clues)
    if clues:
        if clues.size_name != grid.size_name:
            raise UsageError(
                "clues-other-size",
                "The clues are {size} and the grid is {wanted}; give the clues of the same puzzle.",
                size=clues.size_name,
                wanted=grid.size_name,
            )
        clues = clues.with_signs(clues.signs or grid.signs)
        grid = clues.replace(grid.marks())

    verdict = _as_given(grid, clues, Rules(strict, allow_duplicates), style)
    unseen, unclear = ({(row, column) for row, column in cells} for cells in (hidden, doubtful))
    walls = [sign.cells for sign in grid.signs if (unseen | unclear).issuperset(sign.cells)]
    doubts = (*doubts, *doubts_at(hidden=sorted(unseen), unclear=[*sorted(unclear - unseen), *walls]))
    if not verdict.ok:
        misread = {cell for kind, cells in doubts if kind in MISREAD for cell in cells}
        verdict = _benefit_of_the_doubt(verdict, misread, style)
        if clues and verdict.mistakes:
            grid, clues = (each.without(misread & grid.marks().keys()) for each in (grid, clues))
            verdict = replace(verdict, slips=slips(grid, clues, verdict.mistakes, verdict.rules, symbols_of(style)))
    return replace(verdict, doubts=doubts)


def _benefit_of_the_doubt(verdict: Verdict, doubtful: set[Cell], style: str | Symbols | None) -> Verdict:
    """Keep the faults that stand with every doubtful mark erased, and name the doubtful marks behind the others."""
    grid, clues, rules = verdict.grid, verdict.clues, verdict.rules
    sure_signs = [sign for sign in grid.signs if not doubtful.issuperset(sign.cells)]
    beside_signs = {cell for sign in grid.signs if sign not in sure_signs for cell in sign.cells}
    if not (in_doubt := sorted(grid.marks().keys() & doubtful | beside_signs)):
        return verdict
    sure_clues = clues.without(in_doubt).with_signs(sure_signs) if clues else None
    sure = _as_given(grid.without(in_doubt).with_signs(sure_signs), sure_clues, rules, style)
    accused = tuple(cell for cell in verdict.mistakes if cell not in in_doubt)
    if sure_clues and sure.removals:
        # Without the doubtful clues there are several solutions; an entry that fits none of them is still wrong.
        tried = {cell: sure_clues.replace({cell: verdict.grid[cell]}) for cell in accused}
        wrong = tuple(c for c in accused if find_solutions(tried[c], rules, limit=1) == ())
        sure = replace(sure, mistakes=wrong, removals=()) if wrong else sure

    broken = [cell for violation in verdict.violations for cell in violation.cells]
    suspects = set(verdict.mistakes or (*verdict.removals, *verdict.conflict, *broken))
    if clues and (verdict.conflict or sure.mistakes != accused):
        suspects.update(clues.marks(), beside_signs)  # a misread clue makes right entries look wrong
    unsure = [cell for cell in in_doubt if cell in suspects] or (in_doubt if sure.ok else [])
    needs_duplicates = verdict.needs_duplicates and not sure.ok
    return replace(sure, grid=verdict.grid, clues=clues, unsure=tuple(unsure), needs_duplicates=needs_duplicates)


def _as_given(grid: Grid, clues: Grid | None, asked: Rules, style: str | Symbols | None) -> Verdict:
    solutions, rules = solutions_and_rules(clues or grid, asked)
    # A wrong turn looks just like a puzzle without law 3, so only printed clues may switch that law off.
    needs_duplicates = rules == REPEATS and asked == USUAL and not (clues or grid.signs)
    if needs_duplicates:
        solutions, rules = (), STRICT
    broken = violations(grid, rules, style=style)
    verdict = Verdict(grid, clues, False, rules.allow_duplicates, needs_duplicates, broken)

    if clues and solutions == ():
        return replace(verdict, conflict=conflicting_clues(clues, rules))
    if clues and solutions and len(solutions) == 1:
        mistakes = tuple(cell for cell, value in grid.marks().items() if solutions[0][cell] != value)
        return replace(verdict, completable=not mistakes, mistakes=mistakes)
    if clues:
        if overwritten := tuple(cell for cell, value in clues.marks().items() if grid[cell] != value):
            return replace(verdict, mistakes=overwritten)
        solutions = find_solutions(grid, rules, limit=1)
    if solutions != ():
        return replace(verdict, completable=True if solutions else None)
    if not (rules.allow_duplicates or has_room_for_law_3(grid.height, grid.width)):
        return verdict
    fixed = clues or grid.without(grid.cells())
    entries = {cell: value for cell, value in grid.marks().items() if fixed[cell] != value}
    return replace(verdict, removals=fewest_removals(fixed, entries, rules))
