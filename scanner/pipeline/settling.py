"""From what the pixels show to clues and entries. Where they leave something open, the laws may choose.

One solution does not prove a reading, since a misread clue often gives one too. So only doubtful printed cells and
signs are changed, at most two, only for a clear winner, and every change is reported.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import log, sqrt

from scanner.model import Reading
from scanner.pipeline.corrections import changed
from scanner.puzzle.doubts import Doubt, doubts_at
from scanner.puzzle.grid import BLANK, Cell, Grid
from scanner.puzzle.rules import REPEATS, USUAL, Rules
from scanner.puzzle.signs import Pair
from scanner.puzzle.solver import find_solutions, solutions_and_rules
from scanner.vision.seen import WALL_KINDS, SeenGrid

_LAWLESS, _OPEN, _PROPER = range(3)
_LEAST_CHANCE = 0.02  # of another reading, for the pixels to have left it open
_CLEAR_LEAD = log(5)  # of the chosen reading over the next that also works
_MOST_TRIALS = 40
_LARGEST_REPAIRED = 400  # cells; trials on larger damaged grids take seconds

Changes = dict[Cell | Pair, str]
Option = tuple[float, Cell | Pair, str]  # how much less likely another reading of a cell or a wall is
_MOST_STRAYS = 2  # doubtful marks that passed for print
_WRITTEN_FOR_A_STRAY = 3
_MOST_UNSURE = 0.5  # cells for each sure clue; with more, any scatter of marks could be a puzzle


def transcribe(seen: SeenGrid) -> Reading:
    """Each cell at its likeliest. What cannot be seen is left blank, since a guess would pass for a clue."""
    marks = {(r, c): mark for r, row in enumerate(seen.marks) for c, mark in enumerate(row)}
    hidden = [cell for cell, mark in marks.items() if mark.hidden]
    unclear = [*(cell for cell in marks if marks[cell].doubtful), *(wall.cells for wall in seen.walls if wall.doubtful)]
    return Reading.of(
        Grid(seen.rows, [(wall.cells, wall.kind) for wall in seen.walls if wall.kind != BLANK]).without(hidden),
        [cell for cell, mark in marks.items() if mark.by_hand],
        doubts_at(hidden=hidden, unclear=unclear) + [Doubt("size")] * seen.size_unsure,
        style=seen.style,
        mesh=seen.mesh,
        open_sides=seen.open_sides,
        mirrored=seen.mirrored,
        zero_shape=seen.zero_shape,
    )


def most_lawful(seen: SeenGrid) -> SeenGrid:
    """The one reading that makes the best puzzle. Without a clear winner the first stands, with its doubts.

    Shading is taken to mark the clues if those alone make a proper puzzle.
    """
    if not seen.alternatives:
        shaded = (seen.with_entries(seen.marked - clues) for clues in seen.shadings)
        return next((reading for reading in shaded if _standing(reading) == _PROPER), seen)
    readings = [replace(seen, marks=marks, alternatives=()) for marks in seen.alternatives]
    standings = [_standing(reading) for reading in readings]
    best = max(standings)
    return readings[standings.index(best)] if best > _LAWLESS and standings.count(best) == 1 else seen


def _standing(seen: SeenGrid) -> int:
    clues = transcribe(seen).clues
    if not (solutions := find_solutions(clues, REPEATS)):
        return _LAWLESS
    return _PROPER if len(solutions) == 1 or len(find_solutions(clues, USUAL) or ()) == 1 else _OPEN


def repaired(read: Reading, seen: SeenGrid, rules: Rules) -> Reading:
    """`read` with the few changes to its doubtful print that make it a proper puzzle, if there are such."""
    clues = read.clues

    def is_proper(changes: Changes) -> bool:
        return len(find_solutions(changed(clues, changes), rules) or ()) == 1

    # A plain Binairo never grows a sign, and loses those that it does not need if each may be a smudge.
    has_signs = any(sign.cells not in read.doubtful_walls for sign in read.signs)
    trials = _trials([*_of_cells(read, seen), *_of_walls(read, seen, may_add=has_signs)])
    if not trials or clues.height * clues.width > _LARGEST_REPAIRED:
        return read
    unsigned: Changes = {sign.cells: BLANK for sign in read.signs}
    if not has_signs and any(changes == unsigned for _, changes in trials) and is_proper(unsigned):
        changes = unsigned
    else:
        changes = {} if is_proper({}) else _clear_winner(trials, is_proper)
    return read.amended(changed(read.grid, changes), doubts=[*read.doubts, *doubts_at(corrected=changes)])


def _of_cells(read: Reading, seen: SeenGrid) -> Iterator[Option]:
    for row, column in read.doubtful_marks:
        mark = seen.marks[row][column]
        if not (mark.by_hand or mark.hidden):
            yield from _others((row, column), "01.", mark.chances)


def _of_walls(read: Reading, seen: SeenGrid, *, may_add: bool) -> Iterator[Option]:
    for wall in seen.walls:
        cells = min(wall.cells), max(wall.cells)
        if cells in read.doubtful_walls and (may_add or wall.kind != BLANK):
            yield from _others(cells, WALL_KINDS, wall.chances)


def _others(place: Cell | Pair, values: Sequence[str], chances: Sequence[float]) -> Iterator[Option]:
    likeliest, *others = sorted(zip(chances, values, strict=True), key=lambda reading: -reading[0])
    return ((log(likeliest[0] / chance), place, value) for chance, value in others if chance >= _LEAST_CHANCE)


def _trials(options: list[Option]) -> list[tuple[float, Changes]]:
    """Other readings of one or two places, each with how much less likely it is, likeliest first."""
    singles = sorted(options, key=lambda option: option[0])[:_MOST_TRIALS]
    trials = [(cost, {place: value}) for cost, place, value in singles]
    trials += [(a[0] + b[0], {a[1]: a[2], b[1]: b[2]}) for a, b in combinations(singles, 2) if a[1] != b[1]]
    return sorted(trials, key=lambda trial: trial[0])[:_MOST_TRIALS]


def _clear_winner(trials: list[tuple[float, Changes]], is_proper: Callable[[Changes], bool]) -> Changes:
    """The cheapest changes that leave exactly one solution, unless a rival comes close."""
    for index, (cost, changes) in enumerate(trials):
        if is_proper(changes):
            rivals = (other for price, other in trials[index + 1 :] if price < cost + _CLEAR_LEAD)
            return {} if any(is_proper(rival) for rival in rivals if not changes.items() <= rival.items()) else changes
    return {}


def with_copied_clues(read: Reading, seen: SeenGrid, mended: Grid, rules: Rules) -> Reading:
    """For a grid wholly in handwriting. With one pen every mark is a clue; with two, those that make a proper puzzle.

    `mended` is the grid after the user's corrections, which may be what makes a pen's puzzle proper.
    """
    if not _is_copied(read):
        return read
    pens: list[list[Cell]] = [[], []]
    for row, column in read.grid.marks():
        pens[seen.marks[row][column].pen].append((row, column))
    if not all(pens):
        return read.amended(read.grid, (), copied="one-pen")
    for tried in (rules, REPEATS) if rules == USUAL else (rules,):
        # Right entries may be enough for a puzzle of their own, with the same answer: then the fewer marks are clues.
        found = [(entries, find_solutions(mended.without(entries), tried)) for entries in sorted(pens, key=len)]
        proper = {solutions[0]: entries for entries, solutions in found if solutions and len(solutions) == 1}
        if len(proper) == 1:
            return read.amended(read.grid, *proper.values(), copied="two-pens")
        if proper:
            break
    return read.amended(read.grid, (), copied="pens-unclear")


def is_puzzle(read: Reading, seen: SeenGrid, rules: Rules = USUAL, *, is_suspect: bool = False) -> bool:
    """What is suspect must make a proper puzzle, but for a few doubts. So must unknown shapes, which fit any game."""
    if (seen.style != "symbols" and not is_suspect) or (read.entries and _shuns_triplets(read.grid)):
        return True
    read = with_copied_clues(read, seen, read.grid, rules)
    unsure, ways = read.doubtful_marks, [read.clues]
    sure = read.clues.without(unsure).with_signs(sign for sign in read.signs if sign.cells not in read.doubtful_walls)
    if read.doubts and len({*unsure} - {*read.entries}) <= _MOST_UNSURE * len(sure.marks()):
        solutions = find_solutions(sure, REPEATS, _MOST_TRIALS) or ()
        ways += {sure.replace({cell: solution[cell] for cell in unsure}) for solution in solutions}
    return any(len(solutions_and_rules(clues, rules)[0] or ()) == 1 for clues in ways)


def _shuns_triplets(grid: Grid) -> bool:
    """Far more than by chance, which makes one of each four full threes. It needs no telling of print from hand."""
    lines = *grid.rows, *grid.columns
    threes = [three for line in lines for at in range(len(line) - 2) if BLANK not in (three := line[at : at + 3])]
    expected, triplets = len(threes) / 4, threes.count("000") + threes.count("111")
    return triplets < expected - 3 * sqrt(0.75 * expected)


def _is_copied(read: Reading) -> bool:
    printed = read.clues.marks().keys()
    are_strays = len(printed) <= _MOST_STRAYS and printed <= set(read.doubtful_marks)
    return are_strays and len(read.entries) > _WRITTEN_FOR_A_STRAY * len(printed)
