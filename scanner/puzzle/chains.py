"""Tier 4: suppose a symbol, and follow tiers 1 to 3 until a law breaks. One supposition, never nested."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from scanner.puzzle.board import Board
from scanner.puzzle.grid import BLANK, OTHER, Cell, cell_name
from scanner.puzzle.laws import ROWS
from scanner.puzzle.rules import Rules
from scanner.puzzle.symbols import Symbols
from scanner.puzzle.techniques import EASIEST_FIRST, Hint, dead_end, lines_of

_CORNER_STEPS = 4  # enough to go once round a rectangle


def refuted(board: Board, tier: int, visits: float = math.inf) -> Iterator[tuple[Cell, str]]:
    """Each supposition that breaks a law. The work is added to `board.visits`, and stops when that passes `visits`."""
    # Whatever follows from a harmless supposition is harmless too, and need not be tried.
    harmless = [board.zeros[ROWS][:], board.ones[ROWS][:]]
    for cell in list(board.blanks()):
        if board.visits > visits:
            return
        for value in "01":
            if board[cell] == BLANK and not harmless[int(value)][cell[0]] >> cell[1] & 1:
                trial = board.supposing(cell, value)
                survives = trial.deduce(tier)
                board.visits += trial.visits
                if not survives:
                    yield cell, value
                    continue
                for known, found in zip(harmless, (trial.zeros[ROWS], trial.ones[ROWS]), strict=True):
                    known[:] = map(int.__or__, known, found)


@dataclass(frozen=True)
class _Chain:
    cell: Cell
    supposed: str
    steps: list[Hint]
    ending: str
    cells_used: set[Cell]


def shortest_chain(board: Board, rules: Rules, symbols: Symbols) -> Hint | None:
    """The supposition refuted in the fewest steps, on a board where tiers 1 to 3 have nothing left to give."""
    best: _Chain | None = None
    for cell, value in refuted(board, rules.line_tier):
        # A chain has a step from every wave but the last, so more waves than the best has steps cannot beat it.
        waves = len(best.steps) if best else board.lengths[0] * board.lengths[1]
        chain = _follow(board, cell, value, waves, rules, symbols)
        if chain and (not best or len(chain.steps) < len(best.steps)):
            best = chain
    if not best:
        return None
    name, value = cell_name(best.cell), OTHER[best.supposed]
    steps = "; ".join(
        f"{cell_name(step.cell)} is {symbols.one(step.value)} ({step.technique.lower()})" for step in best.steps
    )
    message = (
        f"Suppose {name} is {symbols.one(best.supposed)}. Then {steps}. But now {best.ending}. "
        f"So {name} is {symbols.one(value)}."
    )
    because = tuple(sorted(cell for cell in best.cells_used if board[cell] != BLANK))
    technique = "Triplet avoidance corner" if len(best.steps) <= _CORNER_STEPS else "Longer chain"
    return Hint(best.cell, value, technique, because, message, 4)


def _follow(board: Board, cell: Cell, value: str, waves: int, rules: Rules, symbols: Symbols) -> _Chain | None:
    """Deduce in waves, so that the nearest dead end is met first, and keep only the steps that lead to it."""
    trial = board.supposing(cell, value)
    steps: dict[Cell, Hint] = {}
    for _ in range(waves):
        changed, trial.stale = trial.stale, [set(), set()]
        lines = [line for line in lines_of(trial, rules) if line.twins or line.index in changed[line.side]]
        endings = [ending for line in lines if (ending := dead_end(line, symbols))]
        if endings:
            chains = (_trace_back(cell, value, steps, *ending) for ending in endings)
            return min(chains, key=lambda chain: len(chain.steps))
        for step in [step for technique in EASIEST_FIRST for line in lines for step in technique(line, symbols)]:
            if step.cell not in steps:
                steps[step.cell] = step
                trial.place(step.cell, step.value)
    return None


def _trace_back(cell: Cell, value: str, steps: dict[Cell, Hint], ending: str, at_fault: tuple[Cell, ...]) -> _Chain:
    used = set(at_fault)
    for step in reversed(steps.values()):
        if step.cell in used:
            used.update(step.because)
    return _Chain(cell, value, [step for step in steps.values() if step.cell in used], ending, used)
