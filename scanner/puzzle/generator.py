"""New puzzles: fill a grid at random, then take clues away for as long as the techniques can still put them back.

A puzzle that deduction alone finishes has exactly one solution, so no search for a second one is needed.
"""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scanner.errors import UsageError
from scanner.messages import Message, noun, say, say_n
from scanner.puzzle.board import Board
from scanner.puzzle.chance import Chance
from scanner.puzzle.effort import harder_than
from scanner.puzzle.filling import grid_with_trap, random_grid
from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid
from scanner.puzzle.lines import has_room_for_law_3, pattern_count
from scanner.puzzle.moves import TECHNIQUES
from scanner.puzzle.practice import NEEDS_SIGNS, Exercise, exercise, technique_named
from scanner.puzzle.rating import DIFFICULTIES, difficulty_name, rate
from scanner.puzzle.rules import REPEATS, USUAL, Rules
from scanner.puzzle.signs import pairs_of
from scanner.puzzle.symmetry import canonical

SMALLEST_SIDE, LARGEST_SIDE = 4, 20
Size = int | tuple[int, int]

# Even on small grids about one try in ten comes out expert, so a request that can be met is not refused by bad luck.
_TRIES = 400
# A number of blanks may be out of reach at any size, and a try costs about the square of the number of cells.
_EFFORT_FOR_BLANKS, _FEWEST_TRIES = 400_000, 8
_FILLING_TRIES = 300
_CELLS_TO_CHOOSE_FROM = 3000  # in all the puzzles of which an exercise is the best
_TRAP_TRIES = 10  # narrow grids resist a built trap, and are full of natural ones
_LINES_IN_A_CHAIN = 20  # lines looked at before a supposition fails: more would be past a person with a pencil
_CELLS_A_SIGN, _FEWEST_SIGNS = 4, 4  # published 6×6 boards have four to ten
_MOST_BLANK = 0.85  # carving stops near 0.8 at every size


@dataclass(frozen=True)
class Generated:
    """A new puzzle. A full grid has no `difficulty` or `effort`, and its `clues` are its `solution`."""

    clues: Grid
    solution: Grid
    difficulty: str | None = None
    effort: int | None = None
    duplicates_allowed: bool = False

    @property
    def harder_than(self) -> int | None:
        return harder_than(self.effort, self.clues)


def generate(
    size: Size | None = None,
    difficulty: str | None = None,
    *,
    seed: int | str | None = None,
    blanks: int | None = None,
    full: bool = False,
    signs: bool = False,
    technique: str | None = None,
) -> Generated:
    """A puzzle with exactly one solution that needs no guessing.

    `signs` makes it a Tango, which may repeat lines. `size` is a side or (rows, columns): 10, or 6 with signs.
    `difficulty` is "easy", "medium", "hard" or "expert"; left out, it is medium at most, or whatever the number of
    `blanks` takes. `full` gives a complete grid instead, and `technique` one that needs that technique at once and
    often. The same `seed` gives the same puzzle everywhere. Raises UsageError for a request that cannot be met.
    """
    return next(
        generate_many(1, size, difficulty, seed=seed, blanks=blanks, full=full, signs=signs, technique=technique)
    )


def generate_many(
    count: int,
    size: Size | None = None,
    difficulty: str | None = None,
    *,
    seed: int | str | None = None,
    blanks: int | None = None,
    full: bool = False,
    signs: bool = False,
    technique: str | None = None,
) -> Iterator[Generated]:
    """As `generate`, one by one, no two equal under the sixteen symmetries. A longer batch starts with the shorter.

    A malformed request is refused at the call; one that runs out of new puzzles, when it does.
    """
    if not isinstance(count, int) or count < 1:
        raise UsageError("count-range", "The count is {count!r}; ask for at least one puzzle.", count=count)
    if technique is not None:
        technique = technique_named(technique)
        level = DIFFICULTIES[TECHNIQUES[technique].tier - 1]
        if full or blanks is not None or difficulty not in (None, level):
            raise UsageError(
                "technique-with-options",
                "The technique sets the difficulty and the blanks; leave those out, or the technique.",
            )
        difficulty, signs = level, signs or technique in NEEDS_SIGNS
    height, width = _shape((6 if signs else 10) if size is None else size)
    if full and (difficulty or blanks):
        raise UsageError(
            "full-with-options",
            "A full grid has no blanks and no difficulty; leave those out, or do not ask for a full grid.",
        )
    request = _Request(height, width, _tier(difficulty), 0 if full else blanks, signs, technique)
    request.refuse_if_impossible()
    return _batch(request, count, Chance(secrets.token_hex() if seed is None else str(seed)))


def _shape(size: Size) -> tuple[int, int]:
    sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2 or not all(isinstance(side, int) and SMALLEST_SIDE <= side <= LARGEST_SIDE for side in sides):
        shown = "x".join(map(repr, sides))
        raise UsageError(
            "generate-size",
            "The size is {shown}; each side must be a number from {smallest_side} to {largest_side}.",
            shown=shown,
            smallest_side=SMALLEST_SIDE,
            largest_side=LARGEST_SIDE,
        )
    return sides[0], sides[1]


def _tier(difficulty: str | None) -> int | None:
    if difficulty is not None and difficulty not in DIFFICULTIES:
        raise UsageError(
            "difficulty-unknown",
            "There is no difficulty {difficulty!r}; choose from {choices:comma}.",
            difficulty=difficulty,
            choices=tuple(DIFFICULTIES),
        )
    return DIFFICULTIES.index(difficulty) + 1 if difficulty else None


@dataclass(frozen=True)
class _Request:
    height: int
    width: int
    tier: int | None
    blanks: int | None
    signs: bool
    technique: str | None

    @property
    def rules(self) -> Rules:
        return Rules.settled(self.signs)

    @property
    def name(self) -> Message:
        size = f"{self.height}x{self.width}"
        if self.blanks == 0:
            return noun("asked-grid", "{size} grid", size=size)
        if self.tier:
            level = difficulty_name(DIFFICULTIES[self.tier - 1])
            puzzle = noun("asked-rated", "{difficulty} {size} puzzle", difficulty=level, size=size)
        else:
            puzzle = noun("asked-puzzle", "{size} puzzle", size=size)
        if self.blanks is None:
            return puzzle
        return say_n("asked-blanks", "{puzzle} with {n} blank", "{puzzle} with {n} blanks", self.blanks, puzzle=puzzle)

    @property
    def cells(self) -> int:
        return self.height * self.width

    @property
    def tries(self) -> int:
        if self.technique:
            return _FEWEST_TRIES
        return min(_TRIES, max(_FEWEST_TRIES, _EFFORT_FOR_BLANKS // self.cells**2)) if self.blanks else _TRIES

    def refuse_if_impossible(self) -> None:
        short, long = sorted((self.height, self.width))
        if self.signs and self.tier == 3:
            raise UsageError(
                "signs-never-hard",
                "A puzzle with signs is never hard, which rests on lines being different; "
                "ask for an easy, medium or expert one.",
            )
        if self.signs and self.blanks == 0:
            raise UsageError(
                "signs-need-blanks", "A puzzle with signs needs blanks; ask for an easy, medium or expert one."
            )
        if not self.signs and not has_room_for_law_3(self.height, self.width):
            raise UsageError(
                "too-few-patterns",
                "Lines of {short} cells have only {patterns} patterns, so {long} of them cannot all differ; "
                "choose a shape nearer to a square.",
                short=short,
                patterns=pattern_count(short),
                long=long,
            )
        if self.blanks is not None and not (isinstance(self.blanks, int) and self.blanks >= 0):
            raise UsageError(
                "blanks-number",
                "The number of blanks is {blanks!r}; give a whole number, 0 or more.",
                blanks=self.blanks,
            )
        if self.blanks and self.blanks > (self.cells - 1 if self.signs else _MOST_BLANK * self.cells):
            raise UsageError(
                "too-many-blanks",
                "No {request} can be made; about {most} blanks are the most that leave one solution.",
                request=self.name,
                most=self.cells * 4 // 5,
            )
        if self.blanks == 0 and self.tier:
            raise UsageError(
                "full-with-difficulty", "A grid with no blanks has no difficulty; leave one of the two out."
            )


def _batch(request: _Request, count: int, chance: Chance) -> Iterator[Generated]:
    seen: set[Grid] = set()
    attempt = _for_practice if request.technique else _attempt
    while len(seen) < count:
        for _ in range(request.tries):
            if (puzzle := attempt(request, chance)) and (form := canonical(puzzle.clues)) not in seen:
                seen.add(form)
                yield puzzle
                break
        else:
            if seen:
                raise UsageError(
                    "no-new-found",
                    "Found no new {request} after the first {count}; ask for fewer, or a larger size.",
                    request=request.name,
                    count=len(seen),
                )
            raise UsageError(_none_found(request))


def _none_found(request: _Request) -> Message:
    name = request.name
    if not request.blanks:
        return say("none-in-size", "Found no {request}; try a larger size or another difficulty.", request=name)
    if 2 * request.blanks > request.cells:
        return say("none-so-open", "Found no {request}; try fewer blanks or another difficulty.", request=name)
    return say("none-so-full", "Found no {request}; try more blanks or another difficulty.", request=name)


def _for_practice(request: _Request, chance: Chance) -> Generated | None:
    """The first good exercise, or else the best of a number."""
    assert request.technique
    best, chosen = Exercise(1, 0), None
    for _ in range(_CELLS_TO_CHOOSE_FROM // request.cells):
        if puzzle := _attempt(request, chance):
            quality, clues = exercise(puzzle.clues, request.technique)
            if quality > best:
                best, chosen = quality, replace(puzzle, clues=clues, effort=rate(clues).effort)
            if best.is_good:
                break
    return chosen


def _attempt(request: _Request, chance: Chance) -> Generated | None:
    solution, trap = _solution(request, chance)
    if request.blanks == 0:
        return Generated(solution, solution)
    order = [*trap, *chance.shuffled(cell for cell in solution.cells() if cell not in trap)]
    erased = _carve(solution, order, request)
    if request.blanks is not None:
        erased = _put_back(solution, erased, request)
        if len(erased) != request.blanks:
            return None
    clues = solution.without(erased)
    if request.signs:
        clues = _with_fewer_signs(clues, request.tier or 2, chance)
        solution = solution.with_signs(clues.signs)
    made = Generated(clues, solution, *rate(clues), request.signs)
    return made if made.difficulty and request.tier in (None, _tier(made.difficulty)) else None


def _solution(request: _Request, chance: Chance) -> tuple[Grid, tuple[Cell, ...]]:
    """A full grid, and the cells to erase first."""
    for tries in range(_FILLING_TRIES):
        if request.signs:
            if grid := random_grid(request.height, request.width, chance, request.rules):
                pairs = chance.shuffled(pairs_of(grid.height, grid.width))[: request.cells // _CELLS_A_SIGN]
                return grid.with_signs([((a, b), "same" if grid[a] == grid[b] else "differ") for a, b in pairs]), ()
        elif request.tier == 3 and tries < _TRAP_TRIES:
            if found := grid_with_trap(request.height, request.width, chance):
                return found
        elif grid := random_grid(request.height, request.width, chance):
            return grid, ()
    raise UsageError("none-in-shape", "Found no {request}; choose a shape nearer to a square.", request=request.name)


def _carve(solution: Grid, order: Sequence[Cell], request: _Request) -> list[Cell]:
    """Erase, in order, each cell that the remaining clues still force."""
    tier = request.tier or (2 if request.blanks is None else 4)
    enough = None if request.tier else request.blanks
    clues, erased = Board(solution), []
    for cell in order:
        clues.erase(cell)
        if _is_forced(clues, cell, solution[cell], tier, request.rules):
            erased.append(cell)
            if len(erased) == enough:
                break
        else:
            clues.place(cell, solution[cell])
    return erased


def _is_forced(clues: Board, cell: Cell, value: str, tier: int, rules: Rules) -> bool:
    known = clues.copy()
    known.deduce(min(tier, rules.line_tier), until=cell)
    if known[cell] != BLANK or tier < 4:
        return known[cell] != BLANK
    trial = known.supposing(cell, OTHER[value])
    return not trial.deduce(rules.line_tier) and trial.visits <= _LINES_IN_A_CHAIN


def _with_fewer_signs(clues: Grid, tier: int, chance: Chance) -> Grid:
    """Take away the signs whose cells the line techniques fill without them, but leave enough to be a Tango."""
    for sign in chance.shuffled(clues.signs):
        fewer = clues.with_signs(other for other in clues.signs if other != sign)
        board = Board(fewer)
        board.deduce(min(tier, REPEATS.line_tier))
        if len(fewer.signs) >= _FEWEST_SIGNS and all(board[cell] != BLANK for cell in sign.cells):
            clues = fewer
    return clues


def _put_back(solution: Grid, erased: list[Cell], request: _Request) -> list[Cell]:
    """Come down to the number of blanks asked for, restoring only clues that leave the puzzle as hard as it was."""
    assert request.blanks is not None
    for cell in erased[::-1]:
        if len(erased) <= request.blanks:
            break
        fewer = [other for other in erased if other != cell]
        if not request.tier or request.tier == 1 or not _finishes(solution.without(fewer), request.tier - 1):
            erased = fewer
    return erased


def _finishes(clues: Grid, tier: int) -> bool:
    board = Board(clues)
    return board.deduce(min(tier, USUAL.for_grid(clues).line_tier)) and board.is_full
