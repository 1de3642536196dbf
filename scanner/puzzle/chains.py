"""Tier 4: suppose a symbol, and follow tiers 1 to 3 until a law breaks. One supposition, never nested."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from scanner.messages import Message, say
from scanner.puzzle.board import Board
from scanner.puzzle.grid import BLANK, OTHER, Cell, cell_name, cell_words, cells_in_words
from scanner.puzzle.laws import ROWS, LineId, quota
from scanner.puzzle.lines import complete
from scanner.puzzle.moves import Consequence, Hint
from scanner.puzzle.rules import Rules
from scanner.puzzle.symbols import Symbols
from scanner.puzzle.techniques import Line, lines_of, moves_in

_Forced = dict[Cell, tuple[str, list[Line]]]  # each cell's value, and the lines that forced it as they then stood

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
class Chain:
    """From a supposed symbol through its steps to a dead end in `line`."""

    cell: Cell
    supposed: str
    steps: list[Hint]
    line: LineId
    ending: Message
    broken: tuple[Cell, ...]
    cells_used: set[Cell]


def shortest_chain(board: Board, rules: Rules, symbols: Symbols) -> Hint | None:
    """The supposition refuted in the fewest steps, on a board where tiers 1 to 3 have nothing left to give."""
    best: Chain | None = None
    for cell, value in refuted(board, rules.line_tier):
        # A chain has a step from every wave but the last, so more waves than the best has steps cannot beat it.
        waves = len(best.steps) if best else board.lengths[0] * board.lengths[1]
        chain = follow(board, cell, value, waves, rules, symbols)
        if chain and (not best or len(chain.steps) < len(best.steps)):
            best = chain
    if not best:
        return None
    name, value = cell_words(best.cell), OTHER[best.supposed]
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
    followed = tuple(Consequence(step.cell, step.value, step.technique) for step in best.steps)
    return Hint(
        best.cell, value, technique, because, message, 4, LineId("row", best.cell[0]), (), followed, best.broken
    )


def follow(board: Board, cell: Cell, value: str, waves: int, rules: Rules, symbols: Symbols) -> Chain | None:
    """Deduce in waves, so that the nearest dead end is met first, and keep only the steps that lead to it."""
    trial = board.supposing(cell, value)
    forced: _Forced = {}
    for _ in range(waves):
        changed, trial.stale = trial.stale, [set(), set()]
        lines = lines_of(trial, rules, changed)
        chains = []
        for line in lines:
            if dead_end := _dead_end(line, symbols):
                steps, used = _trace_back(forced, dead_end[1], symbols)
                chains.append(Chain(cell, value, steps, line.id, *dead_end, used))
        if chains:
            return min(chains, key=lambda chain: len(chain.steps))
        wave: _Forced = {}
        for tier in (1, 3):  # where a row and a column disagree, the easier move is made
            for line in lines:
                for position, symbol in line.gains(line.deduced(tier)):
                    agreed, forcing = wave.setdefault(line.cell(position), (symbol, []))
                    if symbol == agreed and line not in forcing:
                        forcing.append(line)
        for step, (symbol, _) in wave.items():
            trial.place(step, symbol)
        forced |= wave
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
                "chain-sign",
                "But now the {sign} sign between {cells} is broken.",
                sign=sign,
                cells=cells_in_words(cells),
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
    if line.twins and not line.deduced(3):
        facts = dict(line=line.name, twins=line.twin_names)
        if line.blanks:
            why = say("chain-will-repeat", "But now {line} can only end up the same as {twins:or}.", **facts)
        else:
            why = say("chain-repeats", "But now {line} is the same as {twins:or}.", **facts)
        return why, line.cells(line.filled) + line.twin_cells
    return None


def _trace_back(forced: _Forced, at_fault: tuple[Cell, ...], symbols: Symbols) -> tuple[list[Hint], set[Cell]]:
    """The steps that lead to a fault, and all the cells that they rest on. Only these are put into words."""
    steps, used = [], set(at_fault)
    for cell, (_, lines) in reversed(forced.items()):
        if cell in used:
            steps.append(next(move for move in moves_in(lines, symbols) if move.cell == cell))
            used.update(steps[-1].because)
    return steps[::-1], used
