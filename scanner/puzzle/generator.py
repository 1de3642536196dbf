"""New puzzles: fill a grid at random, then take clues away for as long as the techniques can still put them back.

A puzzle that deduction alone finishes has exactly one solution, so no search for a second one is needed.
"""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from scanner.errors import UsageError
from scanner.messages import Message, say
from scanner.puzzle.board import Board
from scanner.puzzle.chance import Chance
from scanner.puzzle.effort import harder_than
from scanner.puzzle.filling import grid_with_trap, random_grid
from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid, GridLike, as_grid
from scanner.puzzle.practice import Exercise, exercise
from scanner.puzzle.rating import DIFFICULTIES, rate
from scanner.puzzle.request import Request, Size, request_for
from scanner.puzzle.rules import REPEATS, Rules
from scanner.puzzle.signs import pairs_of
from scanner.puzzle.symmetry import canonical

# Even on small grids about one try in ten comes out expert, so a request that can be met is not refused by bad luck.
_TRIES = 400
# A number of blanks may be out of reach at any size, and a try costs about the square of the number of cells.
_WORK_FOR_BLANKS, _FEWEST_TRIES = 400_000, 8
_FILLING_TRIES = 300
_CELLS_TO_CHOOSE_FROM = 3000  # in all the puzzles of a sample: for the best exercise, or for the efforts in reach
_TRAP_TRIES = 10  # narrow grids resist a built trap, and are full of natural ones
_LINES_IN_A_CHAIN = 20  # lines looked at before a supposition fails: more would be past a person with a pencil
_CELLS_A_SIGN, _FEWEST_SIGNS = 4, 4  # published 6×6 boards have four to ten
_TRIES_BEFORE_REACH, _EASED_FOR_REACH = 3, 4
_EASED_TO = 0.9  # of the highest effort asked for, at the least: no more clues are put back than it takes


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
    effort: tuple[int, int] | None = None,
    allow_duplicates: bool = False,
    exclude: Iterable[GridLike] = (),
) -> Generated:
    """A puzzle with exactly one solution that needs no guessing.

    `signs` makes it a Tango, which may repeat lines; `allow_duplicates` lets any puzzle do so. `size` is a side or
    (rows, columns): 10, or 6 with signs. `difficulty` is "easy", "medium", "hard" or "expert"; left out, it is medium
    at most, or whatever the number of `blanks` or the `effort` (lowest, highest) takes. `full` gives a complete grid
    instead, and `technique` one that needs that technique at once and often. It is none of the grids in `exclude`, in
    any symmetry. The same `seed` gives the same puzzle everywhere. Raises UsageError for a request that cannot be met.
    """
    asked = dict(blanks=blanks, full=full, signs=signs, technique=technique, effort=effort)
    return next(
        generate_many(1, size, difficulty, seed=seed, exclude=exclude, allow_duplicates=allow_duplicates, **asked)
    )


def generate_many(
    count: int,
    size: Size | None = None,
    difficulty: str | None = None,
    *,
    seed: int | str | None = None,
    exclude: Iterable[GridLike] = (),
    **asked: Any,
) -> Iterator[Generated]:
    """As `generate`, one by one, no two equal under the sixteen symmetries. A longer batch starts with the shorter.

    A malformed request is refused at the call; one that runs out of new puzzles, when it does.
    """
    if not isinstance(count, int) or count < 1:
        raise UsageError("count-range", "The count is {count!r}; ask for at least one puzzle.", count=count)
    request = request_for(size, difficulty, **asked)
    excluded = {canonical(as_grid(grid)) for grid in exclude}
    return _batch(request, count, Chance(secrets.token_hex() if seed is None else str(seed)), excluded)


def _batch(request: Request, count: int, chance: Chance, excluded: set[Grid]) -> Iterator[Generated]:
    """An excluded puzzle is a find like any other, but for being left out: a seed that was used before carries on."""
    seen: set[Grid] = set()
    made = 0
    attempt = _for_practice if request.technique else partial(_for_effort, Counter()) if request.effort else _attempt
    while made < count:
        for tries in range(_tries(request)):
            if request.effort and not seen and tries == _TRIES_BEFORE_REACH and not _is_in_reach(request):
                raise UsageError(_none_found(request))
            if (puzzle := attempt(request, chance)) and (form := canonical(puzzle.clues)) not in seen:
                seen.add(form)
                if form not in excluded:
                    made += 1
                    yield puzzle
                break
        else:
            if made:
                raise UsageError(
                    "no-new-found",
                    "Found no new {request} after the first {count}; ask for fewer, or a larger size.",
                    request=request.name,
                    count=made,
                )
            if seen:
                raise UsageError(
                    "all-excluded", "Every {request} found was excluded; try a larger size.", request=request.name
                )
            raise UsageError(_none_found(request))


def _tries(request: Request) -> int:
    if request.technique:
        return _FEWEST_TRIES
    return min(_TRIES, max(_FEWEST_TRIES, _WORK_FOR_BLANKS // request.cells**2)) if request.blanks else _TRIES


def _none_found(request: Request) -> Message:
    name = request.name
    if request.effort and (reach := _reach(request)):
        facts = dict(request=name, low=request.effort[0], high=request.effort[1], least=reach[0], most=reach[1])
        if _is_in_reach(request):
            return say(
                "effort-too-narrow", "Found no {request} of effort {low}-{high}; ask for a wider range.", **facts
            )
        return say(
            "effort-out-of-reach",
            "Found no {request} of effort {low}-{high}; ask for a range within about {least}-{most}.",
            **facts,
        )
    if not request.blanks:
        return say("none-in-size", "Found no {request}; try a larger size or another difficulty.", request=name)
    if 2 * request.blanks > request.cells:
        return say("none-so-open", "Found no {request}; try fewer blanks or another difficulty.", request=name)
    return say("none-so-full", "Found no {request}; try more blanks or another difficulty.", request=name)


def _for_practice(request: Request, chance: Chance) -> Generated | None:
    """The first good exercise, or else the best of a number."""
    assert request.technique
    best, chosen = Exercise(1, 0), None
    for _ in range(_CELLS_TO_CHOOSE_FROM // request.cells):
        if puzzle := _attempt(request, chance):
            quality, clues = exercise(puzzle.clues, request.technique, request.rules)
            if quality > best:
                best, chosen = quality, replace(puzzle, clues=clues, effort=rate(clues, request.rules).effort)
            if best.is_good:
                break
    return chosen


def _for_effort(falls_short: Counter[Request], request: Request, chance: Chance) -> Generated | None:
    """By the lowest tier that happens to give enough. One that has fallen short many times running is given up."""
    assert request.effort
    (low, high), (*lower, highest) = request.effort, _by_tier(request)
    for tiered in (*(each for each in lower if falls_short[each] < _FEWEST_TRIES), highest):
        falls_short[tiered] += 1
        if (made := _attempt(tiered, chance)) and (made.effort or 0) >= low:
            falls_short[tiered] = 0
            made = _eased(made, max(low, _EASED_TO * high), high, request.rules, chance)
            if (made.effort or 0) <= high:
                return made
    return None


def _by_tier(request: Request) -> list[Request]:
    tiers = [request.tier] if request.tier else [*range(1, request.rules.line_tier + 1), 4]
    return [replace(request, tier=tier) for tier in tiers]


def _eased(made: Generated, low: float, high: int, rules: Rules, chance: Chance) -> Generated:
    """Put clues back until the effort is down to `high`, but none that would take it under `low` or lower the tier."""
    waiting = [chance.shuffled(Board(made.clues).blanks())]
    while waiting and (made.effort or 0) > high:
        cells = waiting.pop()
        clues = made.clues.replace({cell: made.solution[cell] for cell in cells})
        difficulty, effort = rate(clues, rules)
        if difficulty == made.difficulty and (effort or 0) >= low:
            made = replace(made, clues=clues, effort=effort)
        elif half := len(cells) // 2:
            waiting += cells[half:], cells[:half]
    return made


@lru_cache(maxsize=8)
def _reach(request: Request) -> tuple[int, int] | None:
    """The least and the most effort in a sample of such puzzles, which is the same every time."""
    for tiered in reversed(_by_tier(request)):
        chance = Chance("reach")
        attempts = filter(None, (_attempt(tiered, chance) for _ in range(_TRIES)))
        if sample := list(islice(attempts, _CELLS_TO_CHOOSE_FROM // request.cells)):
            eased = (_eased(made, 1, 1, request.rules, chance).effort or 0 for made in sample[:_EASED_FOR_REACH])
            return min(eased) if request.tier else 1, max(made.effort or 0 for made in sample)
    return None


def _is_in_reach(request: Request) -> bool:
    reach = _reach(request)
    return bool(request.effort and reach and request.effort[0] <= reach[1] and reach[0] <= request.effort[1])


def _attempt(request: Request, chance: Chance) -> Generated | None:
    solution, trap = _solution(request, chance)
    if request.blanks == 0:
        return Generated(solution, solution, duplicates_allowed=request.rules.allow_duplicates)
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
    made = Generated(clues, solution, *rate(clues, request.rules), request.rules.allow_duplicates)
    return made if made.difficulty and request.tier in (None, DIFFICULTIES.index(made.difficulty) + 1) else None


def _solution(request: Request, chance: Chance) -> tuple[Grid, tuple[Cell, ...]]:
    """A full grid, and the cells to erase first."""
    for tries in range(_FILLING_TRIES):
        if request.signs:
            if grid := random_grid(request.height, request.width, chance, request.rules):
                pairs = chance.shuffled(pairs_of(grid.height, grid.width))[: request.cells // _CELLS_A_SIGN]
                return grid.with_signs([((a, b), "same" if grid[a] == grid[b] else "differ") for a, b in pairs]), ()
        elif request.tier == 3 and tries < _TRAP_TRIES:
            if found := grid_with_trap(request.height, request.width, chance):
                return found
        elif grid := random_grid(request.height, request.width, chance, request.rules):
            return grid, ()
    raise UsageError("none-in-shape", "Found no {request}; choose a shape nearer to a square.", request=request.name)


def _carve(solution: Grid, order: Sequence[Cell], request: Request) -> list[Cell]:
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


def _put_back(solution: Grid, erased: list[Cell], request: Request) -> list[Cell]:
    """Come down to the number of blanks asked for, restoring only clues that leave the puzzle as hard as it was."""
    assert request.blanks is not None
    for cell in erased[::-1]:
        if len(erased) <= request.blanks:
            break
        fewer = [other for other in erased if other != cell]
        if (
            not request.tier
            or request.tier == 1
            or not _finishes(solution.without(fewer), min(request.tier - 1, request.rules.line_tier))
        ):
            erased = fewer
    return erased


def _finishes(clues: Grid, tier: int) -> bool:
    board = Board(clues)
    return board.deduce(tier) and board.is_full
