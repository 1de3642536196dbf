"""The easiest next move from a player's position, and the walk from there to the end."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from scanner.messages import Message, joined, say
from scanner.puzzle.board import Board
from scanner.puzzle.chains import shortest_chain
from scanner.puzzle.checking import check
from scanner.puzzle.doubts import Asked, Doubt, deciding
from scanner.puzzle.grid import Cell, Grid, GridLike, cell_name
from scanner.puzzle.rules import USUAL, Rules
from scanner.puzzle.solver import find_solutions
from scanner.puzzle.symbols import Symbols, symbols_of
from scanner.puzzle.techniques import EASIEST_FIRST, Hint, lines_of
from scanner.puzzle.verdict import Verdict


@dataclass(frozen=True)
class Advice:
    """What to tell the player, in order: a `warning` if something is wrong, the `hints`, and why they end."""

    verdict: Verdict
    warning: Message | None
    hints: tuple[Hint, ...]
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
    strict: bool = False,
    allow_duplicates: bool = False,
    style: str | Symbols | None = None,
    doubtful: Iterable[Cell] = (),
    hidden: Iterable[Cell] = (),
    doubts: Iterable[Doubt] = (),
) -> Advice:
    """The easiest next move and its reason, or with `all` every move to the end. The rest is as for `check`.

    Hints go on from the grid with its known mistakes erased. Where it is wrong and no entry can be blamed for sure,
    there are none, since they might build on the slip.
    """
    unsure: dict[str, Any] = dict(doubtful=doubtful, hidden=hidden, doubts=doubts)
    verdict = check(grid, clues, strict=strict, allow_duplicates=allow_duplicates, style=style, **unsure)
    return advice_from(verdict, Rules(strict, allow_duplicates), style, all=all)


def advice_from(verdict: Verdict, asked: Rules, style: str | Symbols | None, *, all: bool) -> Advice:
    """Where the verdict has to be told, the advice is no more certain than that."""
    warning, hints, ending = _advised(verdict, style, all)
    cells = {cell for move in hints for cell in (move.cell, *move.because)}
    wanted: Asked = "moves" if hints and verdict.ok else "marks"
    doubts = deciding(verdict.doubts, wanted, verdict.grid, verdict.clues or verdict.grid, asked, cells)
    return Advice(verdict, warning, hints, ending, doubts)


def _advised(
    verdict: Verdict, style: str | Symbols | None, all: bool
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
    hints = tuple(islice(walk(position, rules, style, verdict.hidden), None if all else 1))
    if unseen := next((move for move in hints if move.cell in verdict.hidden), None):
        ending = say(
            "hints-end-hidden",
            "The next move would be at {cell}, which cannot be seen. Say what is there first.",
            cell=cell_name(unseen.cell),
        )
        return warning, hints[: hints.index(unseen)], ending
    reached = position.replace({move.cell: move.value for move in hints})
    return warning, hints, _ending(reached, rules) if all or not hints else None


def walk(
    grid: Grid, rules: Rules = USUAL, style: str | Symbols | None = None, hidden: Collection[Cell] = ()
) -> Iterator[Hint]:
    """One move after another, each the easiest there is, while the techniques last. The grid must be completable.

    A move in a `hidden` cell waits for as long as a line offers another.
    """
    board, symbols, rules = Board(grid), symbols_of(style), rules.for_grid(grid)
    while not board.is_full:
        lines = [line for line in lines_of(board, rules) if line.blanks]
        lines.sort(key=lambda line: line.blanks.bit_count())  # a fuller line is easier to think through
        moves = (move for technique in EASIEST_FIRST for line in lines for move in technique(line, symbols))
        move = first = next(moves, None)
        if first and first.cell in hidden:
            move = next((other for other in moves if other.cell not in hidden), first)
        if not move:
            board.stale = [set(), set()]
            if not (move := shortest_chain(board, rules, symbols)):
                return
        yield move
        board.place(move.cell, move.value)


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
