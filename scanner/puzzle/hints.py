"""The easiest next move from a player's position, and the walk from there to the end."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, get_args

from scanner.errors import UsageError
from scanner.messages import Message, joined, say
from scanner.puzzle.board import Board
from scanner.puzzle.chains import shortest_chain
from scanner.puzzle.checking import check
from scanner.puzzle.doubts import Asked, Doubt, deciding
from scanner.puzzle.grid import Cell, Grid, GridLike, cell_words
from scanner.puzzle.moves import Hint, Nudge, Step
from scanner.puzzle.rules import USUAL, Rules
from scanner.puzzle.solver import find_solutions
from scanner.puzzle.symbols import Symbols, symbols_of
from scanner.puzzle.techniques import lines_of, moves_in
from scanner.puzzle.verdict import Verdict


@dataclass(frozen=True)
class Advice:
    """What to tell the player, in order: a `warning` if something is wrong, the `hints`, and why they end."""

    verdict: Verdict
    warning: Message | None
    hints: tuple[Hint | Nudge, ...]
    ending: Message | None
    deciding: tuple[Doubt, ...]

    @property
    def certain(self) -> bool:
        return self.verdict.completable is not None and not self.deciding

    def __str__(self) -> str:
        moves = (move.titled for move in self.hints)
        return "\n".join(filter(None, (self.warning, *moves, self.ending)))


def hint(
    grid: GridLike,
    clues: GridLike | None = None,
    *,
    all: bool = False,
    step: Step = "what",
    last: Cell | None = None,
    strict: bool = False,
    allow_duplicates: bool = False,
    style: str | Symbols | None = None,
    doubtful: Iterable[Cell] = (),
    hidden: Iterable[Cell] = (),
    doubts: Iterable[Doubt] = (),
) -> Advice:
    """The easiest next move and its reason, or with `all` every move to the end. The rest is as for `check`.

    The `step` "where" tells only the line to look at, and "how" the technique too. Among equally easy moves, one in
    line with the player's `last` comes first.

    Hints go on from the grid with its known mistakes erased. Where it is wrong and no entry can be blamed for sure,
    there are none, since they might build on the slip.
    """
    check_step(step, all)
    unsure: dict[str, Any] = dict(doubtful=doubtful, hidden=hidden, doubts=doubts)
    verdict = check(grid, clues, strict=strict, allow_duplicates=allow_duplicates, style=style, **unsure)
    return advice_from(verdict, Rules(strict, allow_duplicates), style, all=all, step=step, last=last)


def check_step(step: Step, all: bool) -> None:
    if step not in get_args(Step):
        raise UsageError("step-unknown", "There is no step {step!r}; choose where, how or what.", step=step)
    if all and step != "what":
        raise UsageError(
            "step-with-all", "The list of all moves is always given in full; ask either for all moves or for a step."
        )


def advice_from(
    verdict: Verdict,
    asked: Rules,
    style: str | Symbols | None,
    *,
    all: bool,
    step: Step = "what",
    last: Cell | None = None,
) -> Advice:
    """Where the verdict has to be told, the advice is no more certain than that."""
    warning, hints, ending = _advised(verdict, style, all, last)
    cells = {cell for move in hints for cell in (move.cell, *move.because, *(each.cell for each in move.steps))}
    wanted: Asked = "moves" if hints and verdict.ok else "marks"
    doubts = deciding(verdict.doubts, wanted, verdict.grid, verdict.clues or verdict.grid, asked, cells)
    return Advice(verdict, warning, tuple(move.up_to(step) for move in hints), ending, doubts)


def _advised(
    verdict: Verdict, style: str | Symbols | None, all: bool, last: Cell | None
) -> tuple[Message | None, tuple[Hint, ...], Message | None]:
    warning = None if verdict.ok else joined(verdict.summary, *verdict.details)
    if verdict.ok and verdict.grid.is_full:
        return None, (), verdict.summary

    position, clues, rules = verdict.grid, verdict.clues, verdict.rules
    if not verdict.ok:
        position = position.replace({cell: clues[cell] for cell in verdict.mistakes} if clues else {})
        position = position.without(verdict.unsure)
    if not (verdict.completable if verdict.ok else find_solutions(position, rules, limit=1)):
        return warning or verdict.summary, (), say("no-hint-yet", "No hint can be trusted until that is settled.")
    if warning:
        warning = joined(warning, say("hints-skip-doubts", "The hints take the cells in question as empty."))
    hints = tuple(islice(walk(position, rules, style, verdict.hidden, last), None if all else 1))
    if unseen := next((move for move in hints if move.cell in verdict.hidden), None):
        ending = say(
            "hints-end-hidden",
            "The next move would be at {cell}, which cannot be seen. Say what is there first.",
            cell=cell_words(unseen.cell),
        )
        return warning, hints[: hints.index(unseen)], ending
    reached = position.replace({move.cell: move.value for move in hints})
    return warning, hints, _ending(reached, rules) if all or not hints else None


def walk(
    grid: Grid,
    rules: Rules = USUAL,
    style: str | Symbols | None = None,
    hidden: Collection[Cell] = (),
    last: Cell | None = None,
) -> Iterator[Hint]:
    """One move after another, each the easiest there is, while the techniques last. The grid must be completable.

    A person looks first along the lines of their `last` move, and then at the fullest.
    A move in a `hidden` cell waits for as long as a line offers another.
    """
    board, symbols, rules = Board(grid), symbols_of(style), rules.for_grid(grid)
    while not board.is_full:
        lines = [line for line in lines_of(board, rules) if line.blanks]
        lines.sort(key=lambda line: (not last or line.index != last[line.side], line.blanks.bit_count()))
        moves = moves_in(lines, symbols)
        move = first = next(moves, None)
        if first and first.cell in hidden:
            move = next((other for other in moves if other.cell not in hidden), first)
        if not move:
            board.stale = [set(), set()]
            if not (move := shortest_chain(board, rules, symbols)):
                return
        yield move
        board.place(move.cell, move.value)
        last = move.cell


def _ending(reached: Grid, rules: Rules) -> Message:
    if reached.is_full:
        return say("hints-complete", "That completes the grid.")
    if len(find_solutions(reached, rules) or ()) > 1:
        return say(
            "hints-end-ambiguous", "The techniques run out here: the grid can be completed in more than one way."
        )
    return say(
        "hints-end-guess",
        "The techniques run out here: going on would take a guess, or one supposition inside another.",
    )
