"""Look across the whole batch: which full grids answer which puzzles, and which puzzles are repeats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scanner.digitise.items import Item, label_repeats
from scanner.puzzle.grid import Grid
from scanner.puzzle.symmetry import TURNS
from scanner.record import solves


@dataclass(frozen=True)
class Collation:
    """`answers` are the full grids that complete no puzzle, and `attached` those that do."""

    puzzles: list[Item]
    answers: list[Item]
    attached: list[Item]


def collate(items: Sequence[Item]) -> Collation:
    full = [item for item in items if item.record.clues.is_full]
    # Answers are often printed upside down, and X and O or discs do not show which way is up.
    printed: dict[Grid, list[Item]] = {}
    for item in full:
        for turn in TURNS if item.record.solution else ():
            printed.setdefault(turn.apply(item.record.clues.with_signs(())), []).append(item)
    puzzles, used = [], set[str]()
    for item in items:
        if item.record.clues.is_full:
            continue
        if solution := _printed_solution(item, printed):
            used.update(answer.key for answer in printed[solution])
            record = replace(item.record, answer_from=printed[solution][0].label)
            item = replace(item, record=replace(record, solution=solution.with_signs(record.clues.signs)))
        puzzles.append(item)
    return Collation(
        label_repeats(puzzles),
        [item for item in full if item.key not in used],
        [replace(item, troubles=()) for item in full if item.key in used],  # the match settles any doubt
    )


def _printed_solution(item: Item, printed: dict[Grid, list[Item]]) -> Grid | None:
    if item.record.solution:
        solution = item.record.solution.with_signs(())  # an answer may be printed with its signs or without
        return solution if solution in printed else None
    fitting = [grid for grid in printed if solves(grid, item.record.clues)]
    return fitting[0] if len(fitting) == 1 else None
