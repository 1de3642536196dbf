"""Which grids are copies of one puzzle, whichever way up, and how they settle the clues that a picture leaves open.

What a picture shows clearly is never changed. A witness is any grid that agrees with it wherever both are sure. A
place is settled if the witnesses that are sure of it all show the same, so it stays open where two versions of the
puzzle differ. Only clues are settled: doubts about a pupil's entries remain. What changes is recorded in `outvoted`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from scanner.model import Puzzle
from scanner.pipeline.assessment import assess
from scanner.pipeline.corrections import changed, is_wall
from scanner.puzzle.doubts import doubts_at
from scanner.puzzle.grid import BLANK, Cell, Grid
from scanner.puzzle.rules import Rules
from scanner.puzzle.symmetry import TURNS, Symmetry

_LEAST_LIKENESS = 0.6  # the share of their clues that two readings have in common; unrelated puzzles have about 0.1
_MOST_SLIPS = 2  # a clear photo with more differences than this shows another puzzle, such as an easier one
_LEAST_RIGHT = 0.8  # of a pupil's marks; another puzzle's grid has about half

Place = Any  # a cell, or the two cells beside a wall


class Print(NamedTuple):
    """The clues and signs that a grid shows, and the places that its pixels leave `open`."""

    shape: tuple[int, int]
    clues: frozenset[tuple[Place, str]]
    open: frozenset[Place] = frozenset()

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Print":
        unsure = frozenset([*puzzle.doubtful_marks, *puzzle.doubtful_walls])
        return cls((puzzle.height, puzzle.width), _marks(puzzle.clues), unsure)

    def views(self) -> Iterator["Print"]:
        """As it looks in a copy that needs each of `TURNS` to lie like this one."""

        def moved(place: Place, turn: Symmetry) -> Place:
            if is_wall(place):
                return tuple(sorted(moved(cell, turn) for cell in place))
            return turn.move(place, *self.shape)

        for quarters in range(len(TURNS)):
            turn, (height, width) = TURNS[-quarters], self.shape
            clues = frozenset((moved(place, turn), clue) for place, clue in self.clues)
            shape = (width, height) if quarters % 2 else (height, width)
            yield Print(shape, clues, frozenset(moved(place, turn) for place in self.open))

    def differences(self, other: "Print") -> set[Place]:
        """Where both are sure, and disagree."""
        return {place for place, _ in self.clues ^ other.clues} - self.open - other.open

    def likeness(self, other: "Print") -> float:
        shared = len(self.clues & other.clues) if self.shape == other.shape else 0
        if shared <= _MOST_SLIPS:
            return 0
        return shared / (shared + sum(place not in self.open for place, _ in self.clues ^ other.clues))


class Copy(NamedTuple):
    """The grid at `place` in the pile, and the turn that lays it as its group's first. It is `unlike` that one in
    these cells, so it is either misread or another puzzle."""

    place: int
    turn: Symmetry = TURNS[0]
    unlike: tuple[Cell, ...] = ()


class _Group:
    def __init__(self, first: Puzzle) -> None:
        self.first, self.is_started = first, False
        self.views = dict(zip(TURNS, Print.of(first).views(), strict=True))
        self.copies: list[Copy] = []

    def differences(self, puzzle: Puzzle, turn: Symmetry) -> set[Place]:
        """Where neither shows handwriting, as in screenshots, what differs is the pupils' work and no clue."""
        is_comparable = puzzle.clues_known or self.first.clues_known
        return Print.of(puzzle).differences(self.views[turn]) if is_comparable else set()

    def add(self, puzzle: Puzzle, place: int, turn: Symmetry) -> None:
        cells = {cell for at in self.differences(puzzle, turn) for cell in (at if is_wall(at) else [at])}
        if len(self.copies) == 1 and puzzle.clues_known:  # of two that disagree, either may be the misread one
            moved = {turn.move(cell, puzzle.height, puzzle.width) for cell in cells}
            self.copies[0] = self.copies[0]._replace(unlike=tuple(sorted(moved - self.first.confirmed)))
        is_vouched = self.differences(puzzle, turn) <= puzzle.confirmed
        self.copies.append(Copy(place, turn, () if is_vouched else tuple(sorted(cells))))
        self.is_started |= bool(puzzle.entries)


def copies_among(puzzles: Sequence[Puzzle]) -> list[list[Copy]]:
    """The commonest reading of each puzzle comes first in its group. A typed grid is a copy only of its exact like."""
    readings = [puzzle.clues for puzzle in puzzles]
    counts = Counter(readings)
    clear = Counter(clues for clues, puzzle in zip(readings, puzzles, strict=True) if _is_clear(puzzle))

    def trust(place: int) -> tuple[object, ...]:
        puzzle = puzzles[place]
        return readings[place].is_full, -counts[readings[place]], not puzzle.clues_known, not _is_clear(puzzle)

    groups: dict[Grid, _Group] = {}
    for place in sorted(range(len(puzzles)), key=trust):
        puzzle, clues = puzzles[place], readings[place]
        found = None
        if puzzle.mesh and clues not in groups:
            is_twice = sum(clear[view] for view in {turn.apply(clues) for turn in TURNS}) > 1
            found = _alike(puzzle, groups, is_twice) or _mingled(puzzle, groups)
        if not found and clues not in groups:
            groups[clues] = _Group(puzzle)
        group, turn = found or (groups[clues], TURNS[0])
        group.add(puzzle, place, turn)
    return [group.copies for group in groups.values()]


def _is_clear(puzzle: Puzzle) -> bool:
    return puzzle.status == "solved" and set(puzzle.unsure) <= set(puzzle.entries)


def _marks(grid: Grid) -> frozenset[tuple[Place, str]]:
    return frozenset([*grid.marks().items(), *grid.signs])


def _alike(puzzle: Puzzle, groups: dict[Grid, _Group], is_twice: bool) -> tuple[_Group, Symmetry] | None:
    """The group whose clues are most like these, unless they are plainly those of another puzzle."""
    if puzzle.clues.is_full:  # two answers may have much in common
        return None
    own, best, found = Print.of(puzzle), _LEAST_LIKENESS, None
    for group in groups.values():
        for turn, view in group.views.items():
            if (likeness := own.likeness(view)) > best:
                differences = group.differences(puzzle, turn)
                is_another = is_twice or differences <= puzzle.confirmed or len(differences) > _MOST_SLIPS
                if not (differences and is_another and puzzle.clues_known and _is_clear(puzzle)):
                    best, found = likeness, (group, turn)
    return found


def _mingled(puzzle: Puzzle, groups: dict[Grid, _Group]) -> tuple[_Group, Symmetry] | None:
    """The group whose every clue it shows, amid the right answer: a copy in which print was not told from pen."""
    if puzzle.clues_known and _is_clear(puzzle):
        return None
    shown, marks = _marks(puzzle.grid), puzzle.grid.marks()
    for group in groups.values():
        if not (group.is_started and len(group.copies) > 1 and group.first.solution):
            continue
        for quarters, (turn, view) in enumerate(group.views.items()):
            if view.shape == (puzzle.height, puzzle.width) and view.clues <= shown:
                solution = TURNS[-quarters].apply(Grid(group.first.solution))
                if sum(solution[cell] == symbol for cell, symbol in marks.items()) >= _LEAST_RIGHT * len(marks):
                    return group, turn
    return None


def voted(pile: Sequence[Puzzle], rules: Rules) -> Iterator[Puzzle]:
    """Each grid with what its witnesses settle, assessed again where that changes anything."""
    readings = {(Print.of(puzzle), puzzle.clues_known) for puzzle in pile}
    views = [(view, is_known) for shown, is_known in readings for view in shown.views()]
    for puzzle in pile:
        own = Print.of(puzzle)
        # Between two screenshots, nothing says that a mark is a clue and not a pupil's mistake.
        asked = [view for view, is_known in views if is_known or puzzle.clues_known]
        if not puzzle.mesh or (puzzle.clues_known and not own.open):
            asked = []
        witnesses = [view for view in asked if own.likeness(view) > _LEAST_LIKENESS and not own.differences(view)]
        votes = {
            place: {dict(view.clues).get(place, BLANK) for view in witnesses if place not in view.open}
            for place in own.open - puzzle.confirmed
        }
        settled = {place: clues.pop() for place, clues in votes.items() if len(clues) == 1}
        yield _amended(puzzle, settled, rules) if witnesses else puzzle


def _amended(puzzle: Puzzle, settled: dict[Place, str], rules: Rules) -> Puzzle:
    printed = dict(Print.of(puzzle).clues)
    overruled = {place: clue for place, clue in settled.items() if clue != printed.get(place, BLANK)}
    # What may be print where the others have none is taken for the pupil's, and stays in doubt: it may be a blot.
    written = {place for place, clue in overruled.items() if clue == BLANK and not is_wall(place)}
    given = [place for place, clue in settled.items() if clue != BLANK or is_wall(place)]
    walls = set(filter(is_wall, overruled))
    outvoted = overruled.keys() - walls | set(puzzle.corrected).intersection(given)
    amended = puzzle.amended(
        changed(puzzle.grid, {place: clue for place, clue in overruled.items() if place not in written}),
        {*puzzle.entries, *written}.difference(given),
        doubts=puzzle.doubts_beside(given) + doubts_at(outvoted=outvoted, corrected=walls),
        clues_known=True,
    )
    return puzzle if amended == puzzle.amended() else assess(amended, rules)
