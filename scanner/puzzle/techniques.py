"""Single deductions within a line (tiers 1 to 3), each with the cells that force it and a sentence that explains it.

`Board.deduce` reaches the same cells much faster, and keeps no reasons.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from scanner.puzzle.board import Board
from scanner.puzzle.grid import OTHER, Cell, cell_name, cell_names, wall_name
from scanner.puzzle.laws import COLUMNS, ROWS, SIDE_NAMES, cell_at, quota
from scanner.puzzle.lines import (
    Masks,
    beside_pairs,
    complete,
    complete_unlike,
    opposite_pairs,
    positions,
    possible_twins,
)
from scanner.puzzle.rules import Rules
from scanner.puzzle.symbols import Symbols, number


@dataclass(frozen=True)
class Hint:
    """`cell` must hold `value` ("0" or "1"), by a technique of some tier (1 to 4), `because` of these filled cells."""

    cell: Cell
    value: str
    technique: str
    because: tuple[Cell, ...]
    message: str
    tier: int


@dataclass(frozen=True)
class Line:
    """One row or column as it stands, with the finished lines that it could still come to equal."""

    side: int
    index: int
    length: int
    masks: Masks
    twins: dict[int, int]  # mask of 1s → index
    signs: Masks | None = None

    @property
    def name(self) -> str:
        return f"{SIDE_NAMES[self.side]} {self.index + 1}"

    @property
    def filled(self) -> int:
        return self.masks[0] | self.masks[1]

    @property
    def blanks(self) -> int:
        return (1 << self.length) - 1 ^ self.filled

    @property
    def twin_names(self) -> str:
        return " or ".join(f"{SIDE_NAMES[self.side]} {index + 1}" for index in self.twins.values())

    @property
    def twin_cells(self) -> tuple[Cell, ...]:
        return tuple(cell_at(self.side, twin, at) for twin in self.twins.values() for at in range(self.length))

    def cell(self, position: int) -> Cell:
        return cell_at(self.side, self.index, position)

    def cells(self, mask: int) -> tuple[Cell, ...]:
        return tuple(map(self.cell, positions(mask)))

    def holding(self, value: str) -> int:
        return self.masks[int(value)]

    def gains(self, forced: Masks | None) -> Iterator[tuple[int, str]]:
        """The position and value of each blank that a line rule filled."""
        if forced:
            for position in positions((forced[0] | forced[1]) & self.blanks):
                yield position, str(forced[1] >> position & 1)


def lines_of(board: Board, rules: Rules) -> list[Line]:
    """The board's rows, then its columns."""
    lines = []
    for side in (ROWS, COLUMNS):
        count = len(board.ones[side])
        full = [] if rules.allow_duplicates else [index for index in range(count) if not board.blanks_in(side, index)]
        for index in range(count):
            masks = board.masks(side, index)
            others = {board.ones[side][other]: other for other in full if other != index}
            twins = {ones: others[ones] for ones in possible_twins(*masks, list(others))}
            lines.append(Line(side, index, board.lengths[side], masks, twins, board.signs[side][index]))
    return lines


def doublet_sandwich(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`00.` and `.00` become `001` and `100`; `0.0` becomes `010`."""
    for seen in "01":
        for position in positions(beside_pairs(line.holding(seen)) & line.blanks):
            pairs = (0b011 << position >> 2, 0b110 << position, 0b101 << position >> 1)
            pair = next(pair for pair in pairs if (pair & line.holding(seen)).bit_count() == 2)
            cell, because, value = line.cell(position), line.cells(pair), OTHER[seen]
            message = (
                f"{cell_name(cell)} is {'between' if pair == pairs[2] else 'next to'} {symbols.count(2, seen)} "
                f"({cell_names(because)}). Three together are not allowed, so it is {symbols.one(value)}."
            )
            yield Hint(cell, value, "Doublet sandwich", because, message, 1)


def quota_completion(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0.0.10` holds its three 0s, so it becomes `010110`."""
    for seen in "01":
        if line.holding(seen).bit_count() == quota(line.length):
            for cell in line.cells(line.blanks):
                message = (
                    f"{line.name.title()} already has {symbols.count(quota(line.length), seen)}, all that it may hold, "
                    f"so {cell_name(cell)} is {symbols.one(OTHER[seen])}."
                )
                yield Hint(cell, OTHER[seen], "Quota completion", line.cells(line.holding(seen)), message, 1)


def sign_neighbour(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0=.` becomes `0=0`, and `0×.` becomes `0×1`."""
    for walls, sign in zip(line.signs or (), "=×", strict=False):
        for wall in positions(walls & (line.filled ^ line.filled >> 1)):
            known, blank = (wall, wall + 1) if line.filled >> wall & 1 else (wall + 1, wall)
            cell, seen = line.cell(blank), str(line.masks[1] >> known & 1)
            value, relation = (seen, "the same as") if sign == "=" else (OTHER[seen], "the opposite of")
            message = (
                f"The {sign} sign makes {cell_name(cell)} {relation} {cell_name(line.cell(known))}, "
                f"so it is {symbols.one(value)}."
            )
            yield Hint(cell, value, "Sign", (line.cell(known),), message, 1)


def equal_pair(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0.=.` becomes `01=1`."""
    for wall in positions(line.signs[0] & line.blanks & line.blanks >> 1 if line.signs else 0):
        pair = line.cells(0b11 << wall)
        for seen in "01":
            for beside in line.cells(line.holding(seen) & 0b1001 << wall >> 1):
                message = (
                    f"{cell_names(pair)} are the same, and next to {symbols.one(seen)} ({cell_name(beside)}). "
                    f"Three together are not allowed, so {cell_name(pair[0])} is {symbols.one(OTHER[seen])}."
                )
                yield Hint(pair[0], OTHER[seen], "Equal pair", (beside,), message, 1)


def opposite_pair(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0.×.0..` has its third 0 in the pair, so it becomes `0.×.011`."""
    if not (line.signs and (paired := opposite_pairs(line.blanks, line.signs[1]))):
        return
    pairs = paired.bit_count() // 2
    for seen in "01":
        if line.holding(seen).bit_count() + pairs == quota(line.length):
            for cell in line.cells(line.blanks ^ paired):
                message = (
                    f"{line.name.title()} has room for {symbols.count(pairs, seen, more=True)}, and "
                    f"{'the × pair' if pairs == 1 else 'each × pair'} ({cell_names(line.cells(paired))}) takes one. "
                    f"So {cell_name(cell)} is {symbols.one(OTHER[seen])}."
                )
                yield Hint(cell, OTHER[seen], "Opposite pair", line.cells(line.holding(seen)), message, 1)


def line_completion(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0....0` becomes `01..10`: with its last 0 beside either end, three 1s would stand together."""
    for position, value in line.gains(complete(line.length, *line.masks, line.signs)):
        cell, wrong = line.cell(position), OTHER[value]
        room = quota(line.length) - line.holding(wrong).bit_count()
        if line.signs:
            trouble = f"With {symbols.one(wrong)} in {cell_name(cell)}, every way to fill the rest"
            trouble += " would break a sign, put three equal symbols together or hold too many of one."
        elif room == 1:
            trouble = f"If it went in {cell_name(cell)}, the other blanks would all be {symbols.plural(value)}"
            trouble += ", and three would stand together."
        else:
            trouble = f"If one of them went in {cell_name(cell)}, every way to fill the rest"
            trouble += " would put three equal symbols together."
        message = (
            f"{line.name.title()} has room for {symbols.count(room, wrong, more=True)}. {trouble} "
            f"So {cell_name(cell)} is {symbols.one(value)}."
        )
        yield Hint(cell, value, "Line completion", line.cells(line.filled), message, 2)


def duplication_trap(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0101..01` beside a finished `01011001` becomes `01010101`."""
    if line.twins:
        for position, value in line.gains(complete_unlike(line.length, *line.masks, list(line.twins), line.signs)):
            cell = line.cell(position)
            message = (
                f"With {symbols.one(OTHER[value])} in {cell_name(cell)}, {line.name} could only end up the same as "
                f"{line.twin_names}. No two {SIDE_NAMES[line.side]}s may be the same, so it is {symbols.one(value)}."
            )
            yield Hint(cell, value, "Duplication trap", line.cells(line.filled) + line.twin_cells, message, 3)


Technique = Callable[[Line, Symbols], Iterator[Hint]]
EASIEST_FIRST: tuple[Technique, ...] = (
    sign_neighbour,
    doublet_sandwich,
    quota_completion,
    equal_pair,
    opposite_pair,
    line_completion,
    duplication_trap,
)


def dead_end(line: Line, symbols: Symbols) -> tuple[str, tuple[Cell, ...]] | None:
    """Why the line cannot be finished, as the end of a sentence, and the cells at fault. None if it can be."""
    for value in "01":
        held = line.holding(value)
        if triplets := held & held >> 1 & held >> 2:
            cells = line.cells((triplets & -triplets) * 0b111)
            return f"{line.name} has {symbols.count(3, value)} together", cells
        if held.bit_count() > quota(line.length):
            what = symbols.count(held.bit_count(), value)
            return f"{line.name} has {what} and may hold {number(quota(line.length))}", line.cells(held)
    for walls, sign, others in zip(line.signs or (), "=×", (line.masks[::-1], line.masks), strict=False):
        if broken := walls & (line.masks[0] & others[0] >> 1 | line.masks[1] & others[1] >> 1):
            cells = line.cells((broken & -broken) * 0b11)
            return f"the {sign} sign {wall_name((cells[0], cells[1]))} is broken", cells
    if not complete(line.length, *line.masks, line.signs):
        broken_sign = "a broken sign, " if line.signs else ""
        reason = f"{line.name} cannot be finished without {broken_sign}three equal symbols together or too many of one"
        return reason, line.cells(line.filled)
    if line.twins and not complete_unlike(line.length, *line.masks, list(line.twins), line.signs):
        reason = f"{line.name} {'can only end up' if line.blanks else 'is'} the same as {line.twin_names}"
        return reason, line.cells(line.filled) + line.twin_cells
    return None
