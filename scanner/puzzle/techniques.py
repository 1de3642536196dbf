"""Single deductions within a line (tiers 1 to 3), each with the cells that force it and a sentence that explains it.

`Board.deduce` reaches the same cells much faster, and keeps no reasons.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from scanner.messages import Message, joined, say, say_n
from scanner.puzzle.board import Board
from scanner.puzzle.grid import OTHER, Cell, cell_name, cell_words, cells_in_words
from scanner.puzzle.laws import ROWS, LineId, cell_at, line_name, quota
from scanner.puzzle.lines import (
    Masks,
    across,
    beside_pairs,
    complete,
    complete_unlike,
    opposite_pairs,
    positions,
    simple_moves,
)
from scanner.puzzle.moves import TECHNIQUES, Hint
from scanner.puzzle.rules import Rules
from scanner.puzzle.symbols import Symbols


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
    def id(self) -> LineId:
        return LineId("row" if self.side == ROWS else "column", self.index)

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

    def hint(self, cell: Cell, value: str, technique: str, because: tuple[Cell, ...], message: Message) -> Hint:
        return Hint(cell, value, technique, because, message, TECHNIQUES[technique].tier, self.id)

    def deduced(self, tier: int) -> Masks | None:
        """All that tier 1 gives, or tiers 1 to 3."""
        if tier == 1:
            return simple_moves(self.length, *self.masks, self.signs)
        return complete_unlike(self.length, *self.masks, list(self.twins), self.signs)

    def gains(self, forced: Masks | None) -> Iterator[tuple[int, str]]:
        """The position and value of each blank that a line rule filled."""
        if forced:
            for position in positions((forced[0] | forced[1]) & self.blanks):
                yield position, str(forced[1] >> position & 1)


def lines_of(board: Board, rules: Rules, changed: Sequence[Container[int]] | None = None) -> list[Line]:
    """The board's rows, then its columns. With `changed`, only those and the ones that have twins."""
    lines = []
    for side, length in enumerate(board.lengths):
        every = list(enumerate(zip(board.zeros[side], board.ones[side], strict=True)))
        full = [] if rules.allow_duplicates else [(at, m[1]) for at, m in every if (m[0] | m[1]).bit_count() == length]
        for index, (zeros, ones) in every:
            twins = {twin: at for at, twin in full if twin & (zeros | ones) == ones and at != index}
            if twins or not changed or index in changed[side]:
                lines.append(Line(side, index, length, (zeros, ones), twins, board.signs[side][index]))
    return lines


def doublet_sandwich(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`00.` and `.00` become `001` and `100`; `0.0` becomes `010`."""
    for seen in "01":
        for position in positions(beside_pairs(line.holding(seen)) & line.blanks):
            pairs = (0b011 << position >> 2, 0b110 << position, 0b101 << position >> 1)
            pair = next(pair for pair in pairs if (pair & line.holding(seen)).bit_count() == 2)
            cell, because, value = line.cell(position), line.cells(pair), OTHER[seen]
            facts = dict(cell=cell_words(cell), seen=symbols[seen], line=line.name, symbol=symbols[value])
            if pair == pairs[2]:
                message = say(
                    "hint-between",
                    "{cell!c} is between two {seen:plural} in the same {line:kind}. "
                    "Three together are not allowed, so it is {symbol}.",
                    **facts,
                )
            else:
                message = say(
                    "hint-beside",
                    "{cell!c} is next to two {seen:plural} in the same {line:kind}. "
                    "Three together are not allowed, so it is {symbol}.",
                    **facts,
                )
            yield line.hint(cell, value, "Doublet sandwich", because, message)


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
                    cell=cell_words(cell),
                    symbol=symbols[OTHER[seen]],
                )
                yield line.hint(cell, OTHER[seen], "Quota completion", line.cells(line.holding(seen)), message)


def sign_neighbour(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0=.` becomes `0=0`, and `0×.` becomes `0×1`."""
    for walls, sign in zip(line.signs or (), "=×", strict=False):
        for wall in positions(walls & (line.filled ^ line.filled >> 1)):
            known, blank = (wall, wall + 1) if line.filled >> wall & 1 else (wall + 1, wall)
            cell, seen = line.cell(blank), str(line.masks[1] >> known & 1)
            value = seen if sign == "=" else OTHER[seen]
            facts = dict(cell=cell_words(cell), known=cell_words(line.cell(known)), symbol=symbols[value])
            if sign == "=":
                message = say("hint-same", "The = sign makes {cell} the same as {known}, so it is {symbol}.", **facts)
            else:
                message = say(
                    "hint-differ", "The × sign makes {cell} the opposite of {known}, so it is {symbol}.", **facts
                )
            yield line.hint(cell, value, "Sign", (line.cell(known),), message)


def equal_pair(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0.=.` becomes `01=1`."""
    for wall in positions(line.signs[0] & line.blanks & line.blanks >> 1 if line.signs else 0):
        pair = line.cells(0b11 << wall)
        for seen in "01":
            for beside in line.cells(line.holding(seen) & 0b1001 << wall >> 1):
                message = say(
                    "hint-equal-pair",
                    "{pair!c} are the same, and next to {seen} ({beside}). Three together are not allowed, "
                    "so {cell} is {symbol}.",
                    pair=cells_in_words(pair),
                    seen=symbols[seen],
                    beside=cell_words(beside),
                    cell=cell_words(pair[0]),
                    symbol=symbols[OTHER[seen]],
                )
                yield line.hint(pair[0], OTHER[seen], "Equal pair", (beside,), message)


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
                    pairs=cells_in_words(line.cells(paired)),
                    cell=cell_words(cell),
                    symbol=symbols[OTHER[seen]],
                )
                yield line.hint(cell, OTHER[seen], "Opposite pair", line.cells(line.holding(seen)), message)


def line_count(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0....0` becomes `01..10`: any three blanks need a 0, so the last one is spoken for."""
    for position, value in line.gains(complete(line.length, *line.masks, line.signs)):
        cell, wrong, bit = line.cell(position), OTHER[value], 1 << position
        room = quota(line.length) - line.holding(wrong).bit_count()
        same = line.signs[0] if line.signs else 0
        for taken in (bit, bit | across(bit, same) & line.blanks):  # with an = sign, the cell would take two
            needed = room + 1 - taken.bit_count()
            if room > 0 and 0 <= needed <= len(found := _stretches(line, wrong, taken)):
                stretches = tuple(map(line.cells, found[:needed]))
                message = _count_in_words(line, symbols, cell, value, room, stretches)
                because = line.cells(reduce(or_, found[:needed], line.holding(wrong)) & line.filled)
                yield replace(line.hint(cell, value, "Line completion", because, message), stretches=stretches)
                break


def _stretches(line: Line, value: str, apart_from: int) -> list[int]:
    """As many stretches as share no blank and each need this symbol: three cells without it, or a blank × pair."""
    blank_pairs = line.signs[1] & line.blanks & line.blanks >> 1 if line.signs else 0
    found, used = [], apart_from | line.holding(value)
    for end in range(1, line.length):  # taking whichever ends first leaves the most room for others
        stretch = 0b11 << end - 1 if blank_pairs >> end - 1 & 1 else 0b111 << end - 2 if end > 1 else 0
        if stretch & line.blanks and not stretch & used:
            found.append(stretch)
            used |= stretch & line.blanks
    return found


def _count_in_words(
    line: Line, symbols: Symbols, cell: Cell, value: str, room: int, stretches: tuple[tuple[Cell, ...], ...]
) -> Message:
    wrong, symbol = symbols[OTHER[value]], symbols[value]
    threes, pairs = ([f"{cell_name(s[0])}–{cell_name(s[-1])}" for s in stretches if len(s) == n] for n in (3, 2))
    left = say_n(
        "hint-count",
        "{line!c} has room for one more {wrong:bare}.",
        "{line!c} has room for {n:words} more {wrong:plural}.",
        room,
        line=line.name,
        wrong=wrong,
    )
    in_threes = say_n(
        "count-stretches",
        "The stretch {stretches} needs {wrong}, or it would be three {symbol:plural} together.",
        "The stretches {stretches} each need {wrong}, or they would be three {symbol:plural} together.",
        len(threes),
        stretches=threes,
        wrong=wrong,
        symbol=symbol,
    )
    in_pairs = say_n(
        "count-pairs",
        "The × pair {pairs} takes {wrong}.",
        "The × pairs {pairs} each take {wrong}.",
        len(pairs),
        pairs=pairs,
        wrong=wrong,
    )
    facts = dict(cell=cell_words(cell), symbol=symbol)
    if len(stretches) == room:
        so = say("count-none-left", "That leaves none for {cell}, so it is {symbol}.", **facts)
    else:
        so = say("count-too-few", "That leaves too few for the cells joined by =, so {cell} is {symbol}.", **facts)
    return joined(left, in_threes if threes else None, in_pairs if pairs else None, so)


def line_completion(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """Where no count shows it: the cells on which all the ways to finish the line agree."""
    for position, value in line.gains(complete(line.length, *line.masks, line.signs)):
        cell, wrong = line.cell(position), OTHER[value]
        room = quota(line.length) - line.holding(wrong).bit_count()
        facts = dict(line=line.name, wrong=symbols[wrong], cell=cell_words(cell), symbol=symbols[value])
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
        else:
            message = say_n(
                "hint-line",
                "{line!c} has room for one more {wrong:bare}. With {wrong} in {cell}, "
                "every way to fill the rest would put three equal symbols together. So {cell} is {symbol}.",
                "{line!c} has room for {n:words} more {wrong:plural}. With {wrong} in {cell}, "
                "every way to fill the rest would put three equal symbols together. So {cell} is {symbol}.",
                room,
                **facts,
            )
        yield line.hint(cell, value, "Line completion", line.cells(line.filled), message)


def duplication_trap(line: Line, symbols: Symbols) -> Iterator[Hint]:
    """`0101..01` beside a finished `01011001` becomes `01010101`."""
    if line.twins:
        for position, value in line.gains(line.deduced(3)):
            cell = line.cell(position)
            message = say(
                "hint-duplication",
                "With {wrong} in {cell}, {line} could only end up the same as {twins:or}. "
                "No two {line:plural} may be the same, so it is {symbol}.",
                wrong=symbols[OTHER[value]],
                cell=cell_words(cell),
                line=line.name,
                twins=line.twin_names,
                symbol=symbols[value],
            )
            yield line.hint(cell, value, "Duplication trap", line.cells(line.filled) + line.twin_cells, message)


def moves_in(lines: Sequence[Line], symbols: Symbols) -> Iterator[Hint]:
    """Every move in these lines, the easiest technique first."""
    tier_1 = (sign_neighbour, doublet_sandwich, quota_completion, equal_pair, opposite_pair)
    for technique in (*tier_1, line_count, line_completion, duplication_trap):
        for line in lines:
            yield from technique(line, symbols)
