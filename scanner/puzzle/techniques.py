"""Single deductions within a line (tiers 1 to 3), each with the cells that force it and a sentence that explains it.

`Board.deduce` reaches the same cells much faster, and keeps no reasons.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from scanner.messages import Message, noun, say, say_n
from scanner.puzzle.board import Board
from scanner.puzzle.grid import OTHER, Cell, cell_name, cell_names
from scanner.puzzle.laws import COLUMNS, ROWS, cell_at, line_name, quota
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
from scanner.puzzle.symbols import Symbols

_NAMES = {
    "Sign": noun("technique-sign", "sign"),
    "Doublet sandwich": noun("technique-doublet", "doublet sandwich"),
    "Quota completion": noun("technique-quota", "quota completion"),
    "Equal pair": noun("technique-equal-pair", "equal pair"),
    "Opposite pair": noun("technique-opposite-pair", "opposite pair"),
    "Line completion": noun("technique-line", "line completion"),
    "Duplication trap": noun("technique-duplication", "duplication trap"),
    "Triplet avoidance corner": noun("technique-corner", "triplet avoidance corner"),
    "Longer chain": noun("technique-chain", "longer chain"),
}


@dataclass(frozen=True)
class Hint:
    """`cell` must hold `value` ("0" or "1"), by a technique of some tier (1 to 4), `because` of these filled cells."""

    cell: Cell
    value: str
    technique: str
    because: tuple[Cell, ...]
    message: Message
    tier: int

    @property
    def name(self) -> Message:
        """The technique within a sentence. `technique` itself is the same in every language."""
        return _NAMES[self.technique]

    @property
    def title(self) -> Message:
        return say("technique-title", "{technique!c}", technique=self.name)

    @property
    def titled(self) -> Message:
        return say("titled-hint", "{technique!c}: {hint}", technique=self.name, hint=self.message)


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
    def name(self) -> Message:
        return line_name(self.side, self.index)

    @property
    def filled(self) -> int:
        return self.masks[0] | self.masks[1]

    @property
    def blanks(self) -> int:
        return (1 << self.length) - 1 ^ self.filled

    @property
    def twin_names(self) -> list[Message]:
        return [line_name(self.side, index) for index in self.twins.values()]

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
            facts = dict(cell=cell_name(cell), seen=symbols[seen], pair=cell_names(because), symbol=symbols[value])
            if pair == pairs[2]:
                message = say(
                    "hint-between",
                    "{cell} is between two {seen:plural} ({pair}). Three together are not allowed, so it is {symbol}.",
                    **facts,
                )
            else:
                message = say(
                    "hint-beside",
                    "{cell} is next to two {seen:plural} ({pair}). Three together are not allowed, so it is {symbol}.",
                    **facts,
                )
            yield Hint(cell, value, "Doublet sandwich", because, message, 1)


def quota_completion(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0.0.10` holds its three 0s, so it becomes `010110`."""
    for seen in "01":
        if line.holding(seen).bit_count() == quota(line.length):
            for cell in line.cells(line.blanks):
                message = say_n(
                    "hint-quota",
                    "{line!c} already has one {seen:bare}, all that it may hold, so {cell} is {symbol}.",
                    "{line!c} already has {n:words} {seen:plural}, all that it may hold, so {cell} is {symbol}.",
                    quota(line.length),
                    line=line.name,
                    seen=symbols[seen],
                    cell=cell_name(cell),
                    symbol=symbols[OTHER[seen]],
                )
                yield Hint(cell, OTHER[seen], "Quota completion", line.cells(line.holding(seen)), message, 1)


def sign_neighbour(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0=.` becomes `0=0`, and `0×.` becomes `0×1`."""
    for walls, sign in zip(line.signs or (), "=×", strict=False):
        for wall in positions(walls & (line.filled ^ line.filled >> 1)):
            known, blank = (wall, wall + 1) if line.filled >> wall & 1 else (wall + 1, wall)
            cell, seen = line.cell(blank), str(line.masks[1] >> known & 1)
            value = seen if sign == "=" else OTHER[seen]
            facts = dict(cell=cell_name(cell), known=cell_name(line.cell(known)), symbol=symbols[value])
            if sign == "=":
                message = say("hint-same", "The = sign makes {cell} the same as {known}, so it is {symbol}.", **facts)
            else:
                message = say(
                    "hint-differ", "The × sign makes {cell} the opposite of {known}, so it is {symbol}.", **facts
                )
            yield Hint(cell, value, "Sign", (line.cell(known),), message, 1)


def equal_pair(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0.=.` becomes `01=1`."""
    for wall in positions(line.signs[0] & line.blanks & line.blanks >> 1 if line.signs else 0):
        pair = line.cells(0b11 << wall)
        for seen in "01":
            for beside in line.cells(line.holding(seen) & 0b1001 << wall >> 1):
                message = say(
                    "hint-equal-pair",
                    "{pair} are the same, and next to {seen} ({beside}). Three together are not allowed, "
                    "so {cell} is {symbol}.",
                    pair=cell_names(pair),
                    seen=symbols[seen],
                    beside=cell_name(beside),
                    cell=cell_name(pair[0]),
                    symbol=symbols[OTHER[seen]],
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
                message = say_n(
                    "hint-opposite-pair",
                    "{line!c} has room for one more {seen:bare}, and the × pair ({pairs}) takes one. "
                    "So {cell} is {symbol}.",
                    "{line!c} has room for {n:words} more {seen:plural}, and each × pair ({pairs}) takes one. "
                    "So {cell} is {symbol}.",
                    pairs,
                    line=line.name,
                    seen=symbols[seen],
                    pairs=cell_names(line.cells(paired)),
                    cell=cell_name(cell),
                    symbol=symbols[OTHER[seen]],
                )
                yield Hint(cell, OTHER[seen], "Opposite pair", line.cells(line.holding(seen)), message, 1)


def line_completion(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0....0` becomes `01..10`: with its last 0 beside either end, three 1s would stand together."""
    for position, value in line.gains(complete(line.length, *line.masks, line.signs)):
        cell, wrong = line.cell(position), OTHER[value]
        room = quota(line.length) - line.holding(wrong).bit_count()
        facts = dict(line=line.name, wrong=symbols[wrong], cell=cell_name(cell), symbol=symbols[value])
        if line.signs:
            message = say_n(
                "hint-line-signs",
                "{line!c} has room for one more {wrong:bare}. With {wrong} in {cell}, every way to fill the rest "
                "would break a sign, put three equal symbols together or hold too many of one. So {cell} is {symbol}.",
                "{line!c} has room for {n:words} more {wrong:plural}. With {wrong} in {cell}, "
                "every way to fill the rest would break a sign, put three equal symbols together "
                "or hold too many of one. So {cell} is {symbol}.",
                room,
                **facts,
            )
        elif room == 1:
            message = say(
                "hint-line-last",
                "{line!c} has room for one more {wrong:bare}. If it went in {cell}, the other blanks would all be "
                "{symbol:plural}, and three would stand together. So {cell} is {symbol}.",
                **facts,
            )
        else:
            message = say(
                "hint-line",
                "{line!c} has room for {count:words} more {wrong:plural}. If one of them went in {cell}, "
                "every way to fill the rest would put three equal symbols together. So {cell} is {symbol}.",
                count=room,
                **facts,
            )
        yield Hint(cell, value, "Line completion", line.cells(line.filled), message, 2)


def duplication_trap(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0101..01` beside a finished `01011001` becomes `01010101`."""
    if line.twins:
        for position, value in line.gains(complete_unlike(line.length, *line.masks, list(line.twins), line.signs)):
            cell = line.cell(position)
            message = say(
                "hint-duplication",
                "With {wrong} in {cell}, {line} could only end up the same as {twins:or}. "
                "No two {line:plural} may be the same, so it is {symbol}.",
                wrong=symbols[OTHER[value]],
                cell=cell_name(cell),
                line=line.name,
                twins=line.twin_names,
                symbol=symbols[value],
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
