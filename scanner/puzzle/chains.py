"""Tier 4: suppose a symbol, and follow tiers 1 to 3 until a law breaks. One supposition, never nested."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from scanner.messages import Message, say
from scanner.puzzle.board import Board
from scanner.puzzle.grid import BLANK, OTHER, Cell, cell_name, cell_names
from scanner.puzzle.laws import ROWS, quota
from scanner.puzzle.lines import complete, complete_unlike
from scanner.puzzle.rules import Rules
from scanner.puzzle.symbols import Symbols
from scanner.puzzle.techniques import EASIEST_FIRST, Hint, Line, lines_of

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
    ending: Message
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
    steps = [
        say(
            "chain-step",
            "{cell} is {symbol} ({technique})",
            cell=cell_name(step.cell),
            symbol=symbols[step.value],
            technique=step.name,
        )
        for step in best.steps
    ]
    message = say(
        "hint-chain",
        "Suppose {cell} is {wrong}. Then {steps:semicolon}. {dead_end} So {cell} is {symbol}.",
        cell=name,
        wrong=symbols[best.supposed],
        steps=steps,
        dead_end=best.ending,
        symbol=symbols[value],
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
        endings = [ending for line in lines if (ending := _dead_end(line, symbols))]
        if endings:
            chains = (_trace_back(cell, value, steps, *ending) for ending in endings)
            return min(chains, key=lambda chain: len(chain.steps))
        for step in [step for technique in EASIEST_FIRST for line in lines for step in technique(line, symbols)]:
            if step.cell not in steps:
                steps[step.cell] = step
                trial.place(step.cell, step.value)
    return None


def _dead_end(line: Line, symbols: Symbols) -> tuple[Message, tuple[Cell, ...]] | None:
    """Why the line cannot be finished, and the cells at fault. None if it can be."""
    for value in "01":
        held = line.holding(value)
        if triplets := held & held >> 1 & held >> 2:
            why = say(
                "chain-triplet",
                "But now {line} has three {symbol:plural} together.",
                line=line.name,
                symbol=symbols[value],
            )
            return why, line.cells((triplets & -triplets) * 0b111)
        if held.bit_count() > quota(line.length):
            why = say(
                "chain-balance",
                "But now {line} has {count:words} {symbol:plural} and may hold {most:words}.",
                line=line.name,
                count=held.bit_count(),
                symbol=symbols[value],
                most=quota(line.length),
            )
            return why, line.cells(held)
    for walls, sign, others in zip(line.signs or (), "=×", (line.masks[::-1], line.masks), strict=False):
        if broken := walls & (line.masks[0] & others[0] >> 1 | line.masks[1] & others[1] >> 1):
            cells = line.cells((broken & -broken) * 0b11)
            why = say(
                "chain-sign", "But now the {sign} sign between {cells} is broken.", sign=sign, cells=cell_names(cells)
            )
            return why, cells
    if not complete(line.length, *line.masks, line.signs):
        if line.signs:
            why = say(
                "chain-line-signs",
                "But now {line} cannot be finished without a broken sign, "
                "three equal symbols together or too many of one.",
                line=line.name,
            )
        else:
            why = say(
                "chain-line",
                "But now {line} cannot be finished without three equal symbols together or too many of one.",
                line=line.name,
            )
        return why, line.cells(line.filled)
    if line.twins and not complete_unlike(line.length, *line.masks, list(line.twins), line.signs):
        facts = dict(line=line.name, twins=line.twin_names)
        if line.blanks:
            why = say("chain-will-repeat", "But now {line} can only end up the same as {twins:or}.", **facts)
        else:
            why = say("chain-repeats", "But now {line} is the same as {twins:or}.", **facts)
        return why, line.cells(line.filled) + line.twin_cells
    return None


def _trace_back(cell: Cell, value: str, steps: dict[Cell, Hint], ending: Message, at_fault: tuple[Cell, ...]) -> _Chain:
    used = set(at_fault)
    for step in reversed(steps.values()):
        if step.cell in used:
            used.update(step.because)
    return _Chain(cell, value, [step for step in steps.values() if step.cell in used], ending, used)
