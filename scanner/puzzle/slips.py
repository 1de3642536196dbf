"""Where it went wrong: which wrong entries followed from which. Nothing here names the value of an empty cell.

A grid does not show the order of its moves. So each wrong entry in turn is taken for the slip, and the line techniques
are replayed from it, over the cells that the player filled and only where they give what the player wrote.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

from scanner.messages import Message, say
from scanner.puzzle.board import Board
from scanner.puzzle.chains import follow
from scanner.puzzle.grid import BLANK, Cell, Grid, cell_words
from scanner.puzzle.laws import COLUMNS, ROWS, LineId, cell_at, quota
from scanner.puzzle.lines import Masks, at_a_glance, complete, complete_unlike, positions
from scanner.puzzle.rules import Rules
from scanner.puzzle.symbols import Symbols
from scanner.puzzle.techniques import lines_of, moves_in

_MOST_SUSPECTS = 100  # beyond that it is another puzzle's answer, not a slip
_REASONS_GIVEN = 3
_SHORT_REASON = 4  # waves of moves before the dead end


@dataclass(frozen=True)
class Slip:
    """A wrong entry and those that follow from it. It could itself follow from any of its `rivals`, likeliest first.

    The `reason` why it cannot be so is about `line`; there is none where it would be long.
    """

    cell: Cell
    followers: tuple[Cell, ...] = ()
    rivals: tuple[Cell, ...] = ()
    reason: Message | None = None
    line: LineId | None = None


def slips(grid: Grid, clues: Grid, mistakes: Collection[Cell], rules: Rules, symbols: Symbols) -> tuple[Slip, ...]:
    """Every mistake in one group, the largest group first. The other marks of `grid` are taken to be right."""
    if len(mistakes) > _MOST_SUSPECTS:
        return tuple(map(Slip, mistakes))
    played, right = Board(grid), Board(grid.without(mistakes))
    forced = partial(_forced, rules=rules)
    start = _replayed(Board(clues.without(mistakes)), played, forced)
    settled = _replayed(right.copy(), played, forced)
    leads_to, likelihood = {}, {}
    for cell in mistakes:
        late = _replayed(settled.supposing(cell, grid[cell]), played, forced)
        leads_to[cell] = {other for other in mistakes if late[other] != BLANK}
        # The slip explains the right entries after it too, most of them plainly, and was likely a plain move itself.
        early, plain = (_replayed(start.supposing(cell, grid[cell]), played, rule) for rule in (forced, _plain))
        was_due = any(_plain(start, side, cell[side])[grid[cell] == "0"] >> cell[1 - side] & 1 for side in (0, 1))
        likelihood[cell] = -len(list(early.blanks())), was_due, -len(list(plain.blanks()))

    found: list[Slip] = []
    left = set(mistakes)
    while left:
        first, *others = sorted(sorted(left), key=lambda c: (len(leads_to[c] & left), likelihood[c]), reverse=True)
        followers = tuple(sorted(leads_to[first] & left - {first}))
        rivals = tuple(other for other in others if first in leads_to[other])
        why = next(_reasons(right, first, grid[first], rules, symbols), ()) if len(found) < _REASONS_GIVEN else ()
        found.append(Slip(first, followers, rivals, *why))
        left -= leads_to[first]
    return tuple(found)


def _replayed(board: Board, played: Board, rule: Callable[[Board, int, int], Masks]) -> Board:
    """The board, with every mark of `played` that follows from it. A broken law stops no player who has not seen it."""
    while any(board.stale):
        for side in (ROWS, COLUMNS):
            lines, board.stale[side] = board.stale[side], set()
            for line in sorted(lines):
                if unexplained := board.blanks_in(side, line) & ~played.blanks_in(side, line):
                    forced = rule(board, side, line)
                    for value, follows, written in zip("01", forced, played.masks(side, line), strict=True):
                        for position in positions(follows & written & unexplained):
                            board.place(cell_at(side, line, position), value)
    return board


def _forced(board: Board, side: int, line: int, rules: Rules) -> Masks:
    """What tiers 1 to 3 give, or tier 1 alone in a line that cannot be finished."""
    length, (zeros, ones), signs = board.lengths[side], board.masks(side, line), board.signs[side][line]
    finished = [] if rules.allow_duplicates else board.finished(side)
    masks = complete_unlike(length, zeros, ones, finished, signs) or complete(length, zeros, ones, signs)
    return masks or _plain(board, side, line)


def _plain(board: Board, side: int, line: int) -> Masks:
    """What pairs, gaps, quotas and signs give at a glance, whether or not a law is broken."""
    most, (zeros, ones) = quota(board.lengths[side]), board.masks(side, line)
    for_zeros, for_ones = at_a_glance(zeros, ones, board.signs[side][line])
    return for_zeros | ~ones * (ones.bit_count() >= most), for_ones | ~zeros * (zeros.bit_count() >= most)


def _reasons(right: Board, cell: Cell, value: str, rules: Rules, symbols: Symbols) -> Iterator[tuple[Message, LineId]]:
    """Why the right marks rule this entry out, the easiest first."""
    lines = [line for line in lines_of(right, rules) if line.index == cell[line.side]]
    for move in moves_in(lines, symbols):
        if move.cell == cell and move.value != value:
            facts = dict(cell=cell_words(cell), wrong=symbols[value], line=move.line.name)
            yield _in_words(move.technique, facts, lines[move.line.side == "column"].twin_names), move.line
    settled = right.copy()
    settled.stale = [set(), set()]
    if chain := follow(settled, cell, value, _SHORT_REASON, rules, symbols):
        facts = dict(cell=cell_words(cell), wrong=symbols[value], line=chain.line.name)
        yield say("slip-chain", "{cell!c} cannot be {wrong}: it leads to a dead end in {line}.", **facts), chain.line


def _in_words(technique: str, facts: dict[str, Message], twins: list[Message]) -> Message:
    match technique:
        case "Sign":
            return say("slip-sign", "{cell!c} cannot be {wrong}: that goes against a sign in {line}.", **facts)
        case "Doublet sandwich" | "Equal pair":
            return say("slip-triplet", "{cell!c} cannot be {wrong}: that makes three together in {line}.", **facts)
        case "Quota completion" | "Opposite pair":
            return say("slip-balance", "{cell!c} cannot be {wrong}: that is too many for {line}.", **facts)
        case "Line completion":
            return say("slip-line", "{cell!c} cannot be {wrong}: {line} could not be finished.", **facts)
    return say(
        "slip-twin", "{cell!c} cannot be {wrong}: {line} would end up the same as {twins:or}.", twins=twins, **facts
    )
