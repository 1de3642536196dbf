"""Look across the whole batch: which full grids answer which puzzles, and which puzzles are repeats."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from scanner.digitise.items import Item, label_repeats
from scanner.messages import say
from scanner.puzzle.grid import BLANK, Cell, Grid, cell_names
from scanner.puzzle.symmetry import TURNS, Symmetry
from scanner.record import solves

_MOST_MISPRINTS = 3  # two lawful grids differ in four cells at least
_CELLS_FOR_A_MISPRINT = 16


class GridIndex:
    """A set of full grids is one integer with a bit for each, so a mark costs one AND however many grids there are."""

    def __init__(self, grids: Iterable[Grid]) -> None:
        self._grids = list(grids)
        self._of_shape: dict[tuple[int, int], int] = defaultdict(int)
        self._with_one: dict[Cell, int] = defaultdict(int)
        for place, grid in enumerate(self._grids):
            self._of_shape[grid.height, grid.width] |= 1 << place
            for cell, symbol in grid.marks().items():
                if symbol == "1":
                    self._with_one[cell] |= 1 << place

    def showing(self, puzzle: Grid, but_for: int = 0) -> Iterator[Grid]:
        """The grids of its shape that keep all of its marks and signs, or all `but_for` so many."""
        within = [self._of_shape[puzzle.height, puzzle.width]] * (but_for + 1)  # by how many they may lack
        for keeping in self._keeping_each(puzzle):
            within = [grids & keeping | closer for grids, closer in zip(within, [0, *within], strict=False)]
        found = within[-1]
        while found:
            place = found.bit_length() - 1
            found ^= 1 << place
            yield self._grids[place]

    def _keeping_each(self, puzzle: Grid) -> Iterator[int]:
        for cell, symbol in puzzle.marks().items():
            yield self._with_one[cell] if symbol == "1" else ~self._with_one[cell]
        for (first, second), kind in puzzle.signs:
            differing = self._with_one[first] ^ self._with_one[second]
            yield differing if kind == "differ" else ~differing


@dataclass(frozen=True)
class Collation:
    """`answers` are the full grids that complete no puzzle, and `attached` those that do, or nearly do."""

    puzzles: list[Item]
    answers: list[Item]
    attached: list[Item]

    @property
    def unanswered(self) -> list[Item]:
        """The puzzles without a printed answer, where others have one."""
        return [item for item in self.puzzles if not item.record.answer_from] if self.attached else []


def collate(items: Sequence[Item]) -> Collation:
    puzzles, exact = _with_exact_answers(items)
    spare = [item for item in items if item.key not in exact and _may_be_answer(item)]
    puzzles, misprinted = _with_misprinted_answers(puzzles, spare)
    attached = exact | misprinted
    return Collation(
        label_repeats(item for item in puzzles if item.key not in attached),
        [item for item in spare if item.key not in attached and item.record.clues.is_full],
        [attached[item.key] for item in items if item.key in attached],
    )


def _with_exact_answers(items: Sequence[Item]) -> tuple[list[Item], dict[str, Item]]:
    """The puzzles, each with its printed answer if there is one, and those answers by key."""
    # Answers are often printed upside down, and X and O or discs do not show which way is up.
    printed: dict[Grid, list[Item]] = {}
    for item in items:
        for turn in TURNS if item.record.clues.is_full and item.record.solution else ():
            printed.setdefault(turn.apply(item.record.clues.with_signs(())), []).append(item)
    index = GridIndex(printed)
    puzzles, used = [], set[Grid]()
    for item in items:
        if item.record.clues.is_full:
            continue
        if (solution := _solution(item) or _only_fitting(index, item.record.clues)) and solution in printed:
            used.add(solution)
            record = replace(item.record, answer_from=printed[solution][0].label)
            item = replace(item, record=replace(record, solution=solution.with_signs(record.clues.signs)))
        puzzles.append(item)
    # The match settles any doubt.
    return puzzles, {answer.key: replace(answer, troubles=()) for solution in used for answer in printed[solution]}


def _solution(item: Item) -> Grid | None:
    """Without signs, since an answer may be printed with them or without."""
    return item.record.solution and item.record.solution.with_signs(())


def _only_fitting(index: GridIndex, clues: Grid) -> Grid | None:
    fitting = list(islice((grid for grid in index.showing(clues) if solves(grid, clues)), 2))
    return fitting[0] if len(fitting) == 1 else None


def _with_misprinted_answers(puzzles: Sequence[Item], spare: Sequence[Item]) -> tuple[list[Item], dict[str, Item]]:
    """Tie each spare grid to the one solution that it comes closest to, and name the cells in which it differs."""
    solved_by: dict[Grid, list[Item]] = {}
    for item in puzzles:
        if (solution := _solution(item)) and not _may_be_answer(item):
            solved_by.setdefault(solution, []).append(item)
    index, answers, printed_in = GridIndex(solved_by), {}, dict[str, str]()
    for answer in spare:
        # Of two that are as close, a puzzle that still lacks its answer is the likelier.
        ranked = {
            solution: ((faults, bool(solved_by[solution][0].record.answer_from)), turn)
            for faults, solution, turn in sorted(_near(index, answer.record.clues), key=lambda near: -near[0])
        }
        best = min((rank for rank, _ in ranked.values()), default=None)
        if len(closest := [solution for solution, (rank, _) in ranked.items() if rank == best]) == 1:
            (solution,) = closest
            answers[answer.key] = _misprinted(answer, solved_by[solution][0], ranked[solution][1].apply(solution))
            printed_in |= {item.key: answer.label for item in solved_by[solution] if not item.record.answer_from}
    return [
        replace(item, record=replace(item.record, answer_from=printed_in[item.key])) if item.key in printed_in else item
        for item in puzzles
    ], answers


def _misprints_left(grid: Grid) -> int:
    """How many of its symbols may be wrong, if it is an answer. A symbol that was left out is a misprint too."""
    blanks = sum(row.count(BLANK) for row in grid.rows)
    return min(_MOST_MISPRINTS, grid.height * grid.width // _CELLS_FOR_A_MISPRINT) - blanks


def _may_be_answer(item: Item) -> bool:
    return _misprints_left(item.record.clues) >= 0


def _near(index: GridIndex, answer: Grid) -> Iterator[tuple[int, Grid, Symmetry]]:
    """Each solution within a few cells of the answer: how many, and the turn that lays it as the answer is printed."""
    for quarters, turn in enumerate(TURNS):
        turned = TURNS[-quarters].apply(answer.with_signs(()))
        for solution in index.showing(turned, but_for=_misprints_left(answer)):
            yield sum(solution[cell] != turned[cell] for cell in solution.cells()), solution, turn


def _misprinted(answer: Item, puzzle: Item, solution: Grid) -> Item:
    cells = tuple(cell for cell in solution.cells() if solution[cell] != answer.record.clues[cell])
    trouble = say(
        "trouble-misprint",
        "it is the answer to {title}, with a misprint or a misreading at {cells}",
        title=puzzle.title,
        cells=cell_names(cells),
    )
    return replace(answer, record=replace(answer.record, doubts=cells), troubles=(trouble,))
