"""What can be deduced about one line.

A line is its length and two bit masks: the positions known to hold 0, and those known to hold 1 (bit 0 is the first
cell). Each rule returns the masks with all that it forces added, or None where the line cannot be finished.

Its signs, if it has any, are two more masks: those of = and of ×, where bit p is the wall after position p.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from scanner.puzzle.laws import quota

Masks = tuple[int, int]

# A search meets the same few thousand lines again and again; this many take roughly 10 MB.
_REMEMBERED_LINES = 1 << 15


def positions(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def beside_pairs(mask: int) -> int:
    """The positions where one more of this symbol would make a triplet: `00.`, `.00` and `0.0`."""
    return (mask << 1 & mask << 2) | (mask >> 1 & mask >> 2) | (mask << 1 & mask >> 1)


def across(mask: int, walls: int) -> int:
    """The positions on the other side of these walls from the positions in `mask`."""
    return (mask & walls) << 1 | mask >> 1 & walls


def at_a_glance(zeros: int, ones: int, signs: Masks | None) -> Masks:
    """Where pairs, gaps and signs call for a 0, and where for a 1, whatever is there already."""
    same, differ = signs or (0, 0)
    return (
        beside_pairs(ones) | across(zeros, same) | across(ones, differ),
        beside_pairs(zeros) | across(ones, same) | across(zeros, differ),
    )


def equal_pairs_beside(mask: int, same: int) -> int:
    """The nearer cell of each = pair that this symbol touches: `0 a=b`, where one more would make a triplet."""
    return mask << 1 & same | (mask >> 2 & same) << 1


def opposite_pairs(blanks: int, differ: int) -> int:
    """The cells of as many blank × pairs as do not overlap. Each pair will hold one of each symbol."""
    cells = 0
    for position in positions(differ & blanks & blanks >> 1):
        if not cells >> position & 1:
            cells |= 0b11 << position
    return cells


def simple_moves(length: int, zeros: int, ones: int, signs: Masks | None = None) -> Masks | None:
    """Tier 1: doublet sandwiches, quota completions and the plain uses of signs, until none is left."""
    whole, most = (1 << length) - 1, quota(length)
    while True:
        more_zeros = (zeros | beside_pairs(ones) | (~ones if ones.bit_count() == most else 0)) & whole
        more_ones = (ones | beside_pairs(zeros) | (~zeros if zeros.bit_count() == most else 0)) & whole
        if signs:
            same, differ = signs
            blanks = whole & ~(zeros | ones)
            paired = opposite_pairs(blanks, differ)
            for_zeros, for_ones = (
                across(held, differ)
                | equal_pairs_beside(held, same)
                | (blanks ^ paired if held.bit_count() + paired.bit_count() // 2 >= most else 0)
                for held in (ones, zeros)
            )
            more_zeros |= across(zeros, same) | for_zeros
            more_ones |= across(ones, same) | for_ones
        if more_zeros & more_ones or zeros.bit_count() > most or ones.bit_count() > most:
            return None
        if more_zeros == zeros and more_ones == ones:
            return zeros, ones
        zeros, ones = more_zeros, more_ones


@lru_cache(maxsize=_REMEMBERED_LINES)
def complete(length: int, zeros: int, ones: int, signs: Masks | None = None) -> Masks | None:
    """Tier 2: the cells on which every way to finish the line under laws 1 and 2 agrees.

    The ways are paths through states (run, count of 1s so far), where the run is the last one or two equal symbols.
    Each of the four runs keeps its counts as a bit set. One pass finds the states that can be reached, and a pass
    back finds those that can still end in balance; a blank may hold a symbol if some state is in both.
    After = a run is double, and after × it is single.
    """
    after_same, after_sign = (signs[0] << 1, (signs[0] | signs[1]) << 1) if signs else (0, 0)
    reached = []
    # Before the line starts, act as if after a finished pair of each symbol, so that either may come first.
    single_0, double_0, single_1, double_1 = 0, 1, 0, 1
    bits = _bits(length)
    for bit in bits:
        if zeros & bit:
            single_0, double_0 = single_1 | double_1, single_0
            single_1 = double_1 = 0
        elif ones & bit:
            single_1, double_1 = (single_0 | double_0) << 1, single_1 << 1
            single_0 = double_0 = 0
        else:
            after_0 = single_0 | double_0
            single_0, double_0 = single_1 | double_1, single_0
            single_1, double_1 = after_0 << 1, single_1 << 1
            reached.append((single_0, double_0, single_1, double_1))
        if after_sign & bit:
            if after_same & bit:
                single_0 = single_1 = 0
            else:
                double_0 = double_1 = 0

    balanced = 1 << length // 2 | 1 << quota(length)
    if not (single_0 | double_0 | single_1 | double_1) & balanced:
        return None

    single_0 = double_0 = single_1 = double_1 = balanced
    for bit in reversed(bits):
        if after_sign & bit:
            if after_same & bit:
                single_0 = single_1 = 0
            else:
                double_0 = double_1 = 0
        if zeros & bit:
            single_1 = double_1 = single_0
            single_0, double_0 = double_0, 0
        elif ones & bit:
            single_0 = double_0 = single_1 >> 1
            single_1, double_1 = double_1 >> 1, 0
        else:
            to_single_0, to_double_0, to_single_1, to_double_1 = reached.pop()
            if not (to_single_0 & single_0 or to_double_0 & double_0):
                ones |= bit
            elif not (to_single_1 & single_1 or to_double_1 & double_1):
                zeros |= bit
            next_is_0, next_is_1 = single_0, single_1 >> 1
            single_0, double_0 = double_0 | next_is_1, next_is_1
            single_1, double_1 = double_1 >> 1 | next_is_0, next_is_0
    return zeros, ones


def complete_unlike(
    length: int, zeros: int, ones: int, finished: Sequence[int], signs: Masks | None = None
) -> Masks | None:
    """Tier 3: as `complete`, leaving out the ways that copy a finished line (each given by its mask of 1s)."""
    if not (masks := complete(length, zeros, ones, signs)):
        return None
    zeros, ones = masks
    if not (twins := possible_twins(zeros, ones, finished)):
        return masks
    if not (blanks := (1 << length) - 1 ^ (zeros | ones)):
        return None
    bit = blanks & -blanks
    with_0 = complete_unlike(length, zeros | bit, ones, twins, signs)
    with_1 = complete_unlike(length, zeros, ones | bit, twins, signs)
    return (with_0[0] & with_1[0], with_0[1] & with_1[1]) if with_0 and with_1 else with_0 or with_1


def possible_twins(zeros: int, ones: int, finished: Sequence[int]) -> list[int]:
    """The finished lines that agree with every mark of this one."""
    known = zeros | ones
    return [line for line in finished if line & known == ones]


@cache
def pattern_count(length: int) -> int:
    """How many full lines keep laws 1 and 2."""

    @cache
    def endings(last: int, other: int) -> int:
        """The ways to place so many more of each symbol, starting with a run of `other`."""
        return 1 if last == other == 0 else sum(endings(other - run, last) for run in (1, 2) if run <= other)

    splits = {(length // 2, quota(length)), (quota(length), length // 2)}
    return sum(endings(zeros, ones) + endings(ones, zeros) for zeros, ones in splits)


def has_room_for_law_3(height: int, width: int) -> bool:
    """Whether there are enough patterns for all lines to differ. No search could prove the lack; counting does."""
    return height <= pattern_count(width) and width <= pattern_count(height)


@cache
def _bits(length: int) -> tuple[int, ...]:
    return tuple(1 << position for position in range(length))
