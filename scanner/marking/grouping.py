"""Which grids are copies of one puzzle, though some of their clues may be misread and some may lie on their side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scanner.puzzle.grid import Grid
from scanner.puzzle.symmetry import TURNS, Symmetry
from scanner.report import Puzzle

_LEAST_LIKENESS = 0.6  # the share of all their clues that two readings have in common; unrelated puzzles have about 0.1
_MOST_SLIPS = 2  # two clear photos that agree on more differences than this show another puzzle, such as an easier one
_LEAST_RIGHT = 0.8  # of a pupil's marks; another puzzle's grid has about half

Clues = frozenset[object]


class Copy(NamedTuple):
    """The grid at `place` in the pile, and the turn that lays it as its group's first. It has a `voice` in the vote."""

    place: int
    turn: Symmetry = TURNS[0]
    voice: bool = True


@dataclass
class _Group:
    first: Puzzle
    copies: list[Copy]
    is_started: bool

    def __post_init__(self) -> None:
        """How its clues look in a copy that needs each turn."""
        self.views = {turn: _clues(TURNS[-quarters].apply(self.first.clues)) for quarters, turn in enumerate(TURNS)}


def copies_among(puzzles: Sequence[Puzzle]) -> list[list[Copy]]:
    """The commonest reading of each puzzle comes first in its group. A typed grid is a copy only of its exact like."""
    readings = [puzzle.clues for puzzle in puzzles]
    counts = Counter(readings)
    clear = Counter(clues for clues, puzzle in zip(readings, puzzles, strict=True) if _is_clear(puzzle))

    def trust(place: int) -> tuple[object, ...]:
        puzzle = puzzles[place]
        return readings[place].is_full, -counts[readings[place]], not _is_clear(puzzle), not puzzle.entries

    groups: dict[Grid, _Group] = {}
    for place in sorted(range(len(puzzles)), key=trust):
        puzzle, clues = puzzles[place], readings[place]
        found: tuple[_Group, Copy] | None
        if clues in groups:
            found = groups[clues], Copy(place)
        else:
            found = _alike(puzzle, place, groups, clear[clues] > 1) or _mingled(puzzle, place, groups)
        if not found:
            found = groups.setdefault(clues, _Group(puzzle, [], False)), Copy(place)
        group, copy = found
        group.copies.append(copy)
        group.is_started |= bool(puzzle.entries)
    return [group.copies for group in groups.values()]


def _is_clear(puzzle: Puzzle) -> bool:
    return puzzle.status == "solved" and set(puzzle.unsure) <= set(puzzle.entries)


def _clues(grid: Grid) -> Clues:
    return frozenset([(grid.height, grid.width), *grid.marks().items(), *grid.signs])


def _alike(puzzle: Puzzle, place: int, groups: dict[Grid, _Group], is_confirmed: bool) -> tuple[_Group, Copy] | None:
    """The group whose clues are most like these, if they are much alike."""
    if not puzzle.mesh or puzzle.clues.is_full:  # two answers may have much in common
        return None
    own, shape, unsure = _clues(puzzle.clues), (puzzle.height, puzzle.width), set(puzzle.unsure)
    open_to = {(cell, symbol) for cell in unsure for symbol in "01"}
    best, found = _LEAST_LIKENESS, None
    for group in groups.values():
        for turn, view in group.views.items():
            if shape in view and (shared := len(own & view) - 1) > _MOST_SLIPS:
                differing = len((own ^ view) - open_to)
                likeness = shared / (shared + differing)
                if likeness > best and not (is_confirmed and differing > _MOST_SLIPS):
                    best, found = likeness, (group, Copy(place, turn))
    return found


def _mingled(puzzle: Puzzle, place: int, groups: dict[Grid, _Group]) -> tuple[_Group, Copy] | None:
    """The group whose every clue it shows, amid the right answer: a copy in which print was not told from pen."""
    shown, marks = _clues(puzzle.grid), puzzle.grid.marks()
    for group in groups.values():
        if not (puzzle.mesh and group.is_started and len(group.copies) > 1 and group.first.solution):
            continue
        for quarters, (turn, view) in enumerate(group.views.items()):
            if view <= shown and not (puzzle.entries and _is_clear(puzzle) and view <= _clues(puzzle.clues)):
                solution = TURNS[-quarters].apply(Grid(group.first.solution))
                if sum(solution[cell] == symbol for cell, symbol in marks.items()) >= _LEAST_RIGHT * len(marks):
                    return group, Copy(place, turn, voice=False)
    return None
