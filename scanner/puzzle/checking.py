"""Judge a half-solved grid without giving the answer away: nothing here names the value of an empty cell."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scanner.errors import UsageError
from scanner.puzzle.diagnosis import conflicting_clues, fewest_removals
from scanner.puzzle.grid import BLANK, Cell, Grid, GridLike, as_grid, cell_names
from scanner.puzzle.laws import Violation, violations
from scanner.puzzle.lines import has_room_for_law_3
from scanner.puzzle.solver import find_solutions, solutions_and_law
from scanner.puzzle.symbols import number


@dataclass(frozen=True)
class Verdict:
    """How a player's grid stands.

    `mistakes` are the entries that differ from the one solution of the clues. Without clues, or without a single
    solution, no entry can be blamed for sure: `removals` are then marks whose removal would mend the grid, the fewest
    unless the solver's budget ran out. `conflict` holds clues that cannot all be right. `unsure` are doubtful cells
    that look wrong; they are in none of the other lists. `completable` is None where the solver could not tell.

    `summary` says how much is wrong and names no wrong cell, `details` says where, and `progress` how far along it is.
    """

    grid: Grid
    completable: bool | None
    duplicates_allowed: bool = False
    needs_duplicates: bool = False
    violations: tuple[Violation, ...] = ()
    mistakes: tuple[Cell, ...] = ()
    removals: tuple[Cell, ...] = ()
    conflict: tuple[Cell, ...] = ()
    unsure: tuple[Cell, ...] = ()
    summary: str = ""
    details: tuple[str, ...] = ()
    progress: str = ""

    @property
    def ok(self) -> bool:
        """Nothing is wrong, or looks wrong."""
        return self.completable is not False and not self.unsure

    @property
    def finished(self) -> bool:
        """Full and right."""
        return self.ok and self.grid.is_full

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.summary, *self.details, self.progress)))


def check(
    grid: GridLike,
    clues: GridLike | None = None,
    *,
    strict: bool = False,
    allow_duplicates: bool = False,
    style: str | None = None,
    doubtful: Iterable[Cell] = (),
) -> Verdict:
    """Check a grid of clues and entries. Give the `clues` alone as well, where they are known.

    `strict` and `allow_duplicates` are as for `solve`, and `style` chooses the symbols in the messages. `doubtful`
    cells may have been misread: the player is asked to look at them, and not accused.
    """
    grid, clues = as_grid(grid), None if clues is None else as_grid(clues)
    if clues:
        if (clues.height, clues.width) != (grid.height, grid.width):
            raise UsageError(
                f"The clues are {clues.height}x{clues.width} and the grid is {grid.height}x{grid.width}; "
                "give the clues of the same puzzle."
            )
        grid = clues.replace(grid.marks())

    verdict = _judge(grid, clues, strict, allow_duplicates, style)
    in_doubt = sorted(grid.marks().keys() & set(doubtful))
    if in_doubt and not verdict.ok:
        # A doubtful clue can make a right entry look wrong, so a fault counts only if it stands without them all.
        erased = dict.fromkeys(in_doubt, BLANK)
        duplicates = verdict.duplicates_allowed
        sure = _judge(grid.replace(erased), clues and clues.replace(erased), not duplicates, duplicates, style)
        suspects = _wrong_looking(verdict)
        unsure = [cell for cell in in_doubt if cell in suspects or (clues and clues[cell] != BLANK)]
        if sure.completable is False and not sure.conflict and verdict.mistakes:
            sure = replace(sure, removals=(), mistakes=tuple(c for c in verdict.mistakes if c not in erased))
        unsure = unsure or (in_doubt if sure.ok else [])
        verdict = replace(sure, grid=grid, unsure=tuple(unsure))
    return _with_words(verdict, clues)


def _wrong_looking(verdict: Verdict) -> set[Cell]:
    if verdict.mistakes:
        return set(verdict.mistakes)
    return {*verdict.removals, *verdict.conflict, *(cell for broken in verdict.violations for cell in broken.cells)}


def _judge(grid: Grid, clues: Grid | None, strict: bool, allow_duplicates: bool, style: str | None) -> Verdict:
    solutions, duplicates = solutions_and_law(clues or grid, strict=strict, allow_duplicates=allow_duplicates)
    # A wrong turn looks just like a puzzle without law 3, so only printed clues may switch that law off.
    needs_duplicates = duplicates and not allow_duplicates and not clues
    if needs_duplicates:
        solutions, duplicates = (), False
    broken = violations(grid, allow_duplicates=duplicates, style=style)
    verdict = Verdict(grid, False, duplicates, needs_duplicates, broken)

    if clues and solutions == ():
        return replace(verdict, conflict=conflicting_clues(clues, duplicates))
    if clues and solutions and len(solutions) == 1:
        mistakes = tuple(cell for cell, value in grid.marks().items() if solutions[0][cell] != value)
        return replace(verdict, completable=not mistakes, mistakes=mistakes)
    if clues:
        solutions = find_solutions(grid, allow_duplicates=duplicates, limit=1)
    if solutions != ():
        return replace(verdict, completable=True if solutions else None)
    if not (duplicates or has_room_for_law_3(grid.height, grid.width)):
        return verdict
    fixed = clues or grid.replace(dict.fromkeys(grid.cells(), BLANK))
    entries = {cell: value for cell, value in grid.marks().items() if fixed[cell] != value}
    return replace(verdict, removals=fewest_removals(fixed, entries, duplicates))


def _with_words(verdict: Verdict, clues: Grid | None) -> Verdict:
    return replace(verdict, summary=_summary(verdict), details=_details(verdict), progress=_progress(verdict, clues))


def _counted(count: int, one: str, several: str) -> str:
    return f"{number(count)} {one if count == 1 else several}"


def _summary(verdict: Verdict) -> str:
    if verdict.finished:
        return "Solved, and every cell is right. Well done!"
    if verdict.mistakes:
        text = _counted(len(verdict.mistakes), "entry is", "entries are").capitalize() + " wrong."
    elif verdict.conflict:
        text = "The clues themselves have no solution: one may be misread or misprinted."
    elif verdict.completable is False:
        how = "can only be completed by repeating a line" if verdict.needs_duplicates else "cannot be completed"
        text = f"Something is wrong: the grid {how}."
        if verdict.removals:
            text += f" Removing {_counted(len(verdict.removals), 'mark', 'marks')} would mend it."
        if verdict.needs_duplicates:
            text += " If this puzzle allows repeated lines, use --allow-duplicates."
    elif verdict.completable is None:
        text = "No law is broken, but the grid is too hard to tell whether it can be completed."
    else:
        text = "Nothing is wrong for certain." if verdict.unsure else "Nothing is wrong so far."
    if verdict.unsure:
        text += f" {_counted(len(verdict.unsure), 'cell was', 'cells were').capitalize()} hard to read."
    return text


def _details(verdict: Verdict) -> tuple[str, ...]:
    lines = [
        broken.message if broken.law == "duplicate" else f"{broken.message} See {cell_names(broken.cells)}."
        for broken in verdict.violations
    ]
    lawless = {cell for broken in verdict.violations for cell in broken.cells}
    if loud := [cell for cell in verdict.mistakes if cell in lawless]:
        lines.append(f"{cell_names(loud)} {'is' if len(loud) == 1 else 'are'} wrong.")
    if quiet := [cell for cell in verdict.mistakes if cell not in lawless]:
        lines.append(f"{cell_names(quiet)} {'breaks' if len(quiet) == 1 else 'break'} no law yet, but cannot be right.")
    if verdict.removals:
        lines.append(
            f"Without {cell_names(verdict.removals)} the grid can be completed, though the slip may lie elsewhere."
        )
    if verdict.conflict:
        lines.append(f"These clues cannot all be right: {cell_names(verdict.conflict)}.")
    if not (verdict.duplicates_allowed or has_room_for_law_3(verdict.grid.height, verdict.grid.width)):
        lines.append("A grid of this shape has too many lines for all of them to differ.")
    if verdict.unsure:
        lines.append(f"Please look at {cell_names(verdict.unsure)}: the reading may be at fault.")
    return tuple(lines)


def _progress(verdict: Verdict, clues: Grid | None) -> str:
    if verdict.finished:
        return ""
    given = len(clues.marks()) if clues else 0
    filled, total = len(verdict.grid.marks()) - given, verdict.grid.height * verdict.grid.width - given
    return f"{filled} of {total} {'blanks' if clues else 'cells'} filled, {total - filled} to go."
